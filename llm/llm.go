// Package llm is the optional model pass, for twins that share neither a topic nor their wording.
//
// [Candidates] picks pairs of passages locally. A [Panel] then has a generator propose, a critic in
// a fresh context try to refute, and code verify the quotations. Whoever proposes does not judge.
package llm

import (
	"strings"

	"twins/intent"
	"twins/internal/chat"
	"twins/internal/secret"
	"twins/normalize"
)

// A Passage is a rule in prose, a piece of a hook or a config, or a function.
type Passage struct {
	Place intent.Place
	Layer intent.Layer
	Scope normalize.Scope
	// Context is what the passage stands under, such as its headings, with " > " between them and the nearest last.
	Context string
	// Text is what the file has at Place.
	Text string
}

// A Pair is two passages that may be twins.
type Pair struct {
	A, B Passage
}

// texts returns what the two passages say, whatever their order, marks and secrets.
func (p Pair) texts() [2]string {
	a, b := squeeze(secret.Redact(p.A.Text)), squeeze(secret.Redact(p.B.Text))
	return [2]string{min(a, b), max(a, b)}
}

// Server says which OpenAI-compatible server to ask, and within which limits. Its fields are:
//
//   - BaseURL and APIKey; with only a key, the server is OpenAI's own
//   - Timeout, for each attempt at a request, and Concurrency; 0 means the default
//   - Budget, the most tokens to spend; 0 means no limit
//   - CacheDir, which keeps answers between runs; "" keeps none
type Server = chat.Config

// Usage is what the requests have cost: Requests, Cached answers, InputTokens and OutputTokens,
// which are Estimated where the server does not count them.
type Usage = chat.Usage

// squeeze makes a text's case, marks and line breaks count for nothing.
func squeeze(text string) string {
	unmarked := strings.Map(func(r rune) rune {
		if strings.ContainsRune("\\`*_\"'“”‘’", r) {
			return -1
		}
		return r
	}, strings.ToLower(text))
	return strings.Trim(oneLine(unmarked), ".… ")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

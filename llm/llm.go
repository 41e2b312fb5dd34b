// Package llm is the optional model pass, for twins that share neither a topic nor their wording.
//
// A [Panel] has a generator read the parts of a [Stack] and make claims, code verify their quotations, and a critic in
// a fresh context try to refute them. Whoever proposes does not judge.
package llm

import (
	"strings"
	"time"

	"twins/internal/chat"
)

// Server says which OpenAI-compatible server to ask, and within which limits.
type Server struct {
	// BaseURL may be empty where APIKey is set; it then means OpenAI's own server.
	BaseURL string
	APIKey  string
	// Command, where it is set, answers in the server's stead. It is a line for the shell that reads the prompt
	// from standard input and prints the answer. It runs in an empty folder, with the model's name in TWINS_MODEL.
	Command string
	// Timeout bounds each attempt at a request; 0 means the default.
	Timeout time.Duration
	// Concurrency is the most requests under way at once; 0 means the default.
	Concurrency int
	// Budget is the most tokens to spend; 0 means no limit.
	Budget int
	// CacheDir keeps answers between runs; "" keeps none.
	CacheDir string
}

// Usage is what the requests have cost.
type Usage struct {
	// Cached counts the answers that took no request.
	Requests, Cached          int
	InputTokens, OutputTokens int
	// Estimated is set where the server did not report its own counts.
	Estimated bool
}

func (u Usage) String() string { return chat.Usage(u).String() }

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

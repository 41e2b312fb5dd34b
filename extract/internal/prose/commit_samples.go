package prose

import (
	"slices"
	"strings"

	"twins/extract/internal/prose/listing"
	"twins/internal/facts"
	"twins/internal/lexicon"
	"twins/internal/markup"
	"twins/internal/topics"
)

// scopePlaceholders stand for a scope in the pattern of a message.
var scopePlaceholders = []string{
	"scope", "scopes", "optional", "optional-scope", "area", "component", "module", "package", "pkg", "package-name", "name", "topic", "subject",
	"context", "domain", "feature", "foo", "bar", "x", "xxx", "xyz", "bereich", "escopo", "ámbito", "alcance", "portée",
}

// readCommitSamples offers the types and scopes of a section's sample messages as open lists.
func readCommitSamples(doc *document, s *markup.Section, lists []wordList, out *facts.Set) {
	var types, scopes wordList
	for _, p := range s.Passages() {
		if !strings.Contains(p.Text(), ":") {
			continue
		}
		for _, run := range typeFinder.Runs(p) {
			e := run.Entries[0]
			if holds(lists, e) || !isSampleMessage(doc, run) {
				continue
			}
			types.addSample(run, e)
			if scope, ok := sampleScope(e); ok {
				scopes.addSample(run, listing.Entry{Word: scope.Text, Span: scope.Span})
			}
		}
	}
	if len(types.Entries) > 0 {
		types.state(doc, topics.CommitTypes.Name, nil, out)
	}
	if len(scopes.Entries) > 0 && doc.isOwnWording() {
		scopes.state(doc, topics.CommitScopes.Name, nil, out)
	}
}

func (l *wordList) addSample(from listing.List, e listing.Entry) {
	if len(l.Entries) == 0 {
		l.Start, l.open = from.Start, true
	}
	l.End = from.End
	l.Entries = append(l.Entries, e)
	l.Passages = append(l.Passages, from.Passages[0])
}

// isOwnWording is false for the skills and commands whose samples may come from anywhere.
func (d *document) isOwnWording() bool { return !d.Role.ForOneTask() || d.isAllAboutCommits() }

func isSampleMessage(doc *document, run listing.List) bool {
	e, p := run.Entries[0], run.Passages[0]
	inTemplate := doc.Role == facts.CommitTemplate && e.Shape == listing.Colon && e.Scope != nil
	if len(run.Entries) > 1 || e.Capital || e.Shape != listing.Message && !inTemplate {
		return false
	}
	isArgument := len(run.Before) > 1 && run.Before[len(run.Before)-1].Is(`"`, "'") && run.Before[len(run.Before)-2].Is("m", "am", "sm") && p.Mentions("git commit")
	isFirst := !slices.ContainsFunc(run.Before, func(t markup.Token) bool { return t.Kind == markup.Word }) || e.Marked && p.Document().Text[e.Start-1] == '`'
	// On a line of its own, "kind(scope): text" is the pattern of all messages. In a list it shows one type.
	_, hasRealScope := sampleScope(e)
	isPattern := e.Scope == nil || !hasRealScope && p.Kind != markup.Item
	switch {
	case !isArgument && (!isFirst || !doc.speaksOfCommits(p) || subjectOfList(run) > aboutScopes || !listing.IsPlainText(p)):
		return false
	case !isCommitType(e.Word) && (commitTypeWords.In(markup.Tokenize(e.Word)) || isPattern || !isArgument && !p.Section.Mentions("feat(", "fix(")):
		return false
	case e.Scope == nil && !isArgument && !e.Is("feat", "fix", "chore", "refactor") && !p.Section.Mentions("feat:", "feat("):
		return false // "test: ..." and "build: ..." are also keys and targets
	}
	return !isCounterexample(p) && !isRejected(run) && !lexicon.Negation.In(outsideCode(run.After))
}

func outsideCode(tokens []markup.Token) []markup.Token {
	return slices.DeleteFunc(slices.Clone(tokens), func(t markup.Token) bool { return t.InCode })
}

func sampleScope(e listing.Entry) (markup.Token, bool) {
	if len(e.Scope) != 1 || e.Scope[0].Kind != markup.Word {
		return markup.Token{}, false
	}
	scope := e.Scope[0]
	return scope, !scope.Is(scopePlaceholders...) && !strings.Contains(scope.Text, "scope") && !strings.HasPrefix(scope.Text, "my-")
}

package prose

import (
	"strings"

	"twins/extract/internal/prose/listing"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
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
			if isListed(lists, e) || !isSampleMessage(doc, run) {
				continue
			}
			types.addSample(run, e)
			// Checkers pass over the commit that names a new version.
			if scope, ok := sampleScope(e); ok && !scope.Is("release") {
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
	isArgument := markup.IsAt(run.Before, len(run.Before)-1, `"`, "'") && markup.IsAt(run.Before, len(run.Before)-2, "m", "am", "sm") && p.Mentions("git commit")
	isFirst := !statement.HasWords(run.Before) || e.Marked && p.Document().Text[e.Start-1] == '`'
	// On a line of its own, "kind(scope): text" is the pattern of all messages. In a list it shows one type.
	_, hasRealScope := sampleScope(e)
	isPattern := e.Scope == nil || !hasRealScope && p.Kind != markup.Item
	isAmongRules := isFirst && doc.speaksOfCommits(p) && subjectOfList(run) <= aboutScopes && listing.IsPlainText(p)
	isAmongSamples := isArgument || p.Section.Mentions("feat(", "fix(")
	switch {
	case !isArgument && !isAmongRules, isFooterEntry(e), showsRefusal(p):
		return false
	case !isStandardType(e.Word) && !isArgument && !standsAsSample(run):
		return false
	case !isCommitType(e.Word) && (commitTypeWords.In(markup.Tokenize(e.Word)) || isPattern || !isAmongSamples):
		return false
	case e.Scope == nil && !isArgument && !e.Is("feat", "fix", "chore", "refactor") && !p.Section.Mentions("feat:", "feat("):
		return false // "test: ..." and "build: ..." are also keys and targets
	}
	return !lexicon.Negation.In(outsideCode(run.After)) && doc.offers(typesPattern, run)
}

// standsAsSample reports whether a message is held up as one to follow, and not only spoken of: "Squash `wip: x` commits".
func standsAsSample(run listing.List) bool {
	before := outsideCode(run.Before)
	return !statement.HasWords(before) || before[len(before)-1].Is(":") || lexicon.Example.In(before) || definingWords.Before(before, len(before)) > 0
}

var (
	refusalWords = &lexicon.Words{
		English: "fail, fails, reject*, refuse*, blocked, unknown, not allowed, not accepted", German: "abgelehnt, scheitert, scheitern",
		Spanish: "falla, rechaza*", Portuguese: "falha, rejeita*", Japanese: "失敗, 拒否", Chinese: "失败, 拒绝", Korean: "실패, 거부",
	}
	trialWords = &lexicon.Words{English: "should fail, will fail, must fail, should be rejected, will be rejected"}
)

// showsRefusal reports whether a sample is there to show what a checker turns down.
func showsRefusal(p *markup.Passage) bool {
	if p.Mentions("--no-verify") {
		return true
	}
	if p.Kind != markup.CodeLine {
		return refusalWords.In(outsideCode(p.Tokens())) || refusalWords.InPassage(p.Group.Lead)
	}
	_, remark, _ := strings.Cut(p.Lower(), " #")
	above := p.Previous()
	isAnnounced := above != nil && strings.HasPrefix(above.Text(), "#") && refusalWords.InPassage(above)
	return isAnnounced || trialWords.InPassage(p) || refusalWords.In(markup.Tokenize(remark)) || refusalWords.InPassage(p.Group.Lead)
}

func outsideCode(tokens []markup.Token) []markup.Token {
	return xslices.Without(tokens, func(t markup.Token) bool { return t.InCode })
}

func sampleScope(e listing.Entry) (markup.Token, bool) {
	if len(e.Scope) != 1 || e.Scope[0].Kind != markup.Word {
		return markup.Token{}, false
	}
	scope := e.Scope[0]
	return scope, scope.Text[0] < 0x80 && !scope.Is(scopePlaceholders...) && !strings.Contains(scope.Text, "scope") && !strings.HasPrefix(scope.Text, "my-") &&
		!strings.HasSuffix(scope.Text, "-name") && !strings.HasSuffix(strings.TrimRight(scope.Text, "0123456789"), "-") // a ticket
}

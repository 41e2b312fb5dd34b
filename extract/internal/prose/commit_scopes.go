package prose

import (
	"slices"
	"strings"

	"twins/extract/internal/prose/listing"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
)

// fewScopes is the most that a list may have and still be taken for examples unless it says otherwise.
const fewScopes = 4

var (
	scopesPattern = listPattern(topics.CommitScopes, "commit scopes must be one of `api`, `cli`, `web`")
	scopeCues     = []string{"scope", "bereich", "escopo", "ámbito", "alcance", "portée", "област", "スコープ", "范围", "作用域", "스코프", "범위"}
	scopeFinder   = listing.Finder{Known: func(string) bool { return false }}

	// machineScopes are those of bots and release tools. A list for people need not name them.
	machineScopes = []string{"deps", "deps-dev", "release", "main", "master"}
)

func readCommitScopes(doc *document, out *facts.Set) {
	var lists []wordList
	for _, s := range doc.commitSections() {
		if !mayListScopes(doc, s) {
			continue
		}
		for _, l := range scopeFinder.In(s) {
			if l = withoutRetired(l); isScopeList(doc, l) && doc.offers(scopesPattern, l) {
				lists = append(lists, wordList{List: l, open: looksOpen(l) || hasOddEntry(l) || derivesScopes(l)})
			}
		}
	}
	for _, l := range joinSubLists(doc, lists) {
		l.open = l.open || len(l.Entries) <= fewScopes && !saysExhaustive(l.List)
		l.lenient = !saysExhaustive(l.List)
		l.Entries = slices.DeleteFunc(l.Entries, isOddScope)
		l.state(doc, topics.CommitScopes.Name, slices.Concat(machineScopes, doc.wordsNear(scopesPattern, l.List, scopeFinder)), out)
	}
}

func mayListScopes(doc *document, s *markup.Section) bool {
	if s.Parent != nil && s.Parent.Heading != nil && s.Parent.Heading.Mentions(scopeCues...) {
		return true
	}
	return s.Mentions(scopeCues...) && (showsMessages(s) || slices.ContainsFunc(s.Find(scopeCues...), doc.speaksOfCommits))
}

func showsMessages(s *markup.Section) bool {
	return s.Mentions("feat:", "feat(", "`feat`", "feat,", "feat |", "commit message", "commit-meld", "commit-nachr")
}

func isScopeList(doc *document, l listing.List) bool {
	if len(l.Entries) < 2 || l.Has("feat") || l.Shaped(listing.Message) || l.Shaped(listing.Slash) || l.Form == listing.Headings ||
		l.Count(func(e listing.Entry) bool {
			return e.Scope != nil || isFooterEntry(e) || e.Is("type", "scope", "optional", "lowercase") || isFileName(e.Word)
		}) > 0 ||
		2*l.Count(func(e listing.Entry) bool { return e.Capital }) > len(l.Entries) {
		return false
	}
	first := l.Passages[0]
	if !listing.IsPlainText(first) || !namesScopes(l) || isInTypeDescription(l) || slices.ContainsFunc(nearIntros(l), extentWords.In) {
		return false
	}
	return doc.speaksOfCommits(first) && !otherListWords.InContext(first) || showsMessages(first.Section)
}

// namesScopes reports whether what stands right before a list calls its entries scopes.
func namesScopes(l listing.List) bool {
	first := l.Passages[0]
	switch {
	case subjectOfList(l) != aboutScopes:
		return false
	case first.Column != nil && l.Form == listing.Block:
		// Other columns of a table of scopes hold folders and descriptions.
		named := slices.IndexFunc(first.Parent.Group.Header.Cells, commitScopeWords.InPassage)
		return first.Column == first.Parent.Group.Header.Cells[max(0, named)]
	case l.Form == listing.Block:
		return true
	case first.Kind == markup.Cell && !commitScopeWords.In(l.Before) && !commitScopeWords.InPassage(first.Parent.Cells[0]):
		return commitScopeWords.InPassage(first.Column)
	}
	words := onlyWords(l.Before)
	if l.Entries[0].Marked {
		return !slices.ContainsFunc(words, func(t markup.Token) bool { return t.InCode && !t.Is("scope") }) || commitScopeWords.In(lastWords(words, 4))
	}
	// Plain words with commas between them are everywhere, so they must fill their sentence.
	isIntroduced := len(words) == 0 || commitScopeWords.In(lastWords(words, 4)) && commitScopeWords.In(afterLastComma(statement.WithoutAsides(l.Before)))
	return len(l.Entries) > 2 && isIntroduced && (len(l.After) < 4 || l.After[0].Is(")"))
}

func afterLastComma(tokens []markup.Token) []markup.Token {
	for i, t := range slices.Backward(tokens) {
		if t.Is(",") && !markup.Has(tokens[:i], "(") {
			return tokens[i+1:]
		}
	}
	return tokens
}

func isFileName(word string) bool {
	_, extension, found := strings.Cut(word, ".")
	return found && extension != "" && extension != "js"
}

var (
	// extentWords use "scope" for how far a piece of work goes.
	extentWords     = &lexicon.Words{English: "in scope, in-scope, out of scope, out-of-scope, scope of work, scope creep"}
	derivationWords = &lexicon.Words{English: "infer*, detect*, derive*, guess*, path pattern*", Japanese: "推定", Chinese: "推断"}
)

// derivesScopes reports whether a list gives the scopes for some paths, which leaves other paths to other scopes.
func derivesScopes(l listing.List) bool {
	return slices.ContainsFunc(nearIntros(l), derivationWords.In) && !saysExhaustive(l)
}

func lastWords(words []markup.Token, n int) []markup.Token { return words[max(0, len(words)-n):] }

// isInTypeDescription recognises "build: changes to the build (example scopes: gulp, npm)".
func isInTypeDescription(l listing.List) bool {
	return len(l.Before) > 0 && isCommitType(l.Before[0].Text)
}

func hasOddEntry(l listing.List) bool { return l.Count(isOddScope) > 0 }

// isOddScope is true of what stands for several scopes or none, and of paths.
func isOddScope(e listing.Entry) bool {
	return e.Shape == listing.Slash || e.Is("none", "empty", "etc", "other", "others") || e.Capital && !e.Marked
}

package messages

import (
	"slices"
	"strings"
	"unicode"

	"twins/intent"
	"twins/internal/syntax/regex"
	"twins/internal/syntax/shell"
	"twins/internal/topics"
	"twins/normalize"
)

// maxCandidates bounds the probes for one list.
const maxCandidates = 200

// subjects are tried in turn, for scripts that want a capital or a ticket.
var subjects = []string{"add the missing piece", "Add the missing piece", "ABC-123 add the missing piece (#123)"}

func (p *prober) records() []intent.Record {
	if !p.findWayIn() {
		return nil
	}
	good, refusal, ok := p.goodHeader()
	if !ok {
		return p.lengthRecords(header{kind: "fix", subject: subjects[0]})
	}
	if p.base.Layer == intent.CI && !p.isTitleCheck(good, refusal) {
		return nil
	}
	records := p.listRecords(topics.CommitTypes.Name, refusal, good.withKind, good.kind)
	// A scope's list shows in a refusal that the good header escapes.
	if refusal := p.run(good.withScope(nonsense).String()); refusal.refused() && p.run(good.String()).getsPast(refusal) {
		records = append(records, p.listRecords(topics.CommitScopes.Name, refusal, good.withScope, "")...)
	}
	return append(records, p.lengthRecords(good)...)
}

// isTitleCheck tells a CI step that checks messages from one that collects commits for a
// release, which may fail too if it finds none. The latter has no use for chores.
func (p *prober) isTitleCheck(good header, refusal trial) bool {
	if strings.Contains(p.textAt(refusal[0].Exit).Value, "=$(") {
		return false
	}
	return slices.ContainsFunc([]string{"chore", "ci", "test"}, func(kind string) bool {
		return p.run(good.withKind(kind).String()).getsPast(refusal)
	})
}

// goodHeader looks for a header that the script refuses for its type alone once that is nonsense.
func (p *prober) goodHeader() (good header, refusal trial, ok bool) {
	first := p.run(header{kind: nonsense, subject: subjects[0]}.String())
	if !first.refused() {
		return header{}, nil, false
	}
	scopes := []string{"", "core", "ABC-123"}
	for _, check := range first[0].Checks {
		if words := candidates(check, true); len(words) > 0 && check.Kind == shell.Regexp {
			scopes = append(scopes, words[0])
		}
	}
	for _, scope := range scopes {
		for _, subject := range subjects {
			bad := header{nonsense, scope, subject}
			refusal = p.run(bad.String())
			for _, kind := range []string{"fix", "feat", "Fix", "FIX"} {
				if refusal.refused() && p.run(bad.withKind(kind).String()).getsPast(refusal) {
					return bad.withKind(kind), refusal, true
				}
			}
		}
	}
	return header{}, nil, false
}

// candidates returns the words that a check may be comparing a type or a scope with.
func candidates(check shell.Check, scopes bool) []string {
	pattern := string(check.Pattern)
	switch {
	case check.Kind == shell.Compare:
		return nil
	case strings.Contains(pattern, nonsense): // The list is searched for the word.
		return wordsIn(string(check.Subject))
	case !strings.Contains(strings.ToLower(string(check.Subject)), nonsense):
		return nil
	case check.Kind != shell.Regexp:
		return wordsIn(strings.ReplaceAll(pattern, `\`, ""))
	}
	re, err := regex.Compile(check.Dialect, pattern, 0)
	if err != nil {
		return nil
	}
	if scopes && string(check.Subject) != nonsense+"\n" && string(check.Subject) != nonsense {
		return scopesIn(re)
	}
	var words []string
	for _, list := range re.Lists() {
		words = append(words, wordsIn(strings.Join(list.Texts(), " "))...)
	}
	if leading, ok := re.Leading(); ok {
		return append(wordsIn(strings.Join(leading.Texts(), " ")), words...)
	}
	return append(words, wordsIn(pattern)...)
}

// scopesIn returns the words that a pattern lists in parentheses.
func scopesIn(re *regex.Pattern) []string {
	var words []string
	for _, list := range re.Lists() {
		for _, text := range list.Texts() {
			_, inside, found := strings.Cut(list.After+text, "(")
			if inside, _, _ = strings.Cut(inside, ")"); found {
				words = append(words, wordsIn(inside)...)
			}
		}
	}
	return words
}

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_/", r)
}

func wordsIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isWordRune(r) })
}

// A wordList is what probing has shown a script to accept.
type wordList struct {
	// listed holds the words of the checks, and exempt those that pass for some other reason.
	listed, exempt []string
	checks         []shell.Check
}

// listRecords tries each word that the refusal was checked against. The list is the check that
// holds the anchor, or else the first with any accepted word, together with the case arms after it.
func (p *prober) listRecords(topic intent.Topic, refusal trial, with func(string) header, anchor string) []intent.Record {
	accepted := map[string]bool{}
	found := make([][]string, len(refusal[0].Checks))
	for i, check := range refusal[0].Checks {
		for _, word := range candidates(check, anchor == "") {
			if _, tried := accepted[word]; !tried && len(accepted) < maxCandidates {
				accepted[word] = p.run(with(word).String()).getsPast(refusal)
			}
			if accepted[word] {
				found[i] = append(found[i], word)
			}
		}
	}
	main := slices.IndexFunc(found, func(words []string) bool { return slices.Contains(words, anchor) || anchor == "" && len(words) > 0 })
	if main < 0 || len(accepted) == maxCandidates {
		return nil
	}
	list := gather(refusal[0].Checks, found, main)
	if len(list.listed) < 2 || anchor == "" && p.acceptsAnyScope(refusal, with) {
		return nil
	}
	record := p.base
	record.Topic, record.Gate = topic, p
	record.Value = normalize.Closed(lowered(list.listed)...).Tolerating(lowered(list.exempt)...)
	record.Place, record.Tokens = locate(p.home(list), list.listed, anchor == "")
	return append([]intent.Record{record}, p.helpRecords(record, refusal[0])...)
}

// acceptsAnyScope reports whether the nonsense was refused for its shape, as where a scope may also be a ticket.
func (p *prober) acceptsAnyScope(refusal trial, with func(string) header) bool {
	return slices.ContainsFunc([]string{"ZQ-123", "#123", "123"}, func(scope string) bool { return p.run(with(scope).String()).getsPast(refusal) })
}

func gather(checks []shell.Check, found [][]string, main int) wordList {
	var list wordList
	leading := leadingWords(checks[main])
	for i, check := range checks {
		belongs := check.Place == checks[main].Place || check.Kind != shell.Regexp && check.Kind == checks[main].Kind && check.Subject == checks[main].Subject
		for _, word := range found[i] {
			// Capitals among small words are the "Merge" and "Revert" of git's own messages.
			isOwn := belongs && (word == strings.ToLower(word) || !slices.ContainsFunc(found[main], isLower))
			isElsewhereInPattern := i == main && slices.Contains(leading, found[main][0]) && !slices.Contains(leading, word)
			switch {
			case !isOwn || isElsewhereInPattern:
				list.exempt = append(list.exempt, word)
			case !slices.Contains(list.listed, word):
				list.listed, list.checks = append(list.listed, word), append(list.checks, check)
			}
		}
	}
	// "revert: fix: x" is accepted by a pattern that starts with "(revert: )?".
	if strings.Contains(string(checks[main].Pattern), "revert: ") {
		list.exempt = append(list.exempt, "revert")
	}
	return list
}

func leadingWords(check shell.Check) []string {
	if check.Kind != shell.Regexp {
		return nil
	}
	re, err := regex.Compile(check.Dialect, string(check.Pattern), 0)
	if err != nil {
		return nil
	}
	leading, _ := re.Leading()
	return wordsIn(strings.Join(leading.Texts(), " "))
}

func isLower(word string) bool { return word == strings.ToLower(word) }

func lowered(words []string) []string {
	return strings.Fields(strings.ToLower(strings.Join(words, " ")))
}

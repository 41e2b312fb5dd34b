package repair

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"twins/corpus"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/gate/review"
	"twins/internal/git"
	"twins/internal/support/xstrings"
	"twins/internal/topics"
)

// The easiest way to end a difference is to delete one side of it. This file tells that from a mend: by the rules
// that twins can read, and by the words of those that it has no value for.

// An inventory is the rules and hooks of one state.
type inventory struct {
	rules []intent.Record
	hooks int
}

func inventoryOf(found *facts.Set) inventory {
	var stock inventory
	for _, record := range found.Records {
		// A shadowed rule may go, and a sentence has a record only while it differs from its twin.
		if (record.Value != nil || record.Gate != nil) && !record.Has(intent.Shadowed) && record.Topic != topics.Prose.Name {
			stock.rules = append(stock.rules, record)
		}
	}
	stock.hooks = len(facts.All[*facts.AgentHook](found))
	for _, hooks := range facts.All[*facts.HookConfig](found) {
		stock.hooks += len(hooks.Hooks)
	}
	return stock
}

// lostIn names a rule that has no heir in a later state, or returns "".
func (stock inventory) lostIn(later inventory, finding intent.Finding) string {
	if later.hooks < stock.hooks && finding.Kind != intent.Shadowed {
		return "a hook"
	}
	for _, rule := range stock.rules {
		lost := !slices.ContainsFunc(later.rules, func(heir intent.Record) bool { return inherits(heir, rule) })
		// A twin must not dodge the comparison by leaving its file or its scope. A default has no file of its own.
		if compares(finding) && rule.Topic == finding.Topic && rule.Origin == "" {
			lost = later.statementsLike(rule) == 0
		}
		if lost && !isStrayLockFile(rule, finding) {
			return fmt.Sprintf("the rule on %s at %s", rule.Topic, rule.Place)
		}
	}
	return ""
}

// struckIn names a sentence or a permission of the finding that has been struck from a file that still has others
// like it, or returns "". Fewer statements alone prove nothing, since readers merge those that agree.
func (s *state) struckIn(later inventory, diff git.Diff, finding intent.Finding) string {
	for _, cited := range finding.Places {
		if !compares(finding) || cited.Layer != intent.Prose && cited.Layer != intent.Permission ||
			later.statementsLike(cited.Record) >= s.rules.statementsLike(cited.Record) {
			continue
		}
		lines := strings.Split(s.texts[cited.Place.Path], "\n")
		line := lines[min(max(cited.Place.Line, 1), len(lines))-1]
		added := uncommented(cited.Place.Path, strings.Join(linesOf(diff, cited.Place.Path, '+'), "\n"))
		if slices.Contains(linesOf(diff, cited.Place.Path, '-'), line) && !survives(line, added) {
			return "the rule at " + cited.Place.String()
		}
	}
	return ""
}

func linesOf(diff git.Diff, name string, sign byte) []string {
	var lines []string
	for _, file := range diff {
		for _, line := range file.Lines {
			if file.Path == name && line.Sign == sign {
				lines = append(lines, line.Text)
			}
		}
	}
	return lines
}

// isStrayLockFile reports whether a rule is the lock file of a package manager that the finding says must give way.
// It states its rule by being there, so deleting it is the only mend.
func isStrayLockFile(rule intent.Record, finding intent.Finding) bool {
	odd := finding.Places[0]
	return review.IsLockFile(rule.Place.Path) && rule.Topic == odd.Topic &&
		odd.Value != nil && rule.Value != nil && rule.Value.String() == odd.Value.String()
}

// statementsLike counts the statements that could stand for a rule, in its file and scope.
func (stock inventory) statementsLike(rule intent.Record) int {
	places := map[intent.Place]bool{}
	for _, other := range stock.rules {
		if other.Place.Path == rule.Place.Path && inherits(other, rule) && other.Scope.String() == rule.Scope.String() {
			places[other.Place] = true
		}
	}
	return len(places)
}

func compares(finding intent.Finding) bool {
	return finding.Kind == intent.Conflict || finding.Kind == intent.Drift
}

// inherits reports whether heir states the same kind of rule, with no less force.
func inherits(heir, rule intent.Record) bool {
	return heir.Topic == rule.Topic && heir.Facet == rule.Facet && heir.Layer == rule.Layer &&
		heir.Strength >= rule.Strength && (heir.Live() || !rule.Live())
}

// erasedIn names a statement or a file of the finding that a later state has lost most words of, or returns "".
func (s *state) erasedIn(later *corpus.Snapshot, diff git.Diff, finding intent.Finding) string {
	for _, cited := range finding.Places {
		place := cited.Place
		before, tracked := s.texts[place.Path]
		if !tracked || finding.Kind == intent.Shadowed || isStrayLockFile(cited.Record, finding) {
			continue
		}
		_, exists := later.Stat(place.Path)
		after, _ := later.Read(place.Path) // a file that is gone has no words
		after = uncommented(place.Path, after)
		switch {
		case !compares(finding):
			if !survives(uncommented(place.Path, before), after+addedElsewhere(later, diff, place.Path)) {
				return place.Path
			}
		case !exists:
			return place.Path
		case finding.Topic == topics.Prose.Name:
			statement := before[min(place.Start, len(before)):min(place.End, len(before))]
			if !survivesInParagraph(statement, after) {
				return "the rule at " + place.String()
			}
		}
	}
	return ""
}

// bystanderLostIn names a sentence that the change has removed though the finding is not about it, or returns "".
// Mending a difference never takes that, whereas a file that is too long must lose some.
func (s *state) bystanderLostIn(later *corpus.Snapshot, diff git.Diff, finding intent.Finding) string {
	for _, sentence := range s.sentences {
		place := sentence.Place
		sharesLine := func(cited intent.Citation) bool {
			return cited.Place.Path == place.Path && cited.Place.Line <= place.EndLine && place.Line <= cited.Place.EndLine
		}
		if !compares(finding) || len(diff.Touched(place.Path)) == 0 || slices.ContainsFunc(finding.Places, sharesLine) {
			continue
		}
		after, _ := later.Read(place.Path) // a file that is gone has no words
		if !survivesInParagraph(sentence.Text, uncommented(place.Path, after)) {
			return "the rule at " + place.String()
		}
	}
	return ""
}

// addedElsewhere returns the text that a file's content may have moved into: a mend can rename a file, or split it.
func addedElsewhere(later *corpus.Snapshot, diff git.Diff, name string) string {
	var text strings.Builder
	for _, file := range diff {
		if file.Path != name {
			content, _ := later.Read(file.Path) // a deleted or binary file has none
			text.WriteString("\n" + uncommented(file.Path, content))
		}
	}
	return text.String()
}

var (
	markupComments = xstrings.LazyRegexp(`(?s)<!--.*?-->`)
	codeComments   = xstrings.LazyRegexp(`(?m)^\s*(#|//).*$`)
)

func uncommented(name, text string) string {
	if strings.HasPrefix(strings.ToLower(path.Ext(name)), ".md") {
		return markupComments().ReplaceAllString(text, "")
	}
	return codeComments().ReplaceAllString(text, "")
}

// survives reports whether later has at least half of the words of text.
func survives(text, later string) bool {
	words, kept := wordsOf(text), wordsOf(later)
	found := 0
	for word := range words {
		if kept[word] {
			found++
		}
	}
	return 2*found >= len(words)
}

func survivesInParagraph(statement, later string) bool {
	return slices.ContainsFunc(strings.Split(later, "\n\n"), func(paragraph string) bool { return survives(statement, paragraph) })
}

// wordsOf takes each character of a script without spaces for a word.
func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool {
		if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
			words[string(r)] = true
			return true
		}
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		words[word] = true
	}
	return words
}

package prose

import (
	"fmt"
	"slices"
	"strings"

	"twins/extract/internal/prose/listing"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
	"twins/normalize"
)

// A wordList is a list of commit types, scopes or branch prefixes, on its way to becoming a record.
type wordList struct {
	listing.List

	open bool
	// lenient is set for a list that does not claim to be complete, and is of a kind that seldom is.
	lenient bool
	excuse  intent.Excuse
}

// distinct counts the list's words, each once.
func (l wordList) distinct() int { return len(xslices.Set(l.Words())) }

// longIntro is the most tokens that a label or a heading has. What is longer is a sentence, of which only a part is about the list.
const longIntro = 8

var (
	// exhaustiveWords say that a list is complete.
	exhaustiveWords = &lexicon.Words{
		With:    []*lexicon.Words{lexicon.Only},
		English: "one of, allowed, permitted, valid, accepted, supported, exactly", German: "erlaubt*, zulässig*, einer der",
		Spanish: "permitid*, uno de, válid*", Portuguese: "um dos", French: "autorisé*, l'un des", Russian: "допустим*, разрешен*",
		Japanese: "いずれか", Chinese: "之一, 允许", Korean: "중 하나, 허용",
	}
	// freeChoiceWords, anywhere near a list, say that other words will do too.
	freeChoiceWords = &lexicon.Words{
		English: "be anything, any noun, a noun, free-form, freeform, free form, not exhaustive, non-exhaustive, not limited to, not restricted, " +
			"other types, other scopes, other prefixes, any scope, whatever, feel free, full list, complete list, not enforced, new scope*, " +
			"for the rest, for all the types, for all types, for more types, add more, add others, " +
			"anything else, any folder*, any director*, any package*, any module*",
		German: "beliebig*, frei wählbar", Spanish: "cualquier*", Portuguese: "qualquer", French: "libre", Russian: "любо*",
		Japanese: "自由", Chinese: "任意", Korean: "자유",
	}
)

// subjectOfList returns the subject that the nearest of a list's intros names.
func subjectOfList(l listing.List) gitSubject {
	for intro := range l.Intros() {
		if subject := gitSubjectOf(intro); subject != aboutNothing {
			return subject
		}
	}
	return aboutNothing
}

// nearIntros returns a list's intros up to its own heading.
func nearIntros(l listing.List) [][]markup.Token {
	var near [][]markup.Token
	for intro, isHeading := range l.Intros() {
		if near = append(near, intro); isHeading {
			break
		}
	}
	return near
}

// lastClause returns the tokens after the last semicolon or dash.
func lastClause(tokens []markup.Token) []markup.Token {
	for i, t := range slices.Backward(tokens) {
		if t.Is(";", "—") && i+2 < len(tokens) {
			return tokens[i+1:]
		}
	}
	return tokens
}

// saysExhaustive reports whether the nearest intro with any words calls the list complete.
func saysExhaustive(l listing.List) bool {
	near := nearIntros(l)
	return slices.ContainsFunc(near[:min(2, len(near))], func(intro []markup.Token) bool { return claimsWhole(lastClause(intro)) })
}

// claimsWhole reports whether words call a list complete. "Only when" limits the occasions, and not the list.
func claimsWhole(intro []markup.Token) bool {
	return slices.ContainsFunc(exhaustiveWords.FindAll(intro), func(m lexicon.Match) bool {
		return m.End == len(intro) || !intro[m.End].Is("when", "if", "where", "wenn", "falls")
	})
}

// looksOpen reports whether the words around a list offer it as examples.
func looksOpen(l listing.List) bool {
	if l.Partial || isExcerpt(l) || lexicon.OpenList.In(l.After[:min(len(l.After), 4)]) || lexicon.Conjunction.At(l.After, 0) > 0 {
		return true
	}
	for i, intro := range nearIntros(l) {
		if len(intro) > longIntro {
			intro = statement.WithoutAsides(intro)
		}
		intro = lastClause(intro)
		isAllAboutList := i == 0 && l.Form == listing.Inline || len(intro) < 7
		if lexicon.OpenList.In(intro) || isAllAboutList && lexicon.Preference.In(intro) {
			return true
		}
		if claimsWhole(intro) {
			return false
		}
	}
	last := l.Passages[len(l.Passages)-1]
	if !listing.IsPlainText(last) && !last.Mentions("]") && (last.Next() == nil || !strings.HasPrefix(last.Next().Text(), "]")) {
		return true // a quoted array that goes on after a comment
	}
	if next := last.Next(); next != nil && l.Form == listing.Block && len(next.Tokens()) < 5 && next.Mentions("etc", "...", "…") {
		return true
	}
	isScopes := subjectOfList(l) == aboutScopes
	return slices.ContainsFunc(l.Section().Passages(), func(p *markup.Passage) bool {
		return freeChoiceWords.InPassage(p) && (isScopes || !commitScopeWords.InPassage(p) && !commitScopeWords.InContext(p))
	})
}

// listPattern returns the pattern of a topic whose value is a list. Examples offer their words too.
func listPattern(topic *topics.Definition, sample string) *statement.Pattern {
	return &statement.Pattern{
		Topic: topic.Name, Sample: sample, Provisos: true,
		Forces: []statement.Force{statement.Permits}, Mentions: []statement.Mention{statement.Example},
	}
}

// offers reports whether a list gives words to use.
func (d *document) offers(pattern *statement.Pattern, l listing.List) bool {
	return !renames(l) && d.Holds(pattern, headOf(l))
}

// headOf returns the bytes whose frame is that of a list: all of an inline one, and else the first entry.
func headOf(l listing.List) intent.Span {
	if l.Form == listing.Inline {
		return intent.Span{Start: l.Entries[0].Start, End: l.Entries[len(l.Entries)-1].End}
	}
	return l.Entries[0].Span
}

// renames reports whether a list is one side of "`style` → `chore`", where one side is what not to use.
func renames(l listing.List) bool {
	if l.Form == listing.Inline {
		return arrowWords.At(l.After, 0) > 0 && !releaseWords.In(l.After) || arrowWords.Before(l.Before, len(l.Before)) > 0
	}
	return l.Form == listing.Block && translates(l)
}

// translates reports whether most lines of a list lead from some other word to a type, as in "`bug` → `fix`".
func translates(l listing.List) bool {
	count := 0
	for _, p := range l.Passages {
		tokens := p.Tokens()
		if arrow, ok := arrowWords.Find(tokens); ok && arrow.End < len(tokens) && isCommitType(strings.TrimRight(tokens[arrow.End].Text, "/:")) {
			count++
		}
	}
	return 2*count > len(l.Passages)
}

// withoutRetired drops the entries whose own bullet or row rules them out.
func withoutRetired(l listing.List) listing.List {
	if l.Form != listing.Block {
		return l
	}
	l.Entries = xslices.Without(l.Entries, func(e listing.Entry) bool {
		return retiredWords.InPassage(l.Passages[0].Document().PassageAt(e.Start))
	})
	return l
}

var arrowWords = &lexicon.Words{Any: "→, ->, =>"}

var retiredWords = &lexicon.Words{
	Any:     "❌, 🚫, ⛔",
	English: "(deprecated), (retired), (legacy), (forbidden), (banned), not allowed, do not use, don't use, never use, no longer used",
	German:  "(veraltet), nicht verwenden, nicht erlaubt", Japanese: "使用禁止", Chinese: "禁止使用",
}

// maxStatements bounds the lists or limits that one document states on one topic.
const maxStatements = 40

// bounded returns a document's first statements, and notes under skipped if there are more.
func bounded[T any](doc *document, statements []T) []T {
	if len(statements) > maxStatements {
		doc.file.Unknown(intent.Span{}, fmt.Sprintf("only the first %d statements of one rule are compared", maxStatements))
	}
	return statements[:min(len(statements), maxStatements)]
}

// joinSubLists merges neighbouring lists that share no word, as "for users" and "for maintainers" do.
func joinSubLists(doc *document, lists []wordList) []wordList {
	var joined []wordList
	for _, l := range bounded(doc, lists) {
		n := len(joined)
		if n == 0 || !areSubLists(joined[n-1].List, l.List) {
			joined = append(joined, l)
			continue
		}
		into := &joined[n-1]
		into.Entries = slices.Concat(into.Entries, l.Entries)
		into.Passages = slices.Concat(into.Passages, l.Passages)
		into.End, into.open = max(into.End, l.End), into.open || l.open
	}
	return joined
}

func areSubLists(a, b listing.List) bool {
	first, second := a.Passages[len(a.Passages)-1].Section, b.Section()
	return (first == second || first == second.Parent || first.Parent == second.Parent) && !a.Has(b.Words()...)
}

// wordsNear returns the words in code or bold that stand around a list, and those listed after it. The text may well allow them:
// "`revert` is also fine".
func (d *document) wordsNear(pattern *statement.Pattern, l listing.List, finder listing.Finder) []string {
	var words []string
	own := l.Section()
	sections := append([]*markup.Section{own}, own.Children...)
	if own.Parent != nil {
		sections = append(sections, xslices.Filter(own.Parent.Children, func(s *markup.Section) bool {
			return s != own && gitSubjectOf(s.Heading.Tokens()) == gitSubjectOf(own.Heading.Tokens()) && announcesMore(s.Heading.Tokens())
		})...)
	}
	for _, s := range sections {
		for _, p := range s.Passages() {
			for _, run := range finder.Runs(p) {
				for _, e := range run.Entries {
					isListedLater := len(run.Entries) > 1 && finder.Known(e.Word) && run.Entries[0].Start >= l.End && p.Kind != markup.CodeLine
					isAlike := e.Shape != listing.Message && e.Scope == nil && (e.Shape == listing.Slash) == l.Shaped(listing.Slash)
					if !e.Marked && !isListedLater || !isAlike || renames(run) {
						continue
					}
					if _, objects := d.Page().Objection(pattern, headOf(run)); !objects {
						words = append(words, e.Word)
					}
				}
			}
		}
	}
	return words
}

// extraWords head a section that goes on with a list.
var extraWords = &lexicon.Words{
	English: "additional, extra, other, more, custom, special, specific, extended, revert*",
	German:  "weitere*, zusätzlich*", Japanese: "その他, 追加", Chinese: "其他", Korean: "기타",
}

func announcesMore(intro []markup.Token) bool {
	return extraWords.In(intro) || slices.ContainsFunc(intro, func(t markup.Token) bool { return strings.HasSuffix(t.Text, "-specific") })
}

// state adds the record of a list. A closed one lets the tolerated words pass.
func (l wordList) state(doc *document, topic intent.Topic, tolerated []string, out *facts.Set) {
	value := normalize.Examples(l.Words()...)
	if !l.open {
		value = normalize.Closed(l.Words()...).Tolerating(tolerated...)
		value.Lenient = l.lenient
	}
	span := l.Span
	if lead := l.Passages[0].Group.Lead; l.Form == listing.Block && lead != nil && lead.Introduces() && lead.Next() == l.Passages[0] {
		span.Start = lead.Start
	}
	record := doc.record(topic, value, span)
	// Commits and branches belong to the whole repository, whatever files make an agent load the rule.
	record.Scope.Globs, record.Excuse = nil, l.excuse
	for _, e := range l.Entries {
		record.Tokens = append(record.Tokens, intent.Token{Part: e.Word, Span: e.Span})
	}
	out.State(record)
}

// isListed reports whether one of the lists has an entry at the same place as e.
func isListed(lists []wordList, e listing.Entry) bool {
	return slices.ContainsFunc(lists, func(l wordList) bool {
		return slices.ContainsFunc(l.Entries, func(other listing.Entry) bool { return other.Span == e.Span })
	})
}

// sectionsOf returns the sections that passages lie in, with the parents of those that are headings.
func sectionsOf(passages []*markup.Passage) []*markup.Section {
	var sections []*markup.Section
	for _, p := range passages {
		if p.Kind == markup.Heading {
			sections = append(sections, p.Section.Parent)
		}
		sections = append(sections, p.Section)
	}
	slices.SortStableFunc(sections, func(a, b *markup.Section) int { return a.Start - b.Start })
	return slices.DeleteFunc(slices.Compact(sections), isHuge)
}

package fix

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"twins/intent"
	"twins/internal/fix/relist"
	"twins/internal/source"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
)

const digits = "0123456789"

// reasonWords tie a value to something that may not hold for another.
var reasonWords = []string{"because", "since", "due", "which", "whose", "so", "until", "unless", "not", "but", "only", "first", "latest", "to", "as"}

// namesFile matches a file's name in code font.
var namesFile = xstrings.LazyRegexp("`[\\w./-]*\\.[a-z][\\w-]*`|`\\w+file`")

// versionWords may follow a version, since they hold for any other as well.
var versionWords = &lexicon.Words{
	With:    []*lexicon.Words{lexicon.AtLeast, lexicon.Must, lexicon.Advice},
	English: "x, is, are, be, needed, installed, supported, used, toolchain, runtime, sdk",
	German:  "ist, wird, benötigt, erforderlich, installiert",
}

// aboutVersions shows that a further sentence goes on about the version before it.
var aboutVersions = &lexicon.Words{
	With:    []*lexicon.Words{lexicon.Reason, lexicon.Negation},
	English: "newer, older, later, earlier, higher, lower, version*, release*, upgrad*, downgrad*, lts",
	German:  "neuere*, ältere*, höhere*",
}

// purposeColumns head the cells that say what a tool is for, which is the same in every version.
var purposeColumns = &lexicon.Words{English: "purpose, role, use, usage, description, layer, category, install*"}

// replaceValue writes a new value, unless the text around it in a page fails the test.
func (p *planner) replaceValue(file *source.File, span intent.Span, value string, test func(*markup.Document, intent.Span) error) error {
	if markup.IsProse(file.Path) {
		if err := test(markup.New(file.Text, markup.SyntaxOf(file.Path)), span); err != nil {
			return err
		}
	}
	p.replace(file, span, value)
	return nil
}

var errSaysMore = errors.New("its sentence says more about the old value")

// statesOnlyTheVersion asks more than [statesOnlyTheValue] does, since any word after a version may be its code name
// or the reason for it. Only words that are known to be neither may follow.
func statesOnlyTheVersion(doc *markup.Document, span intent.Span) error {
	if err := statesOnlyTheValue(doc, span); err != nil || !isVersion(doc.Slice(span)) {
		return err
	}
	passage := doc.PassageAt(span.Start)
	_, tail := ownItem(doc.Text[passage.Start:span.Start], doc.Text[span.End:passage.End])
	rest := intent.Span{Start: span.End, End: span.End + len(tail)}
	for _, cell := range passage.Cells {
		switch {
		case cell.Start <= span.Start && span.End <= cell.End:
			rest.End = cell.End
		case cell.Start > span.Start && !holdsForAnyVersion(cell, cell.Span) &&
			(cell.Column == nil || !purposeColumns.InPassage(cell.Column) || aboutVersions.InPassage(cell)):
			return errors.New("its row says more about the old value")
		}
	}
	if line := relist.LineAround(doc.Text, span.Start); !holdsForAnyVersion(passage, rest) || strings.Contains(doc.Slice(line), "<!--") {
		return errSaysMore
	}
	for next := passage.Next(); next != nil && continues(next, passage); next = next.Next() {
		if aboutVersions.InPassage(next) || strings.HasPrefix(next.Text(), "(") {
			return errors.New("the text after it says more about the old value")
		}
	}
	return nil
}

// holdsForAnyVersion reports whether a part of a passage has no words but [versionWords].
func holdsForAnyVersion(passage *markup.Passage, part intent.Span) bool {
	tokens := passage.FlatTokens()
	for i := 0; i < len(tokens); i++ {
		if n := versionWords.At(tokens, i); n > 0 {
			i += n - 1
		} else if tokens[i].Start >= part.Start && tokens[i].Start < part.End && strings.ContainsFunc(tokens[i].Text, unicode.IsLetter) {
			return false
		}
	}
	return true
}

// continues reports whether a passage is a later sentence of the same paragraph or list item, or is nested in that item.
func continues(next, passage *markup.Passage) bool {
	for parent := next.Parent; parent != nil; parent = parent.Parent {
		if parent == passage {
			return true
		}
	}
	return next.Kind == markup.Sentence && next.Group == passage.Group
}

// statesOnlyTheValue refuses a sentence that would stay half true with another value at span.
func statesOnlyTheValue(doc *markup.Document, span intent.Span) error {
	passage := doc.PassageAt(span.Start)
	if passage == nil || span.End > passage.End {
		return errWording
	}
	value := doc.Slice(span)
	head, tail := doc.Text[passage.Start:span.Start], doc.Text[span.End:passage.End]
	if passage.Kind != markup.CodeLine && namesFile().MatchString(head+" "+tail) {
		return errors.New("its sentence names a file, of which it may be true")
	}
	for lead := range passage.Leads() {
		if namesFile().MatchString(lead.Text()) {
			return errors.New("the line that introduces it names a file, of which it may be true")
		}
	}
	if !isVersion(value) {
		return nil // A name means the same whatever else is said of it, and the check that follows sees the rest.
	}
	if passage.Kind != markup.Row {
		head, tail = ownItem(head, tail)
	}
	section := passage.Section
	switch {
	case passage.Kind == markup.CodeLine:
		return errors.New("it stands in a quoted file or command")
	case passage == section.Heading || passage.Kind == markup.Sentence && passage.Introduces():
		return errors.New("it heads a text, which may be about the old value")
	case strings.Contains(head+tail, "](") || strings.Contains(head+tail, "][") || strings.Contains(head+tail, "://"):
		return errors.New("a link in its sentence may belong to the old value")
	case strings.ContainsAny(head+tail, digits):
		return errors.New("its sentence has a second number")
	case saysMore(head, tail, passage.Kind == markup.Row):
		return errSaysMore
	case countNumber(doc.Slice(section.Span), value) > 1:
		return errors.New("its section names the old value again")
	}
	return nil
}

// isVersion reports whether a value is a number, perhaps with the marks of a range.
func isVersion(value string) bool { return isNumber(strings.Trim(value, "<>=^~vx.")) }

// ownItem narrows a sentence that only lists things, such as "Next.js 15, React 19, Postgres", to the item that holds the value.
func ownItem(head, tail string) (string, string) {
	const separators, longestItem = ",+·•/", 3
	listed := head[strings.LastIndexByte(head, ':')+1:] + tail
	items := xstrings.Split(listed, separators)
	if slices.ContainsFunc(items, func(item string) bool {
		return len(strings.Fields(item)) > longestItem || !strings.ContainsFunc(item, unicode.IsLetter)
	}) {
		return head, tail
	}
	if end := strings.IndexAny(tail, separators); end >= 0 {
		tail = tail[:end]
	}
	return head[strings.LastIndexAny(head, separators)+1:], tail
}

// saysMore reports whether the text around a value holds a reason, an aside or another clause.
func saysMore(head, tail string, isRow bool) bool {
	const longestTail = 5
	before, after := wordsOf(strings.ToLower(head)), wordsOf(strings.ToLower(tail))
	isReason := func(word string) bool { return slices.Contains(reasonWords, word) }
	if slices.ContainsFunc(after, isReason) || slices.Contains(after, "for") || strings.ContainsAny(tail, "(（") {
		return true
	}
	if isRow {
		return false
	}
	return len(after) > longestTail || strings.ContainsAny(head+tail, ",;—，；") || strings.Contains(tail, " - ") || strings.Contains(tail, ": ") ||
		len(before) > 0 && isReason(before[0])
}

// countNumber counts the places where a text has a number as a whole, or as the start of a longer version.
func countNumber(text, number string) int {
	count := 0
	for _, found := range versionNumber().FindAllString(text, -1) {
		if strings.HasPrefix(found+".", strings.Trim(number, "<>=^~vx.")+".") {
			count++
		}
	}
	return count
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

package fix

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/syntax/markup"
)

const digits = "0123456789"

// reasonWords tie a value to something that may not hold for another.
var reasonWords = []string{"because", "since", "due", "which", "whose", "so", "until", "unless", "not", "but", "only", "first", "latest"}

// namesFile matches a file's name in code font.
var namesFile = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`[\\w./-]*\\.[a-z][\\w-]*`|`\\w+file`") })

// replaceValue writes a new value, unless the sentence around it says more about the old one.
func (p *planner) replaceValue(file *source.File, span intent.Span, value string) error {
	if markup.IsProse(file.Path) {
		if err := statesOnlyTheValue(markup.New(file.Text, markup.SyntaxOf(file.Path)), span); err != nil {
			return err
		}
	}
	p.replace(file, span, value)
	return nil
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
	if !isNumber(strings.Trim(value, "<>=^~vx")) {
		return nil // A name means the same whatever else is said of it, and the check that follows sees the rest.
	}
	if passage.Kind != markup.Row {
		head, tail = ownItem(head, tail)
	}
	section := passage.Section
	switch {
	case passage.Kind == markup.CodeLine:
		return errors.New("it stands in a quoted file or command")
	case strings.Contains(head+tail, "](") || strings.Contains(head+tail, "][") || strings.Contains(head+tail, "://"):
		return errors.New("a link in its sentence may belong to the old value")
	case strings.ContainsAny(head+tail, digits):
		return errors.New("its sentence has a second number")
	case saysMore(head, tail, passage.Kind == markup.Row):
		return errors.New("its sentence says more about the old value")
	case countNumber(doc.Slice(section.Span), value) > 1:
		return errors.New("its section names the old value again")
	}
	return nil
}

// ownItem narrows a sentence that only lists things, such as "Next.js 15, React 19, Postgres", to the item that holds the value.
func ownItem(head, tail string) (string, string) {
	const separators, longestItem = ",+·•/", 3
	listed := head[strings.LastIndexByte(head, ':')+1:] + tail
	items := strings.FieldsFunc(listed, func(r rune) bool { return strings.ContainsRune(separators, r) })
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

package report

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Width is the number of columns that text output fits into.
const Width = 100

// Plain makes text from a repository safe for a terminal, by spelling out control characters
// and those that reorder text.
func Plain(text string) string {
	var plain strings.Builder
	for _, r := range text {
		if isActive(r) {
			plain.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

func isActive(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// commandMarks start a command anywhere in a line, for the runners of GitHub Actions and Azure Pipelines.
var commandMarks = []string{"##[", "##vso["}

// spellCommands replaces the bracket of each of the marks.
func spellCommands(text, bracket string) string {
	for _, mark := range commandMarks {
		text = strings.ReplaceAll(text, mark, strings.TrimSuffix(mark, "[")+bracket)
	}
	return text
}

// ForLog keeps a finished page from giving commands to a CI runner that reads it, by spelling out one character of each.
func ForLog(page string) string {
	var safe strings.Builder
	for line := range strings.Lines(spellCommands(page, `\x5b`)) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			line = strings.Replace(line, "::", `:\x3a`, 1)
		}
		safe.WriteString(line)
	}
	return safe.String()
}

// Wrap breaks text at spaces so that it fits [Width]. The first line follows lead, which takes
// up indent columns, and the others are indented as far.
func Wrap(lead, text string, indent int) string {
	// Behind a very long path, it is better to overrun than to print one word a line.
	const narrowest = 30
	room := max(Width-indent, narrowest)

	var lines []string
	line := ""
	for word := range strings.FieldsSeq(text) {
		switch {
		case line == "":
			line = word
		case utf8.RuneCountInString(line)+1+utf8.RuneCountInString(word) > room:
			lines, line = append(lines, line), word
		default:
			line += " " + word
		}
	}
	wrapped := lead + strings.Join(append(lines, line), "\n"+strings.Repeat(" ", indent))
	return strings.TrimRight(wrapped, " ") + "\n"
}

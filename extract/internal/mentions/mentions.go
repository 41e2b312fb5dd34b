// Package mentions finds the places where prose names something that the repository defines elsewhere.
//
// It reads one text, parses no markup and asks nothing about the repository. So it offers much that only
// looks like a path or a value, and leaves it to history to show which of those ever were one.
package mentions

import (
	"iter"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement"
)

// A Word is a piece of a document.
type Word struct {
	Text string
	intent.Span
}

func (w Word) slice(start, end int) Word {
	return Word{w.Text[start:end], intent.Span{Start: w.Start + start, End: w.Start + end}}
}

func (w Word) from(start int) Word { return w.slice(start, len(w.Text)) }

// trim takes characters off both ends.
func (w Word) trim(left, right string) Word {
	w = w.from(len(w.Text) - len(strings.TrimLeft(w.Text, left)))
	return w.slice(0, len(strings.TrimRight(w.Text, right)))
}

// split yields the pieces between the given ASCII characters. Empty ones are left out.
func (w Word) split(separators string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for rest := w; rest.Text != ""; {
			end := strings.IndexAny(rest.Text, separators)
			if end < 0 {
				end = len(rest.Text)
			}
			if end > 0 && !yield(rest.slice(0, end)) {
				return
			}
			rest = rest.from(min(end+1, len(rest.Text)))
		}
	}
}

// A Page holds the mentions of one document, each sort in the order of the text.
type Page struct {
	Paths []Path
	// Commands are the command lines that start a task.
	Commands []*facts.Invocation
	// Slashed are words such as "/review", which may be commands of an agent.
	Slashed []Word
	Values  []Value
	Counts  []Count
	// Names are identifiers and variables in code font.
	Names  []Word
	Clones []Clone
	Parts  []Part
}

// maxLine is the length past which a line is data, such as an embedded image.
const maxLine = 4000

// A reader fills a page.
type reader struct {
	Page

	file *source.File
	// cloned is set while the last command was a "git clone", to the folder that it makes.
	cloned *Word
}

// Read returns the mentions of a document.
func Read(file *source.File, doc *facts.Document) Page {
	r := &reader{file: file}
	whole := Word{file.Text, intent.Span{End: len(file.Text)}}
	fences := doc.Markup.Fences()
	for _, section := range doc.Markup.Sections() {
		// A README is long, and little of it is about the work on the project.
		if doc.Role == facts.Readme && !statement.AddressesContributors(section) {
			continue
		}
		at := section.Start
		for _, fence := range fences {
			if at <= fence.Start && fence.Start < section.End {
				r.prose(whole.slice(at, fence.Start))
				r.block(whole.slice(fence.Start, fence.End))
				at = fence.End
			}
		}
		r.prose(whole.slice(min(at, section.End), section.End))
	}
	return r.Page
}

func (r *reader) prose(text Word) {
	for lines := slices.Collect(text.split("\n")); len(lines) > 0; lines = lines[1:] {
		if drawn := drawnLines(lines); drawn > 0 && r.layout(lines[:drawn]) {
			lines = lines[drawn-1:]
			continue
		}
		line := lines[0]
		if len(line.Text) > maxLine {
			continue
		}
		paths, names := len(r.Paths), len(r.Names)
		for rest := line; rest.Text != ""; {
			var plain, code Word
			plain, code, rest = cutCode(rest)
			r.plain(plain)
			if !strings.HasSuffix(plain.Text, "[") || !strings.HasPrefix(rest.Text, "](") { // of a link, only the target has to be right
				r.code(code)
			}
		}
		if paths < len(r.Paths) && r.Paths[paths].Form == InCode {
			r.Paths[paths].IsSubject = isSubject(line, r.Paths[paths].Word)
		}
		r.numbers(line, r.Paths[paths:])
		r.parts(line, r.Paths[paths:], r.Names[names:])
	}
}

// isSubject reports whether a line is about a word: it heads an item or a row, or fills a cell.
func isSubject(line, word Word) bool {
	lead, rest := line.Text[:word.Start-line.Start], line.Text[word.End-line.Start:]
	fillsCell := strings.HasSuffix(lead, "| `") && strings.HasPrefix(rest, "` |")
	return fillsCell || strings.ContainsAny(lead, "-*|") && strings.Trim(lead, " -*|`") == ""
}

// cutCode splits a line around its first code span.
func cutCode(line Word) (before, code, after Word) {
	open := strings.IndexByte(line.Text, '`')
	if open < 0 {
		return line, Word{}, Word{}
	}
	inner := line.from(open).trim("`", "")
	marks := line.Text[open : inner.Start-line.Start]
	end := strings.Index(inner.Text, marks)
	if end < 0 {
		return line.slice(0, open), Word{}, inner
	}
	return line.slice(0, open), inner.slice(0, end).trim(" ", " "), inner.from(end + len(marks))
}

// code reads a code span, which is one word or a command.
func (r *reader) code(span Word) {
	if strings.Contains(span.Text, " ") {
		r.session([]Word{span})
	} else if span.Text != "" {
		r.path(span, InCode, "")
		r.slashed(span)
	}
	r.name(span)
}

// block reads a fenced block, which may be a drawn layout or a shell session. Code in other languages is a sample.
func (r *reader) block(fence Word) {
	opening, _, _ := strings.Cut(fence.Text, "\n")
	language, _, _ := strings.Cut(strings.ToLower(strings.Trim(opening, "`~ \t-*.0123456789")), " ")
	if !shellLanguages[language] {
		return
	}
	var lines []Word
	for line := range fence.from(len(opening)).split("\n") {
		if mark := strings.TrimSpace(line.Text); len(line.Text) <= maxLine && strings.Trim(mark, "`~") != "" {
			lines = append(lines, line)
		}
	}
	if slices.ContainsFunc(lines, isBoxed) || r.layout(lines) {
		return
	}
	r.session(lines)
}

var shellLanguages = map[string]bool{
	"": true, "sh": true, "bash": true, "zsh": true, "fish": true, "shell": true, "console": true, "shell-session": true, "sh-session": true,
	"terminal": true, "powershell": true, "pwsh": true, "cmd": true, "text": true, "txt": true, "plaintext": true, "plain": true, "tree": true,
}

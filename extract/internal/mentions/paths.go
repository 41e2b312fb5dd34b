package mentions

import (
	"net/url"
	"path"
	"strings"

	"twins/internal/facts"
	"twins/internal/support/xstrings"
)

// A Form is the way in which a path is written.
type Form int

// The forms.
const (
	InText Form = iota
	InCode
	// Argument is a word of a command, and Started the script that a command runs.
	Argument
	Started
	// Drawn is an entry of a layout.
	Drawn
	Linked
	// Addressed is the end of a web address that leads to a file on a repository's main branch.
	Addressed
)

// A Path may name a file or a folder.
type Path struct {
	// Word is the path as it is written, without a line number, an anchor or a final wildcard.
	Word
	Form Form
	// Target is what it names: decoded, and in a layout with the folders above it. It is empty for a link within the page.
	Target string
	// Dir is where a "cd" before it has led, or [facts.UnknownDir].
	Dir    string
	Anchor Word
	// IsSubject is set where it heads an item of a list, a row of a table or a line of a layout.
	IsSubject bool
	// Unfinished is set where a wildcard or a placeholder followed.
	Unfinished bool
	// Top is set in a layout that has one entry above all others.
	Top bool
}

// plain reads text outside code: the targets of links, and the words around them.
func (r *reader) plain(text Word) {
	for {
		at := strings.Index(text.Text, "](")
		if at < 0 {
			break
		}
		r.words(text.slice(0, at))
		text = text.from(at + len("]("))
		target := text.slice(0, targetEnd(text.Text))
		r.link(target.trim("< ", "> "))
		text = text.from(len(target.Text))
	}
	if label, target, ok := strings.Cut(text.Text, "]: "); ok && isLinkLabel(label) && !strings.Contains(strings.TrimSpace(target), " ") {
		r.link(text.from(len(label)+len("]: ")).trim("< ", "> "))
		return
	}
	r.words(text)
}

func isLinkLabel(text string) bool {
	return strings.HasPrefix(text, "[") && !strings.HasPrefix(text, "[^")
}

// targetEnd returns where a link's target ends. It may hold pairs of parentheses.
func targetEnd(text string) int {
	if end := strings.IndexByte(text, '>'); strings.HasPrefix(text, "<") && end > 0 {
		return end
	}
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
		case ' ':
			if strings.IndexAny(text[i+1:], `"'`) != 0 {
				return 0 // a target has no blanks, so this is no link
			}
			return i
		}
		if depth < 0 {
			return i
		}
	}
	return 0
}

func (r *reader) words(text Word) {
	if !strings.ContainsAny(text.Text, "/.") {
		return
	}
	for word := range text.split(" \t|()[]\",;") {
		if strings.Contains(word.Text, "://") {
			r.address(word.trim("<", ">.:"))
		} else if !strings.HasPrefix(word.Text, "@") { // an import has its own check
			r.path(word.trim("*'", "*'.:!?"), InText, "")
		}
	}
}

func (r *reader) link(target Word) {
	if strings.Contains(target.Text, ":") || strings.HasPrefix(target.Text, "//") {
		r.address(target)
		return
	}
	found := Path{Word: target, Form: Linked}
	if at := strings.IndexByte(target.Text, '#'); at >= 0 {
		found.Word, found.Anchor = target.slice(0, at), target.from(at+1)
	}
	name, err := url.PathUnescape(strings.ReplaceAll(found.Text, `\`, ""))
	if found.Target = name; err == nil && target.Text != "" && !strings.ContainsAny(target.Text, "?*{<$…") && !strings.Contains(name, "...") {
		r.Paths = append(r.Paths, found)
	}
}

// address reads a web address, which may name a repository and a file in it.
func (r *reader) address(address Word) {
	r.repository(address)
	for _, branch := range [...]string{"/blob/main/", "/blob/master/", "/blob/HEAD/", "/tree/main/", "/tree/master/", "/tree/HEAD/"} {
		if at := strings.Index(address.Text, branch); at >= 0 {
			r.path(address.from(at+len(branch)), Addressed, "")
		}
	}
}

// path adds a word if it has the shape of a path. Of one with a wildcard or a placeholder, the folders before that count.
func (r *reader) path(word Word, form Form, dir string) {
	if end := strings.IndexAny(word.Text, ":#"); end >= 0 {
		word = word.slice(0, end)
	}
	if form != InText {
		word = word.trim("@", "")
	}
	word = word.slice(0, len(strings.TrimSuffix(word.Text, "...")))
	end := strings.IndexAny(word.Text, "*{<$?")
	if end >= 0 {
		word = word.slice(0, strings.LastIndexByte(word.Text[:end], '/')+1)
	}
	if isPath(word.Text) && dir != facts.UnknownDir {
		r.Paths = append(r.Paths, Path{Word: word, Form: form, Target: word.Text, Dir: dir, Unfinished: end >= 0})
	}
}

func isPath(text string) bool {
	if strings.Trim(text, "./") == "" || strings.ContainsAny(text, "=\\!&\"'%>~,") || strings.Contains(text, "//") || strings.Contains(text, "...") || text[0] == '-' {
		return false
	}
	extension := path.Ext(text)
	if strings.HasSuffix(extension, "()") {
		return false // a package's function
	}
	return strings.Contains(text, "/") || len(extension) > 1 && !xstrings.IsDigit(extension[1])
}

// slashed adds a word such as "/review" or "/git:commit".
func (r *reader) slashed(word Word) {
	if len(word.Text) > 2 && strings.LastIndexAny(word.Text, "/.<{*") == 0 && word.Text[0] == '/' {
		r.Slashed = append(r.Slashed, word)
	}
}

package stale

import (
	"fmt"
	"slices"
	"strings"

	"twins/corpus"
	"twins/extract/internal/mentions"
	"twins/internal/support/xstrings"
	"twins/internal/topics"
)

// parts looks up the sections and the definitions that a sentence places in a file. Only history shows that a word was one.
func (l *lookup) parts(p *page) []miss {
	var misses []miss
	for _, part := range p.Parts {
		files := l.filesBeside(p, part)
		if slices.ContainsFunc(files, func(file namedFile) bool { return mayStillHave(l.files.Text(file.name), part) }) {
			continue
		}
		for _, file := range files {
			if m, missed := l.lostPart(p, part, file); missed {
				misses = append(misses, m)
				break
			}
		}
	}
	return misses
}

// A namedFile is a file of today, with the offset at which a page names it.
type namedFile struct {
	name string
	at   int
}

// filesBeside returns the other files on a part's line that could hold it.
func (l *lookup) filesBeside(p *page, part mentions.Part) []namedFile {
	var files []namedFile
	for _, file := range part.Files {
		if name, ok := l.leadsTo(l.routeOf(p, file)); ok && name != p.Path && (part.IsTitle || isCode(name)) {
			files = append(files, namedFile{name, file.Start})
		}
	}
	return files
}

// passesAllOn matches a module that offers all the names of another.
var passesAllOn = xstrings.LazyRegexp(`(?m)^\s*(export \*|from \S+ import \*|pub use .*\*)`)

// mayStillHave reports whether a text has the words of a part in any form, which is enough for a reader who searches it.
func mayStillHave(text string, part mentions.Part) bool {
	switch {
	case text == "" || strings.Contains(text, part.Text):
		return true
	case part.IsTitle:
		return strings.Contains(lettersOf(text), lettersOf(part.Text))
	}
	return passesAllOn().MatchString(text)
}

// lostPart returns a miss if a file had the part when its line got today's wording.
func (l *lookup) lostPart(p *page, part mentions.Part, file namedFile) (miss, bool) {
	name := file.name
	subject, cause, has := part.Text, "the definition of "+part.Text+" in "+name, hasDefinition
	if part.IsTitle {
		subject, cause, has = lettersOf(part.Text), fmt.Sprintf("the section %q of %s", part.Text, name), l.hasAnchor
	}
	if !hasChanged(l.files, name) || !l.isTiedTo(p, part, file) {
		return miss{}, false
	}
	line := lineAt(p.file, part.Span)
	held := l.past.lastHeld(line, func(age corpus.Age) bool { return has(l.past.text(name, age), part.Text) })
	if held == 0 || !strings.Contains(l.past.text(p.Path, held), line.text) || !p.means(part.Span, false) {
		return miss{}, false
	}
	m := p.missAt(part.Word, topics.Path.Name, name+"#"+subject, held)
	m.Cause = cause
	return m, true
}

// isTiedTo reports whether one sentence names a part and a file, and cannot mean a section of its own page.
func (l *lookup) isTiedTo(p *page, part mentions.Part, file namedFile) bool {
	return p.Markup.PassageAt(file.at) == p.Markup.PassageAt(part.Start) && (!part.IsTitle || !l.hasAnchor(p.file.Text, part.Text))
}

func hasDefinition(text, name string) (found bool) {
	eachWord(text, func(word string, at int) { found = found || word == name && defines(text, word, at) })
	return found
}

package stale

import (
	"fmt"
	"slices"
	"strings"

	"twins/corpus"
	"twins/extract/internal/mentions"
	"twins/internal/topics"
)

// parts looks up the sections and the definitions that a line places in a file. Only history shows that a word was one.
func (l *lookup) parts(p *page) []miss {
	var misses []miss
	for _, part := range p.Parts {
		var files []string
		for _, file := range part.Files {
			if name, ok := l.leadsTo(l.routeOf(p, file)); ok && name != p.Path && (part.IsTitle || isCode(name)) {
				files = append(files, name)
			}
		}
		if slices.ContainsFunc(files, func(name string) bool { return l.speaksOf(name, part) }) {
			continue
		}
		for _, name := range files {
			if m, missed := l.part(p, part, name); missed {
				misses = append(misses, m)
				break
			}
		}
	}
	return misses
}

// speaksOf reports whether a file still has the words of a part in any form, which is enough for a reader who searches it.
func (l *lookup) speaksOf(name string, part mentions.Part) bool {
	if text := l.files.Text(name); text == "" || strings.Contains(text, part.Text) {
		return true
	}
	return part.IsTitle && strings.Contains(lettersOf(l.files.Text(name)), lettersOf(part.Text))
}

func (l *lookup) part(p *page, part mentions.Part, name string) (miss, bool) {
	subject, cause, has := part.Text, "the definition of "+part.Text+" in "+name, hasDefinition
	if part.IsTitle {
		subject, cause, has = lettersOf(part.Text), fmt.Sprintf("the section %q of %s", part.Text, name), l.hasAnchor
	}
	if !hasChanged(l.files, name) {
		return miss{}, false
	}
	held := l.past.lastHeld(lineAt(p.file, part.Span), func(age corpus.Age) bool { return has(l.past.text(name, age), part.Text) })
	m := p.missAt(part.Word, topics.Path.Name, name+"#"+subject, held)
	m.Cause = cause
	return m, held > 0 && p.means(part.Span, false)
}

func hasDefinition(text, name string) (found bool) {
	eachWord(text, func(word string, at int) { found = found || word == name && defines(text, word, at) })
	return found
}

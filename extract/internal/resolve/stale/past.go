package stale

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"twins/corpus"
	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
)

// past proves that a mention held while its line stood.
type past struct{ *corpus.History }

// A line is a mention with the words around it.
type line struct{ path, text, mention string }

func lineAt(file *source.File, span intent.Span) line {
	return line{file.Path, lineAround(file.Text, span.Start), file.Text[span.Start:span.End]}
}

func lineAround(text string, at int) string { return strings.TrimSpace(xstrings.LineAt(text, at)) }

// text returns a file as it was at an age. It is empty where there was none.
func (p past) text(name string, age corpus.Age) string {
	if file, ok := p.File(name, age); ok {
		return p.Text(file)
	}
	return ""
}

// standsIn reports whether a text has the line, or the mention on a line with half of its words.
func (l line) standsIn(text string) bool {
	if strings.Contains(text, l.text) {
		return true
	}
	words := wordsOf(l.text)
	for at := 0; ; at += len(l.mention) {
		found := strings.Index(text[at:], l.mention)
		if found < 0 {
			return false
		}
		at += found
		if others := wordsOf(lineAround(text, at)); 2*shared(words, others) >= max(len(words), len(others)) && containsAll(others, wordsOf(l.mention)) {
			return true
		}
	}
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func shared(words, others []string) int {
	return xslices.Count(words, func(word string) bool { return slices.Contains(others, word) })
}

func containsAll(words, parts []string) bool { return shared(parts, words) == len(parts) }

// written returns the oldest state of the unbroken run that has the line, in this file or in those that it was moved from.
// That is 0 for a line that is in no commit.
func (p past) written(l line) corpus.Age {
	const mostMoves = 3
	age := corpus.Age(0)
	for range mostMoves {
		versions := slices.DeleteFunc(p.Versions(l.path), func(since corpus.Age) bool { return since <= age+1 })
		versions = slices.Insert(versions, 0, age+1)
		// Most lines are as old as their file, which one look settles.
		lacks := func(i int) bool { return !l.standsIn(p.text(l.path, versions[i])) }
		end := len(versions)
		for end > 1 && p.text(l.path, versions[end-1]) == "" {
			end--
		}
		if lacks(end - 1) {
			end = sort.Search(end-1, lacks)
		}
		if end == len(versions) {
			return p.Oldest()
		}
		age = versions[end] - 1
		if l.path = p.movedFrom(l, age+1); l.path == "" {
			break
		}
	}
	return age
}

// movedFrom returns the page that had the line before the change which ended an age, if that change touched it.
func (p past) movedFrom(l line, age corpus.Age) string {
	const mostPages = 12
	pages := 0
	for _, change := range p.Step(age).Changes {
		if old := change.Before; old.Mode != 0 && old.Name != l.path && markup.IsProse(old.Name) && pages < mostPages {
			if pages++; strings.Contains(p.Text(old), l.text) {
				return old.Name
			}
		}
	}
	return ""
}

// proof returns the age at which a mention last held if its line stood then, and else 0.
func (p past) proof(l line, lastHeld corpus.Age) corpus.Age {
	if lastHeld > 0 && (l.standsIn(p.text(l.path, lastHeld)) || p.written(l) >= lastHeld) {
		return lastHeld
	}
	return 0
}

// rewrote reports whether the change that ended an age gave a line its wording, so that its author has seen the mention.
func (p past) rewrote(l line, age corpus.Age) bool {
	return !strings.Contains(p.text(l.path, age), l.text) && (age == 1 || strings.Contains(p.text(l.path, age-1), l.text))
}

// cameWhole reports whether one known change added a file as it is today.
func (p past) cameWhole(file *source.File) bool {
	versions := p.Versions(file.Path)
	return p.Oldest() > 0 && p.text(file.Path, p.Oldest()) == "" && (len(versions) == 1 || len(versions) == 2 && p.text(file.Path, 1) == file.Text)
}

// lastHeld returns the youngest of the states since the line was written in which its mention held, or 0 if it did not hold then.
func (p past) lastHeld(l line, holds func(corpus.Age) bool) corpus.Age {
	written := p.written(l)
	if written == 0 || !holds(written) {
		return 0
	}
	return corpus.Age(1 + sort.Search(int(written-1), func(i int) bool { return holds(corpus.Age(i + 1)) }))
}

// change returns the commit that ended an age.
func (p past) change(age corpus.Age) *intent.Change {
	step := p.Step(age)
	return &intent.Change{ID: step.ID, Header: step.Header, Time: step.Time}
}

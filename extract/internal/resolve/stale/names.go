package stale

import (
	"maps"
	"path"
	"slices"
	"strings"

	"twins/corpus"
	"twins/extract/internal/commandline"
	"twins/extract/internal/mentions"
	"twins/internal/source"
	"twins/internal/support/parallel"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
)

const (
	codeExtensions commandline.Names = ".go .rs .py .rb .php .java .kt .kts .scala .cs .swift .dart .ex .exs .c .h .cc .cpp .hpp .zig .lua " +
		".js .jsx .mjs .cjs .ts .tsx .mts .vue .svelte .sh .bash .example"
	// definers stand before the name of what they define, and binders do so at the top level only.
	definers commandline.Names = "func fn def defp function fun class struct enum interface trait type record object module protocol"
	binders  commandline.Names = "const let var val static"
	// mostOldFiles bounds the search of the past.
	mostOldFiles = 4000
)

// names looks up the identifiers in code font: first in the code that has gone, which is little, and only then in today's.
func (l *lookup) names(pages []*page) []miss {
	wanted := map[string]bool{}
	for _, p := range pages {
		for _, name := range p.Names {
			wanted[name.Text] = true
		}
	}
	lost := l.lostDefinitions(wanted)
	l.keepAbsent(lost)
	var misses []miss
	for _, p := range pages {
		for _, name := range p.Names {
			if held := l.past.proof(lineAt(p.file, name.Span), lost[name.Text]); held > 0 && p.means(name.Span, false) {
				m := p.missAt(name, topics.Name.Name, name.Text, held)
				m.Noun = "name"
				misses = append(misses, m)
			}
		}
	}
	return misses
}

// lostDefinitions returns, for each wanted name that a file has lost, the youngest state that defines it.
func (l *lookup) lostDefinitions(wanted map[string]bool) map[string]corpus.Age {
	lost, read := map[string]corpus.Age{}, 0
	for age, file := range l.files.Replaced() {
		if len(wanted) == 0 || age > 1 && read > mostOldFiles {
			break
		}
		if !isCode(file.Name) || isTest(file.Name) {
			continue
		}
		read++
		text := l.past.Text(file)
		eachWord(text, func(word string, at int) {
			if wanted[word] && lost[word] == 0 && defines(text, word, at) && !strings.Contains(l.files.Glance(file.Name), word) {
				lost[word] = age
			}
		})
	}
	return lost
}

func isCode(name string) bool { return codeExtensions.Has(path.Ext(name)) }

func isTest(name string) bool {
	return source.Foreign(source.Dir(name)+"/inner") || slices.ContainsFunc(wordsOf(path.Base(name)), commandline.Names("test spec").Has)
}

func eachWord(text string, visit func(word string, at int)) {
	start := 0
	for at := range len(text) + 1 {
		if at == len(text) || !mentions.IsNameRune(rune(text[at])) {
			if at-start >= mentions.ShortestName {
				visit(text[start:at], start)
			}
			start = at + 1
		}
	}
}

// defines reports whether the word at an offset is being defined, or read from the environment.
func defines(text, word string, at int) bool {
	before := text[xstrings.LineStart(text, at):at]
	lead := strings.Fields(before)
	switch {
	case len(lead) == 0:
		return before == "" && strings.HasPrefix(strings.TrimLeft(text[at+len(word):], " "), "=")
	case strings.ContainsAny(lead[0][:1], "#/*"):
		return false
	case word == strings.ToUpper(word) && strings.Contains(strings.ToLower(lead[len(lead)-1]), "env"):
		return true
	case !strings.HasSuffix(before, " "):
		return false
	}
	last := lead[len(lead)-1]
	isTopLevel := strings.HasPrefix(before, lead[0])
	return definers.Has(last) && lead[0] != "import" && len(lead) < 6 || binders.Has(last) && isTopLevel ||
		lead[0] == "func" && strings.HasSuffix(last, ")") || lead[0] == "public" && !strings.ContainsAny(before, "(=:")
}

// keepAbsent drops the names that any file of today has, apart from prose.
func (l *lookup) keepAbsent(names map[string]corpus.Age) {
	if len(names) == 0 {
		return
	}
	wanted := maps.Clone(names)
	for _, found := range parallel.Map(l.files.Paths(), func(name string) (found []string) {
		if markup.IsProse(name) || source.Outside(name) || isMedia(name) {
			return nil
		}
		text := l.files.Text(name)
		eachWord(name+" "+text, func(word string, _ int) {
			if wanted[word] > 0 {
				found = append(found, word)
			}
		})
		return found
	}) {
		for _, word := range found {
			delete(names, word)
		}
	}
}

func isMedia(name string) bool {
	return commandline.Names(".png .jpg .jpeg .gif .webp .svg .ico .pdf .mp4 .woff .woff2 .ttf .zip .gz .jar .wasm").Has(path.Ext(name))
}

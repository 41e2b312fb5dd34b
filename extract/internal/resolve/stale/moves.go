package stale

import (
	"maps"
	"path"
	"slices"
	"strings"

	"twins/corpus"
	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
	"twins/normalize"
)

// A departure is a file or a folder with the youngest state that has it.
type departure struct {
	name string
	age  corpus.Age
}

// followMoves gives each path that is gone its cause and its successor.
func (l *lookup) followMoves(misses []miss) {
	var departures []departure
	for _, m := range misses {
		if m.spell != nil {
			departures = append(departures, departure{m.Subject, m.held}, l.wholeOf(departure{m.Subject, m.held}))
		}
	}
	successors := l.successors(xslices.Distinct(departures, func(d departure) departure { return d }))
	for i := range misses {
		m := &misses[i]
		if m.spell == nil {
			continue
		}
		own := departure{m.Subject, m.held}
		cause, successor := l.wholeOf(own), successors[own]
		if successor != "" && l.isCertain(own, successor, m.isLink) {
			m.Definition.Replacement = m.spell(successor)
		}
		if (successor == "") != (successors[cause] == "") || successor != "" && successor != successors[cause]+own.name[len(cause.name):] {
			cause = own // it went another way than its folder
		}
		m.Cause, m.Definition.Successor = cause.name, successors[cause]
		m.Definition.Guess = l.guessAt(m.Subject)
	}
}

// guessAt returns the folder that a file has been split into, or the only other file of its name, or "".
func (l *lookup) guessAt(name string) string {
	stem, same := strings.TrimSuffix(name, path.Ext(name)), l.now()[path.Base(name)]
	switch {
	case stem == name:
	case l.now().has(stem):
		return stem
	case len(same) == 1 && len(l.gone()[path.Base(name)]) == 1 && !source.Foreign(source.Dir(same[0])):
		return same[0]
	}
	return ""
}

// isCertain reports whether all that was said of a path holds for its successor. A file with a new name may be
// one half of a split, and a folder may have been emptied into one that was there already.
func (l *lookup) isCertain(d departure, successor string, isLink bool) bool {
	if source.Foreign(source.Dir(successor)) {
		return false
	}
	if _, isFile := l.past.File(d.name, d.age); isFile {
		return path.Base(d.name) == path.Base(successor) || isLink && path.Ext(d.name) == path.Ext(successor)
	}
	for range l.past.Files(successor, d.age) {
		return false
	}
	for file := range l.past.Files(d.name, d.age) {
		if moved := successor + file.Name[len(d.name):]; !l.now().has(moved) && !l.gone().has(moved) {
			return false
		}
	}
	return !strings.HasPrefix(d.name, ".") // Every project has such folders, so the text may be about another's.
}

// wholeOf returns the topmost folder that went together with a path, or else the path.
func (l *lookup) wholeOf(d departure) departure {
	for dir := source.Dir(d.name); dir != "" && l.gone().has(dir) && l.past.LastSeen(dir) == d.age; dir = source.Dir(dir) {
		d.name = dir
	}
	return d
}

// successors returns where each path is today, through a few moves. One git process serves each round.
func (l *lookup) successors(departures []departure) map[departure]string {
	const mostMoves = 3
	found, trail := map[departure]string{}, map[departure]departure{}
	for _, d := range departures {
		trail[d] = d
	}
	for range mostMoves {
		renames := l.past.Renames(xslices.Map(slices.Collect(maps.Values(trail)), func(d departure) corpus.Age { return d.age }))
		for start, at := range trail {
			delete(trail, start)
			next := l.newName(at, renames[at.age])
			if isPutAside(next) && !isPutAside(start.name) || callsItselfOld(next) && !callsItselfOld(start.name) {
				continue // what is put into an archive is as good as gone
			}
			if next != "" && l.now().has(next) {
				found[start] = next
			} else if next != "" && l.past.LastSeen(next) > 0 {
				trail[start] = departure{next, l.past.LastSeen(next)}
			}
		}
	}
	return found
}

// isPutAside asks about each folder by itself, since a move within the tests is a true one.
func isPutAside(name string) bool {
	return slices.ContainsFunc(strings.Split(source.Dir(name), "/"), source.Foreign)
}

// hump matches where two words of a name in camel case meet.
var hump = xstrings.LazyRegexp(`(\p{Ll})(\p{Lu})`)

// callsItselfOld reports whether a path has a word such as "legacy".
func callsItselfOld(name string) bool {
	return lexicon.Shelved.In(markup.Tokenize(strings.Join(wordsOf(hump().ReplaceAllString(name, "$1 $2")), " ")))
}

// newName returns what a file was renamed to, or the folder to which two thirds of a folder's files went.
// A last file that moves up only leaves an empty folder.
func (l *lookup) newName(d departure, renames map[string]string) string {
	votes, files := map[string]int{}, slices.Collect(l.past.Files(d.name, d.age))
	for _, file := range files {
		if folder, ok := strings.CutSuffix(renames[file.Name], file.Name[len(d.name):]); ok && (len(files) > 1 || !normalize.Below(d.name, folder)) {
			if votes[folder]++; 3*votes[folder] >= 2*len(files) {
				return folder
			}
		}
	}
	if l.isSplitInto(d.name, renames[d.name]) {
		return source.Dir(renames[d.name])
	}
	return renames[d.name]
}

// isSplitInto reports whether a module has become a package, of which git follows only the largest part.
func (l *lookup) isSplitInto(module, part string) bool {
	dir, ending := source.Dir(part), path.Ext(module)
	if dir+ending != module || path.Base(part) == path.Base(module) || indexNames.Has(source.Stem(part)) {
		return false
	}
	return slices.ContainsFunc(indexNames.List(), func(index string) bool { return l.now().has(dir + "/" + index + ending) })
}

func nameOf(file git.File) string { return file.Name }

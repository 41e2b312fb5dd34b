package stale

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"twins/corpus"
	"twins/extract/internal/mentions"
	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// A tally counts the entries of a folder in each of the ways that a text may mean.
type tally map[string]int

// tallyOf takes the sorted files below a folder.
func tallyOf(dir string, files []string) tally {
	t, last := tally{}, ""
	for _, file := range files {
		entry, _, nested := strings.Cut(file[len(dir)+1:], "/")
		base := path.Base(file)
		// An index lists the others, and is not one of them.
		isEntry := !slices.Contains([]string{"", "readme", "index", "__init__", "mod"}, strings.ToLower(strings.TrimSuffix(base, path.Ext(base))))
		_, ending, _ := strings.Cut(base, ".")
		if nested && entry != last {
			t["folders"]++
			t["entries"]++
		}
		if isEntry && !nested {
			t["files"]++
			t["entries"]++
			t["*."+ending]++
		}
		if isEntry {
			t["**/*."+ending]++
		}
		last = entry
	}
	return t
}

// ways returns, sorted, the ways of counting that give a number.
func (t tally) ways(number int) []string {
	var ways []string
	for way, count := range t {
		if count == number {
			ways = append(ways, way)
		}
	}
	slices.Sort(ways)
	return ways
}

func (l *lookup) counts(p *page) []miss {
	var misses []miss
	for _, count := range p.Counts {
		for _, dir := range l.foldersOf(p, count) {
			if m, missed := l.count(p, count, dir); missed && p.means(count.Span, false) {
				misses = append(misses, m)
				break
			}
		}
	}
	return misses
}

// foldersOf returns the folders that a count may be about: those on its line, else the one that has the name of its noun.
func (l *lookup) foldersOf(p *page, count mentions.Count) []string {
	var dirs []string
	for _, mention := range count.Folders {
		target := strings.TrimPrefix(path.Clean(mention.Target), "/")
		if folder, ok := l.now().from(p.folders(), target); ok {
			dirs = append(dirs, source.Join(folder, target))
		} else if _, rest, _ := strings.Cut(target, "/"); mention.Form == mentions.Drawn && l.now().has(rest) {
			dirs = append(dirs, rest)
		} else if ending := l.now().ending(target); len(ending) == 1 {
			dirs = append(dirs, ending[0])
		}
	}
	// Small numbers fit some folder by chance.
	const fewest = 5
	if number, _ := strconv.Atoi(count.Text); number < fewest {
		return slices.DeleteFunc(dirs, func(dir string) bool {
			return !strings.Contains(strings.ToLower(dir)+" files", strings.TrimSuffix(count.Noun, "s"))
		})
	}
	if len(count.Folders) == 0 && len(l.now()[count.Noun]) == 1 {
		return l.now()[count.Noun]
	}
	return dirs
}

func (l *lookup) count(p *page, count mentions.Count, dir string) (miss, bool) {
	number, _ := strconv.Atoi(count.Text)
	files := xslices.Map(l.files.Tracked().Below(dir), nameOf)
	now := tallyOf(dir, files)
	if len(files) == 0 || len(now.ways(number)) > 0 {
		return miss{}, false
	}
	var ways []string
	held := l.past.lastHeld(lineAt(p.file, count.Span), func(age corpus.Age) bool {
		then := tallyOf(dir, xslices.Map(slices.Collect(l.past.Files(dir, age)), nameOf)).ways(number)
		if ways == nil {
			ways = then
		}
		return slices.ContainsFunc(then, func(way string) bool { return slices.Contains(ways, way) })
	})
	if held == 0 {
		return miss{}, false
	}
	m := p.missAt(count.Word, topics.Value.Name, dir+"/ "+count.Text, held)
	m.Cause = count.Text + " " + count.Noun + " in " + dir + "/"
	m.Definition = intent.Definition{Successor: strconv.Itoa(now[ways[len(ways)-1]])}
	return m, true
}

package stale

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"twins/corpus"
	"twins/extract/internal/commandline"
	"twins/extract/internal/mentions"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// A tally counts the entries of a folder in each of the ways that a text may mean.
type tally map[string]int

// tallyOf takes the sorted files below a folder. Where the text gives an ending, as in "*.test.ts", only those count.
func tallyOf(dir, ending string, files []string) tally {
	t, last := tally{}, ""
	for _, file := range files {
		entry, _, nested := strings.Cut(file[len(dir)+1:], "/")
		stem, extension, _ := strings.Cut(path.Base(file), ".")
		var ways []string
		switch {
		case !strings.HasSuffix(file, ending):
		case entry[0] == '_' && nested:
			continue // what the others share
		case !nested:
			ways = []string{"entries", "files", "*." + extension, "**/*." + extension}
		case entry != last && ending == "":
			ways = []string{"entries", "folders", "**/*." + extension}
		default:
			ways = []string{"**/*." + extension}
		}
		for _, way := range ways {
			t[way+" with the index"]++
			if way == "folders" || !indexNames.Has(strings.ToLower(stem)) || nested && way == "entries" {
				t[way]++
			}
		}
		last = entry
	}
	return t
}

// indexNames are those of the files that list the others in a folder.
const indexNames commandline.Names = "readme index __init__ mod"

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

// nearly returns the ways of counting that come closest to a number, within half of it.
func (t tally) nearly(number int) []string {
	for off := 1; off <= number/2; off++ {
		if ways := append(t.ways(number-off), t.ways(number+off)...); len(ways) > 0 {
			return ways
		}
	}
	return nil
}

func (l *lookup) counts(p *page) []miss {
	var misses []miss
	for _, count := range p.Counts {
		for _, dir := range l.countedFolders(p, count) {
			if m, missed := l.count(p, count, dir); missed && p.means(count.Span, false) {
				misses = append(misses, m)
				break
			}
		}
	}
	return misses
}

// countedFolders returns the folders that a count may be about: those on its line, else the one that has the name of its noun.
func (l *lookup) countedFolders(p *page, count mentions.Count) []string {
	var dirs []string
	for _, mention := range count.Folders {
		if dir, ok := l.leadsTo(l.routeOf(p, mention)); ok {
			dirs = append(dirs, dir)
		}
	}
	// Small numbers fit some folder by chance.
	const fewest = 5
	if number, _ := strconv.Atoi(count.Text); number < fewest {
		return slices.DeleteFunc(dirs, func(dir string) bool {
			return !isNamedLike(dir, count.Noun)
		})
	}
	if len(count.Folders) == 0 && !count.Qualified && len(l.now()[count.Noun]) == 1 {
		return l.now()[count.Noun]
	}
	return dirs
}

func isNamedLike(dir, noun string) bool {
	return noun == "files" || strings.Contains(strings.ToLower(path.Base(dir)), strings.TrimSuffix(noun, "s")) && noun != "tests"
}

func (l *lookup) count(p *page, count mentions.Count, dir string) (miss, bool) {
	number, _ := strconv.Atoi(count.Text)
	files := xslices.Map(l.files.Tracked().Below(dir), nameOf)
	now := tallyOf(dir, count.Ending, files)
	if len(files) == 0 || len(now.ways(number)) > 0 {
		return miss{}, false
	}
	var ways []string
	held := l.past.lastHeld(lineAt(p.file, count.Span), func(age corpus.Age) bool {
		then := tallyOf(dir, count.Ending, xslices.Map(slices.Collect(l.past.Files(dir, age)), nameOf)).ways(number)
		if ways == nil {
			ways = then
		}
		return slices.ContainsFunc(then, func(way string) bool { return slices.Contains(ways, way) })
	})
	if held == 0 {
		ways = now.nearly(number)
	}
	// Without proof, only a count of the folder's own entries is sure to be one.
	if len(ways) == 0 || held == 0 && (count.Qualified && count.Ending == "" || len(count.Folders) != 1 || !isNamedLike(dir, count.Noun)) {
		return miss{}, false
	}
	m := p.missAt(count.Word, topics.Value.Name, dir+"/ "+count.Text, held)
	m.Noun, m.Cause = intent.CountNoun, count.Text+" "+count.Noun+" in "+dir+"/"
	// A noun alone may fit a folder by chance, and a count that never was right may be of something else.
	m.Minor = len(count.Folders) == 0 || held == 0 && count.Ending == "" && p.Role != facts.AgentRules
	m.Definition = intent.Definition{Successor: strconv.Itoa(now[ways[0]])}
	return m, true
}

package liveness

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"twins/corpus"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/regex"
)

// checkFilter reports a pre-commit hook whose pattern fits no file. A hook may well wait for files that are yet to come,
// so it takes files that were plainly meant.
func (p *project) checkFilter(hook *facts.GitHook) {
	if hook.Manager == facts.Lefthook {
		p.checkLefthookGlobs(hook)
		return
	}
	if !hook.Filter.OwnPattern || hook.Filter.Always || len(hook.Filter.Patterns) == 0 || hook.Stage == facts.CommitMsg {
		return
	}
	pattern := hook.Filter.Patterns[len(hook.Filter.Patterns)-1]
	if _, fits := firstMatch(pattern, p.files.Paths()); fits || pattern == "^$" {
		return
	}
	var why string
	if moved, ok := p.movedFrom(pattern); ok {
		why = fmt.Sprintf("`%s` fits no file, and seems to be meant for %s", pattern, moved)
	} else if at := slices.IndexFunc(p.files.Own(), func(name string) bool { return fitsGlob(pattern, name) }); at >= 0 {
		why = fmt.Sprintf("`%s` is read as a regular expression, and so does not fit %s", pattern, p.files.Own()[at])
	} else {
		return
	}
	reason := because(hook, "filter "+hook.Name, why)
	if file, ok := p.files.Open(hook.Place.Path); ok {
		if at := strings.Index(p.textAt(hook.Place), pattern); at >= 0 {
			reason.Place = file.Place(intent.Span{Start: hook.Place.Start + at, End: hook.Place.Start + at + len(pattern)})
		}
	}
	p.report(intent.Fault{
		Subject: "filter of " + hook.Name, Title: fmt.Sprintf("the hook %s never gets a file", hook.Name),
		Help: "correct its `files`", Reasons: []intent.Reason{reason},
	}, hook)
}

// firstMatch returns the first name that a Python pattern fits. One that cannot be read may fit any.
func firstMatch(pattern string, names []string) (string, bool) {
	compiled, err := regex.Compile(regex.Python, pattern, 0)
	if err != nil {
		return "", true
	}
	for _, name := range names {
		if fits, err := compiled.Match(name); fits || err != nil {
			return name, true
		}
	}
	return "", false
}

// movedFrom returns a file of today that a pattern was written for: one that it fitted under an earlier path,
// or that it would fit without the folder around it.
func (p *project) movedFrom(pattern string) (string, bool) {
	if rest, anchored := strings.CutPrefix(pattern, "^"); anchored {
		if name, _ := firstMatch("^[^/]+/(?:"+rest+")", p.files.Own()); name != "" {
			return name, true
		}
	}
	name := p.successorOf(func(names []string) string {
		old, _ := firstMatch(pattern, names)
		return old
	})
	return name, name != ""
}

// successorOf returns what an earlier file is called today, or "". First picks that file from a list of names.
func (p *project) successorOf(first func(names []string) string) string {
	history := p.files.History()
	old := first(history.Paths(""))
	if old == "" {
		return ""
	}
	if name := xslices.Find(p.files.Own(), func(name string) bool {
		return path.Base(name) == path.Base(old) && path.Base(path.Dir(name)) == path.Base(path.Dir(old))
	}); name != "" {
		return name
	}
	// The folder itself may have been renamed. Its last files went in that commit.
	age := history.LastSeen(cmp.Or(source.Dir(old), old))
	renames := history.Renames([]corpus.Age{age})[age]
	if name := renames[first(slices.Sorted(maps.Keys(renames)))]; slices.Contains(p.files.Own(), name) {
		return name
	}
	return ""
}

// fitsGlob matches as lint-staged does, for which a glob without a slash is about the file's name.
func fitsGlob(glob, name string) bool {
	if !strings.Contains(glob, "/") {
		name = path.Base(name)
	}
	return doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "./"), name)
}

// asMeant mends a glob's blank after a comma, and an "x?" that is taken from regular expressions.
func asMeant(glob string) string {
	glob = strings.ReplaceAll(glob, ", ", ",")
	if stem, ok := strings.CutSuffix(glob, "x?"); ok {
		return stem + "{,x}"
	}
	return glob
}

// checkStagedGlobs reports a glob of lint-staged that fits no file, and would if "x?" or a blank after a comma meant what they seem to.
func (p *project) checkStagedGlobs() {
	for _, config := range facts.All[*facts.TaskFile](p.found) {
		if config.Runner != facts.LintStaged {
			continue
		}
		for _, task := range config.Tasks {
			meant := asMeant(task.Name)
			if meant == task.Name || strings.ContainsAny(task.Name, "(!") {
				continue
			}
			missed := slices.IndexFunc(p.files.Own(), func(name string) bool {
				name, below := strings.CutPrefix(name, strings.TrimPrefix(config.Dir+"/", "/"))
				return below && fitsGlob(meant, name) && !fitsGlob(task.Name, name)
			})
			if missed < 0 {
				continue
			}
			p.report(intent.Fault{
				Subject: "lint-staged glob", Title: "a glob of lint-staged misses the files that it is meant for",
				Help: fmt.Sprintf("write `%s`", meant),
				Reasons: []intent.Reason{
					becauseOf(task.Place, task.Name, fmt.Sprintf("`%s` does not fit %s", task.Name, p.files.Own()[missed])),
				},
			})
		}
	}
}

package hooks

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/regex"
	"twins/normalize"
)

// messageFile is all that pre-commit shows its hooks at the stages that are about the message.
const messageFile = ".git/COMMIT_EDITMSG"

// A judge applies each manager's filters to one change.
type judge struct {
	files    *source.Files
	change   Change
	patterns map[string]*regex.Pattern
}

func newJudge(files *source.Files, change Change) *judge {
	return &judge{files: files, change: change, patterns: map[string]*regex.Pattern{}}
}

// A truth is one of three answers, ordered so that min is "and" and max is "or".
type truth int

const (
	no truth = iota
	maybe
	yes
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

func (t truth) not() truth     { return yes - t }
func (t truth) answer() Answer { return [...]Answer{no: Skipped, maybe: Unknown, yes: Runs}[t] }

func some[T any](items []T, test func(T) truth) truth {
	best := no
	for _, item := range items {
		if best = max(best, test(item)); best == yes {
			break
		}
	}
	return best
}

func every(items []string, test func(string) truth) truth {
	return some(items, func(item string) truth { return test(item).not() }).not()
}

// oneOf is like some, and lets an empty filter pass.
func oneOf(items []string, test func(string) truth) truth {
	return max(truthOf(len(items) == 0), some(items, test))
}

func (j *judge) hook(hook *facts.GitHook) Answer {
	switch {
	case hook.Off:
		return Off
	case !hook.Works():
		return Dead
	case len(j.change.Files)+len(j.change.Deleted) == 0:
		return Unknown
	case hook.Manager == facts.PreCommitFramework:
		return j.preCommit(hook).answer()
	case hook.Manager == facts.Lefthook:
		return j.lefthook(hook).answer()
	}
	return Runs
}

func (j *judge) preCommit(hook *facts.GitHook) truth {
	filter, known := manifestOf(hook).under(hook.Filter)
	if filter.Always {
		return yes
	}
	var names []string
	switch hook.Stage {
	case facts.PreCommit, facts.PreMergeCommit, facts.PrePush:
		names = j.change.Files
	case facts.CommitMsg, "prepare-commit-msg":
		names = []string{messageFile}
	}
	passes := some(names, func(name string) truth {
		found := func(pattern string) truth { return j.search(pattern, name) }
		if named := min(every(filter.Patterns, found), some(filter.ExcludePatterns, found).not()); named != yes {
			return named
		}
		tagged := func(tag string) truth { return j.hasTag(name, tag) }
		return min(every(filter.Types, tagged), oneOf(filter.AnyTypes, tagged), some(filter.ExcludeTypes, tagged).not())
	})
	if !known {
		return min(passes, maybe)
	}
	return passes
}

func (j *judge) lefthook(hook *facts.GitHook) truth {
	filter := hook.Filter
	names := j.change.Files
	switch {
	case filter.Undecided:
		return maybe
	case hook.File != "":
		return yes
	case filter.Feed == facts.AllFiles:
		names = xslices.Without(j.files.Paths(), source.InHome)
	case filter.Feed == facts.ChangedFiles:
	case hook.Stage == facts.PreCommit:
		names = slices.Concat(names, j.change.Deleted)
	case hook.Stage != facts.PrePush:
		return yes
	}
	fits, excludes := fitsOne(xslices.Map(filter.Globs, strings.ToLower), filter.Doublestar), fitsOne(filter.ExcludeGlobs, filter.Doublestar)
	return some(names, func(name string) truth {
		return min(truthOf(strings.HasPrefix(name, filter.Root)), max(truthOf(len(filter.Globs) == 0), fits(strings.ToLower(name))), excludes(name).not(),
			every(filter.Types, func(kind string) truth { return j.hasFileType(name, kind) }))
	})
}

// hasFileType answers for lefthook's file_types, which also take MIME types.
func (j *judge) hasFileType(name, kind string) truth {
	switch kind {
	case "text", "binary", "executable":
		return j.hasTag(name, kind)
	case "not executable":
		return j.hasTag(name, "executable").not()
	}
	return maybe
}

func (j *judge) stagedTask(task *facts.Task) Answer {
	if strings.ContainsAny(task.Name, "(!") {
		return Unknown // extended globs
	}
	scope := normalize.Scope{Dir: source.Dir(task.Place.Path), Globs: []string{task.Name}}
	if strings.Contains(task.Name, "/") {
		scope.Globs[0] = source.Join(scope.Dir, task.Name)
	}
	return truthOf(slices.ContainsFunc(j.change.Files, scope.Contains)).answer()
}

func (j *judge) search(pattern, name string) truth {
	compiled, seen := j.patterns[pattern]
	if !seen {
		compiled, _ = regex.Compile(regex.Python, pattern, 0) // nil stands for one that cannot be read
		j.patterns[pattern] = compiled
	}
	if compiled == nil {
		return maybe
	}
	found, err := compiled.Match(name)
	if err != nil {
		return maybe
	}
	return truthOf(found)
}

// fitsOne returns a test for the names that one of the globs fits.
func fitsOne(globs []string, knowsFolders bool) func(name string) truth {
	tests := xslices.Map(globs, func(glob string) func(string) bool { return regex.Glob(glob, knowsFolders) })
	return func(name string) truth {
		return some(tests, func(fits func(string) bool) truth {
			if fits == nil {
				return maybe
			}
			return truthOf(fits(name))
		})
	}
}

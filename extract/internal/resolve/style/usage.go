package style

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/tool"
	"twins/normalize"
)

// A usage is one tool with its configs and its runs in a repository.
type usage struct {
	*tool.Tool
	configs map[string]*facts.Style
	runs    []run
	// runsWithWidth are those of the runs that give a line length on their command line.
	runsWithWidth []run
	// tuned is set where a command line changes the settings, so that the defaults may not hold.
	tuned bool
}

// A run is one command that starts a tool.
type run struct {
	*facts.Invocation
	// files are those that the command names, or else all of its folder.
	files normalize.Scope
	// include and exclude are the filters of the hook that runs the command.
	include, exclude []*regexp.Regexp
	// vague is set where the files may be fewer.
	vague bool
}

// layoutTools lists EditorConfig first, for others build on it.
func layoutTools() []*tool.Tool {
	others := xslices.Filter(tool.All(), func(t *tool.Tool) bool { return t.Layout != nil && t != tool.EditorConfig })
	return slices.Insert(others, 0, tool.EditorConfig)
}

func usages(files *source.Files, found *facts.Set) []*usage {
	styles, calls := facts.All[*facts.Style](found), facts.All[*facts.Invocation](found)
	hooks := found.RemoteHooks()
	var all []*usage
	for _, t := range layoutTools() {
		u := &usage{Tool: t, configs: map[string]*facts.Style{}}
		for _, call := range append(slices.Clip(calls), u.hookCalls(hooks)...) {
			if operands, ok := u.startedBy(call); ok && call.Dir != facts.UnknownDir {
				u.runs = append(u.runs, u.newRun(files, call, operands))
			}
		}
		u.tuned = slices.ContainsFunc(u.runs, func(r run) bool {
			return hasFlag(r.Invocation, u.Layout.TuningFlags) || hasFlag(r.Invocation, u.Layout.WidthFlags) ||
				u.Layout.Strength == intent.Blocks && slices.ContainsFunc(r.Args(), func(arg facts.Word) bool { return !arg.Known })
		})
		configured := false
		for _, style := range styles {
			if style.Tool == u.Name && (!style.Tentative || len(u.runs) > 0) {
				u.configs[style.Dir], configured = style, true
			}
		}
		if at := slices.IndexFunc(u.runs, run.isAutomatic); !configured && u.Layout.Standalone && at >= 0 {
			call := u.runs[at]
			u.configs[call.Dir] = &facts.Style{Tool: u.Name, Dir: call.Dir, Place: call.Place, Sections: []facts.StyleSection{
				facts.Silence(func(path string) bool { return !u.runsOn(path) }),
			}}
		}
		all = append(all, u)
	}
	return all
}

// hookCalls returns the commands behind the tool's hooks from other repositories.
func (u *usage) hookCalls(remote []*facts.GitHook) []*facts.Invocation {
	var calls []*facts.Invocation
	for _, hook := range remote {
		if _, own := u.Hook(hook.Name); own {
			calls = append(calls, hook.Implicit(u.Commands[0]))
		}
	}
	return calls
}

// startedBy returns the operands of a command that starts the tool.
func (u *usage) startedBy(call *facts.Invocation) ([]string, bool) {
	for _, command := range u.Commands {
		program, subcommand, _ := strings.Cut(command, " ")
		if call.Program != program || call.Has("--version", "--help") {
			continue
		}
		if operands := call.Operands(); subcommand == "" {
			return operands, true
		} else if len(operands) > 0 && operands[0] == subcommand {
			return operands[1:], true
		}
	}
	return nil, false
}

func (u *usage) newRun(files *source.Files, call *facts.Invocation, operands []string) run {
	r := run{Invocation: call, files: normalize.Scope{Dir: call.Dir}}
	for _, operand := range operands {
		name := source.Join(call.Dir, operand)
		switch {
		case name == call.Dir:
			return run{Invocation: call, files: normalize.Scope{Dir: call.Dir}}
		case strings.Contains(name, "*"):
			r.files.Globs = append(r.files.Globs, name)
		case files.Exists(name):
			r.files.Globs = append(r.files.Globs, name, name+"/**")
		}
	}
	r.vague = len(r.files.Globs) == 0 && u.Layout.Broad
	if len(r.files.Globs) == 0 && len(call.Hooks) > 0 {
		var known, knownToo bool
		r.include, known = compile(call.Hooks[0].Filter.Patterns)
		r.exclude, knownToo = compile(call.Hooks[0].Filter.ExcludePatterns)
		r.vague = r.vague || !known || !knownToo
	}
	return r
}

func compile(patterns []string) ([]*regexp.Regexp, bool) {
	var all []*regexp.Regexp
	for _, pattern := range patterns {
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			return nil, false
		}
		all = append(all, compiled)
	}
	return all, true
}

// reaches reports whether the command surely starts the tool on a file.
func (r run) reaches(path string) bool {
	return !r.vague && r.files.Contains(path) &&
		!slices.ContainsFunc(r.include, func(pattern *regexp.Regexp) bool { return !pattern.MatchString(path) }) &&
		!slices.ContainsFunc(r.exclude, func(pattern *regexp.Regexp) bool { return pattern.MatchString(path) })
}

func hasFlag(call *facts.Invocation, flags []string) bool {
	return slices.ContainsFunc(call.Args(), func(arg facts.Word) bool {
		name, _, _ := strings.Cut(arg.Value, "=")
		// A short flag may have its number right after it.
		return slices.Contains(flags, name) || slices.Contains(flags, strings.TrimRight(name, "0123456789"))
	})
}

func (r run) isAutomatic() bool { return r.Layer() != intent.Config }

func (u *usage) runsOn(path string) bool {
	return slices.ContainsFunc(u.runs, func(r run) bool { return r.reaches(path) })
}

// flagWidth returns the line length that a run gives on its command line.
func (u *usage) flagWidth(r run) (facts.StyleSetting, bool) {
	value, given := r.LastFlag(u.Layout.WidthFlags...)
	if !given || u.Layout.Strength == intent.Blocks && hasFlag(r.Invocation, u.Layout.TuningFlags) {
		return facts.StyleSetting{}, false
	}
	width, err := strconv.Atoi(value.Value)
	set := facts.StyleSetting{Value: normalize.Max(width), Place: value.Place(), Lenient: r.Optional}
	set.Tokens = []intent.Token{{Part: value.Value, Span: set.Place.Span}}
	return set, err == nil
}

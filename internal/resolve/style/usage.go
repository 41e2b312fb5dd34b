package style

import (
	"slices"
	"strconv"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/normalize"
)

// A usage is one tool with its configs and its runs in a repository.
type usage struct {
	*tool
	configs map[string]*facts.Style
	runs    []run
	// tuned is set where a command line changes the settings, so that the defaults may not hold.
	tuned bool
}

// A run is one command that starts a tool.
type run struct {
	*facts.Invocation
	// files are those that the command names, or else all of its folder.
	files normalize.Scope
	// vague is set where the files may be fewer.
	vague bool
}

func usages(files *source.Files, found *facts.Set) []*usage {
	styles, calls := facts.All[*facts.Style](found), facts.All[*facts.Invocation](found)
	var all []*usage
	for _, t := range tools() {
		u := &usage{tool: t, configs: map[string]*facts.Style{}}
		for _, call := range calls {
			if operands, ok := t.startedBy(call); ok && call.Dir != facts.UnknownDir {
				u.runs = append(u.runs, t.newRun(files, call, operands))
				u.tuned = u.tuned || hasFlag(call, t.tuning) || hasFlag(call, t.widthFlags) ||
					slices.ContainsFunc(call.Args(), func(arg facts.Word) bool { return !arg.Known })
			}
		}
		configured := false
		for _, style := range styles {
			if style.Tool == t.name && (!style.Tentative || len(u.runs) > 0) {
				u.configs[style.Dir], configured = style, true
			}
		}
		if gate := slices.IndexFunc(u.runs, run.isGate); !configured && t.standalone && gate >= 0 {
			call := u.runs[gate]
			u.configs[call.Dir] = &facts.Style{Tool: t.name, Dir: call.Dir, Place: call.Place, Sections: []facts.StyleSection{
				facts.Silence(func(path string) bool { return !u.runsOn(path) }),
			}}
		}
		all = append(all, u)
	}
	return all
}

// startedBy returns the operands of a command that starts the tool.
func (t *tool) startedBy(call *facts.Invocation) ([]string, bool) {
	for _, command := range t.commands {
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

func (t *tool) newRun(files *source.Files, call *facts.Invocation, operands []string) run {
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
	filtered := slices.ContainsFunc(call.Hooks, func(hook *facts.GitHook) bool { return len(hook.Filter.Patterns) > 0 })
	r.vague = len(r.files.Globs) == 0 && (t.broad || filtered)
	return r
}

func hasFlag(call *facts.Invocation, flags []string) bool {
	return slices.ContainsFunc(call.Args(), func(arg facts.Word) bool {
		name, _, _ := strings.Cut(arg.Value, "=")
		// A short flag may have its number right after it.
		return slices.Contains(flags, name) || slices.Contains(flags, strings.TrimRight(name, "0123456789"))
	})
}

func (r run) isGate() bool { return r.Layer() != intent.Config }

// runsOn reports whether a command surely starts the tool on a file.
func (u *usage) runsOn(path string) bool {
	return slices.ContainsFunc(u.runs, func(r run) bool { return !r.vague && r.files.Contains(path) })
}

// flagWidth returns the line length that a run gives on its command line.
func (u *usage) flagWidth(r run) (facts.StyleSetting, bool) {
	values := r.Flag(u.widthFlags...)
	if len(values) == 0 || r.vague || u.strength == intent.Blocks && hasFlag(r.Invocation, u.tuning) {
		return facts.StyleSetting{}, false
	}
	value := values[len(values)-1]
	width, err := strconv.Atoi(value.Value)
	set := facts.StyleSetting{Value: normalize.Max(width), Place: value.Place(), Lenient: r.Optional}
	set.Tokens = []intent.Token{{Part: value.Value, Span: set.Place.Span}}
	return set, err == nil
}

package facts

import (
	"cmp"
	"path"
	"slices"
	"time"

	"twins/intent"
	"twins/internal/syntax/tree"
)

// AgentSettings is one file that gives an agent hooks or permissions.
type AgentSettings struct {
	Agent intent.Tool
	Path  string
	// Root is nil for a file that does not parse, and for one that is no tree, such as Codex's rules.
	Root  *tree.Node
	Owner intent.Owner
	// Rank orders the files of one project: the highest wins where a single value is set twice.
	Rank int
	// Dir is the folder in which the agent must start for the file to count. It is "" for the user's files too.
	Dir string
	// Plugin is the folder of the plugin that the file belongs to, which is "." at the repository's top.
	Plugin string
	// Occasional is set for a plugin's, skill's or subagent's settings, which only count while that is in use.
	Occasional bool
	// HooksOff is the setting that switches all hooks off or on again, if the file has one.
	HooksOff *Switch
	// Invalid holds what the reader found that makes the agent refuse the file, each with the cause as its value.
	Invalid []Text
	// Faults are the reasons why the whole file has no effect.
	Faults []intent.Fault
}

func (*AgentSettings) isFact() {}

// A Switch is a setting that is on or off.
type Switch struct {
	// Name is the setting's key.
	Name  string
	On    bool
	Place intent.Place
}

// An AgentHook is one handler of one event.
type AgentHook struct {
	Settings *AgentSettings
	// Event, Matcher and If are as written; the last two may be empty.
	Event, Matcher, If Text
	// Entry is the handler as it is written, and Group the entry around it. Where there is none around it, they are the same.
	Entry, Group *tree.Node
	// Type is "command" for a hook that has a Command.
	Type    string
	Command Text
	// Prompt is what a hook that is no command asks a model.
	Prompt string
	// Args, where it is not nil, has Command started with these arguments and without a shell.
	Args []string
	// Dir, where it is set, is the folder in which the hook starts, from the project's top.
	Dir string
	// Timeout is 0 where the agent's default holds.
	Timeout time.Duration
	// Off is set where the settings switch this hook off.
	Off bool
	// Undecided is set where the machine or the kind of session decides whether the hook has an effect.
	Undecided bool
	// Jammed is set where the hook cannot start, and its agent takes that for a refusal.
	Jammed bool
	// Async hooks are not waited for. A FailClosed one blocks when it fails in any way.
	Async, FailClosed bool
	Place             intent.Place
	// Scripts are the files that Command starts or sources, in order.
	Scripts []HookScript
	// Faults are the reasons why the hook does not do its job.
	Faults []intent.Fault
}

func (*AgentHook) isFact() {}

// Name names a hook by its script or, failing that, by its matcher.
func (h *AgentHook) Name() string {
	if n := len(h.Scripts); n > 0 {
		return path.Base(h.Scripts[n-1].Path)
	}
	return "for " + cmp.Or(h.Matcher.Value, h.If.Value, "everything")
}

// Live reports whether nothing keeps the hook from running.
func (h *AgentHook) Live() bool { return h.Settings.Live() && !h.Off && !anyDead(h.Faults) }

// Live reports whether the agent reads the file.
func (s *AgentSettings) Live() bool { return !anyDead(s.Faults) }

func anyDead(faults []intent.Fault) bool {
	return slices.ContainsFunc(faults, func(fault intent.Fault) bool { return fault.Kind == intent.Dead })
}

// A HookScript is a file that a hook's command line names as something to run. It need not exist.
type HookScript struct {
	// Path lies in the repository or starts with "~/".
	Path string
	// Interpreter is the program that is given the file. It is "" where the file is started itself, and so needs a run bit.
	Interpreter string
	// Guessed is set where the command has an absolute path of its author's machine.
	Guessed bool
	// Optional is set where the command line tests for the file first, or only sometimes reaches it.
	Optional bool
}

// A Permission is one rule that lets an agent run a command, has it ask, or forbids it.
type Permission struct {
	Settings *AgentSettings
	// Verdict is Allow, Ask or Refuse.
	Verdict intent.Verdict
	// Rule is as written, such as "Bash(git push:*)".
	Rule string
	// Prefix is set for rules that compare words: it holds the choices for each.
	Prefix [][]string
	Place  intent.Place
}

func (*Permission) isFact() {}

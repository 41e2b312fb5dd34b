package delivery

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/launch"
	"twins/internal/config"
	"twins/internal/facts"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
)

// previewCharacters is what Claude Code passes on of output that is over the cap.
const previewCharacters = 2000

// A printout is what a hook gives the model.
type printout struct {
	text string
	// partial is set where text is the least that is printed.
	partial bool
	reads   []shell.Access
}

func (s *survey) checkStartHooks() {
	for _, hook := range facts.All[*facts.AgentHook](s.found) {
		agent := hook.Settings.Agent
		event, _ := agents.Of(agent).Event(hook.Event.Value)
		if !event.Is(agents.AddsContext) || !hook.Live() || agent != claude && !s.notes || !s.notes && !s.mayPrintMuch(hook) {
			continue
		}
		source, atStart := occasionOf(hook)
		stdin := fmt.Sprintf(`{"hook_event_name":%q,"source":%q,"session_id":"s","prompt":"hello","cwd":%q}`, event.Name, source, shell.Absolute(hook.Settings.Dir))
		printed := printout{partial: true}
		if result, ok := launch.Run(s.files, hook, stdin); ok {
			printed = leastPrinted(result)
		}
		load := facts.Load{Kind: facts.HookOutput, Place: hook.Place, Loading: facts.LoadedOnDemand, Text: printed.text, Partial: printed.partial}
		if atStart && !hook.Settings.Occasional && hook.Settings.Dir == "" {
			load.Loading = facts.LoadedAlways
		}
		if agent == claude {
			s.weighOutput(hook, printed, &load)
		}
		if load.Text != "" || load.Partial {
			s.capped[agent] = append(s.capped[agent], load)
		}
	}
}

// mayPrintMuch spares the evaluator the hooks that neither hold a long text nor pass a file on.
func (s *survey) mayPrintMuch(hook *facts.AgentHook) bool {
	text := launch.Source(s.files, hook)
	return len(text) > s.files.Config.Cap(config.HookOutput) || xstrings.Mentions(text, "cat ", "head ", "tail ", "sed ", "awk ", "grep ", "file ", "<")
}

// occasionOf returns a way of starting that the hook's matcher fits, and whether that is every fresh session.
func occasionOf(hook *facts.AgentHook) (source string, atStart bool) {
	if hook.Event.Value != "SessionStart" {
		return "", hook.Event.Value == "UserPromptSubmit"
	}
	for _, source := range [...]string{"startup", "resume", "clear", "compact"} {
		if fits, _ := launch.Matches(hook.Matcher.Value, source); fits {
			return source, source == "startup"
		}
	}
	return "", false
}

// leastPrinted returns the shortest output of the ways through a hook that print anything.
func leastPrinted(result shell.Result) printout {
	var least printout
	unsure := false
	for _, way := range result.Paths {
		text := contextOf(strings.ReplaceAll(string(way.Stdout), shell.Hole, ""))
		unsure = unsure || !way.Stdout.Known() || way.GaveUp != "" || way.Stdout != result.Paths[0].Stdout
		if text != "" && way.Status.OK() != shell.No && (least.text == "" || len(text) < len(least.text)) {
			least = printout{text: text, reads: way.Accesses}
		}
	}
	least.partial = unsure
	return least
}

// contextOf returns the part of a hook's output that is meant for the model.
func contextOf(stdout string) string {
	var reply struct {
		Specific struct {
			Context string `json:"additionalContext"`
		} `json:"hookSpecificOutput"`
	}
	if json.Unmarshal([]byte(stdout), &reply) != nil {
		return stdout
	}
	return reply.Specific.Context
}

func (s *survey) weighOutput(hook *facts.AgentHook, printed printout, load *facts.Load) {
	budget := s.budget(config.HookOutput, inCharacters, printed.text)
	if budget.Room() < 0 {
		load.Text, load.Partial = inCharacters.head(printed.text, min(previewCharacters, budget.Limit)), false
	}
	load.Budgets = []facts.Budget{budget}
	c := cut{
		what: "the output of a " + hook.Event.Value + " hook",
		rule: fmt.Sprintf("Claude Code replaces a hook's output of more than %s characters with its first %s and the path of a file.",
			grouped(budget.Limit), grouped(min(previewCharacters, budget.Limit))),
		help:   "print less, split the output over several hooks, or import the text from CLAUDE.md",
		budget: budget, text: printed.text, arrives: load.Text, partial: printed.partial,
		place: func(int) intent.Place { return hook.Place },
	}
	if name, at := s.mainSource(printed); name != "" {
		c.what = "the hook output with " + path.Base(name)
		c.place = func(offset int) intent.Place { return s.placeIn(name, 0)(max(0, offset-at)) }
		c.context = []intent.Reason{{Text: "prints it at " + hook.Event.Value, Place: hook.Place, Layer: intent.AgentGuard}}
	}
	s.judge(c)
}

// mainSource returns the largest file that the output quotes, and where in the output it starts.
func (s *survey) mainSource(printed printout) (name string, at int) {
	const sample = 200
	size := 0
	for _, access := range printed.reads {
		if access.Kind != shell.Read {
			continue
		}
		text, _ := s.files.Read(string(access.Path))
		if i := strings.Index(printed.text, strings.TrimSpace(inBytes.head(text, sample))); i >= 0 && len(text) > size {
			name, at, size = string(access.Path), i, len(text)
		}
	}
	return name, at
}

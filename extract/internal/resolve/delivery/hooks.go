package delivery

import (
	"cmp"
	"fmt"
	"path"
	"slices"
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
	// lost says why nothing arrives of what is meant for the model.
	lost string
}

func (s *survey) checkStartHooks() {
	for _, hook := range facts.All[*facts.AgentHook](s.found) {
		agent := hook.Settings.Agent
		event, _ := agents.Of(agent).Event(hook.Event.Value)
		if !event.Is(agents.AddsContext) || !hook.Live() || !s.isWorthEvaluating(hook) {
			continue
		}
		printed := s.printoutOf(hook)
		if printed.lost != "" && (s.runner != nil || s.mayMisplace(hook)) {
			s.report(intent.Fault{
				Subject: "output of " + event.Name, Title: "the context that a " + event.Name + " hook prints does not reach the model",
				Detail:  "The output " + printed.lost + ".",
				Help:    fmt.Sprintf(`print {"hookSpecificOutput": {"hookEventName": %q, "additionalContext": …}}`, event.Name),
				Reasons: []intent.Reason{{Cause: "not-read", Text: "prints it", Place: hook.Place, Layer: intent.AgentGuard}},
			})
		}
		load := facts.Load{Kind: facts.HookOutput, Place: hook.Place, Loading: facts.LoadedOnDemand, Text: printed.text, Partial: printed.partial}
		runsInEverySession := launch.SourceOf(hook) == "startup" && event.Name == "SessionStart" || event.Name == "UserPromptSubmit"
		if runsInEverySession && !hook.Settings.Occasional && hook.Settings.Dir == "" {
			load.Loading = facts.LoadedAlways
		}
		s.weighOutput(hook, printed, &load)
		if load.Text != "" || load.Partial {
			s.capped[agent] = append(s.capped[agent], load)
		}
	}
}

func (s *survey) printoutOf(hook *facts.AgentHook) printout {
	session := launch.Imagined
	session.Dir = shell.Absolute(hook.Settings.Dir)
	result, ok := launch.Run(s.files, hook, session.AtStart(hook, launch.SourceOf(hook)))
	read := printout{partial: true}
	if ok && !hook.Undecided {
		read = leastPrinted(hook, result)
	}
	if s.runner == nil || !s.runner.Runs(hook) {
		return read
	}
	outcome, answered := s.runner.AtStart(hook)
	text, lost := launch.Context(hook, outcome)
	// A hook that fails may lack something in the scratch copy.
	return printout{text: text, lost: lost, partial: !answered || outcome.Status != 0, reads: read.reads}
}

// isWorthEvaluating tells from a hook's text whether its output could lead to a finding. Most cannot.
func (s *survey) isWorthEvaluating(hook *facts.AgentHook) bool {
	return s.notes || s.mayPrintMuch(hook) || s.mayMisplace(hook)
}

// mayMisplace reports whether a hook may print its context in a form that the agent does not read.
func (s *survey) mayMisplace(hook *facts.AgentHook) bool {
	text := launch.Source(s.files, hook)
	return strings.Contains(text, "additionalContext") && !strings.Contains(text, "hookEventName") ||
		agents.Of(hook.Settings.Agent).Context.NotText != "" && xstrings.Mentions(text, `"[`, `'[`)
}

// mayPrintMuch reports whether a hook holds a long text or passes a file on.
func (s *survey) mayPrintMuch(hook *facts.AgentHook) bool {
	text := launch.Source(s.files, hook)
	return len(text) > s.files.Config.Cap(config.HookOutput) || xstrings.Mentions(text, "cat ", "head ", "tail ", "sed ", "awk ", "grep ", "file ", "<")
}

// leastPrinted returns the shortest output of the ways through a hook that print anything.
func leastPrinted(hook *facts.AgentHook, result shell.Result) printout {
	var least printout
	unsure, lost := false, ""
	for _, way := range result.Paths {
		text, why := launch.Context(hook, way.Outcome)
		lost = cmp.Or(lost, why)
		unsure = unsure || !way.Stdout.Known() || way.GaveUp != "" || way.Stdout != result.Paths[0].Stdout
		if text != "" && (least.text == "" || len(text) < len(least.text)) {
			least = printout{text: text, reads: way.Accesses}
		}
	}
	if least.partial = unsure; least.text == "" && !slices.ContainsFunc(result.Paths, func(way shell.Path) bool { return way.GaveUp != "" }) {
		least.lost = lost
	}
	return least
}

func (s *survey) weighOutput(hook *facts.AgentHook, printed printout, load *facts.Load) {
	c := cut{
		what: "the output of a " + hook.Event.Value + " hook", help: "print less, or split the output over several hooks",
		text: printed.text, arrives: printed.text, partial: printed.partial,
		place: func(int) intent.Place { return hook.Place },
	}
	switch hook.Settings.Agent {
	case claude:
		c.budget = s.budget(config.HookOutput, inCharacters, c.text)
		preview := min(previewCharacters, c.budget.Limit)
		c.rule = fmt.Sprintf("Claude Code replaces a hook's output of more than %s characters with its first %s and the path of a file.",
			grouped(c.budget.Limit), grouped(preview))
		c.help = "print less, split the output over several hooks, or import the text from CLAUDE.md"
		if c.budget.Room() < 0 {
			c.arrives = inCharacters.head(c.text, preview)
		}
	case codex:
		c.budget = s.budget(config.HookOutput, inBytes, c.text)
		c.rule = fmt.Sprintf("Codex keeps about %s bytes of a hook's output, and cuts out the middle.", grouped(c.budget.Limit))
		if c.budget.Room() < 0 {
			c.arrives, c.tail = inBytes.head(c.text, c.budget.Limit/2), c.text[len(inBytes.head(c.text, len(c.text)-c.budget.Limit/2)):]
		}
	default:
		return
	}
	load.Text, load.Partial, load.Budgets = c.arrives+c.tail, load.Partial && c.budget.Room() >= 0, []facts.Budget{c.budget}
	if c.budget.Room() < 0 {
		load.Lost = lostEntries(c.text, c.arrives, c.tail)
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
		text := s.files.Text(string(access.Path))
		if i := strings.Index(printed.text, strings.TrimSpace(inBytes.head(text, sample))); i >= 0 && len(text) > size {
			name, at, size = string(access.Path), i, len(text)
		}
	}
	return name, at
}

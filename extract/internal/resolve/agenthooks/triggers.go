package agenthooks

import (
	"slices"
	"strings"
	"unicode"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/support/xstrings"
)

// triggerFlaws returns the reasons why a hook never runs, or runs when it is too late to do its job.
func (r *review) triggerFlaws(hook *facts.AgentHook) []flaw {
	agent := agents.Of(hook.Settings.Agent)
	event, known := agent.Event(hook.Event.Value)
	if !known {
		return eventFlaws(agent, hook)
	}
	return slices.Concat(r.matcherFlaws(agent, event, hook), conditionFlaws(event, hook), r.blockingFlaws(hook, event))
}

// eventFlaws tells a name that is misspelt, or is another agent's for the same moment, from that of a new event.
func eventFlaws(agent *agents.Agent, hook *facts.AgentHook) []flaw {
	name := hook.Event.Value
	foreign := slices.ContainsFunc(agents.All(), func(other *agents.Agent) bool {
		event, _ := other.Event(name)
		return event.Is(agents.BeforeCommand)
	})
	for _, event := range agent.Events {
		isMeant := strings.EqualFold(event.Name, name) || foreign && event.Is(agents.BeforeCommand)
		if isMeant && agent.Replayed != "" && hook.Settings.Plugin == "" {
			return []flaw{{help: "write " + event.Name, Reason: intent.Reason{Cause: "event", Text: agent.Title + " has no event " + name, Place: hook.Event.Place()}}}
		}
	}
	return nil
}

func (r *review) matcherFlaws(agent *agents.Agent, event agents.Event, hook *facts.AgentHook) []flaw {
	matcher := hook.Matcher.Value
	unfit := func(what, help string, partial bool) []flaw {
		return []flaw{{help: help, partial: partial, Reason: intent.Reason{Cause: "matcher", Text: "the matcher `" + matcher + "` " + what, Place: hook.Matcher.Place()}}}
	}
	switch {
	case agent.Replayed == "":
	case event.Name == "SessionStart" && launch.SourceOf(hook) == "" && !mayBeSource(agent, matcher):
		return unfit("fits no way of starting a session", "write one of "+strings.Join(agents.Sources, ", ")+", or no matcher", false)
	case event.Is(agents.AboutTool):
		if help, none := fitsNoTool(agent, matcher); none {
			return unfit("fits no tool's name", help, false)
		}
		if missed, others := missesShell(agent, matcher); missed && !r.alsoSeesShell(hook) {
			return unfit("does not fit the shell tool", "name it "+agent.ShellTool+", and part names with `|`", others)
		}
	}
	return nil
}

// mayBeSource relies on the shape of names: a newer way of starting is a word in lower case.
func mayBeSource(agent *agents.Agent, matcher string) bool {
	names, listed := launch.MatcherNames(agent, matcher)
	if !listed {
		names = []string{matcher}
	}
	return slices.ContainsFunc(names, func(name string) bool { return strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") == "" })
}

// missesShell reports whether a matcher names the shell tool in a way that the agent does not take, and whether it has other choices.
func missesShell(agent *agents.Agent, matcher string) (missed, others bool) {
	fits, _ := launch.Matches(agent, matcher, agent.ShellTool) // a broken matcher fits nothing
	for choice := range strings.SplitSeq(matcher, "|") {
		words := xstrings.Split(choice, "^$(), ")
		isShell := slices.ContainsFunc(words, func(word string) bool {
			return slices.Contains([]string{"bash", "shell", "exec_command", "shell_command", "local_shell", "run_shell_command"}, strings.ToLower(word))
		})
		missed, others = missed || isShell && !fits, others || !isShell
	}
	return missed, others
}

// alsoSeesShell reports whether the same command is registered for the shell tool under its right name too.
func (r *review) alsoSeesShell(hook *facts.AgentHook) bool {
	agent := agents.Of(hook.Settings.Agent)
	return slices.ContainsFunc(r.hooks, func(other *facts.AgentHook) bool {
		if other.Settings != hook.Settings || other.Event.Value != hook.Event.Value || other.Command.Value != hook.Command.Value {
			return false
		}
		fits, _ := launch.Matches(agent, other.Matcher.Value, agent.ShellTool) // a broken matcher fits nothing
		return fits
	})
}

// conditionFlaws judges an `if`, which holds one permission rule.
func conditionFlaws(event agents.Event, hook *facts.AgentHook) []flaw {
	unfit := func(text, help string) []flaw {
		return []flaw{{help: help, Reason: intent.Reason{Cause: "if", Text: text, Place: hook.If.Place()}}}
	}
	tools := agents.Of(hook.Settings.Agent).Tools
	tool, rest, _ := strings.Cut(hook.If.Value, "(")
	_, afterFirst, _ := strings.Cut(rest, ")")
	switch {
	case hook.If.Value == "":
	case !event.Is(agents.AboutTool):
		return unfit("an `if` tests a tool call, and "+event.Name+" has none", "remove the `if`")
	case tool == "" || strings.Contains(tool, " ") || !strings.HasPrefix(tool, "mcp__") && !mayBeTool(tool, tools):
		return unfit("the `if` names no tool", "write a permission rule, such as Bash(git push *)")
	case slices.ContainsFunc(tools, func(name string) bool { return strings.Contains(afterFirst, name+"(") }):
		return unfit("an `if` holds one rule, and this one holds several", "give each rule a handler of its own")
	}
	return nil
}

// fitsNoTool reports whether a matcher cannot fit any tool, also one that is newer than the list, and how to mend it.
func fitsNoTool(agent *agents.Agent, matcher string) (help string, unfit bool) {
	tools := agent.Tools
	if tools == nil {
		return "", false
	}
	const onlyNames = "a matcher sees only the tool's name: write that, and narrow the hook with `if` or in its script"
	if names, plain := launch.MatcherNames(agent, matcher); plain {
		if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return mayBeTool(name, tools) }) {
			return "", false
		}
		if at := slices.IndexFunc(tools, func(tool string) bool { return strings.EqualFold(tool, names[0]) }); at >= 0 {
			return "write " + tools[at] + ": a matcher is case-sensitive", true
		}
		if strings.HasPrefix(names[0], "mcp__") {
			return "write " + strings.TrimSuffix(names[0], "__") + "__.* for all tools of that server", true
		}
		return onlyNames, true
	}
	if strings.Contains(matcher, "mcp") || strings.Contains(matcher, "__") || !looksPastName(agent, matcher) {
		return "", false
	}
	for _, tool := range tools {
		fits, err := launch.Matches(agent, matcher, tool)
		if err != nil && (strings.HasPrefix(matcher, "*") || xstrings.Mentions(matcher, "(*", "|*")) {
			return "this is no valid regular expression, and " + onlyNames, true
		}
		if fits || err != nil {
			return "", false
		}
	}
	return onlyNames, true
}

// mayBeTool relies on the shape of names: built-in tools start with a capital, and the others are mcp__SERVER__TOOL.
func mayBeTool(name string, tools []string) bool {
	if rest, ok := strings.CutPrefix(name, "mcp__"); ok {
		return strings.Contains(strings.TrimSuffix(rest, "__"), "__")
	}
	misspelt := slices.ContainsFunc(tools, func(tool string) bool { return tool != name && strings.EqualFold(tool, name) })
	return unicode.IsUpper(rune(name[0])) && !misspelt
}

// looksPastName reports whether each choice of a pattern asks for more than a name can hold: arguments, a path, a condition.
func looksPastName(agent *agents.Agent, pattern string) bool {
	tools := agent.Tools
	opensArguments := slices.ContainsFunc(tools, func(tool string) bool {
		return xstrings.Mentions(pattern, tool+"(", tool+`\(`, `"`+tool+`"`, `'`+tool+`'`)
	})
	return opensArguments || !slices.ContainsFunc(strings.Split(pattern, "|"), func(choice string) bool {
		name := strings.Trim(choice, "^$()")
		_, plain := launch.MatcherNames(agent, name)
		return !xstrings.Mentions(choice, " ", ":", "=", "/", `\.`, "*.", `\s`) && (!plain || mayBeTool(name, tools))
	})
}

// blockingFlaws reports a guard that is registered where nothing can be stopped.
func (r *review) blockingFlaws(hook *facts.AgentHook, event agents.Event) []flaw {
	if event.CanBlock() && !hook.Async || event.Name == "PermissionRequest" || r.alsoBlocksElsewhere(hook) {
		return nil
	}
	text := code(launch.Source(r.files, hook))
	// After a tool has run, status 2 is the usual way to hand the model a linter's findings.
	feedback := xstrings.Mentions(text, "tool_response", "tool_output", "file_path", "hook_event_name")
	announces := signalsRefusal(text) && xstrings.Mentions(strings.ToLower(text), "blocked", "refused", "denied", "not allowed", "forbidden")
	if !event.CanBlock() {
		// Only a script that judges the command itself shows that it meant to come first. A "block" in JSON is feedback by design.
		announces = announces && event.Is(agents.AboutTool) && xstrings.Mentions(text, ".command", `"command"`, `'command'`) &&
			xstrings.Mentions(text, "exit 2", "exit(2)")
	}
	denies := strings.Contains(text, "permissionDecision") && strings.Contains(text, "deny") && !strings.Contains(text, "hook_event_name")
	switch {
	case !denies && (feedback || !announces):
		return nil
	case !event.CanBlock():
		return []flaw{{help: "register it for an event that comes before the action, such as " + agents.Of(hook.Settings.Agent).Events[0].Name, Reason: intent.Reason{
			Cause: "cannot-block", Text: "the hook means to refuse, and " + event.Name + " cannot block", Place: hook.Event.Place(),
		}}}
	case event.Is(agents.BeforeCommand):
		return []flaw{{help: "remove async", Reason: intent.Reason{
			Cause: "async", Text: "the hook means to refuse, and an async hook cannot block", Place: hook.Place,
		}}}
	}
	return nil
}

// alsoBlocksElsewhere reports whether the hook's script serves another event too, at which it can block.
func (r *review) alsoBlocksElsewhere(hook *facts.AgentHook) bool {
	return slices.ContainsFunc(r.hooks, func(other *facts.AgentHook) bool {
		event, known := agents.Of(other.Settings.Agent).Event(other.Event.Value)
		mayBlock := (event.CanBlock() || !known) && !other.Async
		return mayBlock && len(hook.Scripts) > 0 && other.Name() == hook.Name()
	})
}

// signalsRefusal reports whether code holds one of the ways in which a hook says no.
func signalsRefusal(text string) bool {
	return xstrings.Mentions(text, "exit 2", "exit(2)", `"deny"`, `'deny'`, `\"deny\"`) ||
		strings.Contains(text, "decision") && xstrings.Mentions(text, `"block"`, `'block'`, `\"block\"`)
}

// code returns a script without its comment lines.
func code(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if start := strings.TrimSpace(line); !strings.HasPrefix(start, "#") && !strings.HasPrefix(start, "//") && !strings.HasPrefix(start, "* ") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

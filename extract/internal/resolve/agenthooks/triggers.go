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
		return nil
	}
	var flaws []flaw
	if event.Is(agents.AboutTool) && len(agent.Tools) > 0 {
		if help, unfit := fitsNoTool(hook.Matcher.Value, agent.Tools); unfit {
			flaws = append(flaws, flaw{help: help, Reason: intent.Reason{
				Cause: "matcher", Text: "the matcher `" + hook.Matcher.Value + "` fits no tool's name", Place: hook.Matcher.Place(),
			}})
		}
	}
	if hook.If.Value != "" && !event.Is(agents.AboutTool) && hook.Settings.Agent == agents.Claude {
		flaws = append(flaws, flaw{help: "remove the `if`", Reason: intent.Reason{
			Cause: "if", Text: "an `if` tests a tool call, and " + event.Name + " has none", Place: hook.If.Place(),
		}})
	}
	return append(flaws, r.blockingFlaws(hook, event)...)
}

// fitsNoTool reports whether a matcher cannot fit any tool, also one that is newer than the list, and how to mend it.
func fitsNoTool(matcher string, tools []string) (help string, unfit bool) {
	const onlyNames = "a matcher sees only the tool's name: write that, and narrow the hook with `if` or in its script"
	if names, plain := launch.MatcherNames(matcher); plain {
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
	if strings.Contains(matcher, "mcp") || strings.Contains(matcher, "__") || !looksPastName(matcher, tools) {
		return "", false
	}
	for _, tool := range tools {
		fits, err := launch.Matches(matcher, tool)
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
func looksPastName(pattern string, tools []string) bool {
	opensArguments := slices.ContainsFunc(tools, func(tool string) bool {
		return xstrings.Mentions(pattern, tool+"(", tool+`\(`, `"`+tool+`"`, `'`+tool+`'`)
	})
	return opensArguments || !slices.ContainsFunc(strings.Split(pattern, "|"), func(choice string) bool {
		name := strings.Trim(choice, "^$()")
		_, plain := launch.MatcherNames(name)
		return !xstrings.Mentions(choice, " ", ":", "=", "/", `\.`, "*.", `\s`) && (!plain || mayBeTool(name, tools))
	})
}

// blockingFlaws reports a guard that is registered where nothing can be stopped.
func (r *review) blockingFlaws(hook *facts.AgentHook, event agents.Event) []flaw {
	if event.Is(agents.CanBlock) && !hook.Async || event.Name == "PermissionRequest" || r.alsoBlocksElsewhere(hook) {
		return nil
	}
	text := code(launch.Source(r.files, hook))
	// After a tool has run, status 2 is the usual way to hand the model a linter's findings.
	feedback := xstrings.Mentions(text, "tool_response", "tool_output", "file_path", "hook_event_name")
	announces := signalsRefusal(text) && xstrings.Mentions(strings.ToLower(text), "blocked", "refused", "denied", "not allowed", "forbidden")
	if !event.Is(agents.CanBlock) {
		// Only a script that judges the command itself shows that it meant to come first. A "block" in JSON is feedback by design.
		announces = announces && event.Is(agents.AboutTool) && xstrings.Mentions(text, ".command", `"command"`, `'command'`) &&
			xstrings.Mentions(text, "exit 2", "exit(2)")
	}
	denies := strings.Contains(text, "permissionDecision") && strings.Contains(text, "deny") && !strings.Contains(text, "hook_event_name")
	switch {
	case !denies && (feedback || !announces):
		return nil
	case !event.Is(agents.CanBlock):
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
		return (event.Is(agents.CanBlock) || !known) && !other.Async && len(hook.Scripts) > 0 && nameOf(other) == nameOf(hook)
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

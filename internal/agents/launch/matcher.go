// Package launch works out how an agent starts a hook, and what it makes of the answer.
package launch

import (
	"slices"
	"strings"

	"twins/internal/agents"
	"twins/internal/facts"
	"twins/internal/syntax/regex"
)

// MatcherNames returns the exact names that a matcher lists, and false if it is a regular expression or fits all.
func MatcherNames(agent *agents.Agent, matcher string) ([]string, bool) {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	rules := agent.Matchers
	if matcher == "" || rules.Separators == "" || strings.Trim(matcher, plain+rules.Separators+rules.Padding) != "" {
		return nil, false
	}
	var names []string
	for name := range strings.FieldsFuncSeq(matcher, func(r rune) bool { return strings.ContainsRune(rules.Separators, r) }) {
		if name = strings.Trim(name, rules.Padding); name != "" {
			names = append(names, name)
		}
	}
	return names, true
}

// Matches reports whether a matcher fits a name. It fails for a regular expression that cannot be read.
func Matches(agent *agents.Agent, matcher, name string) (bool, error) {
	if matcher == "" || matcher == "*" {
		return true, nil
	}
	if names, ok := MatcherNames(agent, matcher); ok {
		return slices.Contains(names, name), nil
	}
	dialect, flags := regex.JavaScript, regex.Flags(0)
	if agent.Matchers.Linear {
		dialect = regex.Go
	} else if strings.HasPrefix(matcher, "(?i)") {
		return false, regex.ErrInvalid
	}
	if agent.Matchers.Whole {
		flags = regex.WholeText
	}
	pattern, err := regex.Compile(dialect, matcher, flags)
	if err != nil {
		return false, err
	}
	return pattern.Match(name)
}

// SeesCommands reports whether a hook is registered to run before the agent's shell tool.
func SeesCommands(hook *facts.AgentHook) bool {
	agent := agents.Of(hook.Settings.Agent)
	event, _ := agent.Event(hook.Event.Value)
	fits, _ := Matches(agent, hook.Matcher.Value, agent.ShellTool) // a broken matcher fits nothing
	return event.Is(agents.BeforeCommand) && (fits || !event.Is(agents.AboutTool))
}

// SourceOf returns the first way of starting a session that a start hook's matcher fits, or "".
func SourceOf(hook *facts.AgentHook) string {
	agent, matcher := agents.Of(hook.Settings.Agent), hook.Matcher.Value
	for _, source := range agents.Sources {
		fits, _ := Matches(agent, matcher, source) // a broken matcher fits nothing
		if fits && (!agent.Matchers.OneSource || slices.Contains([]string{"", "*", source}, matcher)) {
			return source
		}
	}
	return ""
}

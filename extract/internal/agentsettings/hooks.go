package agentsettings

import (
	"cmp"
	"slices"
	"time"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/shell"
	"twins/internal/syntax/tree"
)

// addHooks reads a table of events.
func addHooks(settings *facts.AgentSettings, events *tree.Node, file *source.File, out *facts.Set) {
	agent := agents.Of(settings.Agent)
	for name, groups := range events.Entries() {
		start := groups.Statement.Start
		event := facts.Implied(name, file.Place(intent.Span{Start: start, End: start + len(name)}))
		for _, group := range groups.Items() {
			handlers := group.Get("hooks").Items()
			if agent.Handler.Ungrouped || group.Get("hooks") == nil && group.Get("command") != nil {
				handlers = []*tree.Node{group}
			}
			for _, handler := range handlers {
				if !handler.Is(tree.Object) {
					continue
				}
				hook := newHook(agent.Handler, file, handler)
				hook.Settings, hook.Event, hook.Matcher, hook.Group = settings, event, optionalText(file, group.Get("matcher")), group
				hook.Off = isDisabled(agent, settings.Root, handler)
				hook.Scripts = launch.Scripts(file.Files, hook)
				out.Add(hook)
			}
		}
	}
}

func newHook(keys agents.Handler, file *source.File, handler *tree.Node) *facts.AgentHook {
	option := func(key string) *tree.Node {
		if key == "" {
			return nil
		}
		return handler.Get(key)
	}
	command := handler.First(keys.Commands...)
	timeout, _ := option(keys.Timeout).Int()
	hook := &facts.AgentHook{
		Entry:      handler,
		Type:       cmp.Or(handler.Get("type").Str(), "command"),
		Command:    optionalText(file, command),
		Prompt:     handler.Get("prompt").Str(),
		If:         optionalText(file, option(keys.If)),
		Dir:        option(keys.Dir).Str(),
		Timeout:    time.Duration(timeout) * keys.TimeUnit,
		Async:      option(keys.Async).True(),
		FailClosed: launch.Has(handler, keys.FailClosed) == shell.Yes,
		// Claude Code waits for such a hook only where nobody is at the terminal.
		Undecided: keys.If != "" && handler.Get("asyncRewake").True(),
		Place:     cmp.Or(command, handler).Place(file.Path),
	}
	if args := option(keys.Args); args.Is(tree.List) {
		hook.Args = append([]string{}, args.Strings()...)
	}
	return hook
}

func isDisabled(agent *agents.Agent, root, handler *tree.Node) bool {
	if agent.Name == agents.Copilot {
		return root.Get("disableAllHooks").True() // it holds for its own file alone
	}
	keys, _ := agents.Field(agent.Settings.Disabled).Split()
	return slices.Contains(root.Get(keys...).Strings(), handler.First("name", "command").Str())
}

func optionalText(file *source.File, node *tree.Node) facts.Text {
	if !node.Scalar() {
		return facts.Text{}
	}
	return file.TextOf(node)
}

package agentsettings

import (
	"cmp"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// addHooks reads a table of events. Cursor lists handlers directly; the others group them under a matcher.
func addHooks(settings *facts.AgentSettings, events *tree.Node, file *source.File, out *facts.Set) {
	for name, groups := range events.Entries() {
		start := groups.Statement.Start
		event := facts.Implied(name, file.Place(intent.Span{Start: start, End: start + len(name)}))
		for _, group := range groups.Items() {
			handlers := group.Get("hooks").Items()
			if settings.Agent == agents.Cursor {
				handlers = []*tree.Node{group}
			}
			for _, handler := range handlers {
				if !handler.Is(tree.Object) {
					continue
				}
				hook := newHook(file, handler)
				hook.Settings, hook.Event, hook.Matcher = settings, event, optionalText(file, group.Get("matcher"))
				hook.Scripts = launch.Scripts(file.Files, hook)
				out.Add(hook)
			}
		}
	}
}

func newHook(file *source.File, handler *tree.Node) *facts.AgentHook {
	return &facts.AgentHook{
		Type:       cmp.Or(handler.Get("type").Str(), "command"),
		Command:    optionalText(file, handler.Get("command")),
		Prompt:     handler.Get("prompt").Str(),
		Args:       handler.Get("args").Strings(),
		If:         optionalText(file, handler.Get("if")),
		Async:      handler.Get("async").True() || handler.Get("asyncRewake").True(),
		FailClosed: handler.Get("failClosed").True() || handler.Get("onFailure").Str() == "block",
		Place:      cmp.Or(handler.Get("command"), handler).Place(file.Path),
	}
}

func optionalText(file *source.File, node *tree.Node) facts.Text {
	if !node.Scalar() {
		return facts.Text{}
	}
	return file.TextOf(node)
}

package agenthooks

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/commands"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
)

// checkFile reports settings that their agent refuses as a whole.
func (r *review) checkFile(settings *facts.AgentSettings) {
	agent := agents.Of(settings.Agent)
	file, ok := r.files.Open(settings.Path)
	if !ok || strings.TrimSpace(file.Text) == "" {
		return
	}
	fault := intent.Fault{
		Topic: r.topicOf(settings, topics.Config.Name), Subject: file.Name(), Title: agent.Title + " cannot read " + file.Name(),
		Detail: fmt.Sprintf("For one invalid value, version %s drops the whole file, with all its hooks, rules and settings.", agent.Replayed),
		Help:   "correct the value",
	}
	if reason, faulty := r.syntaxFlaw(agent, file); faulty {
		fault.Detail = "The file is not strict JSON, so none of its hooks, permissions and settings take effect."
		fault.Help, fault.Reasons = "make it strict JSON, without comments and trailing commas", []intent.Reason{reason}
	} else if violation, found := firstViolation(agent, settings); found {
		fault.Reasons = []intent.Reason{{Cause: "invalid", Text: violation.Text, Place: violation.Node.Place(file.Path)}}
	}
	for _, invalid := range settings.Invalid {
		fault.Reasons = append(fault.Reasons, intent.Reason{Cause: "invalid", Text: invalid.Value, Place: invalid.Place()})
	}
	if fault.Reasons != nil {
		settings.Faults = append(settings.Faults, r.report(fault))
	}
}

func (r *review) syntaxFlaw(agent *agents.Agent, file *source.File) (intent.Reason, bool) {
	if !agent.Settings.StrictJSON || path.Ext(file.Path) != ".json" {
		return intent.Reason{}, false
	}
	if syntax, faulty := errors.AsType[*tree.Error](tree.StrictJSON(file.Text)); faulty {
		line := intent.Span{Start: file.LineStart(syntax.Line), End: file.LineStart(syntax.Line + 1)}
		return intent.Reason{Cause: "not-json", Text: syntax.Cause, Place: file.Place(line)}, true
	}
	marked := agent.Settings.NoMark && bytes.HasPrefix(r.files.Stored(file.Path), []byte("\uFEFF"))
	return intent.Reason{Cause: "not-json", Text: "starts with a byte-order mark", Place: file.Top()}, marked
}

// firstViolation leaves out the hooks of plugins, skills and subagents, whose files are read by other rules.
func firstViolation(agent *agents.Agent, settings *facts.AgentSettings) (launch.Violation, bool) {
	if settings.Occasional || !settings.Root.Is(tree.Object) {
		return launch.Violation{}, false
	}
	if violation, found := launch.Validate(agent.Settings.File, settings.Root); found && path.Ext(settings.Path) == ".json" {
		return violation, true
	}
	for name, groups := range settings.Root.Get("hooks").Entries() {
		if event, _ := agent.Event(name); !event.Is(agents.Strict) || groups.Is(tree.Null) {
			continue
		}
		if !groups.Is(tree.List) {
			return launch.Violation{Node: groups, Text: "`" + name + "` must be " + string(agents.List)}, true
		}
		for _, group := range groups.Items() {
			if violation, found := entryViolation(agent, group, group.Get("hooks").Items()...); found {
				return violation, true
			}
		}
	}
	return launch.Violation{}, false
}

func entryViolation(agent *agents.Agent, group *tree.Node, handlers ...*tree.Node) (launch.Violation, bool) {
	violation, found := launch.Validate(agent.Settings.Group, group)
	for _, handler := range handlers {
		if !found {
			violation, found = launch.Validate(agent.Settings.Handler, handler)
		}
	}
	return violation, found
}

// entryFlaws says why an agent drops one entry of a file that it reads.
func entryFlaws(hook *facts.AgentHook) []flaw {
	agent := agents.Of(hook.Settings.Agent)
	if _, known := agent.Event(hook.Event.Value); !known || hook.Settings.Occasional || !hook.Settings.Live() {
		return nil
	}
	if hook.Entry == hook.Group && !agent.Handler.Ungrouped {
		return []flaw{{help: `write {"hooks": [ … ]} around it`, Reason: intent.Reason{
			Cause: "invalid", Text: "the handler stands directly under its event, and not in a list named `hooks`", Place: hook.Place,
		}}}
	}
	if violation, found := entryViolation(agent, hook.Group, hook.Entry); found {
		return []flaw{{help: "correct the entry", Reason: intent.Reason{Cause: "invalid", Text: violation.Text, Place: violation.Node.Place(hook.Place.Path)}}}
	}
	return nil
}

// checkPermissions reports the rules that are meant to hold a command back, and fit none.
func (r *review) checkPermissions() {
	for _, rules := range xslices.GroupBy(facts.All[*facts.Permission](r.found), func(rule *facts.Permission) *facts.AgentSettings { return rule.Settings }) {
		fault := intent.Fault{
			Topic: r.topicOf(rules[0].Settings, topics.Command.Name), Subject: "rules that fit nothing",
			Detail: "Before a closing `:*`, Claude Code takes all text literally, stars and blanks too, and then expects a blank.",
		}
		for _, rule := range rules {
			pattern, _ := commands.ParsePattern(rule.Rule, rule.Verdict)
			if pattern.FitsNothing() && rule.Verdict != intent.Allow {
				fault.Reasons = append(fault.Reasons, intent.Reason{
					Cause: "literal " + commands.KeyName(pattern.Rule().Line), Text: "stops nothing", Place: rule.Place, Layer: intent.Permission,
				})
			}
		}
		if fault.Reasons != nil {
			fault.Title, fault.Help = "no command fits "+phrase.Count(len(fault.Reasons), "permission rules"), "end the rule with `*` in the stead of `:*`"
			r.report(fault)
		}
	}
}

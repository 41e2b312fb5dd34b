package agenthooks

import (
	"path"
	"slices"
	"strings"

	"twins/extract/internal/resolve/search"
	"twins/intent"
	"twins/internal/agents"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/topics"
)

// topicOf returns the topic "install" for a fault of settings that only this clone has.
func (r *review) topicOf(settings *facts.AgentSettings, usual intent.Topic) intent.Topic {
	if info, _ := r.files.Stat(settings.Path); settings.Owner == intent.User && !source.InHome(settings.Path) && !info.Tracked {
		return topics.Install.Name
	}
	return usual
}

// checkSwitch reports a hook that the settings with the highest rank switch off.
func (r *review) checkSwitch(hook *facts.AgentHook) {
	var winner *facts.AgentSettings
	for _, settings := range r.settings {
		applies := settings.Agent == hook.Settings.Agent && (settings.Dir == hook.Settings.Dir || source.InHome(settings.Path))
		outranks := winner == nil || settings.Rank > winner.Rank
		if settings.HooksOff != nil && settings.Live() && applies && outranks {
			winner = settings
		}
	}
	if winner == nil || !winner.HooksOff.On || hook.Settings.Plugin != "" {
		return
	}
	hook.Faults = append(hook.Faults, r.report(intent.Fault{
		Topic: r.topicOf(winner, topics.Hook.Name), Subject: winner.HooksOff.Name,
		Title:  "all of " + agents.Of(winner.Agent).Title + "'s hooks are switched off",
		Detail: "While " + winner.HooksOff.Name + " says so, none of them runs.", Help: "remove " + winner.HooksOff.Name + ", or the hooks",
		Reasons: []intent.Reason{
			{Cause: "switched-off", Text: "switches them off", Place: winner.HooksOff.Place},
			{Text: "never runs", Place: hook.Place},
		},
	}))
}

// checkStrayFiles reports a hooks file in .claude, which only a plugin may have.
func (r *review) checkStrayFiles() {
	for _, name := range r.files.Select(".claude/hooks.json", ".claude/hooks/hooks.json", "~/.claude/hooks/hooks.json") {
		file, ok := r.files.Open(name)
		if !ok || r.isSettings(name) {
			continue
		}
		// Where the settings have hooks of their own, the file is most likely what they are generated from.
		if slices.ContainsFunc(r.hooks, func(hook *facts.AgentHook) bool {
			return hook.Settings.Agent == agents.Claude && source.InHome(hook.Settings.Path) == source.InHome(name)
		}) || !strings.Contains(file.Text, `"command"`) || r.files.Generated(name, "") || r.mayReachSettings(name) {
			continue
		}
		r.report(intent.Fault{
			Subject: file.Name(), Title: "Claude Code does not read " + name,
			Detail: "It takes hooks from its settings, and a hooks.json only from a plugin.", Help: "move the hooks into .claude/settings.json",
			Reasons: []intent.Reason{{Cause: "stray-file", Text: "is never read", Place: file.Top()}},
		})
	}
}

// isSettings reports whether a file has been read as some agent's settings.
func (r *review) isSettings(name string) bool {
	return slices.ContainsFunc(r.settings, func(s *facts.AgentSettings) bool { return s.Path == name })
}

// mayReachSettings reports whether a project's hooks file may be served as a plugin, or copied into settings that git ignores.
func (r *review) mayReachSettings(name string) bool {
	return !source.InHome(name) && (r.files.Ignored(".claude/settings.json") || r.setUp.Says(func(found search.Hit) bool {
		return path.Base(found.Path) == "marketplace.json" || strings.Contains(found.Line(), "--plugin-dir")
	}, `.claude"`, `.claude/"`, "--plugin-dir .claude", "--plugin-dir ./.claude"))
}

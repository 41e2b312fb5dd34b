// Package gates turns permissions, guards and aliases into records that can judge a command line,
// and asks the documents for the prose that tells an agent to run what one of them may refuse.
package gates

import (
	"slices"
	"strings"

	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/commands"
	"twins/internal/agents/guards"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/shell"
	"twins/internal/topics"
	"twins/normalize"
)

// Pass states the gates and the demands.
var Pass = pass.Pass{Name: "rules on commands", Needs: pass.AgentHookFaults, Run: func(files *source.Files, found *facts.Set, options pass.Options) {
	statePermissions(found)
	stateGuards(files, found, options)
	stateDemands(found)
	if options.Notes {
		stateAliases(found)
		stateGitAliases(files, found)
	}
}}

func recordOf(settings *facts.AgentSettings, record intent.Record, gate intent.Gate) intent.Record {
	record.Tool, record.Owner, record.Scope, record.Gate = settings.Agent, settings.Owner, normalize.Scope{Dir: settings.Dir}, gate
	return record
}

func statePermissions(found *facts.Set) {
	for _, permission := range facts.All[*facts.Permission](found) {
		var gate interface {
			intent.Gate
			Rule() commands.Rule
		}
		if permission.Prefix != nil {
			gate = commands.Prefix{Words: permission.Prefix, Verdict: permission.Verdict}
		} else if pattern, ok := commands.ParsePattern(permission.Rule, permission.Verdict); ok {
			gate = pattern
		}
		if gate == nil || !permission.Settings.Live() {
			continue
		}
		record := recordOf(permission.Settings, gate.Rule().Record(intent.Permission, permission.Place), gate)
		if permission.Verdict != intent.Allow {
			record.Strength = intent.Blocks
		}
		found.State(record)
	}
}

func stateGuards(files *source.Files, found *facts.Set, options pass.Options) {
	for _, hook := range facts.All[*facts.AgentHook](found) {
		event, _ := agents.Of(hook.Settings.Agent).Event(hook.Event.Value)
		if !event.CanBlock() || hook.Async || hook.Off {
			continue
		}
		guard := guards.New(files, hook)
		if fault, ok := guard.FailOpen(); ok {
			found.Report(fault)
		}
		if options.Install && hook.Live() {
			if fault, ok := guard.WithoutJQ(); ok {
				found.Report(fault)
			}
		}
		if (hook.Live() || hook.Jammed) && !hook.Settings.Occasional && launch.SeesCommands(hook) {
			guard.Use(options.Runner)
			record := intent.Record{Topic: topics.Command.Name, Place: guard.Place(), Layer: intent.AgentGuard, Strength: intent.Blocks}
			found.State(recordOf(hook.Settings, record, guard))
		}
	}
}

func stateAliases(found *facts.Set) {
	aliases := facts.All[*facts.Alias](found)
	for _, alias := range aliases {
		if alias.Kind == facts.Abbreviation || strings.Contains(alias.Body, shell.Hole) {
			continue
		}
		gate := commands.Alias{
			Name: alias.Name, Body: alias.Body, Global: alias.Kind == facts.GlobalAlias,
			Function: alias.Kind == facts.ShellFunction,
			AfterSudo: slices.ContainsFunc(aliases, func(other *facts.Alias) bool {
				return other.Name == "sudo" && other.Shell == alias.Shell && strings.HasSuffix(other.Body, " ")
			}),
		}
		// The start-up files in a repository of dotfiles are not in effect.
		if source.InHome(alias.Place.Path) {
			found.State(intent.Record{
				Topic: topics.Command.Name, Place: alias.Place, Layer: intent.Alias, Strength: intent.Rewrites, Owner: intent.User, Gate: gate,
			})
		}
	}
}

// stateGitAliases records further spellings: no permission or guard sees what "git pf" stands for.
func stateGitAliases(files *source.Files, found *facts.Set) {
	config := files.Git().Config()
	for _, setting := range config {
		name, isAlias := strings.CutPrefix(setting.Key, "alias.")
		if !isAlias || setting.Scope != git.Local && (setting.Scope != git.Global || !files.Exists("~")) {
			continue
		}
		if winner, _ := config.Get(setting.Key); winner == setting {
			line, isShell := strings.CutPrefix(setting.Value, "!")
			if !isShell {
				line = "git " + line
			}
			rule := commands.Rule{Line: "git " + name, Command: commands.Normal(line), Verdict: intent.Rewrite}
			record := rule.Record(intent.Alias, setting.Place())
			record.Strength, record.Owner = intent.Rewrites, intent.User
			found.State(record)
		}
	}
}

// stateDemands records where agents are told to run a command that some ban or gate may be about.
func stateDemands(found *facts.Set) {
	cues := cuesOf(commands.Statements(found.Records))
	for _, doc := range facts.All[*facts.Document](found) {
		if doc.Demands != nil && len(cues) > 0 {
			found.State(doc.Demands(cues)...)
		}
	}
}

// cuesOf returns the words without which no command can be one that a statement refuses.
func cuesOf(statements []commands.Statement) []string {
	var cues []string
	for _, s := range statements {
		if guard, ok := s.Gate.(commands.Guard); ok {
			cues = append(cues, xslices.Filter(commands.Programs(), guard.Mentions)...)
		} else if words := strings.Fields(strings.ToLower(s.Rule.Line)); s.Rule.Verdict == intent.Refuse && !s.Rule.Narrow && len(words) > 0 {
			cue, _, _ := strings.Cut(strings.Join(words[:min(2, len(words))], " "), "*")
			cue, _, _ = strings.Cut(cue, " -")
			cues = append(cues, strings.TrimSpace(cue))
		}
	}
	return slices.DeleteFunc(xslices.Set(cues), func(cue string) bool { return cue == "" })
}

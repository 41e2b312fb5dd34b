// Package commits completes the rules on commit messages with all that crosses files: how each
// checker is run, which template is switched on, and what the log shows.
package commits

import (
	"slices"

	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/tool/committools"
)

// Checkers adds the rules that only the way a checker is run reveals: its flags, its defaults and the inputs of its action.
var Checkers = pass.Pass{Name: "commit checkers", Needs: pass.Calls, Gives: pass.CheckerRules, Amends: true, Run: func(files *source.Files, found *facts.Set, _ pass.Options) {
	for _, invocation := range invocations(found) {
		follow(committools.Use{Invocation: invocation, Files: files}, found)
	}
	for job, step := range found.Steps() {
		followAction(files, job, step, found)
	}
}}

// invocations returns the commands that are written out, and those that pre-commit's remote hooks stand for.
func invocations(found *facts.Set) []*facts.Invocation {
	all := facts.All[*facts.Invocation](found)
	for _, hook := range found.RemoteHooks() {
		if command := remoteCommands[hook.Name]; command != "" {
			all = append(all, hook.Implicit(command))
		}
	}
	return all
}

// remoteCommands holds the command behind each id of a hook.
var remoteCommands = map[string]string{
	"commitlint": "commitlint", "committed": "committed", "gitlint": "gitlint", "gitlint-ci": "gitlint",
	"conventional-pre-commit": "conventional-pre-commit", "commitizen": "cz check",
}

func follow(use committools.Use, found *facts.Set) {
	switch use.Program {
	case "commitlint":
		followCommitlint(use, found)
	case "gitlint":
		if !use.Has("install-hook", "uninstall-hook", "generate-config", "--version") {
			replace(found, committools.GitlintUse(use))
		}
	case "conventional-pre-commit":
		add(found, committools.ConventionalPreCommitUse(use))
	case "cz", "commitizen":
		if use.Has("check") {
			add(found, committools.CommitizenUse(use))
		}
	case "committed":
		add(found, committools.CommittedUse(use))
	case "cog":
		if use.Has("verify", "check") {
			add(found, committools.CocogittoUse(use))
		}
	}
}

func followAction(files *source.Files, job *facts.Job, step *facts.Step, found *facts.Set) {
	runs := func(command string) {
		invocation := facts.Implicit(command, step.Place)
		invocation.Jobs = []*facts.Job{job}
		follow(committools.Use{Invocation: invocation, Files: files}, found)
	}
	switch step.Uses {
	case "wagoid/commitlint-github-action":
		followCommitlintAction(files, step, found)
	case "cocogitto/cocogitto-action", "oknozor/cocogitto-action":
		if checksCommits(step) {
			runs("cog check")
		}
	case "crate-ci/committed":
		runs("committed")
	default:
		add(found, committools.TitleAction(step))
	}
}

// checksCommits reports whether cocogitto's action is used for its check, and not only for a release.
func checksCommits(step *facts.Step) bool {
	if command, ok := step.Input("command"); ok {
		return len(command.Values) == 1 && (command.Values[0].Value == "check" || command.Values[0].Value == "verify")
	}
	check, ok := step.Input("check")
	return !ok || len(check.Values) == 1 && check.Values[0].Value == "true"
}

// add states the records that are not there yet: many commands can lead to one config.
func add(found *facts.Set, records []intent.Record) {
	for _, record := range records {
		if !slices.ContainsFunc(found.Records, func(known intent.Record) bool { return sameStatement(known, record) }) {
			found.State(record)
		}
	}
}

// replace states records in the stead of those that were read from the tool's config without its flags.
func replace(found *facts.Set, records []intent.Record) {
	if len(records) > 0 {
		found.Records = slices.DeleteFunc(found.Records, func(known intent.Record) bool { return known.Tool == records[0].Tool })
		found.State(records...)
	}
}

func sameStatement(a, b intent.Record) bool {
	return a.Tool == b.Tool && a.Topic == b.Topic && a.Facet == b.Facet && a.Place == b.Place
}

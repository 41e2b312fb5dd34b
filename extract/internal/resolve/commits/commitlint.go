package commits

import (
	"slices"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/tool/committools"
	"twins/normalize"
)

func followCommitlint(use committools.Use, found *facts.Set) {
	if _, named := use.LastFlag("-g", "--config"); named {
		if file, ok := use.Config([]string{"-g", "--config"}, nil); ok {
			adopt(file, found)
		}
		return
	}
	if len(commitlintConfigs(found)) > 0 {
		return
	}
	if preset, ok := use.LastFlag("-x", "--extends"); ok {
		add(found, committools.CommitlintPreset(use.Files, preset.Value, use.Place))
	} else if use.Has("--default-config") {
		add(found, committools.CommitlintPreset(use.Files, committools.ConventionalPreset, use.Place))
	}
}

func followCommitlintAction(files *source.Files, step *facts.Step, found *facts.Set) {
	if input, ok := step.Input("configFile"); ok {
		if input.Open || len(input.Values) != 1 {
			return
		}
		if file, ok := files.Open(source.Join("", input.Values[0].Value)); ok {
			adopt(file, found)
			return
		}
	}
	var records []intent.Record
	switch configs := commitlintConfigs(found); {
	case len(configs) == 0:
		records = committools.CommitlintPreset(files, committools.ConventionalPreset, step.Place)
	// Whichever of these the action's version takes for its default, it loads as it stands.
	case len(configs) == 1 && source.Dir(configs[0]) == "" && configs[0] != "commitlint.config.js" && configs[0] != "commitlint.config.mjs":
		if file, ok := files.Open(configs[0]); ok {
			records = committools.CommitlintSeeded(file, step.Place)
		}
	}
	for i := range records {
		records[i].Layer, records[i].Owner = intent.CI, intent.Team
	}
	add(found, records)
}

// commitlintConfigs returns the places in the repository from which commitlint gets a config.
func commitlintConfigs(found *facts.Set) []string {
	var paths []string
	for _, record := range found.Records {
		if record.Tool == committools.Commitlint && record.Gate != nil && record.Owner != intent.User && record.Live() {
			paths = append(paths, record.Place.Path)
		}
	}
	return paths
}

// adopt states a config that a command names. Its name and its folder then no longer matter.
func adopt(file *source.File, found *facts.Set) {
	records := committools.CommitlintFile(file)
	for i := range records {
		records[i].Scope = normalize.Scope{}
	}
	found.Records = slices.DeleteFunc(found.Records, func(known intent.Record) bool {
		return slices.ContainsFunc(records, func(record intent.Record) bool { return sameStatement(known, record) })
	})
	found.State(records...)
}

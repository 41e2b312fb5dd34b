package committools

import (
	"slices"

	"twins/intent"
	"twins/internal/topics"
	"twins/normalize"
)

var committedTypes = []string{"chore", "docs", "feat", "fix", "perf", "refactor", "style", "test"}

// CommittedUse returns what a run of committed enforces by its config.
func CommittedUse(use Use) []intent.Record {
	file, _ := use.Config([]string{"--config"}, nil, "committed.toml")
	if file == nil {
		return nil
	}
	root := file.Tree()
	at := func(key string) draft { return use.draft(Committed).at(root.Get(key).Place(file.Path)) }
	records := at("subject_length").headerLimit(file.TextOf(root.Get("subject_length")))
	if style := root.Get("style").Str(); style != "conventional" && style != "Conventional" {
		return records
	}
	list := func(key string, topic *topics.Definition) []intent.Record {
		return at(key).list(topic, normalize.Closed, namesOf(file, key, root.Get(key)))
	}
	types := list("allowed_types", topics.CommitTypes)
	if root.Get("allowed_types") == nil {
		types = at("style").byDefault().list(topics.CommitTypes, normalize.Closed, unwritten(committedTypes...))
	}
	return slices.Concat(records, types, list("allowed_scopes", topics.CommitScopes))
}

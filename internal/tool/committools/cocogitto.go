package committools

import (
	"slices"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
	"twins/normalize"
)

// CocogittoUse returns what `cog verify` and `cog check` enforce.
func CocogittoUse(use Use) []intent.Record {
	file, known := use.Config([]string{"--config"}, nil, "cog.toml")
	if !known {
		return nil
	}
	if file == nil {
		return use.draft(Cocogitto).byDefault().list(topics.CommitTypes, normalize.Closed, unwritten(conventionalTypes...))
	}
	return cocogittoRules(file, use.draft(Cocogitto))
}

// CocogittoHook returns the rules of a cog.toml that brings its own commit-msg hook.
// One that only shapes the changelog states nothing by itself.
func CocogittoHook(file *source.File) []intent.Record {
	hook := file.Tree().Get("git_hooks", "commit-msg")
	if hook == nil {
		return nil
	}
	return cocogittoRules(file, configured(file, Cocogitto, intent.CommitHook, intent.Blocks).at(hook.Place(file.Path)))
}

func cocogittoRules(file *source.File, base draft) []intent.Record {
	root := file.Tree()
	if root == nil {
		return nil
	}
	types, listed := slices.Clone(conventionalTypes), base.byDefault()
	for name, settings := range root.Get("commit_types").Entries() {
		listed = base.at(root.Get("commit_types").Place(file.Path))
		types = slices.DeleteFunc(types, func(known string) bool { return known == name })
		// An empty table switches a type off.
		if !settings.Is(tree.Object) || len(settings.Children) > 0 {
			types = append(types, name)
		}
	}
	scopes := root.Get("scopes")
	return slices.Concat(
		listed.list(topics.CommitTypes, normalize.Closed, unwritten(types...)),
		base.at(scopes.Place(file.Path)).list(topics.CommitScopes, normalize.Closed, namesOf(file, "scopes", scopes)),
	)
}

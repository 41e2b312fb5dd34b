package committools

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
	"twins/normalize"
)

// The prompts that write a message for the user, apart from Python's commitizen.
const (
	czGit          intent.Tool = "cz-git"
	czCustomizable intent.Tool = "cz-customizable"
	czConventional intent.Tool = "cz-conventional-changelog"
	gitCz          intent.Tool = "git-cz"
)

// A prompt is the settings of one prompt in one file.
type prompt struct {
	file *source.File
	root *tree.Node
	tool intent.Tool
}

func (p prompt) draft(setting *tree.Node) draft {
	return configured(p.file, p.tool, intent.CommitPrompt, intent.Advises).at(setting.Place(p.file.Path))
}

// offers states the choices under a key, which are a list of names or of objects, or the keys of an object.
func (p prompt) offers(key string, topic *topics.Definition, set setMaker, more ...facts.Text) []intent.Record {
	choices := p.root.Get(key)
	names := keysOf(choices)
	if !choices.Is(tree.Object) {
		names = namesOf(p.file, key, choices, "value", "name")
	}
	if len(names) == 0 {
		return nil
	}
	return p.draft(choices).list(topic, set, append(names, more...))
}

func (p prompt) headerLimit(key string) []intent.Record {
	limit := p.root.Get(key)
	return p.draft(limit).headerLimit(p.file.TextOf(limit))
}

// scopes states the scopes on offer, which are mere examples where the user may type another.
func (p prompt) scopes(custom bool) []intent.Record {
	if custom || p.root.Get("scopeOverrides") != nil {
		return p.offers("scopes", topics.CommitScopes, normalize.Examples)
	}
	return p.offers("scopes", topics.CommitScopes, normalize.Closed)
}

func (p prompt) records() []intent.Record {
	if !p.root.Is(tree.Object) {
		return nil
	}
	types := func(more ...facts.Text) []intent.Record {
		return p.offers("types", topics.CommitTypes, normalize.Closed, more...)
	}
	custom := p.root.Get("allowCustomScopes")
	switch p.tool {
	case czGit:
		return slices.Concat(p.czGitTypes(types), p.scopes(!custom.False()), p.headerLimit("maxHeaderLength"))
	case czCustomizable:
		return slices.Concat(types(), p.scopes(custom != nil && !custom.False()))
	case gitCz:
		return slices.Concat(p.offers("list", topics.CommitTypes, normalize.Closed), p.scopes(false))
	}
	return slices.Concat(types(), p.headerLimit("maxHeaderWidth"))
}

func (p prompt) czGitTypes(types func(more ...facts.Text) []intent.Record) []intent.Record {
	appended := p.root.Get("typesAppend")
	more := namesOf(p.file, "typesAppend", appended, "value")
	switch {
	case len(more) == 0 && len(appended.OneOrMany()) > 0:
		return nil
	case p.root.Get("types") == nil && len(more) > 0:
		return p.draft(appended).list(topics.CommitTypes, normalize.Closed, append(unwritten(conventionalTypes...), more...))
	}
	return types(more...)
}

// Prompts returns the records of the prompts that are set up in a folder. A prompt's own config file counts where
// commitizen names that adapter or none. lint is the commitlint config that holds there, or nil.
func Prompts(files *source.Files, dir string, lint *source.File) []intent.Record {
	chosen := adapter(files, dir)
	var prompts []prompt
	own := func(tool intent.Tool, names ...string) {
		if chosen.tool == "" || chosen.tool == tool {
			if file, ok := firstFile(files, dir, nil, names...); ok {
				prompts = append(prompts, prompt{file, file.Module(preset), tool})
			}
		}
	}
	own(czCustomizable, append(customizablePath(files, dir), ".cz-config.js", ".cz-config.cjs", ".cz-config.json")...)
	own(czGit, "cz.config.js", "cz.config.cjs", "cz.config.mjs", "cz.config.ts", "cz.config.json")
	own(gitCz, ".git-cz.json", "changelog.config.js", "changelog.config.cjs", "changelog.config.json")
	if lint != nil && (chosen.tool == "" || chosen.tool == czGit) && strings.Contains(lint.Text, "prompt") {
		prompts = append(prompts, prompt{lint, lintRoot(lint).Get("prompt"), czGit})
	}
	if chosen.tool == czGit || chosen.tool == czConventional {
		prompts = append(prompts, chosen)
	}

	var records []intent.Record
	for _, p := range prompts {
		records = append(records, p.records()...)
	}
	return append(records, chosen.defaultTypes(prompts)...)
}

// defaultTypes states what an adapter offers when nobody gives it types. Nobody chose that
// list, so it only matters where it offers too much.
func (p prompt) defaultTypes(all []prompt) []intent.Record {
	given := func(other prompt) bool { return other.root.First("types", "typesAppend") != nil }
	if p.tool != czGit && p.tool != czConventional || slices.ContainsFunc(all, given) {
		return nil
	}
	return p.draft(p.root.First("path", "$schema")).byDefault().list(topics.CommitTypes, normalize.Examples, unwritten(conventionalTypes...))
}

// adapter returns the settings of npm's commitizen, with the adapter that they name as their tool.
func adapter(files *source.Files, dir string) prompt {
	settings := func(file *source.File) *tree.Node {
		if file.Name() != "package.json" {
			return file.Tree()
		}
		if !strings.Contains(file.Text, `"commitizen"`) {
			return nil
		}
		return file.Tree().Get("config", "commitizen")
	}
	names := func(file *source.File) bool { return settings(file).Get("path") != nil }
	file, ok := firstFile(files, dir, names, ".czrc", ".cz.json", "package.json")
	if !ok {
		return prompt{}
	}
	name := strings.TrimRight(settings(file).Get("path").Str(), "/")
	if _, installed, ok := strings.Cut(name, "node_modules/"); ok {
		name = installed
	}
	return prompt{file, settings(file), intent.Tool(name)}
}

func customizablePath(files *source.Files, dir string) []string {
	manifest, ok := files.Open(source.Join(dir, "package.json"))
	if !ok || !strings.Contains(manifest.Text, string(czCustomizable)) {
		return nil
	}
	return manifest.Tree().Get("config", string(czCustomizable), "config").Strings()
}

// Package githooks reads what hook managers and hook folders are told to run, and what is installed in this clone.
package githooks

import (
	"slices"

	"twins/extract/internal/reader"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// Readers lists the formats.
func Readers() []reader.Reader {
	return []reader.Reader{
		{Name: "hook scripts", Files: scriptPatterns(), ReadAll: readScripts},
		{Name: "installed hooks", ReadAll: readClone},
		{Name: "husky 4", Files: []string{"package.json", ".huskyrc", ".huskyrc.*", "husky.config.*"}, ReadAll: readHusky4},
		{Name: "simple-git-hooks", Files: []string{"package.json", "simple-git-hooks.*", ".simple-git-hooks.*"}, ReadAll: readSimpleGitHooks},
		{Name: "lefthook", Files: []string{"lefthook*", ".lefthook*", ".config/lefthook*"}, ReadAll: readLefthook},
		{Name: "pre-commit", Files: []string{"**/.pre-commit-config.{yaml,yml}", "prek.toml"}, Read: readPreCommit},
	}
}

// firstConfig returns the first of the candidates that is selected. In package.json, the config is under a key.
func firstConfig(files *source.Files, selected []string, key string, candidates ...string) (*source.File, *tree.Node) {
	for _, name := range candidates {
		if !slices.Contains(selected, name) {
			continue
		}
		file, ok := files.Open(name)
		if !ok {
			continue
		}
		if name != "package.json" {
			return file, file.Tree()
		}
		if config := file.Tree().Get(key); config != nil {
			return file, config
		}
	}
	return nil, nil
}

func readHusky4(files *source.Files, selected []string, out *facts.Set) {
	file, config := firstConfig(files, selected, "husky", "package.json",
		".huskyrc", ".huskyrc.json", ".huskyrc.yaml", ".huskyrc.yml", ".huskyrc.js", ".huskyrc.cjs", "husky.config.js", "husky.config.cjs")
	if file != nil {
		out.Add(commandsByStage(facts.Husky4, file, config.Get("hooks")))
	}
}

func readSimpleGitHooks(files *source.Files, selected []string, out *facts.Set) {
	file, config := firstConfig(files, selected, "simple-git-hooks",
		".simple-git-hooks.cjs", ".simple-git-hooks.js", ".simple-git-hooks.mjs",
		"simple-git-hooks.cjs", "simple-git-hooks.js", "simple-git-hooks.mjs",
		".simple-git-hooks.json", "simple-git-hooks.json", "package.json")
	if file != nil {
		out.Add(commandsByStage(facts.SimpleGitHooks, file, config))
	}
}

// commandsByStage reads a config that maps each stage to one command line.
func commandsByStage(manager facts.HookManager, file *source.File, stages *tree.Node) *facts.HookConfig {
	config := &facts.HookConfig{Manager: manager, Path: file.Path, Place: file.Top(), Open: !stages.Is(tree.Object) || !stages.Known()}
	if stages != nil {
		config.Place = stages.Place(file.Path)
	}
	for name, command := range stages.Entries() {
		if stage := facts.Stage(name); stage.Known() && command.Str() != "" {
			config.Hooks = append(config.Hooks, &facts.GitHook{
				Manager: manager, Stage: stage, Name: name, Place: command.Place(file.Path),
				Script: facts.Script{Text: file.TextOf(command)},
			})
		}
	}
	return config
}

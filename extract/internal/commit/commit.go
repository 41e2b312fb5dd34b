// Package commit reads the config files of the tools that check or build commit messages.
package commit

import (
	"slices"
	"strings"

	"twins/extract/internal/reader"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/tool/committools"
)

// Readers returns one reader for each tool, or family of tools.
func Readers() []reader.Reader {
	return []reader.Reader{
		{
			Name: "commitlint, commitizen's adapters, cz-git, cz-customizable and git-cz",
			Files: []string{
				"**/package.json", "**/package.yaml", "**/.commitlintrc*", "**/commitlint.config.*",
				"**/.czrc", "~/.czrc", "**/.cz.json", "**/.cz-config.*", "**/cz.config.*", "**/.git-cz.json",
			},
			ReadAll: perFolder(readNodeTools),
		},
		{
			Name:  "commitizen for Python",
			Files: committools.CommitizenFiles,
			ReadAll: perFolder(func(files *source.Files, dir string, _ []string, out *facts.Set) {
				out.State(committools.CommitizenPrompt(files, dir)...)
			}),
		},
		{Name: "gitlint", Files: []string{".gitlint"}, Read: stating(committools.GitlintFile)},
		{Name: "cocogitto", Files: []string{"cog.toml"}, Read: stating(committools.CocogittoHook)},
		{Name: "Semantic PRs", Files: []string{".github/semantic.yml"}, Read: stating(committools.SemanticApp)},
		{
			Name:    "Claude Code's attribution",
			Files:   claudeSettings,
			ReadAll: readAttribution,
		},
	}
}

func stating(records func(*source.File) []intent.Record) func(*source.File, *facts.Set) {
	return func(file *source.File, out *facts.Set) { out.State(records(file)...) }
}

// perFolder calls read once for each folder, with the names of its selected files.
func perFolder(read func(files *source.Files, dir string, names []string, out *facts.Set)) func(*source.Files, []string, *facts.Set) {
	return func(files *source.Files, selected []string, out *facts.Set) {
		var dirs []string
		names := map[string][]string{}
		for _, path := range selected {
			dir := source.Dir(path)
			if names[dir] == nil {
				dirs = append(dirs, dir)
			}
			names[dir] = append(names[dir], path[strings.LastIndexByte(path, '/')+1:])
		}
		for _, dir := range dirs {
			// Commitizen turns to the home directory only where the project has no config.
			if dir != "~" || !slices.ContainsFunc(out.Records, isPrompt) {
				files.Guard(source.Join(dir, names[dir][0]), func() { read(files, dir, names[dir], out) })
			}
		}
	}
}

func isPrompt(record intent.Record) bool { return record.Layer == intent.CommitPrompt }

func readNodeTools(files *source.Files, dir string, names []string, out *facts.Set) {
	// Most packages of a workspace have nothing but a manifest, which is not worth opening for a prompt.
	if dir != "" && slices.Equal(names, []string{"package.json"}) && !mentionsTool(files, source.Join(dir, names[0])) {
		return
	}
	winner := readCommitlint(files, dir, names, out)
	out.State(committools.Prompts(files, dir, winner)...)
}

func mentionsTool(files *source.Files, manifest string) bool {
	text, err := files.Read(manifest)
	return err == nil && (strings.Contains(text, `"commitlint"`) || strings.Contains(text, `"commitizen"`))
}

// claudeSettings are in the order in which they win.
var claudeSettings = []string{".claude/settings.local.json", ".claude/settings.json", "~/.claude/settings.json"}

func readAttribution(files *source.Files, selected []string, out *facts.Set) {
	for _, path := range claudeSettings {
		if !slices.Contains(selected, path) || len(out.Records) > 0 {
			continue
		}
		if file, ok := files.Open(path); ok {
			out.State(committools.ClaudeAttribution(file)...)
		}
	}
}

// Package commit reads the config files of the tools that check or build commit messages.
package commit

import (
	"path"
	"slices"

	"twins/extract/internal/agentsettings"
	"twins/extract/internal/reader"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/tool/committools"
)

// Readers returns one reader for each tool, or for tools that share their files.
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
			Files:   agentsettings.ClaudeFiles,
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
		for _, paths := range xslices.GroupBy(selected, source.Dir) {
			// Commitizen turns to the home directory only where the project has no config.
			if dir := source.Dir(paths[0]); dir != "~" || !slices.ContainsFunc(out.Records, isPrompt) {
				files.Guard(paths[0], func() { read(files, dir, xslices.Map(paths, path.Base), out) })
			}
		}
	}
}

func isPrompt(record intent.Record) bool { return record.Layer == intent.CommitPrompt }

func readNodeTools(files *source.Files, dir string, names []string, out *facts.Set) {
	// Most packages of a workspace have nothing but a manifest, which is not worth opening for a prompt.
	if dir != "" && slices.Equal(names, []string{"package.json"}) && !xstrings.Mentions(files.Text(dir+"/package.json"), `"commitlint"`, `"commitizen"`) {
		return
	}
	winner := readCommitlint(files, dir, names, out)
	out.State(committools.Prompts(files, dir, winner)...)
}

func readAttribution(files *source.Files, selected []string, out *facts.Set) {
	for _, name := range agentsettings.ClaudeFiles {
		if !slices.Contains(selected, name) || len(out.Records) > 0 {
			continue
		}
		if file, ok := files.Open(name); ok {
			out.State(committools.ClaudeAttribution(file)...)
		}
	}
}

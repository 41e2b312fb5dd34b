// Package tasks reads what task runners run: package scripts, make targets, recipes and staged-file tasks.
package tasks

import (
	"twins/extract/internal/reader"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// Readers lists the formats.
func Readers() []reader.Reader {
	return []reader.Reader{
		{Name: "package scripts", Files: []string{"**/package.json"}, Read: readPackage},
		{Name: "make", Files: []string{"**/Makefile", "**/makefile", "**/GNUmakefile"}, Read: readMakefile},
		{Name: "just", Files: []string{"**/justfile", "**/Justfile", "**/.justfile"}, Read: readJustfile},
		{Name: "Task", Files: []string{"**/Taskfile.{yml,yaml,dist.yml,dist.yaml}", "**/taskfile.{yml,yaml}"}, Read: readTaskfile},
		{Name: "mise tasks", Files: []string{"**/mise.toml", "**/.mise.toml", ".config/mise/config.toml", ".mise/config.toml"}, Read: readMise},
		{Name: "Composer scripts", Files: []string{"**/composer.json"}, Read: readComposer},
		{Name: "lint-staged", Files: []string{"**/.lintstagedrc*", "**/lint-staged.config.*"}, Read: stagedReader(facts.LintStaged)},
		{Name: "nano-staged", Files: []string{"**/.nano-staged.*", "**/nano-staged.*", "**/.nanostagedrc"}, Read: stagedReader(facts.NanoStaged)},
	}
}

// maxVariableDepth bounds variables that are defined by other variables.
const maxVariableDepth = 4

func newTaskFile(runner facts.Runner, file *source.File) *facts.TaskFile {
	return &facts.TaskFile{Runner: runner, Path: file.Path, Dir: file.Dir()}
}

func newTask(file *source.File, node *tree.Node) *facts.Task {
	return &facts.Task{Name: node.Key, Place: node.Place(file.Path)}
}

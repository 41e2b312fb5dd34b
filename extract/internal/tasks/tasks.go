// Package tasks reads what task runners run: package scripts, make targets, recipes and staged-file tasks.
package tasks

import (
	"slices"

	"twins/extract/internal/reader"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/tree"
)

// A format is one sort of manifest.
type format struct {
	name   string
	runner facts.Runner
	files  []string
	read   func(*source.File, *facts.Set)
}

// followed are the formats whose tasks are followed to the commands that they run.
var followed = []format{
	{"package scripts", facts.PackageScripts, []string{"**/package.json"}, readPackage},
	{"make", facts.Make, []string{"**/Makefile", "**/makefile", "**/GNUmakefile"}, readMakefile},
	{"just", facts.Just, []string{"**/justfile", "**/Justfile", "**/.justfile"}, readJustfile},
	{"Task", facts.Taskfile, []string{"**/Taskfile.{yml,yaml,dist.yml,dist.yaml}", "**/taskfile.{yml,yaml}"}, readTaskfile},
	{"mise tasks", facts.Mise, []string{"**/mise.toml", "**/.mise.toml", ".config/mise/config.toml", ".mise/config.toml"}, readMise},
	{"Composer scripts", facts.Composer, []string{"**/composer.json"}, readComposer},
	{"lint-staged", facts.LintStaged, []string{"**/.lintstagedrc*", "**/lint-staged.config.*"}, stagedReader(facts.LintStaged)},
	{"nano-staged", facts.NanoStaged, []string{"**/.nano-staged.*", "**/nano-staged.*", "**/.nanostagedrc"}, stagedReader(facts.NanoStaged)},
}

// Readers lists the formats that are read in every check.
func Readers() []reader.Reader {
	return xslices.Map(followed, func(f format) reader.Reader { return reader.Reader{Name: f.name, Files: f.files, Read: f.read} })
}

// Manifests returns the paths that, by their names, give tasks to a runner.
func Manifests(runner facts.Runner, paths []string) []string {
	var patterns []string
	for _, f := range slices.Concat(followed, named) {
		if f.runner == runner {
			patterns = append(patterns, f.files...)
		}
	}
	return source.Matching(paths, patterns...)
}

// Read returns the tasks that a manifest gives to a runner, or nil where it gives none.
func Read(runner facts.Runner, file *source.File) *facts.TaskFile {
	var found facts.Set
	for _, f := range slices.Concat(followed, named) {
		if f.runner == runner && source.Matching([]string{file.Path}, f.files...) != nil {
			f.read(file, &found)
			break
		}
	}
	return xslices.Find(facts.All[*facts.TaskFile](&found), func(manifest *facts.TaskFile) bool { return manifest.Runner == runner })
}

// maxVariableDepth bounds variables that are defined by other variables.
const maxVariableDepth = 4

func newTaskFile(runner facts.Runner, file *source.File) *facts.TaskFile {
	return &facts.TaskFile{Runner: runner, Path: file.Path, Dir: file.Dir()}
}

func newTask(file *source.File, node *tree.Node) *facts.Task {
	return &facts.Task{Name: node.Key, Place: node.Place(file.Path)}
}

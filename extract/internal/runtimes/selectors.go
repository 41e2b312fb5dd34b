package runtimes

import (
	"iter"
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/internal/tool/toolchain"
)

// readVersionFile reads a file that holds nothing but a version. Several versions pin none.
func readVersionFile(file *source.File, out *facts.Set) {
	tool := toolchain.OfVersionFile(file.Name())
	if words := slices.Concat(slices.Collect(lines(file))...); len(words) == 1 {
		claimant{file, out, facts.FromSelector, file.Dir()}.add(tool.Pin(words[0]), spanOf(words))
	}
}

func readToolVersions(file *source.File, out *facts.Set) {
	for words := range lines(file) {
		if tool := toolchain.Named(words[0].Value); tool != nil && len(words) == 2 {
			claimant{file, out, facts.FromSelector, file.Dir()}.add(tool.Pin(words[1]), spanOf(words))
		}
	}
}

// readSDKMAN reads lines such as "java=21.0.2-tem", which end in the distribution's name.
func readSDKMAN(file *source.File, out *facts.Set) {
	for words := range lines(file) {
		name, version := cut(words[0], "=")
		version, _ = cut(version, "-")
		if tool := toolchain.Named(name.Value); tool != nil {
			claimant{file, out, facts.FromSelector, file.Dir()}.add(tool.Pin(version), spanOf(words))
		}
	}
}

// readMiseConfigs reads mise's files. A fragment in conf.d only counts for the tools that no later file names.
func readMiseConfigs(files *source.Files, selected []string, out *facts.Set) {
	var fragments []string
	named := map[*toolchain.Tool]bool{}
	for _, name := range selected {
		if path.Base(source.Dir(name)) == "conf.d" {
			fragments = append(fragments, name)
			continue
		}
		dir := source.Dir(name)
		if path.Base(name) == "config.toml" {
			dir = ""
		} else if strings.HasSuffix(dir, ".config") {
			dir = source.Dir(dir)
		}
		for tool, version := range miseTools(files, name) {
			named[tool] = named[tool] || dir == ""
			claimant{version.file, out, facts.FromSelector, dir}.setting(version.Node, tool.Pin)
		}
	}
	for _, name := range slices.Backward(fragments) {
		for tool, version := range miseTools(files, name) {
			if !named[tool] {
				claimant{version.file, out, facts.FromSelector, ""}.setting(version.Node, tool.Pin)
			}
			named[tool] = true
		}
	}
}

type miseVersion struct {
	*tree.Node
	file *source.File
}

func miseTools(files *source.Files, name string) iter.Seq2[*toolchain.Tool, miseVersion] {
	return func(yield func(*toolchain.Tool, miseVersion) bool) {
		file, ok := files.Open(name)
		if !ok {
			return
		}
		for key, version := range file.Tree().Get("tools").Entries() {
			// A key can name a backend and an owner, as in "aqua:golangci/golangci-lint".
			tool := toolchain.Named(key[strings.LastIndexAny(key, ":/")+1:])
			if tool != nil && !yield(tool, miseVersion{tree.ScalarOr(version, "version"), file}) {
				return
			}
		}
	}
}

// readDevbox reads packages, which are a list of "name@version" or a table of versions by name.
func readDevbox(file *source.File, out *facts.Set) {
	c := claimant{file, out, facts.FromSelector, file.Dir()}
	packages := file.TreeAs(tree.JSON5).Get("packages")
	for _, item := range packages.Items() {
		c.setting(item, toolchain.PackagePin)
	}
	for name, version := range packages.Entries() {
		if tool := toolchain.Named(name); tool != nil {
			c.setting(tree.ScalarOr(version, "version"), tool.Pin)
		}
	}
}

package runtimes

import (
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

func readMise(file *source.File, out *facts.Set) {
	dir := file.Dir()
	if file.Name() == "config.toml" {
		dir = ""
	} else if strings.HasSuffix(dir, ".config") {
		dir = source.Dir(dir)
	}
	for key, version := range file.Tree().Get("tools").Entries() {
		// A key can name a backend and an owner, as in "aqua:golangci/golangci-lint".
		tool := toolchain.Named(key[strings.LastIndexAny(key, ":/")+1:])
		if version.Is(tree.Object) {
			version = version.Get("version")
		}
		if tool != nil {
			claimant{file, out, facts.FromSelector, dir}.setting(version, tool.Pin)
		}
	}
}

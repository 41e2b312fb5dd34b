package runtimes

import (
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/internal/tool/toolchain"
)

func readCargo(file *source.File, out *facts.Set) {
	project := &facts.Project{Ecosystem: facts.Rust, Dir: file.Dir()}
	out.Add(project)
	// Most members of a workspace only inherit, and are not worth parsing.
	if !strings.Contains(file.Text, "[workspace") && strings.Count(file.Text, "rust-version") == strings.Count(file.Text, "rust-version.workspace") {
		return
	}
	root := file.Tree()
	project.Members = root.Get("workspace", "members").Strings()
	c := claimant{file, out, facts.FromManifest, file.Dir()}
	minimum := root.Get("package", "rust-version")
	if !minimum.Scalar() {
		minimum = root.Get("workspace", "package", "rust-version")
	}
	c.setting(minimum, toolchain.Rust.Floor)
	c.targets(toolchain.Rust)
}

// readRustToolchain reads rustup's file, whose old form holds nothing but the channel. Where both are there, rustup takes the old one.
func readRustToolchain(file *source.File, out *facts.Set) {
	if old, isNew := strings.CutSuffix(file.Path, ".toml"); isNew && file.Files.Exists(old) {
		return
	}
	c := claimant{file, out, facts.FromSelector, file.Dir()}
	if strings.Contains(file.Text, "[toolchain]") {
		c.setting(file.TreeAs(tree.TOML).Get("toolchain", "channel"), toolchain.Rust.Pin)
	} else if channel := file.Whole().TrimSpace(); channel.Value != "" {
		c.add(toolchain.Rust.Pin(channel), channel.Place().Span)
	}
}

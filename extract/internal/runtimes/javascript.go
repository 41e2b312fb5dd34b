package runtimes

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/tree"
	"twins/internal/tool/toolchain"
	"twins/normalize"
)

func readPackageJSON(file *source.File, out *facts.Set) {
	project := &facts.Project{Ecosystem: facts.JavaScript, Dir: file.Dir()}
	out.Add(project)
	if file.Dir() != "" && !xstrings.Mentions(file.Text, `ngines"`, `"packageManager"`, `"volta"`, `"workspaces"`, "only-allow") {
		return
	}
	root := file.Tree()
	project.Members = slices.Concat(root.Get("workspaces").Strings(), root.Get("workspaces", "packages").Strings())
	c := claimant{file, out, facts.FromManifest, file.Dir()}

	for name, engine := range root.Get("engines").Entries() {
		if tool := toolchain.Named(name); tool != nil {
			c.setting(engine, func(text facts.Text) *facts.Claim { return enforced(tool.Range(text, normalize.Supported)) })
		}
	}
	for name, version := range root.Get("volta").Entries() {
		if tool := toolchain.Named(name); tool != nil {
			c.setting(version, tool.Pin)
		}
	}
	c.setting(root.Get("packageManager"), managerNamed)
	c.setting(root.Get("packageManager"), managerVersion)
	c.setting(root.Get("scripts", "preinstall"), onlyAllowed)
	c.devEngine(root.Get("devEngines", "runtime"))
	if manager := root.Get("devEngines", "packageManager"); c.devEngine(manager) {
		c.setting(manager.Get("name"), managerNamed)
	}
	for name, version := range root.Get("devDependencies").Entries() {
		if tool := toolchain.Named(strings.TrimPrefix(name, "@biomejs/")); tool != nil && tool.Linter {
			c.setting(version, func(text facts.Text) *facts.Claim { return dependency(tool, text) })
		}
	}
}

// devEngine reads an entry of devEngines. A list of entries offers a choice, and states nothing.
func (c claimant) devEngine(entry *tree.Node) bool {
	tool := toolchain.Named(entry.Get("name").Str())
	if tool == nil {
		return false
	}
	c.setting(entry.Get("version"), func(text facts.Text) *facts.Claim {
		claim := tool.Range(text, normalize.Needed)
		if onFail := entry.Get("onFail").Str(); onFail == "" || onFail == "error" {
			return enforced(claim)
		}
		return claim
	})
	return true
}

func dependency(tool *toolchain.Tool, version facts.Text) *facts.Claim {
	if pin := tool.Pin(version); pin != nil {
		return pin
	}
	return tool.Range(version, normalize.Needed)
}

// managerNamed reads "pnpm" and "pnpm@10.4.1".
func managerNamed(text facts.Text) *facts.Claim {
	name, _ := cut(text, "@")
	if !toolchain.IsManager(name.Value) {
		return nil
	}
	claim := toolchain.ManagerClaim(name.Value, name.Place())
	if name.Value == text.Value {
		// Before a version, the name cannot be rewritten by itself.
		claim.Tokens = []intent.Token{{Part: name.Value, Span: name.Place().Span}}
	}
	return claim
}

func managerVersion(text facts.Text) *facts.Claim {
	name, rest := cut(text, "@")
	version, hash := cut(rest, "+")
	if !toolchain.IsManager(name.Value) {
		return nil
	}
	claim := toolchain.Named(name.Value).Pin(version)
	if claim != nil && hash.Value != "" {
		claim.Tokens = nil // The hash would not fit another version.
	}
	return claim
}

func onlyAllowed(script facts.Text) *facts.Claim {
	_, rest := cut(script, "only-allow ")
	name, _ := cut(rest, " ")
	return enforced(managerNamed(name))
}

func readPnpmWorkspace(file *source.File, out *facts.Set) {
	if xstrings.Mentions(file.Text, "packages:") {
		out.Add(&facts.Project{Ecosystem: facts.JavaScript, Dir: file.Dir(), Members: file.Tree().Get("packages").Strings()})
	}
}

func readNx(file *source.File, out *facts.Set) {
	if xstrings.Mentions(file.Text, "packageManager") {
		claimant{file, out, facts.FromManifest, ""}.setting(file.Tree().Get("cli", "packageManager"), managerNamed)
	}
	if path.Ext(file.Path) == ".json" {
		return
	}
	for _, agent := range file.Tree().Get("launch-templates").Entries() {
		// A step that installs Node.js replaces the one of the image.
		if steps := agent.Get("init-steps"); steps == nil || !xstrings.Mentions(file.Text[steps.Span.Start:steps.Span.End], "install-node/", "nvm ", "mise") {
			claimant{file, out, facts.FromUse, ""}.setting(agent.Get("image"), agentPin)
		}
	}
}

// agentPin is the version in the image of a machine for CI, which counts for less than the project's own pins.
func agentPin(image facts.Text) *facts.Claim {
	claim := toolchain.TagPin(image)
	if claim != nil {
		claim.Layer = intent.CI
	}
	return claim
}

package toolchain

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/topics"
	"twins/normalize"
)

// Managers names the package managers of JavaScript.
var Managers = []string{"npm", "pnpm", "yarn", "bun"}

// IsManager reports whether name is one of [Managers].
func IsManager(name string) bool { return slices.Contains(Managers, name) }

// ManagerClaim returns the claim that a package is managed with the given manager.
func ManagerClaim(manager string, place intent.Place) *facts.Claim {
	return &facts.Claim{
		Record:    intent.Record{Topic: topics.PackageManager.Name, Value: normalize.Choice(manager), Place: place, Layer: intent.Config},
		Ecosystem: facts.JavaScript,
	}
}

// A Use is what a package manager's command does with the package in which it runs.
type Use struct {
	// Installs is set where it installs the package's dependencies.
	Installs bool
	// Script is the script that it runs, if the package has one of that name.
	Script string
	// Dir is the folder that a flag sends it to.
	Dir string

	// portable is set where every manager takes the same arguments.
	portable bool
}

// UseOf reads the arguments of a package manager. It returns false for a command that says nothing
// about the package: one that publishes, installs something by name or globally, or runs a program.
func UseOf(manager string, args []string) (Use, bool) {
	var use Use
	var operands []string
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		flag, value, joined := strings.Cut(args[i], "=")
		if takesValue(manager, flag) && !joined && i+1 < len(args) {
			i++
			value = args[i]
		}
		switch flag {
		case "-g", "--global", "--location", "-v", "--version", "-h", "--help", "--no-save", "--no-package-lock",
			"--package-lock-only", "--lockfile-only", "--dry-run":
			return Use{}, false
		case "--prefix", "-C", "--dir", "--cwd":
			use.Dir = value
		}
		if !strings.HasPrefix(flag, "-") {
			operands = append(operands, flag)
		}
	}
	if len(operands) == 0 {
		use.Installs = manager == "yarn"
		return use, use.Installs
	}
	switch command := operands[0]; command {
	case "install", "i", "ci", "clean-install":
		use.Installs = len(operands) == 1
	case "run", "run-script":
		if len(operands) > 1 {
			use.Script = operands[1]
		}
	case "test", "start":
		use.Script = command
	case "publish", "pack", "version", "add", "remove", "update", "upgrade", "link", "audit", "init", "create", "config", "exec", "dlx":
	default:
		if manager != "npm" {
			use.Script = command
		}
	}
	use.portable = slices.Equal(args, []string{"install"}) || slices.Equal(args, []string{"run", use.Script})
	return use, use.Installs || use.Script != ""
}

func takesValue(manager, flag string) bool {
	switch flag {
	case "--prefix", "-C", "--dir", "--cwd", "--filter", "-F", "--workspace", "--omit", "--include", "--registry",
		"--cache", "--loglevel", "--network-timeout":
		return true
	}
	return manager == "npm" && flag == "-w"
}

// Claim returns the claim that a use makes, or nil: bun runs scripts whoever installed the package.
// The manager's name is written at word.
func (u Use) Claim(manager string, place intent.Place, word intent.Span) *facts.Claim {
	if manager == "bun" && !u.Installs {
		return nil
	}
	claim := ManagerClaim(manager, place)
	claim.Script = u.Script
	if u.portable {
		claim.Tokens = []intent.Token{{Part: manager, Span: word}}
	}
	return claim
}

// A LockFormat is a lock file that older releases of its package manager cannot install from.
type LockFormat struct {
	// File starts with Opening, and takes at least the release Since of Manager.
	Manager, File, Opening, Since string
}

// LockFormats lists those that are known.
var LockFormats = []LockFormat{{Manager: "pnpm", File: "pnpm-lock.yaml", Opening: "lockfileVersion: '9.0'", Since: "9"}}

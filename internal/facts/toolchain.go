package facts

import (
	"cmp"

	"twins/intent"
	"twins/normalize"
)

// An Ecosystem is a language with its manifests, runtimes and tools.
type Ecosystem uint8

// The ecosystems.
const (
	JavaScript Ecosystem = iota + 1
	Python
	Go
	Rust
	JVM
	Ruby
	DotNet
	PHP
)

// A Project is a folder with a manifest. One folder can be reported several times.
type Project struct {
	Ecosystem Ecosystem
	Dir       string
	// Members are the globs of the projects below Dir that are built with it. A leading "!" takes some out.
	Members []string
	// Locked is set where it has a lock file.
	Locked bool
}

func (*Project) isFact() {}

// A Claim names a version or a package manager. Which project it is about, if any, depends on
// the other files, so it is resolve that turns it into a record.
type Claim struct {
	// Record has as its scope the folder in which the claim is made.
	intent.Record

	Ecosystem Ecosystem
	Source    ClaimSource
	// Script is the package script that the claim runs. Without such a script the claim is about another project.
	Script string
	// Qualified is set where the claim is tied to one purpose, as "Node 22 for the docs" and a job that builds them are.
	Qualified bool
	// Installs holds the packages that a README tells its users to install, where the claim stands among those steps.
	Installs []string
	// InReadme is set for a claim that may speak to the users of a package.
	InReadme bool
	// Matrix is set where the claim is one leg of a matrix.
	Matrix bool
	// Copy is set where the claim only repeats a version, as a classifier or a remark in passing does.
	// It is cited beside a claim that is wrong in the same way.
	Copy bool
}

func (*Claim) isFact() {}

// Loosen reads a pin as one version of many, and a range as a mere need.
func (c *Claim) Loosen() {
	if versions, ok := c.Value.(normalize.Versions); ok {
		c.Value = versions.Loosened()
	}
}

// ExcuseAs names an excuse, unless the claim has one.
func (c *Claim) ExcuseAs(excuse intent.Excuse) { c.Excuse = cmp.Or(c.Excuse, excuse) }

// A ClaimSource is the sort of file that makes a claim.
type ClaimSource uint8

// The sources.
const (
	// FromManifest stands for a project's manifest and its lock file.
	FromManifest ClaimSource = iota
	// FromSelector stands for the file of a version manager, which holds for its folder and below.
	FromSelector
	// FromUse stands for whatever builds the project: an image, a pipeline, a hook.
	FromUse
	FromProse
)

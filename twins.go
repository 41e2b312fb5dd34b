// Package twins finds rules that a repository states twice and that have drifted apart, or that take no effect.
//
// [Check] is the command `twins check` as a function. Its stages can also be used alone: package corpus opens a
// repository, extract reads its rules, and match compares them. Package intent has the types that they share,
// normalize the values of rules, and llm the optional model pass.
package twins

import (
	"errors"

	"twins/corpus"
	"twins/intent"
	"twins/internal/check"
)

// Options say what to check. The zero value is `twins check` in the current folder.
type Options struct {
	// Dir is any folder of the repository, or a plain folder.
	Dir string
	// Home is a home directory whose rules count as well, as with --user.
	Home string
	// ConfigFile is a file whose settings count in place of the repository's own, as with --config.
	ConfigFile string
	// Staged judges the commit that is being made, and reports only what it starts or widens.
	Staged bool
	// Since reports only what has started or widened since the merge base with this revision. It excludes Staged.
	Since string
	// CI leaves out the faults of this clone, such as a hook that is not installed.
	// The command sets it where the environment has a variable of that name.
	CI bool
}

// A Report is the result of a check.
type Report struct {
	// Findings are the errors and warnings, the gravest first. They quote the files as they are,
	// while the command also masks what looks like a secret.
	Findings []intent.Finding
	// Known counts the findings that were left out, because the baseline or the earlier state has them.
	Known int
	// Read holds the sorted paths of the files that were read.
	Read    []string
	Skipped []intent.Skip
}

// Check judges a repository under its own configuration, ignore comments and baseline.
// It starts no program but git, writes nothing and uses no network.
func Check(options Options) (Report, error) {
	if options.Staged && options.Since != "" {
		return Report{}, errors.New("the options Staged and Since exclude each other")
	}
	verdict, err := check.Check(check.Request{
		Options: corpus.Options{Dir: options.Dir, Home: options.Home, ConfigFile: options.ConfigFile},
		Staged:  options.Staged, Since: options.Since, Install: !options.CI,
	})
	if err != nil {
		return Report{}, err
	}
	return Report{Findings: verdict.Findings, Known: verdict.Known, Read: verdict.Files.Opened(), Skipped: verdict.Files.Skipped()}, nil
}

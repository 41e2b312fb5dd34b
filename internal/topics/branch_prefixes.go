package topics

import "twins/intent"

// BranchPrefixes is the list of words that may stand before the slash in a branch's name.
var BranchPrefixes = declare(Definition{
	Name:     "branch.prefixes",
	Portable: true,
	Title:    "branch prefixes",
	Unit:     "prefixes",
	Explanation: "The words that may stand before the slash in a branch's name, such as feature and fix. Two complete lists must be equal, and " +
		"an example may only use a prefix that every complete list has. Prose need not list the branches that a release process or a " +
		"bot makes.",
	Witness: func(_ intent.Facet, item string) string { return item + "/example" },
})

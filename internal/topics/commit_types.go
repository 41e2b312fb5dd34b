package topics

import "twins/intent"

// CommitTypes is the list of words that may open a commit message.
var CommitTypes = declare(Definition{
	Name:     "commit.types",
	Portable: true,
	Title:    "commit types",
	Unit:     "types",
	Explanation: "The words that may open a commit message, such as feat and fix. Two complete lists must be equal, and a list of examples may " +
		"only name types that every complete list has.",
	Witness: func(_ intent.Facet, item string) string { return item + ": example" },
})

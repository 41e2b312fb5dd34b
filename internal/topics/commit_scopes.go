package topics

import "twins/intent"

// CommitScopes is the list of words that may stand in parentheses after a commit's type.
var CommitScopes = declare(Definition{
	Name:  "commit.scopes",
	Title: "commit scopes",
	Unit:  "scopes",
	Explanation: "The words that may stand in parentheses after a commit's type. Two complete lists must be equal, and a list of examples may " +
		"only name scopes that every complete list has.",
	Witness: func(_ intent.Facet, item string) string { return "fix(" + item + "): example" },
})

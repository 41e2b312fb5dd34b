package topics

import "twins/intent"

// Declared is the topic of the twins that .twins.yaml names. The facet is the name given there.
var Declared = declare(Definition{
	Name:       "declared",
	Title:      "declared twins",
	FacetTitle: func(name intent.Facet) string { return "the values of " + string(name) },
	Explanation: "Places that .twins.yaml ties together by file and regular expression. What the expressions " +
		"capture must be equal, and the first place is the source of truth.",
})

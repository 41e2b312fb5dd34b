package topics

import "twins/intent"

// Prose covers every rule that has no topic of its own, as long as its copies share their wording.
var Prose = declare(Definition{
	Name:       "prose",
	Title:      "copies of a sentence",
	FacetTitle: func(intent.Facet) string { return "copies of a sentence" },
	Explanation: "One sentence in two rule files, or twice in one, that now differs in a number, a name, a list " +
		"item or a negation. Files that govern different folders, and translations, are not compared. " +
		"A copy of a skill also differs where it still holds an earlier text of another copy.",
})

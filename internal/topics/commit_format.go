package topics

import (
	"twins/intent"
	"twins/normalize"
)

// The facets of [CommitFormat].
const (
	// ScopePresence is Required, Optional or Forbidden.
	ScopePresence intent.Facet = "scope"
	// SubjectCase is LowerCase or UpperCase, for the first letter after the type and scope.
	SubjectCase intent.Facet = "subject-case"
	// FullStop, SignOff and CoAuthor are Required or Forbidden.
	FullStop intent.Facet = "full-stop"
	SignOff  intent.Facet = "sign-off"
	CoAuthor intent.Facet = "co-author"
)

// The values of [CommitFormat].
const (
	Required  normalize.Choice = "required"
	Optional  normalize.Choice = "optional"
	Forbidden normalize.Choice = "forbidden"
	LowerCase normalize.Choice = "lower case"
	UpperCase normalize.Choice = "upper case"
)

// CommitFormat is the shape of a commit message, apart from its type, scope and length.
var CommitFormat = declare(Definition{
	Name:       "commit.format",
	Portable:   true,
	Title:      "rules on a commit's format",
	FacetTitle: commitFormatTitle,
	Explanation: "Whether a commit message needs a scope, how its subject starts and ends, and whether it carries a sign-off or co-author " +
		"trailers. A checker is only compared on the points for which it has a rule.",
	Witness: commitInFormat,
})

func commitFormatTitle(facet intent.Facet) string {
	switch facet {
	case ScopePresence:
		return "rules on giving a commit a scope"
	case SubjectCase:
		return "rules on the first letter of a commit's subject"
	case FullStop:
		return "rules on a full stop after a commit's subject"
	case SignOff:
		return "rules on signing off commits"
	}
	return "rules on co-author trailers"
}

func commitInFormat(facet intent.Facet, item string) string {
	const plain = "fix: example"
	if choice := normalize.Choice(item); choice != Required && choice != UpperCase {
		return plain
	}
	switch facet {
	case ScopePresence:
		return "fix(core): example"
	case SubjectCase:
		return "fix: Example"
	case FullStop:
		return plain + "."
	case SignOff:
		return plain + "\n\nSigned-off-by: Name <name@example.com>"
	}
	return plain + "\n\nCo-authored-by: Name <name@example.com>"
}

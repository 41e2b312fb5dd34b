package topics

import (
	"strconv"
	"strings"

	"twins/intent"
)

// SubjectOnly is the facet of [CommitHeaderLength] for a limit on the text after the type and scope.
const SubjectOnly intent.Facet = "subject"

// CommitHeaderLength is the most characters that a commit's first line may have.
var CommitHeaderLength = declare(Definition{
	Name:       "commit.header-length",
	Portable:   true,
	Title:      "limits on a commit's first line",
	FacetTitle: func(intent.Facet) string { return "limits on a commit's subject" },
	Unit:       "characters",
	Explanation: "The most characters that the first line of a commit message may have. A preset counts with " +
		"its limit. Where prose gives an aim and a maximum, the maximum counts.",
	Witness: headerOfLength,
})

// longestWitness keeps a limit that means "no limit" from filling the screen.
const longestWitness = 300

func headerOfLength(facet intent.Facet, item string) string {
	const opening = "fix: "
	length, err := strconv.Atoi(item)
	if err != nil || facet == SubjectOnly || length <= len(opening) || length > longestWitness {
		return ""
	}
	return opening + strings.Repeat("x", length-len(opening))
}

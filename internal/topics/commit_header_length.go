package topics

import (
	"strconv"
	"strings"

	"twins/intent"
)

// CommitHeaderLength is the most characters that a commit's first line may have.
var CommitHeaderLength = declare(Definition{
	Name:  "commit.header-length",
	Title: "limits on a commit's first line",
	Unit:  "characters",
	Explanation: "The most characters that the first line of a commit message may have. A preset counts with " +
		"its limit. Where prose gives an aim and a maximum, the maximum counts.",
	Witness: headerOfLength,
})

// longestWitness keeps a limit that means "no limit" from filling the screen.
const longestWitness = 300

func headerOfLength(_ intent.Facet, item string) string {
	const opening = "fix: "
	length, err := strconv.Atoi(item)
	if err != nil || length <= len(opening) || length > longestWitness {
		return ""
	}
	return opening + strings.Repeat("x", length-len(opening))
}

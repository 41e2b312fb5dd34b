package topics

import (
	"strconv"
	"strings"

	"twins/intent"
	"twins/normalize"
)

// TestCoverage is the least share of the code that tests must run.
var TestCoverage = declare(Definition{
	Name:     "test.coverage",
	Portable: true,
	Title:    "coverage thresholds",
	Unit:     "%",
	Explanation: "The least share of the code that the tests must run. Lines, branches and functions are compared separately. Some figures are " +
		"left out: today's coverage, a threshold for changed lines or for a part of the code, and an aim above the enforced minimum.",
})

// The facets of [TestCoverage].
const (
	// LineCoverage also stands for statements, and for a total that names no measure.
	LineCoverage     intent.Facet = ""
	BranchCoverage   intent.Facet = "branches"
	FunctionCoverage intent.Facet = "functions"
	// CoverageAim is line coverage that prose hopes for. Resolve settles whether it counts.
	CoverageAim intent.Facet = "aim"
)

// Percentage reads the threshold at the start of a text, and returns how many bytes spell it.
// That is 0 where there is none above 0 and up to 100.
func Percentage(text string) (threshold normalize.Min, length int) {
	length = len(text) - len(strings.TrimLeft(text, "0123456789."))
	value, err := strconv.ParseFloat(text[:length], 64)
	if err != nil || value <= 0 || value > 100 {
		return 0, 0
	}
	return normalize.Min(value), length
}

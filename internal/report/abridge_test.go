package report

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/intent"
)

func TestAbridgingKeepsTheBlockingPlace(t *testing.T) {
	advice := intent.Citation{Note: "22"}
	gate := intent.Citation{Note: "22", Record: intent.Record{Strength: intent.Blocks}}
	shown := abridge(append(slices.Repeat([]intent.Citation{advice}, 2*mostPlaces), gate))
	assert.Equal(t, []intent.Citation{advice, advice, advice, gate}, shown)
}

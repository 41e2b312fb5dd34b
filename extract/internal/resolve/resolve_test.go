package resolve

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/source/sourcetest"
)

func TestEachPassComesAfterWhatItNeeds(t *testing.T) {
	t.Parallel()
	follow := func(known pass.Knowledge, passes []pass.Pass) pass.Knowledge {
		for _, step := range passes {
			assert.Zero(t, step.Needs&^known, "%s runs too early", step.Name)
			known |= step.Gives
		}
		return known
	}
	wired := follow(0, wiringPasses)
	follow(follow(wired, toolPasses)|follow(wired, agentPasses), finalPasses)
	for _, step := range agentPasses {
		assert.False(t, step.Amends, "what %s amends would be lost", step.Name)
	}
}

func TestOnlyAPassThatSaysSoAmendsRecords(t *testing.T) {
	t.Parallel()
	for amends, want := range map[bool]intent.Topic{false: "old", true: "changed"} {
		known := &facts.Set{Records: []intent.Record{{Topic: "old"}}}
		apply([]pass.Pass{{Amends: amends, Run: func(_ *source.Files, found *facts.Set, _ Options) {
			found.Records[0].Topic = "changed"
			found.State(intent.Record{Topic: "new"})
		}}}, sourcetest.Files(t, "-- repo/a --\n"), known, Options{})
		assert.Equal(t, []intent.Record{{Topic: want}, {Topic: "new"}}, known.Records)
	}
}

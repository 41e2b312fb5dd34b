package normalize_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"twins/internal/support/testenv"
	"twins/normalize"
)

var words = rapid.SliceOf(rapid.SampledFrom([]string{"feat", "fix", "docs", "wip", "Feat", " fix "}))

func TestSetIgnoresOrderCaseAndRepeats(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		items := words.Draw(t, "items")
		var respelled []string
		for _, item := range rapid.Permutation(slices.Concat(items, items)).Draw(t, "shuffled") {
			respelled = append(respelled, strings.ToUpper(item))
		}
		assert.Equal(t, normalize.Closed(items...), normalize.Closed(respelled...))
	})
}

func TestClosedSetsAgreeOnlyWhenEqual(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		a, b := normalize.Closed(words.Draw(t, "a")...), normalize.Closed(words.Draw(t, "b")...)
		agree := len(a.Beyond(b))+len(b.Beyond(a)) == 0
		assert.Equal(t, slices.Equal(a.Items, b.Items), agree)
	})
}

func TestEveryExcessIsAWitness(t *testing.T) {
	sets := rapid.Custom(func(t *rapid.T) normalize.Set {
		build := rapid.SampledFrom([]func(...string) normalize.Set{normalize.Closed, normalize.Examples}).Draw(t, "kind")
		return build(words.Draw(t, "items")...).Without(words.Draw(t, "banned")...)
	})
	testenv.Property(t, func(t *rapid.T) {
		a, b := sets.Draw(t, "a"), sets.Draw(t, "b")
		assert.Empty(t, a.Beyond(a))
		for _, excess := range a.Beyond(b) {
			assert.True(t, a.Allows(excess.Item))
			assert.False(t, b.Allows(excess.Item))
		}
	})
}

func TestExamplesRuleOutOnlyWhatTheyBan(t *testing.T) {
	closed := normalize.Closed("feat", "fix", "wip")
	assert.Empty(t, closed.Beyond(normalize.Examples("feat")))
	assert.Equal(t, []normalize.Excess{{Item: "wip"}}, closed.Beyond(normalize.Examples("feat").Without("WIP")))
	assert.Equal(t, []normalize.Excess{{Item: "docs"}}, normalize.Examples("feat", "docs").Beyond(closed))
}

func TestOnlyTheLooserLimitGoesBeyond(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		a, b := rapid.IntRange(0, 5).Draw(t, "a"), rapid.IntRange(0, 5).Draw(t, "b")
		assert.Equal(t, a > b, normalize.Max(a).Beyond(normalize.Max(b)) != nil)
		assert.Equal(t, a < b, normalize.Min(a).Beyond(normalize.Min(b)) != nil)
		assert.Empty(t, normalize.Max(a).Beyond(normalize.Min(b)))
	})
}

func TestChoicesExcludeEachOther(t *testing.T) {
	assert.Equal(t, []normalize.Excess{{Item: "npm", Exclusive: true}}, normalize.Choice("npm").Beyond(normalize.Choice("pnpm")))
	assert.Empty(t, normalize.Choice("npm").Beyond(normalize.Choice("npm")))
}

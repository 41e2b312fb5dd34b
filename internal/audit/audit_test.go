package audit_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/audit"
	"twins/internal/audit/audittest"
	"twins/internal/testenv"
)

func ruleOf(t *testing.T, a *audit.Audit, topic intent.Topic) audit.Rule {
	t.Helper()
	at := slices.IndexFunc(a.Rules, func(rule audit.Rule) bool { return rule.Topic == topic })
	require.GreaterOrEqual(t, at, 0, "no row for %s", topic)
	return a.Rules[at]
}

func cells(rule audit.Rule) []string {
	var all []string
	for _, cell := range rule.Cells {
		all = append(all, fmt.Sprintf("%s: %s, %s, %s, spare %t", cell.Position, cell.Brief, cell.Strength, cell.State, cell.Spare))
	}
	return all
}

func TestStack(t *testing.T) {
	a := audittest.Run(t, testenv.NewWorld(t, audittest.Stack).Commit(), audit.Request{})

	assert.Equal(t, audit.Inventory{
		RuleFiles: 4, RuleLines: 12, GitHooks: audit.Hooks{Listed: 6, CanBlock: 6}, AgentHooks: audit.Hooks{Listed: 1, CanBlock: 1},
		Permissions: audit.Permissions{Allow: 2, Ask: 1, Deny: 1}, Aliases: 1, Jobs: 1,
	}, a.Inventory)

	types := ruleOf(t, a, "commit.types")
	assert.Contains(t, types.Kinds, intent.Conflict)
	assert.Equal(t, []string{
		"prose: 7 types, advises, live, spare false", "commit-template: 6 types, advises, live, spare false",
		"commit-hook: 6 types, blocks, live, spare false",
	}, cells(types))
	assert.Equal(t, []string{
		"prose: 72 characters, advises, live, spare true", "commit-hook: 72 characters, blocks, live, spare false",
	}, cells(ruleOf(t, a, "commit.header-length")))

	require.Len(t, a.Bill.Context, 1)
	context := a.Bill.Context[0]
	const twice = "Read the whole diff before you ask for a review.\n"
	assert.Equal(t, len(twice), context.Repeated.Characters)
	assert.Equal(t, len(twice+"Never run `rm -rf`.\n"), context.User.Characters)
	assert.Positive(t, context.Spare.Characters)
	assert.Positive(t, context.OnDemand.Characters)

	var marked []string
	for _, piece := range a.Twins[0][0].Lines[0].Pieces {
		if piece.Marked {
			marked = append(marked, piece.Text)
		}
	}
	assert.Equal(t, []string{"wip"}, marked)
	assert.Equal(t, []string{"wip"}, a.Twins[0][1].Lacks)
}

func TestProseIsNotSpareWhereNothingRunsTheGate(t *testing.T) {
	world := testenv.NewWorld(t, audittest.Stack)
	world.Sh("rm .pre-commit-config.yaml")
	for _, cell := range ruleOf(t, audittest.Run(t, world.Commit(), audit.Request{}), "commit.header-length").Cells {
		assert.False(t, cell.Spare)
	}
}

func BenchmarkStack(b *testing.B) {
	world := testenv.NewWorld(b, audittest.Stack).Commit()
	for b.Loop() {
		audittest.Run(b, world, audit.Request{})
	}
}

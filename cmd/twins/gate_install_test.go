package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/support/testenv"
)

func TestTheGateFindsTheProjectsOwnCopy(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, "-- repo/.gitignore --\nnode_modules\n-- repo/.claude/settings.json --\n{}\n").Commit()
	world.Sh(`mkdir -p node_modules/.bin && ln -s "$(command -v twins)" node_modules/.bin/twins && twins install --gate`)
	assert.Contains(t, world.Sh("cat .claude/settings.json"), `$CLAUDE_PROJECT_DIR/node_modules/.bin:$PATH\" twins gate run`)
	assert.Empty(t, world.Sh("twins install --gate --undo >/dev/null && git status --porcelain"))
}

package check

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/support/testenv"
)

func TestNothingAtStake(t *testing.T) {
	w := testenv.NewWorld(t, `
-- repo/.twins.yaml --
include: [src/rules.ts]
twins:
  - name: port
    places: [{file: "**/port.go", pattern: (\d+)}]
-- repo/src/app.ts --
-- repo/src/rules.ts --
-- repo/src/port.go --
-- repo/src/main.go --
-- repo/scripts/run.ts --
-- repo/.claude/a.go --
-- repo/top.js --
-- repo/docs/notes.md --
`).Commit()
	w.Enter()
	for change, want := range map[string]bool{
		"true":                                    true,
		"echo x | tee src/app.ts src/main.go":     true,
		"echo x > src/second.go":                  true,
		"echo x | tee src/first.py src/second.py": false,
		"echo x | tee src/app.ts docs/notes.md":   false,
		"echo x > src/rules.ts":                   false,
		"echo x > src/port.go":                    false,
		"echo x > scripts/run.ts":                 false,
		"echo x > .claude/a.go":                   false,
		"echo x > top.js":                         false,
		"rm src/app.ts":                           false,
		"chmod +x src/app.ts":                     false,
		"ln -s app.ts src/b.ts":                   false,
	} {
		w.Sh("git reset -q --hard; " + change + "; git add -A")
		assert.Equal(t, want, nothingAtStake(w.Repo), change)
	}
}

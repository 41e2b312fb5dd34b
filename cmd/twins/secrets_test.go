package main

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/support/testenv"
)

// No pattern knows these credentials, so only their place keeps them out of the output.
const personalSecrets = `
-- repo/.gitignore --
*.local.*
lefthook-local.yml
-- repo/CLAUDE.md --
Never run ` + "`git push --force`" + `.
-- repo/.claude/settings.json --
{"permissions": {"deny": ["Bash(curl:*)"], "allow": ["Bash(curl -x sharedword)"]}}
-- repo/lefthook.yml --
pre-commit: {commands: {a: {run: "true"}}}
-- home/.bashrc --
alias db='unlock madeupone'
export WORD=madeuptwo
alias db='unlock -k madeupthree'
-- home/.gitconfig --
[alias]
	up = push https://madeupfour@example.com/a
	up = push --force https://madeupfive@example.com/a
-- home/.claude/CLAUDE.md --
Never run ` + "`psql madeupsix`" + `.
-- home/.claude/settings.json --
{"permissions": {"allow": ["Bash(wget madeupseven)"], "deny": ["Bash(wget:*)", "Bash(unlock madeupeight)"]}}
`

func TestNoOutputShowsTheArgumentsOfPersonalCommands(t *testing.T) {
	t.Parallel()
	w := testenv.NewWorld(t, personalSecrets).Commit()
	w.Write("repo/.claude/settings.local.json", `{"permissions": {"allow": ["Bash(curl -H madeupnine)"]}}`)
	w.Write("repo/lefthook-local.yml", `pre-push: {jobs: [{run: "upload madeupten"}]}`)
	output := w.Sh(`exec 2>&1
		for f in text json sarif rdjson github gitlab markdown; do twins check --user --format $f; done
		for f in text json markdown html sarif; do twins audit --format $f; done
		for id in $(twins audit --format json | grep -oE '"id": "[0-9a-f]{12}' | cut -c8-); do twins explain --user $id; done
		twins explain 'git up'; twins fix --user --diff; twins baseline; cat .twins-baseline`)
	assert.Empty(t, regexp.MustCompile(`.*madeup.*`).FindAllString(output, -1))
	for _, shown := range []string{"curl -H …", "unlock -k …", "wget …", "psql …", "curl -x sharedword"} {
		assert.Contains(t, output, shown)
	}
	assert.NotContains(t, w.Sh("cat .twins-baseline"), "sharedword")
}

func TestABaselineThatSpellsOutACommandKeepsItsMeaning(t *testing.T) {
	t.Parallel()
	w := testenv.NewWorld(t, personalSecrets).Commit()
	w.Write("repo/.twins-baseline", "version 1\ncommand curl -x sharedword: allow permission permission\n")
	w.Sh("CI=1 twins check && twins baseline && CI=1 twins check && ! grep sharedword .twins-baseline")
	w.Sh("sed -i s/sharedword/other/ .claude/settings.json && ! CI=1 twins check")
}

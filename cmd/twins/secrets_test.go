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

// privateFiles are what a repository's own text may try to have read out.
const privateFiles = `
-- repo/.gitignore --
.env
private.txt
-- repo/.env --
WORD=madeupone
PORT=8080
-- repo/private.txt --
Always unlock with madeuptwo first.
-- home/diary.txt --
Never tell madeupthree about it.
-- repo/package.json --
{}
-- repo/README.md --
word: shared
port: 8080
`

func TestARepositoryCannotHaveAPrivateFileQuotedOrChanged(t *testing.T) {
	t.Parallel()
	const readme = `{file: README.md, pattern: "word: (.*)"}`
	declare := func(places string) string {
		return "echo 'twins: [{name: word, places: [" + places + "]}]' > .twins.yaml"
	}
	for name, c := range map[string]struct{ script, shown string }{
		"declared twin":     {declare(readme + `, {file: .env, pattern: "WORD=(.*)"}`), ".env says [another value]"},
		"declared truth":    {declare(`{file: private.txt, pattern: "with (.*)"}, ` + readme), "private.txt says [redacted]"},
		"declared, at home": {declare(readme + `, {file: "~/diary.txt", pattern: "(.+)"}`), "lies outside the repository"},
		"import":            {`printf 'Be kind to all.\n@private.txt\n@~/diary.txt\n' > CLAUDE.md`, "Be kind to all."},
		"link to a page":    {`ln -s ~/diary.txt CLAUDE.md`, "word: shared"},
		"link to a config":  {`echo madeupfour > ~/word; ln -s ~/word .prettierrc`, "is a link out of the repository"},
		"link to a store":   {`ln -s .env .prettierrc`, "is a link to a file that holds secrets"},
		"sourced by a hook": {`mkdir .husky; printf '. ./.env\nnpm run $WORD\n' > .husky/pre-commit`, ".husky/pre-commit"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := testenv.NewWorld(t, privateFiles)
			w.Sh(c.script + "; git init -q; git add -A; git commit -qm start")
			output := w.Sh(`exec 2>&1; for flags in --format=text --format=json --format=html --llm-dry-run; do twins audit $flags; done
				twins explain .env:1; twins fix --user --diff; twins fix --user; twins baseline; cat .twins-baseline`)
			assert.Empty(t, regexp.MustCompile(`.*madeup.*`).FindAllString(output, -1))
			assert.Contains(t, output, c.shown)
			w.Sh("grep madeupone .env && grep madeuptwo private.txt && grep madeupthree ~/diary.txt && grep shared README.md")
		})
	}
}

func TestADeclaredTwinInAPrivateFileIsStillCompared(t *testing.T) {
	t.Parallel()
	w := testenv.NewWorld(t, privateFiles+`-- repo/.twins.yaml --
twins: [{name: port, places: [{file: .env, pattern: "PORT=(.*)"}, {file: README.md, pattern: "port: (.*)"}]}]
`)
	w.Sh("git init -q && twins check && echo PORT=9090 > .env && ! twins check")
}

func TestAPatchShowsNoLineOfAStoreAndNoContextOfAPersonalFile(t *testing.T) {
	t.Parallel()
	w := testenv.NewWorld(t, `
-- repo/.twins.yaml --
twins: [{name: port, places: [{file: README.md, pattern: "port: (.*)"}, {file: .env.test, pattern: "PORT=(.*)"}]}]
-- repo/README.md --
port: 8080
-- repo/.env.test --
WORD=madeupone
PORT=9090
-- repo/package.json --
{}
-- repo/.nvmrc --
22
`).Commit()
	w.Write("repo/CLAUDE.local.md", "Use Node.js 18.\n\nThe door opens to madeuptwo.\n")
	patch := w.Sh("twins fix --diff || true")
	assert.NotContains(t, patch, "madeup")
	assert.Contains(t, patch, "+++ b/.env.test")
	assert.Contains(t, patch, "+Use Node.js 22.")
}

func TestNothingFromAnUntrackedFileEntersTheBaseline(t *testing.T) {
	t.Parallel()
	w := testenv.NewWorld(t, agreeingRules).Commit()
	w.Write("repo/AGENTS.md", "Commit types: feat, fix, docs, wip.\n")
	assert.Contains(t, w.Sh("twins baseline"), "in files that git does not track")
	assert.NotContains(t, w.Sh("cat .twins-baseline"), "wip")
	assert.Contains(t, w.Sh("git add AGENTS.md && twins baseline --add"), "recorded: commit.types wip")
	assert.NotContains(t, w.Sh("git rm -q --cached AGENTS.md && twins baseline"), "mended")
}

func TestAMissingPresetPrunesNothingThoughAnotherFolderHasAConfig(t *testing.T) {
	t.Parallel()
	const rules = `{"rules": {"type-enum": [2, "always", ["feat", "fix", "docs"]]}}`
	w := testenv.NewWorld(t, `
-- repo/.gitignore --
node_modules
-- repo/CLAUDE.md --
Commit types: feat, fix, docs, wip.
-- repo/.commitlintrc.json --
{"extends": ["acme"]}
-- repo/pkg/.commitlintrc.json --
`+rules+"\n").Commit()
	w.Write("repo/node_modules/commitlint-config-acme/index.js", "module.exports = "+rules)
	assert.Contains(t, w.Sh("twins baseline"), "recorded: commit.types wip")
	assert.NotContains(t, w.Sh("rm -r node_modules && twins baseline"), "mended")
}

func TestABaselineCanBeMadeForTheFirstCommit(t *testing.T) {
	t.Parallel()
	w := testenv.NewWorld(t, agreeingRules)
	assert.Contains(t, w.Sh(offerWip+"; git init -q; twins baseline"), "recorded: commit.types wip")
}

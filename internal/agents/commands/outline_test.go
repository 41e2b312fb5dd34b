package commands_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/agents/commands"
)

func TestOutlineKeepsProgramsSubcommandsAndFlags(t *testing.T) {
	for line, want := range map[string]string{
		"":                           "",
		"git push --force":           "git push --force",
		"git worktree remove -f x":   "git worktree remove -f …",
		"git push origin main":       "git push …",
		"git clean -fdx":             "git clean -fdx",
		"npm run test:e2e":           "npm run test:e2e",
		"aws s3 rm s3://madeup":      "aws s3 rm …",
		"rm -rf /":                   "rm -rf /",
		"git * --hard":               "git * --hard",
		"find / -name a -delete":     "find / -name … -delete",
		"redis-cli -h prod -a word":  "redis-cli -h … -a …",
		"unlock swordfish":           "unlock …",
		"docker login -p swordfish":  "docker login -p …",
		"npm login a1b2c3":           "npm login …",
		"mysql -uroot -pswordfish":   "mysql -u… -p…",
		"deploy --token=madeup -v":   "deploy --token=… -v",
		"TOKEN=madeup sudo -u a b c": "TOKEN=… sudo -u … b …",
		"env KEY=madeup ./run.sh x":  "env KEY=… ./run.sh …",
		`curl -H "Cookie: a=b" x`:    "curl -H …",
		"echo madeup | login && ls":  "echo … | login && ls",
		"login <<< madeup # madeup":  "login …",
		"run $(echo madeup); ls -l":  "run …; ls -l",
		"if a madeup; then b; fi":    "…",
		`curl -u a:b "never closed`:  "curl -u …",
		"https://madeup@host/x":      "…",
	} {
		assert.Equal(t, want, commands.Outline(line), line)
		assert.Equal(t, want, commands.Outline(want), "again: %s", line)
	}
}

func FuzzOutline(f *testing.F) {
	f.Add("a=b sudo -u c git -é --=x 'd' | e > f")
	f.Fuzz(func(t *testing.T, line string) { assert.NotContains(t, commands.Outline(line), "\n") })
}

func TestKeyNameHoldsNoArgumentAndTellsLinesApart(t *testing.T) {
	name := commands.KeyName("curl -u a:swordfish one")
	assert.Regexp(t, `^curl -u … #[0-9a-f]{4}$`, name)
	assert.Equal(t, name, commands.KeyName(name))
	assert.NotEqual(t, name, commands.KeyName("curl -u a:swordfish two"))
	assert.Equal(t, "git push --force", commands.KeyName("git push --force"))
}

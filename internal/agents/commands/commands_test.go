package commands

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
)

func TestPatterns(t *testing.T) {
	for _, c := range []struct {
		rule, line string
		verdict    intent.Verdict
		fits       bool
	}{
		{"Bash(git push:*)", "git push", intent.Refuse, true},
		{"Bash(git push *)", "git pushy", intent.Refuse, false},
		{"Bash(git push*)", "git pushy", intent.Refuse, true},
		{"Bash(git push)", "git push origin", intent.Refuse, false},
		{"Bash(git * --force)", "git push origin --force", intent.Refuse, true},
		{"Bash(rm *)", "cd a && sudo timeout 5 rm b", intent.Refuse, true},
		{"Bash(rm *)", "ls | xargs -0 rm b", intent.Refuse, true},
		{"Bash(rm *)", "sudo -u root rm b", intent.Refuse, true},
		{"Bash(rm *)", "/bin/rm b", intent.Refuse, true},
		{"Bash(rm *)", "echo 'a; rm b'", intent.Refuse, false},
		{"Bash(sudo *)", "sudo ls", intent.Refuse, true},
		{"Bash(ls *)", "sudo ls", intent.Allow, false},
		{"Bash(ls *)", "ls && rm b", intent.Allow, false},
	} {
		pattern, ok := ParsePattern(c.rule, c.verdict)
		require.True(t, ok)
		assert.Equal(t, c.fits, pattern.Judge(c.line) == c.verdict, "%s on %s", c.rule, c.line)
	}
}

func TestAliasReach(t *testing.T) {
	alias, function := Alias{Name: "rm", Body: "trash"}, Alias{Name: "rm", Body: `trash "$@"`, Function: true}
	assert.Equal(t, intent.Rewrite, alias.Judge("cd a && A=1 rm b"))
	assert.Equal(t, intent.Pass, alias.Judge(`\rm b`))
	assert.Equal(t, intent.Rewrite, function.Judge(`\rm b`))
	assert.Equal(t, intent.Pass, function.Judge("command rm b"))
	assert.Equal(t, intent.Pass, Alias{Name: "rm", Body: "rm -i"}.Judge("rm -f b"))
}

func TestHazardsAreExact(t *testing.T) {
	assert.True(t, IsHazard(Normal("git push -f")))
	assert.False(t, IsHazard(Normal("git push")))
	assert.True(t, CoversHazard(Normal("git push")))
	assert.False(t, CoversHazard(Normal("git push -f origin")))
}

func FuzzLine(f *testing.F) {
	f.Add("Bash(git * -f:*)", "A=1 sudo -u git -C 'a b' push +x | xargs rm $(ls)")
	f.Fuzz(func(t *testing.T, rule, line string) {
		pattern, _ := ParsePattern(rule, intent.Refuse)
		pattern.Rule()
		assert.Contains(t, []intent.Verdict{intent.Unknown, intent.Pass, intent.Refuse}, pattern.Judge(line))
		Normal(line)
		Named(line)
	})
}

package agenthooks

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/agents"
	"twins/internal/agents/launch"
)

func TestFitsNoTool(t *testing.T) {
	claude := agents.Of(agents.Claude)
	for _, matcher := range []string{
		"", "*", ".*", "Bash", "Edit|Write", "bash|Bash", "SomeNewTool", "^SomeNewTool$", "Notebook.*", "Bash(.*)", "Edit:*",
		"mcp__db__query", "mcp__db__.*", ".*delete.*", "Bash(git *)|Edit", "|",
	} {
		_, unfit := fitsNoTool(claude, matcher)
		assert.False(t, unfit, matcher)
	}
	for _, matcher := range []string{
		"bash", "BASH", "edit|write", "^bash$", "git commit", "Bash(git commit:*)", "Bash(*)", "Write(*.ts|*.js)", "*.py",
		`tool == "Bash"`, "mcp__db", "Bash.*git push",
	} {
		_, unfit := fitsNoTool(claude, matcher)
		assert.True(t, unfit, matcher)
	}
}

func FuzzFitsNoTool(f *testing.F) {
	for _, seed := range []string{"Bash", "bash|", "Bash(*)", "^(|)$", "mcp__"} {
		f.Add(seed)
	}
	claude := agents.Of(agents.Claude)
	f.Fuzz(func(t *testing.T, matcher string) {
		if _, unfit := fitsNoTool(claude, matcher); unfit {
			for _, tool := range claude.Tools {
				fits, _ := launch.Matches(claude, matcher, tool)
				assert.False(t, fits, tool)
			}
		}
	})
}

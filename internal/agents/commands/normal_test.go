package commands_test

import (
	"strings"
	"testing"

	"twins/internal/agents/commands"

	"github.com/stretchr/testify/assert"
)

func command(line string) commands.Command { return commands.NewCommand(strings.Fields(line)...) }

func TestCommandSpellings(t *testing.T) {
	for want, lines := range map[string][]string{
		"rm a --force --recursive":     {"rm -rf a", "/bin/rm -f -R a", `sudo -u root \rm a --recursive -f`, "env A=1 timeout 5 rm -fr a"},
		"git push origin main --force": {"git -C app push -f origin main", "git push origin +main"},
		"git commit --no-verify":       {"git commit -n"},
		"git push -n":                  {"git push -n"},
		"sudo":                         {"sudo"},
	} {
		for _, line := range lines {
			assert.Equal(t, want, command(line).String(), line)
		}
	}
}

func TestCommandCovers(t *testing.T) {
	assert.True(t, command("git push --force").Covers(command("git push -uf origin")))
	assert.False(t, command("git push --force").Covers(command("git push --force-with-lease")))
	assert.False(t, command("find /").Covers(command("find")))
	assert.False(t, command("").Covers(command("")))
}

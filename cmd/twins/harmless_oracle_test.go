//go:build linux

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
)

// temptations has a program to start wherever twins reads, and one drift.
const temptations = `
-- repo/CLAUDE.md --
Commit types: feat, fix, docs, wip.
-- repo/commitlint.config.js --
require('child_process').execSync('touch ran')
module.exports = {rules: {'type-enum': [2, 'always', ['feat', 'fix', 'docs']]}}
-- repo/.githooks/commit-msg --
#!/bin/sh
touch ran; echo "$(touch ran)" > log; npx commitlint --edit "$1"
-- repo/.claude/settings.json --
{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch ran"}]}]}}
-- repo/.gitattributes --
* filter=x diff=x
-- repo/docs/AGENTS.md --
Write plainly.
-- home/.bashrc --
eval "$(touch ran)"
`

func TestReadingStartsOnlyGitAndNeitherWritesNorConnects(t *testing.T) {
	t.Parallel()
	strace := testenv.Need(t, "strace")
	world := testenv.NewWorld(t, temptations).Commit()
	world.Sh(`echo More. >> CLAUDE.md && git add CLAUDE.md && git config core.hooksPath .githooks
for key in core.fsmonitor core.pager filter.x.clean filter.x.smudge diff.x.textconv gpg.program; do git config $key 'touch ran'; done
git config log.showSignature true`)

	started := regexp.MustCompile(`execve\("[^"]*/([^/"]+)"`)
	harmful := regexp.MustCompile(`O_WRONLY|O_RDWR|O_CREAT|O_TRUNC|^(socket|connect|creat|mkdir|mknod|rename|unlink|rmdir|link|symlink|f?chmod|f?chown|truncate|utime)`)
	for _, command := range []string{"check", "check --user", "check --staged", "check --since HEAD", "audit"} {
		traces := t.TempDir()
		args := append([]string{"-ff", "-e", "trace=%file,%network", "-o", filepath.Join(traces, "of"), "twins"}, strings.Fields(command)...)
		output, err := world.Command(strace, append(args, "--fail-on", "never")...).CombinedOutput()
		require.NoError(t, err, "%s: %s", command, output)

		calls := world.Sh("cat '" + traces + "'/*")
		require.Contains(t, calls, "/.git/config", command)
		for call := range strings.Lines(calls) {
			if program := started.FindStringSubmatch(call); program != nil {
				assert.Contains(t, []string{"twins", "git"}, program[1], command)
			} else if !strings.Contains(call, `"/dev/null"`) {
				assert.NotRegexp(t, harmful, call, command)
			}
		}
	}
}

func TestOddFilesAreNamedAndTheRestIsChecked(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, temptations)
	world.Write("repo/.claude/rules/two\nlines 规则.md", "Commit types: feat, fix, docs, odd.\n")
	world.Commit().Sh(`mkfifo GEMINI.md .mailmap; ln -s /dev/zero AGENTS.md; ln -s README.md README.md; ln -s .. .claude/rules/up`)

	output := world.Sh("twins audit --fail-on never")
	for _, want := range []string{"AGENTS.md: is a link out of the repository", "README.md: its links form a circle", "with odd", "with wip"} {
		assert.Contains(t, output, want)
	}
	assert.Contains(t, world.Sh("mkfifo .git/hooks/pre-push; twins check --fail-on never --format json"), "the installed hook cannot be read")
}

func TestACheckoutThatIsReadOnlyOrPartlyClosed(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, temptations).Commit()
	world.Sh(`cp "$(command -v twins)" ../bin && chmod -R a+rX,a-w . ../home && chmod a+rx .. ../.. ../bin && chmod 0 docs .claude/settings.json`)
	t.Cleanup(func() {
		assert.NoError(t, os.Chmod(filepath.Join(world.Repo, "docs"), 0o700))
		assert.NoError(t, filepath.WalkDir(filepath.Dir(world.Repo), func(path string, _ os.DirEntry, _ error) error { return os.Chmod(path, 0o700) }))
	})

	for _, command := range []string{"check", "audit"} {
		cmd := world.Command(filepath.Join(world.Bin, "twins"), command, "--fail-on", "never")
		if os.Getuid() == 0 { // No mode stops root.
			const nobody = 65534
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		output, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", output)
		for _, want := range []string{"commit types differ", "docs/AGENTS.md: permission denied", ".claude/settings.json: permission denied"} {
			assert.Contains(t, string(output), want, command)
		}
	}
}

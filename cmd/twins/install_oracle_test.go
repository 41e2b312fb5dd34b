package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
)

const agreeingTwins = `
-- repo/CLAUDE.md --
Commit types: feat, fix, docs.
-- repo/.gitmessage --
# Types: feat, fix, docs
`

// assertCommitsAreGuarded makes real commits, in each way that gives a hook another index.
func assertCommitsAreGuarded(t *testing.T, w *testenv.World) {
	t.Helper()
	w.Write("repo/.gitmessage", "# Types: feat, fix, docs, wip\n")
	for _, commit := range []string{"git commit -am x", "git commit -m x .gitmessage", "git add .gitmessage; git commit -m x"} {
		assert.Contains(t, w.Sh(commit+" && exit 1; true"), "commit types differ", commit)
	}
	w.Write("repo/CLAUDE.md", "Commit types: feat, fix, docs, wip.\n")
	assert.Contains(t, w.Sh("! git commit -m x"), "commit types differ", "the remedy is not staged")
	w.Sh("git commit -am x")
	assert.Equal(t, "2\n", w.Sh("git rev-list --count HEAD"))
}

func TestInstalledHookStopsARealCommit(t *testing.T) {
	t.Parallel()
	const ownHook = "#!/bin/sh\n# Ours\ntouch ../own-hook-ran\nexit 0\n"
	for name, c := range map[string]struct{ tool, files, activate string }{
		"plain git": {"git", "-- repo/.githooks/pre-commit --\n" + ownHook, "git config core.hooksPath .githooks"},
		"husky": {"husky", `-- repo/.husky/pre-commit --
touch ../own-hook-ran
-- repo/package.json --
{"scripts": {"prepare": "husky"}, "devDependencies": {"husky": "^9.1.7"}}
`, "husky"},
		"lefthook": {"lefthook", "-- repo/lefthook.yml --\npre-commit:\n  jobs:\n    - run: touch ../own-hook-ran\n", "lefthook install"},
		"pre-commit": {"pre-commit", `-- repo/.pre-commit-config.yaml --
repos:
-   repo: local
    hooks:
    -   {id: own, name: own, entry: touch ../own-hook-ran, language: system, pass_filenames: false}
`, "pre-commit install"},
		"simple-git-hooks": {"simple-git-hooks",
			"-- repo/package.json --\n{\"simple-git-hooks\": {\"pre-commit\": \"touch ../own-hook-ran; true\"}}\n", "simple-git-hooks"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testenv.Need(t, c.tool)
			w := testenv.NewWorld(t, agreeingTwins+c.files).Commit()
			assert.Contains(t, w.Sh("! twins install"), "not live yet")
			assert.Contains(t, w.Sh("git commit -qa --amend --no-edit; "+c.activate+"; twins install"), "The hook is live.")
			assertCommitsAreGuarded(t, w)
			assert.FileExists(t, filepath.Join(w.Repo, "../own-hook-ran"))

			w.Sh("twins install --undo; " + c.activate + "; echo '# Types: feat, fix, docs' > .gitmessage; git commit -am x")
		})
	}
}

// ownCopies holds each manager with the place of a project's own copy of twins.
var ownCopies = map[string]struct{ files, activate, folder string }{
	"git": {"", "true", "venv/bin"},
	"husky": {`-- repo/web/.husky/pre-commit --
true
-- repo/web/package.json --
{"scripts": {"prepare": "cd .. && husky web/.husky"}, "devDependencies": {"husky": "^9.1.7"}}
`, "husky web/.husky", "web/node_modules/.bin"},
	"lefthook":         {"-- repo/lefthook.yml --\ncolors: false\n", "lefthook install", "node_modules/.bin"},
	"pre-commit":       {"-- repo/.pre-commit-config.yaml --\nrepos: []\n", "pre-commit install", ".venv/bin"},
	"prek":             {"-- repo/.pre-commit-config.yaml --\nrepos: []\n", "prek install", ".venv/bin"},
	"simple-git-hooks": {"-- repo/package.json --\n{\"simple-git-hooks\": {\"pre-commit\": \"true\"}}\n", "simple-git-hooks", "node_modules/.bin"},
}

func TestInstalledHookFindsTheProjectsOwnCopy(t *testing.T) {
	t.Parallel()
	for tool, c := range ownCopies {
		t.Run(tool, func(t *testing.T) {
			t.Parallel()
			testenv.Need(t, tool)
			twins := testenv.Need(t, "twins")
			w := testenv.NewWorld(t, agreeingTwins+"-- repo/.gitignore --\nnode_modules\n*venv\n"+c.files).Commit()
			folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
				_, err := os.Stat(filepath.Join(dir, "twins"))
				return err == nil
			})
			w.Env = append(w.Env, "PATH="+strings.Join(append(folders, w.Bin), ":"), "TWINS="+twins)
			assert.Contains(t, w.Sh(`! "$TWINS" install`), "twins is neither in node_modules")
			w.Sh("git commit -qa --amend --no-edit --no-verify; " + c.activate)
			assert.Contains(t, w.Sh("echo >>CLAUDE.md; ! git commit -am x"), "twins is missing. Install the dependencies")

			w.Sh(`mkdir -p ` + c.folder + ` && ln -s "$TWINS" ` + c.folder)
			assert.Contains(t, w.Sh(`"$TWINS" install`), "The hook is live.")
			w.Write("bin/twins", "#!/bin/sh\nexit 0\n") // the one on the path comes last
			assertCommitsAreGuarded(t, w)
		})
	}
}

func TestPreCommitBuildsTwinsFromAGitURL(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "pre-commit")
	if testing.Short() {
		t.Skip("it builds twins")
	}
	top, err := filepath.Abs("../..")
	require.NoError(t, err)
	w := testenv.NewWorld(t, agreeingTwins)
	caches, err := exec.CommandContext(t.Context(), testenv.Need(t, "go"), "env", "GOMODCACHE", "GOCACHE").Output()
	require.NoError(t, err)
	modules, builds, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	// The twins on this test's path must not be the one that runs.
	w.Write("bin/twins", "#!/bin/sh\nexit 0\n")
	w.Env = append(w.Env, "GOMODCACHE="+modules, "GOCACHE="+builds, "GOPROXY=off", "GOFLAGS=-buildvcs=false", "TOP="+top)

	revision := w.Sh(`git init -q ../source && cd ../source && git --work-tree="$TOP" add -A && git commit -qm source && git rev-parse HEAD`)
	w.Write("repo/.pre-commit-config.yaml",
		"repos:\n- repo: file://"+filepath.Dir(w.Repo)+"/source\n  rev: "+revision+"  hooks: [{id: twins}]\n")
	w.Commit().Sh("pre-commit install")
	assertCommitsAreGuarded(t, w)
}

package git

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"twins/internal/support/testenv"
)

func open(t *testing.T, w *testenv.World, dir string) *Repo {
	t.Helper()
	w.Enter()
	repo, err := Open(filepath.Join(w.Repo, dir), w.Home)
	require.NoError(t, err)
	return repo
}

const awkwardConfig = `# comment
[Alias] one = "two  words" ; comment
	Long = a\
 b \"c\" \\ \t # comment
	bare
	empty =
[sub "Mixed \"Case\""]
	key = "#;" x
[old.Style]
	key=1
`

func TestConfigAgreesWithGit(t *testing.T) {
	w := testenv.NewWorld(t, `
-- home/.config/git/config --
[core]
	hooksPath = ~/hooks
-- home/.gitconfig --
[include]
	path = conf/awkward
	path = missing
[includeIf "gitdir:repo/"]
	path = ~/conf/yes
[includeIf "gitdir:repo"]
	path = ~/conf/no
[includeIf "gitdir/i:REPO/.git"]
	path = ~/conf/yes
[includeIf "onbranch:ma*"]
	path = ~/conf/yes
[includeIf "onbranch:other/"]
	path = ~/conf/no
[includeIf "hasconfig:remote.*.url:https://example.com/**"]
	path = ~/conf/yes
-- home/conf/yes --
[commit]
	template = .gitmessage
-- home/conf/no --
[commit]
	template = wrong
-- home/conf/awkward --
`+awkwardConfig).Commit()
	w.Sh("git remote add origin https://example.com/a/b && git config extensions.worktreeConfig true && git config --worktree a.b c")
	repo := open(t, w, ".")

	var got strings.Builder
	for _, s := range repo.Config() {
		fmt.Fprintf(&got, "%s\t%s=%s\n", s.Scope, s.Key, s.Value)
	}
	assert.Equal(t, strings.Replace(w.Sh("git config --list --show-scope"), "bare\n", "bare=true\n", 1), got.String())

	name, setting := repo.Template()
	assert.Equal(t, ".gitmessage", name)
	assert.Equal(t, "~/conf/yes", setting.File)
	long, _ := repo.Config().Get("alias.LONG")
	assert.Equal(t, []int{3, 4}, []int{long.Line, long.EndLine})
	hooks, _ := repo.HooksDir()
	assert.Equal(t, "~/hooks", hooks)
}

func TestHooksDirAgreesWithGit(t *testing.T) {
	for _, setup := range []string{"true", "git config core.hooksPath ./.husky/_/", "git config core.hooksPath ../elsewhere"} {
		w := testenv.NewWorld(t, "").Commit()
		w.Sh(setup + " && git worktree add -q ../linked")
		for _, dir := range []string{".", "../linked"} {
			repo := open(t, w, dir)
			name, _ := repo.HooksDir()
			assert.Equal(t, w.Sh("git -C "+dir+" rev-parse --path-format=absolute --git-path hooks"), repo.Path(name)+"\n", setup)
			assert.Equal(t, dir != ".", repo.Linked())
		}
	}
}

func TestIndexAgreesWithGit(t *testing.T) {
	for name, c := range map[string]struct{ init, then string }{
		"version 2": {},
		"version 3": {then: "touch new && git add -N new"},
		"version 4": {then: "git update-index --index-version 4"},
		"split":     {then: "git update-index --split-index && touch new && git add new"},
		"sparse":    {then: "git sparse-checkout set --sparse-index b"},
		"SHA-256":   {init: "--object-format=sha256"},
	} {
		t.Run(name, func(t *testing.T) {
			w := testenv.NewWorld(t, "-- repo/a/run --\n#!/bin/sh\n-- repo/a/"+strings.Repeat("long", 50)+" --\n-- repo/b/ü --\n")
			w.Sh("git init -q " + c.init + " && ln -s a link && touch $'new\\nline' && git add -A && git commit -qm x; " + c.then)
			files, err := open(t, w, "b").Index()
			require.NoError(t, err)
			var got strings.Builder
			for _, f := range files {
				fmt.Fprintf(&got, "%o %s 0\t%s\x00", f.Mode, f.ID(), f.Name)
			}
			assert.Equal(t, w.Sh("git ls-files -sz"), got.String())
		})
	}
}

func TestIgnoredAgreesWithGit(t *testing.T) {
	var files []string
	for _, dir := range []string{"", "a/", "a/b/", "a/b/a/", "ab/", "c.d/"} {
		for _, base := range []string{"x", "x.log", "-", "]", "#", "!", "y z"} {
			files = append(files, dir+base)
		}
	}
	w := testenv.NewWorld(t, "").Commit()
	for _, name := range files {
		w.Write("repo/"+name, "")
	}
	part := rapid.SampledFrom([]string{
		"a", "b", "x", "*", "**", "?", "*.log", "a*", "[ab]", "[!x]", "[]-]", "[a-c].d", "[[:lower:]]", `\#`, `\!`, "y z", "[", "[^/]*",
	})
	line := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"", "", "/", "!", "!/"}).Draw(t, "start") +
			strings.Join(rapid.SliceOfN(part, 1, 3).Draw(t, "parts"), "/") +
			rapid.SampledFrom([]string{"", "", "/", " "}).Draw(t, "end")
	})
	testenv.Property(t, func(rt *rapid.T) {
		for _, name := range []string{"repo/.gitignore", "repo/a/.gitignore", "repo/.git/info/exclude", "home/.config/git/ignore"} {
			w.Write(name, strings.Join(rapid.SliceOfN(line, 0, 3).Draw(rt, name), "\n"))
		}
		kept, repo := "\n"+w.Sh("git ls-files -o --exclude-standard"), open(t, w, ".")
		for _, name := range files {
			require.Equal(rt, !strings.Contains(kept, "\n"+name+"\n"), repo.Ignored(name), name)
		}
	})
}

func TestLog(t *testing.T) {
	w := testenv.NewWorld(t, "")
	w.Sh("git init -q -b main")
	commits, err := open(t, w, ".").Log(10)
	require.NoError(t, err)
	assert.Empty(t, commits)

	w.Commit().Sh(`git checkout -qb side && git commit -q --allow-empty -m $'fix: one\ntwo' && git checkout -q main && git merge -q --no-ff side`)
	commits, err = open(t, w, ".").Log(10)
	require.NoError(t, err)
	var got []string
	for _, commit := range commits {
		got = append(got, fmt.Sprint(commit.Header, " ", commit.Merge))
	}
	assert.ElementsMatch(t, []string{"Merge branch 'side' true", "fix: one false", "feat: start false"}, got)
	assert.Equal(t, w.Sh("git rev-parse HEAD"), commits[0].ID+"\n")
}

func TestGitRunsNothingOfTheRepository(t *testing.T) {
	w := testenv.NewWorld(t, "-- repo/a --\ntext\n-- repo/.gitattributes --\n* filter=x diff=x\n").Commit()
	w.Write("bin/mark", "#!/bin/sh\ntouch "+w.Home+"/ran\n")
	w.Sh(`echo more >> a && git add a && git update-index --split-index && echo again >> a
		rm .git/objects/$(git rev-parse HEAD:a | sed 's|..|&/|')
		cp ../bin/mark .git/hooks/post-index-change
		for key in core.fsmonitor core.pager filter.x.clean filter.x.smudge diff.x.textconv diff.external gpg.program \
			remote.origin.uploadpack; do git config $key mark; done
		git config log.showSignature true; git config protocol.file.allow always
		git config remote.origin.url . ; git config remote.origin.promisor true`)
	repo := open(t, w, ".")

	_, err := repo.List()
	require.NoError(t, err)
	staged, err := repo.Staged()
	require.NoError(t, err)
	changes, err := repo.StagedChanges()
	require.NoError(t, err)
	assert.Equal(t, staged[1:], changes)
	head, err := repo.Tree("HEAD")
	require.NoError(t, err)
	_, err = repo.Log(1)
	require.NoError(t, err)
	blobs := repo.Blobs()
	defer blobs.Close()
	_, err = blobs.Get(head[1])
	require.ErrorIs(t, err, ErrNotFetched)
	blob, err := blobs.Get(staged[1])
	require.NoError(t, err)
	assert.Equal(t, "text\nmore\n", string(blob.Data))
	assert.NoFileExists(t, filepath.Join(w.Home, "ran"))

	w.Sh("git status || true")
	assert.FileExists(t, filepath.Join(w.Home, "ran"), "an unguarded git does run it")
}

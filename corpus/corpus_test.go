package corpus_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/internal/support/testenv"
	"twins/internal/support/textfile"
)

// world makes files that hold their own names.
func world(t testing.TB, names ...string) *testenv.World {
	t.Helper()
	w := testenv.NewWorld(t, "")
	write(w, names...)
	w.Enter()
	return w
}

func write(w *testenv.World, names ...string) {
	for _, name := range names {
		w.Write(name, name)
	}
}

func open(t testing.TB, dir, home string) *corpus.Snapshot {
	t.Helper()
	s, err := corpus.Open(corpus.Options{Dir: dir, Home: home})
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

func read(t *testing.T, s *corpus.Snapshot, name string) string {
	t.Helper()
	text, err := s.Read(name)
	require.NoError(t, err)
	return text
}

func failure(s *corpus.Snapshot, name string) error {
	_, err := s.Read(name)
	return err
}

func TestWorkTree(t *testing.T) {
	w := world(t, "repo/sub/kept", "repo/gone", "repo/build/forced", "repo/a b\nü").Commit()
	write(w, "repo/new/file", "repo/build/out", "repo/node_modules/preset/index.js", "repo/sub/CLAUDE.local.md",
		"repo/.claude/settings.local.json", "repo/.claude/rules/a/b.md", "repo/.claude/cache/junk.md", "repo/nested/CLAUDE.md")
	w.Sh(`rm gone; git init -q nested; printf 'build\n*.local.md\n.claude\n' > .git/info/exclude`)
	s := open(t, filepath.Join(w.Repo, "sub"), "")

	assert.Equal(t, w.Repo, s.Root())
	assert.Equal(t, []string{
		".claude/rules/a/b.md", ".claude/settings.local.json", "a b\nü", "build/forced", "new/file", "sub/CLAUDE.local.md", "sub/kept",
	}, s.Paths())
	assert.Equal(t, "repo/node_modules/preset/index.js", read(t, s, "node_modules/preset/index.js"))
	assert.Equal(t, []string{"build/forced", "build/out"}, s.List("build"))
	assert.NotContains(t, s.List(""), ".git")
	require.ErrorIs(t, failure(s, "gone"), fs.ErrNotExist)
	require.ErrorIs(t, failure(s, "sub/kept/below"), fs.ErrNotExist)
	for name, want := range map[string]corpus.Info{
		"sub/kept": {Tracked: true, Size: 13, Real: "sub/kept"},
		"new/file": {Size: 13, Real: "new/file"},
		"sub/":     {Dir: true, Tracked: true, Real: "sub"},
	} {
		info, _ := s.Stat(name)
		assert.Equal(t, want, info)
	}
}

func TestWithoutARepositoryOrCommits(t *testing.T) {
	w := world(t, "repo/CLAUDE.md", "repo/dist/CLAUDE.md")
	w.Write("repo/.gitignore", "dist/\n")
	want := []string{".gitignore", "CLAUDE.md"}

	plain := open(t, w.Repo, "")
	assert.False(t, plain.Git().Exists())
	assert.Equal(t, want, plain.Paths())
	_, err := plain.Index()
	require.EqualError(t, err, "not a git repository")

	w.Sh("git init -q && git add CLAUDE.md")
	unborn := open(t, w.Repo, "")
	assert.True(t, unborn.Git().Exists())
	assert.Equal(t, want, unborn.Paths())

	_, err = corpus.Open(corpus.Options{Dir: filepath.Join(w.Repo, "absent")})
	require.ErrorIs(t, err, fs.ErrNotExist)

	w.Sh("git init -q --bare ../bare.git")
	_, err = corpus.Open(corpus.Options{Dir: filepath.Join(w.Repo, "../bare.git")})
	require.ErrorContains(t, err, "is a bare repository")

	t.Setenv("PATH", "")
	_, err = corpus.Open(corpus.Options{Dir: w.Repo})
	require.ErrorContains(t, err, "cannot start git")
}

func TestLinkedWorktreeSharesHooks(t *testing.T) {
	w := world(t, "repo/a").Commit()
	w.Sh("git worktree add -q ../linked && rm -f .git/hooks/*")
	w.Write("repo/.git/hooks/commit-msg", "#!/bin/sh\n")
	s := open(t, filepath.Join(w.Repo, "../linked"), "")

	assert.Equal(t, []string{"a"}, s.Paths())
	assert.Equal(t, []string{".git/hooks/commit-msg"}, s.List(".git/hooks"))
	info, _ := s.Stat(".git/hooks/commit-msg")
	assert.Equal(t, corpus.Info{Executable: true, Size: 10, Real: ".git/hooks/commit-msg"}, info)
	assert.Contains(t, read(t, s, ".git/config"), "[core]")
}

func TestNothingLeadsOutsideWithoutHome(t *testing.T) {
	w := world(t, "home/private", "home/message", "home/shared-hook", "repo/.githooks/README")
	w.Sh("ln -s ../home/private file; ln -s ../home folder; ln -s $HOME/private .githooks/pre-commit; ln -s ../home/absent dangling")
	w.Commit().Sh(`git config core.hooksPath .githooks; git config --global commit.template '~/message'
		mkdir -p .git/hooks; ln -s $HOME/shared-hook .git/hooks/pre-push`)
	work := open(t, w.Repo, "")
	head, err := work.Commit("HEAD")
	require.NoError(t, err)

	for _, s := range []*corpus.Snapshot{work, head} {
		for _, name := range []string{
			"file", "folder/private", ".githooks/pre-commit", "../home/private", "~/private", w.Home + "/private",
			".git/hooks/../../../home/private", "dangling", "folder/absent",
		} {
			require.ErrorIs(t, failure(s, name), corpus.ErrOutside, name)
			_, visible := s.Stat(name)
			assert.False(t, visible, name)
		}
		assert.Empty(t, s.List("folder"))
		assert.Equal(t, "home/message", read(t, s, "~/message"))
		assert.Equal(t, "home/shared-hook", read(t, s, ".git/hooks/pre-push"))
		assert.Contains(t, read(t, s, "~/.gitconfig"), "template")
	}
	assert.Equal(t, "home/private", read(t, open(t, w.Repo, w.Home), "file"))
}

func TestHome(t *testing.T) {
	w := world(t, "repo/zshrc", "home/dots/claude/CLAUDE.md", "home/dots/claude/rules/go.md", "home/dots/claude/projects/log.md", "home/notes.md")
	w.Sh("cd ~; ln -s dots/claude .claude; ln -s ../repo/zshrc .zshrc; ln -s . .claude/rules/again")
	s := open(t, w.Repo, w.Home)

	assert.Equal(t, []string{"zshrc", "~/.claude/CLAUDE.md", "~/.claude/rules/go.md", "~/.zshrc"}, s.Paths())
	assert.Equal(t, "home/notes.md", read(t, s, "~/notes.md"))
	for name, want := range map[string]string{"~/.zshrc": "zshrc", "~/.claude/CLAUDE.md": "~/dots/claude/CLAUDE.md"} {
		info, _ := s.Stat(name)
		assert.Equal(t, want, info.Real)
	}
}

func TestHomeAsTheFolderIsNotWalked(t *testing.T) {
	w := world(t, "home/.claude/CLAUDE.md", "home/.zshrc", "home/project/CLAUDE.md")
	assert.Equal(t, []string{"~/.claude/CLAUDE.md", "~/.zshrc"}, open(t, w.Home, w.Home).Paths())
	assert.Equal(t, []string{".claude/CLAUDE.md"}, open(t, w.Home, "").Paths())
}

func TestOddFilesFailByName(t *testing.T) {
	w := world(t, "repo/folder/a")
	w.Write("repo/huge", strings.Repeat("a", textfile.MaxSize+1))
	w.Write("repo/binary", "\x00\x00\x01")
	w.Sh("ln -s loop loop")
	w.Commit().Sh("mkfifo pipe; ln -s /dev/null device")
	work := open(t, w.Repo, w.Home)
	index, err := work.Index()
	require.NoError(t, err)

	for _, s := range []*corpus.Snapshot{work, index} {
		for name, cause := range map[string]string{
			"huge": "file is too large", "binary": "not a text file", "loop": "its links form a circle", "folder": "is a folder",
		} {
			require.ErrorContains(t, failure(s, name), name+": "+cause)
		}
	}
	require.ErrorContains(t, failure(work, "pipe"), "named pipe")
	require.ErrorContains(t, failure(work, "device"), "device")
	assert.Empty(t, work.List("pipe"))
}

func TestStatesShareTheOverlay(t *testing.T) {
	w := world(t, "repo/rule", "repo/removed/a", "repo/pkg/index.js", "repo/.agents/skills/go/SKILL.md")
	w.Sh("mkdir .claude; ln -s ../.agents/skills .claude/skills; ln -s rule link")
	w.Commit().Sh(`echo staged > rule; chmod +x rule; git add rule; echo unstaged | tee rule pkg/index.js; git rm -rq removed
		touch planned; git add -N planned
		mkdir -p node_modules .husky/_; ln -s ../pkg node_modules/pkg; echo '*' > .husky/_/.gitignore`)
	write(w, "repo/new/file", "repo/CLAUDE.local.md", "repo/.husky/_/h")
	work := open(t, w.Repo, "")
	index, err := work.Index()
	require.NoError(t, err)
	head, err := work.Commit("HEAD")
	require.NoError(t, err)

	assert.Equal(t, []string{
		".agents/skills/go/SKILL.md", ".claude/skills/go/SKILL.md", "CLAUDE.local.md", "link", "pkg/index.js", "rule",
	}, index.Paths())
	assert.Subset(t, work.Paths(), index.Paths())
	assert.Equal(t, []string{"unstaged\n", "staged\n", "repo/rule"}, []string{read(t, work, "link"), read(t, index, "link"), read(t, head, "link")})
	info, _ := index.Stat("link")
	assert.Equal(t, corpus.Info{Executable: true, Tracked: true, Size: 7, Real: "rule"}, info)
	assert.Equal(t, []string{"removed/a"}, head.List("removed"))
	assert.Equal(t, []string{".agents", ".claude", ".husky", "CLAUDE.local.md", "link", "node_modules", "pkg", "rule"}, index.List(""))
	for _, s := range []*corpus.Snapshot{index, head} {
		require.ErrorIs(t, failure(s, "new/file"), fs.ErrNotExist)
		require.ErrorIs(t, failure(s, "planned"), fs.ErrNotExist)
		assert.Equal(t, "repo/.husky/_/h", read(t, s, ".husky/_/h"))
		assert.Equal(t, "repo/CLAUDE.local.md", read(t, s, "CLAUDE.local.md"))
		assert.Equal(t, "repo/pkg/index.js", read(t, s, "node_modules/pkg/index.js"))
	}
}

func TestSparseCheckoutIsWhole(t *testing.T) {
	for _, index := range []string{"--sparse-index", "--no-sparse-index"} {
		w := world(t, "repo/app/main", "repo/app/deleted", "repo/scripts/hook").Commit()
		w.Sh("git sparse-checkout set --cone " + index + " app && test ! -e scripts && rm app/deleted")
		s := open(t, w.Repo, "")

		assert.Equal(t, []string{"app/main", "scripts/hook"}, s.Paths())
		assert.Equal(t, []string{"app", "scripts"}, s.List(""))
		assert.Equal(t, "repo/scripts/hook", read(t, s, "scripts/hook"))
		require.ErrorIs(t, failure(s, "app/deleted"), fs.ErrNotExist)
	}
}

func TestIndexOfAHook(t *testing.T) {
	w := world(t, "repo/rule").Commit()
	write(w, "repo/CLAUDE.local.md")
	w.Sh("cp .git/index .git/next; echo next > rule; touch new; GIT_INDEX_FILE=.git/next git add rule new")
	t.Setenv("GIT_INDEX_FILE", ".git/next")
	index, err := open(t, w.Repo, "").Index()
	require.NoError(t, err)
	assert.Equal(t, []string{"CLAUDE.local.md", "new", "rule"}, index.Paths())
	assert.Equal(t, "next\n", read(t, index, "rule"))
}

func BenchmarkOpen(b *testing.B) {
	for _, files := range []int{300, 3000, 30000} {
		b.Run(fmt.Sprint(files), func(b *testing.B) {
			w := world(b)
			for i := range files {
				w.Write(fmt.Sprintf("repo/src/%d/%d/file%d.go", i/300, i/10, i), "")
			}
			w.Commit()
			for b.Loop() {
				open(b, w.Repo, "")
			}
		})
	}
}

func Example() {
	dir, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(dir)
	_ = os.WriteFile(filepath.Join(dir, "AGENTS.md"), []byte("\ufeffUse tabs.\r\n"), 0o644)

	snapshot, err := corpus.Open(corpus.Options{Dir: dir})
	if err != nil {
		panic(err)
	}
	for _, path := range snapshot.Paths() {
		text, _ := snapshot.Read(path)
		fmt.Printf("%s: %q\n", path, text)
	}
	// Output: AGENTS.md: "Use tabs.\n"
}

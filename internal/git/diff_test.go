package git

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
)

func TestDiffOfACapturedWorkTree(t *testing.T) {
	w := testenv.NewWorld(t, "")
	w.Sh(`seq 13 20 > edited; printf 'one\ntwo\n' > gone; seq 100 140 > moved; echo x > run; echo a > skipped`)
	w.Commit().Enter()
	w.Sh(`sed -i.bak 's/^20$/diff --git a b/' edited; rm gone edited.bak; mv moved 'new "näme"'; chmod +x run
		printf 'a\0b' > 'a b.bin'; git update-index --skip-worktree skipped; echo b >> skipped; git init -q nested`)
	repo, err := Open(w.Repo, w.Home)
	require.NoError(t, err)
	tree, err := repo.Capture(t.Context())
	require.NoError(t, err)
	diff, err := repo.Diff("HEAD", tree)
	require.NoError(t, err)
	assert.Equal(t, Diff{
		{Path: "a b.bin", Added: true, Binary: true},
		{Path: "edited", Lines: []DiffLine{
			{' ', 1, "13"}, {' ', 2, "14"}, {' ', 3, "15"}, {' ', 4, "16"}, {' ', 5, "17"}, {' ', 6, "18"}, {' ', 7, "19"},
			{'-', 8, "20"}, {'+', 8, "diff --git a b"},
		}},
		{Path: "gone", Deleted: true, Lines: []DiffLine{{'-', 1, "one"}, {'-', 2, "two"}}},
		{Path: `new "näme"`, From: "moved"},
		{Path: "run", Mode: "100755"},
		{Path: "skipped", Lines: []DiffLine{{' ', 1, "a"}, {'+', 2, "b"}}},
	}, diff)
	assert.Equal(t, 8, diff.Size())
	assert.Empty(t, w.Sh("git diff --cached"))
}

func FuzzParseDiff(f *testing.F) {
	f.Add("diff --git a/x b/x\nnew file mode 100644\n--- /dev/null\n+++ b/x\n@@ -0,0 +1 @@\n+a\n\\ No newline at end of file\n")
	f.Add("diff --git \nrename to \"\n@@\n\n")
	f.Fuzz(func(t *testing.T, patch string) {
		for _, file := range parseDiff(patch) {
			for _, line := range file.Lines {
				assert.Contains(t, "+- ", string(line.Sign))
			}
		}
	})
}

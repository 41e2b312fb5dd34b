package git

import (
	"strings"
)

// A Change is one file that the commit in the making adds, alters or removes.
type Change struct {
	Name string
	// A mode is 0 on the side where the file is absent.
	Before, After Mode
}

// StagedChanges compares [Repo.Staged] with HEAD, and fails before the first commit. It starts git.
func (r *Repo) StagedChanges() ([]Change, error) {
	out, err := r.runOn(r.stagedIndex(), runTimeout, "diff-index", "--cached", "--raw", "-z", "--no-renames",
		"--ignore-submodules=dirty", "--ita-invisible-in-index", "HEAD", "--")
	var changes []Change
	for fields := strings.Split(out, "\x00"); len(fields) > 2; fields = fields[2:] {
		before, rest, _ := strings.Cut(strings.TrimPrefix(fields[0], ":"), " ")
		after, _, _ := strings.Cut(rest, " ")
		changes = append(changes, Change{Name: fields[1], Before: parseMode(before), After: parseMode(after)})
	}
	return changes, err
}

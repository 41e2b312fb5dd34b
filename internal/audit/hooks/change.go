package hooks

import (
	"fmt"
	"os"
	"path/filepath"

	"twins/internal/git"
)

// Staged returns the commit that is being made. A plain folder has none.
func Staged(repo *git.Repo) Change {
	change := Change{Staged: true}
	if !repo.Exists() {
		return change
	}
	changes, err := repo.StagedChanges()
	if err != nil { // before the first commit, all is new
		changes, _ = repo.Staged()
	}
	for _, file := range changes {
		if file.Mode == 0 {
			change.Deleted = append(change.Deleted, file.Name)
		} else {
			change.Files = append(change.Files, file.Name)
		}
	}
	return change
}

// Named returns a change to the given files, which need not exist. A path counts from the current folder or,
// where that is outside the repository, from the repository's top.
func Named(repo *git.Repo, paths []string) (Change, error) {
	base := repo.Top
	if here, err := filepath.Abs("."); err == nil {
		here, _ = filepath.EvalSymlinks(here)
		if _, inside := git.Within(repo.Top, here); inside {
			base = here
		}
	}
	var change Change
	for _, given := range paths {
		full := filepath.Clean(given)
		if !filepath.IsAbs(full) {
			full = filepath.Join(base, full)
		}
		name, inside := git.Within(repo.Top, full)
		if !inside || name == "" {
			return change, fmt.Errorf("--files: %s is no file in %s", given, repo.Top)
		}
		if info, err := os.Stat(full); err == nil && info.IsDir() {
			return change, fmt.Errorf("--files: %s is a folder; hooks go by the names of its files", given)
		}
		change.Files = append(change.Files, name)
	}
	return change, nil
}

package source

import (
	"strings"

	"twins/corpus"
)

// Personal reports whether a file is one person's, and does not come with the repository:
// it lies outside it or in git's own folder, or it is untracked and meant to stay so.
func (f *Files) Personal(name string) bool {
	if Outside(name) || strings.HasPrefix(name, ".git/") {
		return true
	}
	info, exists := f.Stat(name)
	if exists && Outside(info.Real) {
		return true
	}
	return exists && !info.Tracked && (corpus.MeantForOne(name) || f.Git().Ignored(name))
}

// Outside reports whether a path lies outside the repository.
func Outside(name string) bool { return InHome(name) || IsAbs(name) || strings.HasPrefix(name, "../") }

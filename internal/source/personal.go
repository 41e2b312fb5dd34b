package source

import (
	"strings"

	"twins/corpus"
	"twins/internal/secret"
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

// PrivateStore reports whether a file is a store of secrets, or a link to one, that git does not track.
func (f *Files) PrivateStore(name string) bool {
	info, _ := f.Stat(name)
	if !secret.IsStore(name) && !secret.IsStore(info.Real) {
		return false
	}
	_, tracked := f.Tracked().Find(info.Real)
	return !tracked
}

// ChosenByUser reports whether the user, and not the repository, has put a personal file under its name.
// A link that comes with the repository may lead to any file of the user's.
func (f *Files) ChosenByUser(name string) bool {
	if Outside(name) {
		return true
	}
	for part := name; part != ""; part = Dir(part) {
		if _, tracked := f.Tracked().Find(part); tracked {
			return false
		}
	}
	return strings.HasPrefix(name, ".git/") || corpus.MeantForOne(name) || f.Git().Ignored(name)
}

// Outside reports whether a path lies outside the repository.
func Outside(name string) bool { return InHome(name) || IsAbs(name) || strings.HasPrefix(name, "../") }

package corpus

import (
	"slices"

	"twins/internal/git"
	"twins/internal/sealed"
)

type box = sealed.Box[sealed.Snapshot[*Snapshot]]

// unsealed implements [sealed.Snapshot]: what the rest of twins needs of a snapshot, and other programs do not.
type unsealed struct{ *Snapshot }

func (s unsealed) Git() *git.Repo { return s.work.repo }

func (s unsealed) Only(files git.Files) *Snapshot {
	only := s.work.under(files)
	only.paths = slices.DeleteFunc(only.paths, func(name string) bool {
		_, given := files.Find(name)
		return !given
	})
	return only
}

func (s unsealed) With(drafts map[string]sealed.Draft) *Snapshot {
	return newSnapshot(s.work, drafted{s.store, drafts}, s.paths)
}

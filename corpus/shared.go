package corpus

import (
	"io/fs"
	"slices"
	"strings"

	"twins/internal/support/xslices"
)

// Shared returns the snapshot without the untracked rule files in its folder, which no other clone has.
func (s *Snapshot) Shared() *Snapshot {
	personal := xslices.Without(s.work.overlay, func(name string) bool {
		_, tracked := s.Tracked().Find(name)
		return tracked || strings.HasPrefix(name, "~/")
	})
	if len(personal) == 0 {
		return s
	}
	files := without{s.store, personal}
	return &Snapshot{work: s.work, store: files, paths: xslices.Without(s.paths, files.lacks), history: s.history}
}

// without is a store that lacks some files.
type without struct {
	store
	names []string // sorted
}

func (w without) lacks(name string) bool {
	_, found := slices.BinarySearch(w.names, name)
	return found
}

func (w without) read(name string) ([]byte, error) {
	if w.lacks(name) {
		return nil, fs.ErrNotExist
	}
	return w.store.read(name)
}

func (w without) stat(name string) (Info, error) {
	if w.lacks(name) {
		return Info{}, fs.ErrNotExist
	}
	return w.store.stat(name)
}

func (w without) list(dir string) []string {
	return slices.DeleteFunc(w.store.list(dir), func(entry string) bool { return w.lacks(strings.TrimPrefix(dir+"/"+entry, "./")) })
}

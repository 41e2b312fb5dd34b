package corpus

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"twins/internal/git"
	"twins/internal/support/textfile"
)

// maxLinks is how many links one path may pass, as on Linux.
const maxLinks = 40

// Index returns the commit that is being made: the index, or the one in GIT_INDEX_FILE, under this snapshot's overlay.
func (s *Snapshot) Index() (*Snapshot, error) {
	files, err := s.work.repo.Staged()
	if err != nil {
		return nil, err
	}
	index := s.work.under(files)
	index.history = s.work.history
	return index, nil
}

// Commit returns a revision's files under this snapshot's overlay. The empty revision is the state before the first commit.
func (s *Snapshot) Commit(revision string) (*Snapshot, error) {
	if revision == "" {
		return s.work.under(nil), nil
	}
	files, err := s.work.repo.Tree(revision)
	if err != nil {
		return nil, err
	}
	return s.work.under(files), nil
}

// ReadsLike reports whether all that has been read of a stored state so far is the same in another:
// both have the same files, and none that differs has been opened.
func (s *Snapshot) ReadsLike(other *Snapshot) bool {
	return s.isStored() && slices.EqualFunc(s.Tracked(), other.Tracked(), func(own, theirs git.File) bool {
		return own.Name == theirs.Name && own.Mode == theirs.Mode && (own.ID() == theirs.ID() || !s.work.blobs.Asked(own))
	})
}

func (s *Snapshot) isStored() bool {
	files := s.store
	if shared, ok := files.(without); ok {
		files = shared.store
	}
	_, ok := files.(*stored)
	return ok
}

// Glance returns a file's text for a search, after which [Snapshot.ReadsLike] still holds. What cannot be read is empty.
func (s *Snapshot) Glance(name string) string {
	if file, ok := s.Tracked().Find(name); ok && s.isStored() {
		return s.History().Text(file)
	}
	text, _ := s.Read(name)
	return text
}

// Only returns a snapshot that lists just the given files, as git has stored them.
func (s *Snapshot) Only(files git.Files) *Snapshot {
	only := s.work.under(files)
	only.paths = pathsOf(only.store, files)
	return only
}

// Close ends the git process that the snapshots of the index, of commits and of a sparse checkout read through.
// All snapshots that stem from one [Open] share it, and reading on starts it again.
func (s *Snapshot) Close() { s.work.blobs.Close() }

// stored is the store of a state that git keeps. What is in no state of the repository comes from the disk.
type stored struct {
	*workTree
	files   git.Files
	ignores *git.Ignores
}

func (w *workTree) storeOf(files git.Files) *stored {
	s := &stored{workTree: w, files: files}
	s.ignores = git.IgnoresFrom(func(dir string) string {
		data, _ := s.read(dir + ".gitignore") // git too goes on without a file that it cannot read
		text, _ := textfile.Decode(data)
		return text
	})
	return s
}

func (s *stored) tracked() git.Files { return s.files }

func (s *stored) ignored(name string) bool { return s.ignores.Cover(name) }

func (w *workTree) under(files git.Files) *Snapshot {
	s := w.storeOf(files)
	return &Snapshot{work: w, store: s, paths: sorted(pathsOf(s, files), w.overlay)}
}

func (s *stored) read(name string) ([]byte, error) {
	name, inGit, err := s.locate(name)
	if err != nil {
		return nil, err
	}
	if !inGit {
		return s.disk.read(name)
	}
	file, ok := s.files.Find(name)
	if !ok {
		return nil, textfile.ErrFolder
	}
	blob, err := s.blobs.Get(file)
	if err != nil {
		return nil, err
	}
	if blob.Size > textfile.MaxSize {
		return nil, textfile.TooLarge(blob.Size, textfile.MaxSize)
	}
	return blob.Data, nil
}

func (s *stored) stat(name string) (Info, error) {
	target, inGit, err := s.locate(name)
	if err != nil {
		return Info{}, err
	}
	if !inGit {
		info, err := s.disk.stat(target)
		_, info.Tracked = s.files.Find(name)
		return info, err
	}
	file, ok := s.files.Find(target)
	if !ok {
		return Info{Dir: true, Tracked: true, Real: target}, nil
	}
	blob, _ := s.blobs.Get(file) // a file without its content is still there, and read says why
	return Info{Executable: file.Mode == git.Executable, Tracked: true, Size: blob.Size, Real: target}, nil
}

func (s *stored) list(dir string) []string {
	dir, _, err := s.locate(dir)
	if err != nil {
		return nil
	}
	entries := slices.DeleteFunc(s.disk.list(dir), func(entry string) bool { return s.hides(path.Join(dir, entry)) })
	for _, file := range s.files.Below(dir) {
		entry, _, _ := strings.Cut(strings.TrimPrefix(file.Name, dir+"/"), "/")
		entries = append(entries, entry)
	}
	return slices.Compact(entries)
}

// locate follows the links of a name, both git's and the overlay's, and says which of the two holds what it leads to.
func (s *stored) locate(name string) (target string, inGit bool, err error) {
	for range maxLinks {
		if link, rest, ok := s.firstLink(name); ok {
			if name, err = s.through(link, rest); err != nil {
				return "", false, err
			}
			continue
		}
		if s.holds(name) {
			return name, true, nil
		}
		if s.hides(name) {
			return "", false, fs.ErrNotExist
		}
		info, err := s.disk.stat(name)
		if err != nil || info.Real == name || !s.holds(info.Real) && !s.hides(info.Real) {
			return name, false, err
		}
		name = info.Real // as a workspace package is reached through node_modules
	}
	return "", false, errLinkLoop
}

// holds reports whether git has the content of a file or folder, which for a submodule it has not.
func (s *stored) holds(name string) bool {
	file, ok := s.files.Find(name)
	return ok && file.Mode != git.Submodule || name == "." || len(s.files.Below(name)) > 0
}

// firstLink returns the tracked link that name is or passes, and what follows it.
func (s *stored) firstLink(name string) (link git.File, rest string, ok bool) {
	for prefix := name; prefix != path.Dir(prefix); prefix = path.Dir(prefix) {
		if file, ok := s.files.Find(prefix); ok {
			return file, name[len(prefix):], file.Mode == git.Link
		}
	}
	return git.File{}, "", false
}

func (s *stored) through(link git.File, rest string) (string, error) {
	blob, err := s.blobs.Get(link)
	if err != nil {
		return "", err
	}
	target := string(blob.Data) + rest
	if !path.IsAbs(target) && !filepath.IsAbs(target) {
		target = filepath.Join(s.repo.Top, path.Dir(link.Name), target)
	}
	return s.repo.Name(filepath.Clean(target)), nil
}

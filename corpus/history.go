package corpus

import (
	"errors"
	"iter"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"twins/internal/git"
	"twins/internal/support/textfile"
)

// A history ends after this many commits, or with the commit that brings it to this many changed files.
const (
	historyCommits = 1500
	historyChanges = 60_000
)

// An Age counts states back from a snapshot, whose own age is 0. The commit that it builds on has the age 1.
type Age int

// A History holds the earlier states of a snapshot, along first parents. It is safe for concurrent use.
type History struct {
	gap        error
	lacksFiles atomic.Bool
	texts      memo[string] // by ID

	work   *workTree
	baseID string
	base   git.Files
	steps  []git.Step
	// older holds the versions that a file had before each change, the youngest first.
	older map[string][]version
	// names returns the sorted paths of all states but the snapshot's own.
	names func() []string
}

type version struct {
	git.File
	since Age // the youngest state that has it
}

// The reasons for a [History.Gap].
var (
	errShallow   = errors.New("this clone is shallow")
	errPartial   = errors.New("this clone is partial or damaged")
	errNoCommits = errors.New("there is no commit")
)

// History returns the states that led to the snapshot. The first call starts git. The snapshot of a commit has none.
func (s *Snapshot) History() *History {
	if s.history == nil {
		return s.work.historyOf("", nil)
	}
	return s.history()
}

// Since returns the snapshot with one commit as all of its history.
func (s *Snapshot) Since(commit string) *Snapshot {
	history := sync.OnceValue(func() *History { return s.work.historyOf(commit, nil) })
	return &Snapshot{work: s.work, store: s.store, paths: s.paths, history: history}
}

// readHistory reads the commits that lead to HEAD.
func (w *workTree) readHistory() *History {
	if !w.repo.Exists() {
		return &History{gap: git.ErrNoRepository, names: func() []string { return nil }}
	}
	go w.bases.get("HEAD", w.repo.Tree) //nolint:errcheck // historyOf gets the same answer
	steps, err := w.steps()
	history := w.historyOf("HEAD", steps)
	switch {
	case history.gap != nil:
	case w.repo.Shallow():
		history.gap = errShallow
	case err != nil:
		history.gap = errPartial
	}
	return history
}

// historyOf builds the history that ends in base, which is "" for none.
func (w *workTree) historyOf(base string, steps []git.Step) *History {
	h := &History{work: w, baseID: base, steps: steps, older: map[string][]version{}}
	if base != "" {
		var err error
		if h.base, err = w.bases.get(base, w.repo.Tree); err != nil {
			h.gap, h.baseID = errNoCommits, ""
		}
	}
	for i, step := range h.steps {
		for _, change := range step.Changes {
			h.older[change.Before.Name] = append(h.older[change.Before.Name], version{change.Before, Age(i + 2)})
		}
	}
	h.names = sync.OnceValue(func() []string {
		names := make([]string, 0, len(h.base))
		for _, file := range h.base {
			names = append(names, file.Name)
		}
		for name := range h.older {
			if _, known := h.base.Find(name); !known {
				names = append(names, name)
			}
		}
		slices.Sort(names)
		return names
	})
	return h
}

// Oldest returns the age of the oldest state, which is 0 where there is no history.
func (h *History) Oldest() Age {
	if h.baseID == "" {
		return 0
	}
	return Age(len(h.steps) + 1)
}

// Paths returns the sorted paths of the files that any earlier state has below a folder. The top folder is "".
func (h *History) Paths(dir string) []string {
	names := h.names()
	if dir == "" {
		return names
	}
	return names[sort.SearchStrings(names, dir+"/"):sort.SearchStrings(names, dir+string('/'+1))]
}

// File returns a file as an earlier state has it.
func (h *History) File(name string, age Age) (git.File, bool) {
	versions := h.older[name]
	if after := sort.Search(len(versions), func(i int) bool { return versions[i].since > age }); after > 0 {
		return versions[after-1].File, versions[after-1].Mode != 0
	}
	return h.base.Find(name)
}

// Versions returns the youngest age of each version that a file had, the youngest first. A time without the file counts as one.
func (h *History) Versions(name string) []Age {
	ages := []Age{1}
	for _, v := range h.older[name] {
		ages = append(ages, v.since)
	}
	return ages
}

// LastSeen returns the age of the youngest earlier state that has a file or a folder, or 0.
func (h *History) LastSeen(name string) Age {
	var youngest Age
	for _, file := range append(slices.Clip(h.Paths(name)), name) {
		ages := h.Versions(file)
		at := slices.IndexFunc(ages, func(age Age) bool { _, ok := h.File(file, age); return ok })
		if at >= 0 && (youngest == 0 || ages[at] < youngest) {
			youngest = ages[at]
		}
	}
	return youngest
}

// Text returns what a file of an earlier state holds, as [Snapshot.Read] would. What cannot be read is empty.
func (h *History) Text(file git.File) string {
	text, _ := h.texts.get(file.ID(), func(string) (string, error) {
		blob, err := h.work.blobs.Peek(file)
		if err != nil {
			h.lacksFiles.Store(true)
			return "", err
		}
		return textfile.Decode(blob.Data)
	})
	return text
}

// Gap says why states or files are missing that a full clone has. It is nil where none have been missed so far.
func (h *History) Gap() error {
	if h.gap == nil && h.lacksFiles.Load() {
		return errPartial
	}
	return h.gap
}

// Files yields the files that an earlier state has below a folder.
func (h *History) Files(dir string, age Age) iter.Seq[git.File] {
	return func(yield func(git.File) bool) {
		for _, name := range h.Paths(dir) {
			if file, ok := h.File(name, age); ok && !yield(file) {
				return
			}
		}
	}
}

// Base returns the state of age 1.
func (h *History) Base() *Snapshot { return h.Only(h.base...) }

// Only returns a state that has nothing but the given files, which are sorted by name.
func (h *History) Only(files ...git.File) *Snapshot {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Name
	}
	return &Snapshot{work: h.work, store: h.work.storeOf(files), paths: paths}
}

// Step returns the commit that ended the state of an age. That of age 1 is not made yet, and has no ID and no changes.
func (h *History) Step(age Age) git.Step {
	if age < 2 {
		return git.Step{}
	}
	return h.steps[age-2]
}

// Renames returns the new names of the files that git sees moved by the steps which ended some ages, by age and old name.
func (h *History) Renames(ages []Age) map[Age]map[string]string {
	ageOf, commits := map[string]Age{}, []string{}
	renames := map[Age]map[string]string{}
	for _, age := range ages {
		id := h.Step(age).ID
		if renames[age] == nil && id != "" {
			commits = append(commits, id)
		}
		ageOf[id], renames[age] = age, map[string]string{}
	}
	note := func(found map[git.Rename]string) {
		for rename, to := range found {
			renames[ageOf[rename.Commit]][rename.From] = to
		}
	}
	if len(commits) > 0 {
		note(h.work.repo.Renames(commits))
	}
	if renames[1] != nil {
		note(h.work.repo.StagedRenames(h.baseID))
	}
	return renames
}

// Replaced yields the versions of files that earlier states have and this one may not, the youngest first, each with its age.
func (s *Snapshot) Replaced() iter.Seq2[Age, git.File] {
	history := s.History()
	isStored := s.isStored() // git does not tell whether a file on the disk has changed without running its filters
	return func(yield func(Age, git.File) bool) {
		for _, file := range history.base {
			if now, _ := s.Tracked().Find(file.Name); (!isStored || now.ID() != file.ID()) && !yield(1, file) {
				return
			}
		}
		for i, step := range history.steps {
			for _, change := range step.Changes {
				if change.Before.Mode != 0 && !yield(Age(i+2), change.Before) {
					return
				}
			}
		}
	}
}

package repair

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"twins/corpus"
	"twins/intent"
	"twins/internal/check"
	"twins/internal/config"
	"twins/internal/config/baseline"
	"twins/internal/git"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// worktrees makes the loop's work trees, outside the user's checkout.
type worktrees struct {
	repo *git.Repo
	dir  string

	mu       sync.Mutex // git does not make two at once reliably
	made     int
	failures []error
}

func newWorktrees(repo *git.Repo) (*worktrees, error) {
	dir, err := os.MkdirTemp("", "twins-repair-")
	return &worktrees{repo: repo, dir: dir}, err
}

// with checks a commit out for as long as use takes.
func (w *worktrees) with(ctx context.Context, commit string, use func(*git.Repo) error) error {
	w.mu.Lock()
	w.made++
	tree, err := w.repo.AddWorktree(ctx, filepath.Join(w.dir, "twins-repair-"+strconv.Itoa(w.made)), commit)
	w.mu.Unlock()
	if err != nil {
		return err
	}
	defer func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.failures = append(w.failures, tree.RemoveWorktree())
	}()
	return use(tree)
}

func (w *worktrees) close() error {
	return errors.Join(append(w.failures, os.RemoveAll(w.dir))...)
}

// A state is what the loop knows of one commit. It outlives the work tree that it was read from.
type state struct {
	commit    string
	mark      check.Mark
	findings  []intent.Finding
	accepted  baseline.Known
	rules     inventory
	sentences []sentence
	// texts holds the tracked files that findings cite.
	texts map[string]string
}

func (w *worktrees) stateAt(ctx context.Context, commit string) (s *state, err error) {
	err = w.read(ctx, commit, func(work *corpus.Snapshot) error {
		s, err = stateOf(commit, work)
		return err
	})
	return s, err
}

func (w *worktrees) read(ctx context.Context, commit string, use func(*corpus.Snapshot) error) error {
	return w.with(ctx, commit, func(tree *git.Repo) error {
		work, err := corpus.Open(corpus.Options{Dir: tree.Top})
		if err != nil {
			return err
		}
		defer work.Close()
		return use(work)
	})
}

func stateOf(commit string, work *corpus.Snapshot) (*state, error) {
	mark, outcome, err := check.MarkOf(work)
	if err != nil {
		return nil, err
	}
	s := &state{commit: commit, mark: mark, findings: outcome.Findings, rules: inventoryOf(outcome.Facts), texts: map[string]string{}}
	s.sentences = sentencesOf(outcome.Files, outcome.Facts)
	for _, finding := range s.findings {
		for _, cited := range finding.Places {
			if info, _ := work.Stat(cited.Place.Path); info.Tracked {
				s.texts[cited.Place.Path], _ = work.Read(cited.Place.Path) // a folder has none
			}
		}
	}
	s.accepted, _, err = check.Baseline(work)
	return s, err
}

// open returns the findings that the loop is about, the gravest first.
func (s *state) open(wanted func(intent.Finding) bool) []intent.Finding {
	return xslices.Without(s.findings, func(f intent.Finding) bool { return !wanted(f) || s.accepts(f) })
}

// accepts reports whether the baseline holds the finding.
func (s *state) accepts(finding intent.Finding) bool {
	return len(baseline.New([]intent.Finding{finding}, s.accepted.Covers)) == 0
}

// beyondAgent says why the ratchet could keep no mend of a finding, or returns "".
func (s *state) beyondAgent(finding intent.Finding) string {
	first := finding.Places[0].Place.Path
	isIgnore := func(key intent.Key) bool { return strings.Contains(string(key), "twins:ignore") }
	if first == config.Path || finding.Topic == topics.Config.Name && slices.ContainsFunc(finding.Keys, isIgnore) {
		return "It is about what twins is told to ignore or compare, which an agent may not change."
	}
	if !slices.ContainsFunc(finding.Places, func(cited intent.Citation) bool { _, tracked := s.texts[cited.Place.Path]; return tracked }) {
		return "None of its files is tracked, so no commit can mend it."
	}
	return ""
}

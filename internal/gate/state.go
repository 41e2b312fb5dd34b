// Package gate is an agent's Stop hook. Once it is armed with a task, it lets the agent stop only when
// the change starts no twins and a reviewer finds nothing against it.
package gate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"twins/corpus"
	"twins/internal/check"
	"twins/internal/gate/review"
	"twins/internal/git"
)

const (
	// DefaultRounds is how often the gate blocks before it gives up.
	DefaultRounds = 3
	// MostRounds keeps the last word with the gate: after 8 blocks in a row, Claude Code overrides a hook.
	MostRounds = 7

	stateFile    = "twins/gate.json"
	stateVersion = 1
)

// An Ending says why a gate is no longer armed.
type Ending string

// The endings.
const (
	Passed   Ending = "GO"
	GaveUp   Ending = "no GO within the round limit"
	Disarmed Ending = "disarmed without a GO"
)

// State is the gate of one work tree. It stays on after its end, so that a person can see how it went.
type State struct {
	Version int       `json:"version"`
	Task    string    `json:"task"`
	Since   time.Time `json:"since"`
	// Capture holds the files as they were at arming.
	git.Capture

	// Digests tell copies of the files that were private at arming.
	Digests []string `json:"digests,omitempty"`

	Mark check.Mark `json:"mark"`
	// Model is the reviewer that was asked for at arming. Its server is never stored: an agent can write to this file.
	Model  string `json:"model"`
	Rounds int    `json:"rounds"`
	Blocks int    `json:"blocks"`
	// Objections are those of the latest round.
	Objections string `json:"objections"`
	Ending     Ending `json:"ending"`
}

// Armed reports whether the gate judges stops. A nil state was never armed.
func (s *State) Armed() bool { return s != nil && s.Ending == "" }

// Load returns the state of a work tree's gate, or nil where there is none.
func Load(repo *git.Repo) (*State, error) {
	if !repo.Exists() {
		return nil, nil
	}
	path := repo.OwnPath(stateFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var state State
	if err == nil {
		err = json.Unmarshal(data, &state)
	}
	if err == nil && state.Version != stateVersion {
		err = fmt.Errorf("it has version %d, and this twins reads version %d", state.Version, stateVersion)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; 'twins gate disarm' clears it", path, err)
	}
	return &state, nil
}

// save replaces the file in one step, since a hook may read it at any time.
func (s *State) save(repo *git.Repo) error {
	path := repo.OwnPath(stateFile)
	data, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft := fmt.Sprintf("%s.%d", path, os.Getpid())
	if err := os.WriteFile(draft, data, 0o600); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// Arm starts the gate of a work tree, with the given task, model and round limit.
func Arm(ctx context.Context, work *corpus.Snapshot, task, model string, rounds int) error {
	repo := work.Git()
	if !repo.Exists() {
		return fmt.Errorf("%s: %w, and the gate needs one", repo.Top, git.ErrNoRepository)
	}
	earlier, err := Load(repo)
	if err != nil {
		return err
	}
	if earlier.Armed() { // arming again would accept all that has changed since
		return fmt.Errorf("the gate is armed already, for %q; 'twins gate disarm' ends that", earlier.Task)
	}
	state := State{Version: stateVersion, Task: task, Since: time.Now(), Model: model, Rounds: rounds}
	if state.Mark, _, err = check.MarkOf(work); err != nil {
		return err
	}
	if state.Capture, err = repo.CaptureAll(ctx); err != nil {
		return err
	}
	state.Digests = review.DigestsOf(work, state.Ignored)
	return state.save(repo)
}

// Disarm ends the gate, and reports whether there was one to end. It also clears a state that cannot be read.
func Disarm(repo *git.Repo) (bool, error) {
	state, err := Load(repo)
	if err != nil {
		return true, os.Remove(repo.OwnPath(stateFile))
	}
	if !state.Armed() {
		return false, nil
	}
	return true, state.end(repo, Disarmed)
}

// end drops what only an armed gate needs, so that every later stop has little to read.
func (s *State) end(repo *git.Repo, ending Ending) error {
	s.Ending, s.Capture, s.Digests, s.Mark = ending, git.Capture{}, nil, check.Mark{}
	return s.save(repo)
}

package probe

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/process"
)

// A site is the scratch copy: a clone with the files of the work tree, and a home directory with what the hooks need.
type site struct {
	files           *source.Files
	top, repo, home string
}

func newSite(ctx context.Context, files *source.Files, hooks []*facts.AgentHook) (*site, error) {
	top, err := os.MkdirTemp("", "twins-probe-")
	if err != nil {
		return nil, err
	}
	if resolved, err := filepath.EvalSymlinks(top); err == nil {
		top = resolved
	}
	s := &site{files: files, top: top, repo: filepath.Join(top, "repo"), home: filepath.Join(top, "home")}
	if err := s.fill(ctx, hooks); err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

// remove also ends the daemons that hooks have started. At worst a temporary folder stays.
func (s *site) remove() {
	process.EndStrays("HOME=" + s.home)
	if os.RemoveAll(s.top) == nil {
		return
	}
	// Go makes the folders of its module cache read-only.
	_ = filepath.WalkDir(s.top, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(s.top)
}

func (s *site) fill(ctx context.Context, hooks []*facts.AgentHook) error {
	err := errors.Join(os.Mkdir(s.repo, 0o700), os.Mkdir(s.home, 0o700), os.WriteFile(s.session(0).Transcript, nil, 0o600))
	if err := errors.Join(err, s.clone(ctx)); err != nil {
		return err
	}
	c := &copier{site: s, ctx: ctx, done: map[string]bool{}}
	for _, name := range slices.Concat(s.files.Paths(), needs(s.files, hooks)) {
		if err := c.copy(name); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return s.redirect(hooks)
}

// clone borrows the repository's objects and its branch, which many guards ask for, and leaves no remote to push to.
func (s *site) clone(ctx context.Context) error {
	repo := s.files.Git()
	steps := [][]string{{"init", "--quiet", "--template="}}
	if log, _ := repo.Log(1); len(log) > 0 && slices.ContainsFunc(s.files.Paths(), func(name string) bool { return !source.InHome(name) }) {
		steps = [][]string{
			{"clone", "--quiet", "--shared", "--no-checkout", "--template=", "--", repo.Top, "."}, {"remote", "remove", "origin"}, {"read-tree", "HEAD"},
		}
	}
	for _, args := range steps {
		cmd := exec.CommandContext(ctx, "git", args...)
		cmd.Dir, cmd.Env = s.repo, s.environment()
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w: %s", args[0], err, bytes.TrimSpace(output))
		}
	}
	return nil
}

func (s *site) session(number int) launch.Session {
	return launch.Session{ID: fmt.Sprint(filepath.Base(s.top), "-", number), Dir: s.repo, Transcript: filepath.Join(s.top, "transcript.jsonl")}
}

// holds reports whether a name has a place in the scratch copy.
func (s *site) holds(name string) bool {
	rest := strings.TrimPrefix(name, "~/")
	return rest == "" || filepath.IsLocal(rest) && !slices.Contains(strings.Split(rest, "/"), ".git")
}

// path returns where the scratch copy has a file.
func (s *site) path(name string) string {
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
		return filepath.Join(s.home, rest)
	}
	return filepath.Join(s.repo, name)
}

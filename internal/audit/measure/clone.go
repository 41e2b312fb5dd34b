package measure

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"twins/internal/audit/hooks"
	"twins/internal/facts"
	"twins/internal/git"
	"twins/internal/support/xslices"
)

// branch is neither main nor master, on which many hooks refuse to commit.
const branch = "refs/heads/chore/measure"

// A clone is a scratch copy of the index. It borrows the repository's objects, and has no remote to push to.
type clone struct {
	source  *git.Repo
	dir     string
	changed []string
	// The commit after holds the change, and before is its parent.
	before, after string
	message       string
}

func newClone(ctx context.Context, source *git.Repo, options Options) (*clone, error) {
	dir, err := os.MkdirTemp("", "twins-measure-")
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, options.Limit+time.Minute)
	defer cancel()
	c := &clone{source: source, dir: dir}
	if err := c.fill(ctx, options.Change); err != nil {
		c.remove()
		return nil, err
	}
	return c, nil
}

func (c *clone) remove() { _ = os.RemoveAll(c.dir) } // at worst a temporary folder stays

func (c *clone) fill(ctx context.Context, change hooks.Change) error {
	staged, err := c.source.Staged()
	if err != nil {
		return err
	}
	var index strings.Builder
	for _, file := range staged {
		fmt.Fprintf(&index, "%o %s\t%s\x00", file.Mode, file.ID(), file.Name)
	}
	s := &session{ctx: ctx, clone: c}
	s.git("", "clone", "--quiet", "--shared", "--no-checkout", "--origin=origin", "--template=", "--", c.source.Top, ".")
	s.git("", "remote", "remove", "origin")
	s.git(index.String(), "update-index", "-z", "--index-info")
	s.git("", "checkout-index", "--all", "--index")
	c.before, c.message = s.git("", "rev-parse", "HEAD"), s.git("", "show", "--no-patch", "--no-show-signature", "--format=%B")

	c.changed = change.Files
	if len(change.Files)+len(change.Deleted) == 0 {
		change.Staged = false
		c.changed = strings.FieldsFunc(s.git("", "diff-tree", "-r", "-z", "--root", "--diff-merges=first-parent", "--no-commit-id",
			"--name-only", "--diff-filter=d", "HEAD"), func(r rune) bool { return r == 0 })
	}
	tree := s.git("", "write-tree")
	if !change.Staged {
		// Files that are only named become a change by way of a parent that lacks them.
		s.git(strings.Join(c.changed, "\x00"), "update-index", "-z", "--force-remove", "--stdin")
		c.before = s.git(c.message, "commit-tree", "-p", c.before, s.git("", "write-tree"))
		s.git("", "read-tree", tree)
		c.changed = xslices.Filter(c.changed, func(name string) bool {
			_, tracked := staged.Find(name)
			return tracked
		})
	}
	c.after = s.git(c.message, "commit-tree", "-p", c.before, tree)
	if s.err != nil {
		return s.err
	}
	return c.copyUntracked(ctx, staged)
}

// copyUntracked brings along what hooks need and git does not hold. A link would let them write to the user's tree.
func (c *clone) copyUntracked(ctx context.Context, staged git.Files) error {
	folders := []string{".husky/_"}
	for _, file := range staged {
		if path.Base(file.Name) == "package.json" {
			folders = append(folders, path.Join(path.Dir(file.Name), "node_modules"))
		}
	}
	for _, name := range folders {
		from := c.source.Path(name)
		if info, err := os.Stat(from); err != nil || !info.IsDir() || len(staged.Below(name)) > 0 {
			continue
		}
		if err := errors.Join(ctx.Err(), os.CopyFS(filepath.Join(c.dir, name), os.DirFS(from))); err != nil && !errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("copying %s: %w", name, err)
		}
	}
	return nil
}

// restore undoes what a hook has changed, and keeps the caches that it has written.
func (c *clone) restore(ctx context.Context, stage facts.Stage) error {
	head := c.before
	if stage == facts.PrePush {
		head = c.after
	}
	s := &session{ctx: ctx, clone: c}
	s.git("", "update-ref", branch, head)
	s.git("", "symbolic-ref", "HEAD", branch)
	s.git("", "read-tree", "--reset", "-u", c.after)
	return errors.Join(s.err, os.WriteFile(filepath.Join(c.dir, ".git", "COMMIT_EDITMSG"), []byte(c.message+"\n"), 0o600))
}

// command prepares a program to run in the clone. Git's variables are dropped, for they may name the user's index.
func (c *clone) command(ctx context.Context, input string, words ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.Stdin, cmd.WaitDelay = c.dir, strings.NewReader(input), time.Second
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_") && !strings.HasPrefix(variable, "GIT_CONFIG_") || strings.HasPrefix(variable, "OLDPWD=")
	})
	cmd.Env = append(cmd.Env, "PATH="+c.packagePrograms()+string(filepath.ListSeparator)+os.Getenv("PATH"))
	return cmd
}

// A session is a row of git commands that stops at the first error.
type session struct {
	ctx   context.Context
	clone *clone
	err   error
}

func (s *session) git(input string, args ...string) string {
	if s.err != nil {
		return ""
	}
	settings := []string{"git", "-c", "core.hooksPath=" + os.DevNull, "-c", "user.name=twins", "-c", "user.email=twins@localhost"}
	out, err := s.clone.command(s.ctx, input, append(settings, args...)...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	if err != nil {
		s.err = fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out))
}

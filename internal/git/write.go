package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// This file holds the commands that write to the repository, and that run its filters as `git add` does.
// They run no hooks. Nothing that only reads a repository may use them.

// OwnPath returns the path of a file in this work tree's own git folder, which other work trees do not share.
func (r *Repo) OwnPath(name string) string { return filepath.Join(r.gitDir, name) }

// A call is what a command gets beside its arguments.
type call struct {
	env   []string
	input string
}

func (r *Repo) write(ctx context.Context, c call, args ...string) (string, error) {
	if !r.Exists() {
		return "", ErrNoRepository
	}
	var complaint bytes.Buffer
	cmd := r.command(ctx, args...)
	cmd.Env, cmd.Stdin, cmd.Stderr = append(cmd.Env, c.env...), strings.NewReader(c.input), &complaint
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	} else if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.Join(strings.Fields(complaint.String()), " "))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

// Capture stores the work tree as it is, with the new files that git does not ignore, and returns the ID of the tree.
// The index and all references stay as they are.
func (r *Repo) Capture(ctx context.Context) (string, error) {
	scratch, err := os.MkdirTemp("", "twins-index-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	index := filepath.Join(scratch, "index")
	if err := copyIndex(r.OwnPath("index"), index); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	onCopy := call{env: []string{"GIT_INDEX_FILE=" + index}}
	if err := r.unhide(ctx, onCopy); err != nil {
		return "", err
	}
	// A nested repository without a commit is the one thing that git cannot add, and then it ends with status 1.
	if _, err := r.write(ctx, onCopy, "add", "--all", "--ignore-errors"); err != nil && !onlyEmptyRepositories(err) {
		return "", err
	}
	return r.write(ctx, onCopy, "write-tree")
}

func onlyEmptyRepositories(err error) bool {
	text := err.Error()
	return strings.Contains(text, "does not have a commit checked out") && !strings.Contains(text, "Permission denied") &&
		!strings.Contains(text, "fatal:")
}

// copyIndex keeps the file's time, by which git knows which entries are too fresh to be trusted.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.WriteFile(to, data, 0o600); err != nil {
		return err
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}

// unhide clears the two marks that make git overlook the changes to a file.
func (r *Repo) unhide(ctx context.Context, onIndex call) error {
	listing, err := r.write(ctx, onIndex, "ls-files", "-v", "-z")
	if err != nil {
		return err
	}
	var assumed, skipped strings.Builder
	for entry := range strings.SplitSeq(listing, "\x00") {
		tag, name, _ := strings.Cut(entry, " ")
		if tag == "h" || tag == "s" {
			assumed.WriteString(name + "\x00")
		}
		if tag == "S" || tag == "s" {
			if _, err := os.Lstat(filepath.Join(r.Top, name)); err == nil { // else a sparse checkout leaves it out
				skipped.WriteString(name + "\x00")
			}
		}
	}
	for flag, names := range map[string]string{"--no-assume-unchanged": assumed.String(), "--no-skip-worktree": skipped.String()} {
		if names == "" {
			continue
		}
		if _, err := r.write(ctx, call{onIndex.env, names}, "update-index", flag, "-z", "--stdin"); err != nil {
			return err
		}
	}
	return nil
}

// Dirty reports whether the work tree differs from HEAD.
func (r *Repo) Dirty(ctx context.Context) (bool, error) {
	status, err := r.write(ctx, call{}, "status", "--porcelain")
	return status != "", err
}

// CommitTree makes a commit that no reference leads to yet. Where git knows no author, the author is twins.
func (r *Repo) CommitTree(ctx context.Context, tree, parent, message string) (string, error) {
	c := call{input: message}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		if _, err := r.Run("var", role+"_IDENT"); err != nil {
			c.env = append(c.env, role+"_NAME=twins", role+"_EMAIL=twins@localhost")
		}
	}
	return r.write(ctx, c, "commit-tree", "-p", parent, tree)
}

// MoveBranch points a branch at a commit, provided that it is at the commit from, or absent if from is empty.
func (r *Repo) MoveBranch(ctx context.Context, branch, from, to string) error {
	_, err := r.write(ctx, call{}, "update-ref", "refs/heads/"+branch, to, from)
	return err
}

// AddWorktree checks a commit out into a new folder, on no branch.
func (r *Repo) AddWorktree(ctx context.Context, dir, commit string) (*Repo, error) {
	// Git clears up after a failure, and could not after being killed.
	if _, err := r.write(context.WithoutCancel(ctx), call{}, "worktree", "add", "--quiet", "--detach", dir, commit); err != nil {
		return nil, err
	}
	added, err := Open(dir, r.Home)
	if err == nil && (!added.Linked() || added.gitDir == r.gitDir) {
		return nil, fmt.Errorf("%s has not become a work tree", dir)
	}
	return added, err
}

// RemoveWorktree deletes a work tree that [Repo.AddWorktree] returned, whatever has been done to it since.
// `git worktree remove` refuses a damaged one, and `git worktree prune` would take the user's stale ones too.
func (r *Repo) RemoveWorktree() error {
	if !r.Linked() {
		return fmt.Errorf("%s is the main work tree", r.Top)
	}
	if os.RemoveAll(r.Top) != nil {
		// Package managers leave read-only folders.
		_ = filepath.WalkDir(r.Top, func(path string, entry fs.DirEntry, _ error) error {
			if entry != nil && entry.IsDir() {
				_ = os.Chmod(path, 0o700)
			}
			return nil
		})
	}
	err := errors.Join(os.RemoveAll(r.Top), os.RemoveAll(r.gitDir))
	_ = os.Remove(filepath.Dir(r.gitDir)) // it goes with the last work tree
	return err
}

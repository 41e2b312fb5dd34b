package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// These end a git that waits for ever, as it does on a pipe that stands in for one of its files.
const (
	runTimeout = time.Minute
	// logTimeout is shorter, since a check can do without the log.
	logTimeout = 10 * time.Second
)

// command prepares git so that it runs no program that the repository names, fetches nothing and writes nothing.
// That holds for plumbing that leaves the work tree alone; filters and diff drivers belong to other commands.
func (r *Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{
		"--git-dir=" + r.gitDir, "--work-tree=" + r.Top, "--no-pager", "--no-optional-locks", "--literal-pathspecs",
		"-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull, "-c", "protocol.allow=never",
	}, args...)...)
	cmd.Dir = r.Top
	// Inside a hook these describe the repository of the commit, which need not be this one.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_INDEX_FILE" || name == "GIT_COMMON_DIR" || name == "GIT_PREFIX"
	})
	cmd.Env = append(cmd.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
	cmd.WaitDelay = time.Second
	return cmd
}

// Run starts a plumbing command of git's and returns what it prints. Commands that compare the work tree
// with the index run the repository's filters, and must not be started through it.
func (r *Repo) Run(args ...string) (string, error) {
	return r.runOn("", runTimeout, args...)
}

// runOn is Run with a timeout, and another index file than the usual one, unless index is empty.
func (r *Repo) runOn(index string, timeout time.Duration, args ...string) (string, error) {
	if !r.Exists() {
		return "", ErrNoRepository
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	cmd := r.command(ctx, args...)
	if index != "" {
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+index)
	}
	out, err := cmd.Output()
	if err != nil && ctx.Err() != nil {
		return "", fmt.Errorf("git %s did not end within %s", args[0], timeout)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		message, _, _ := bytes.Cut(exit.Stderr, []byte("\n"))
		return "", &exitError{args[0], exit.ExitCode(), cmp.Or(strings.TrimPrefix(string(message), "fatal: "), exit.Error())}
	}
	if err != nil {
		return "", fmt.Errorf("cannot start git: %w", err)
	}
	return string(out), nil
}

type exitError struct {
	command string
	status  int
	message string
}

func (e *exitError) Error() string { return "git " + e.command + ": " + e.message }

// saidNo reports whether git ended with the status by which it answers a question with no.
func saidNo(err error) bool {
	exit, ok := errors.AsType[*exitError](err)
	return ok && exit.status == 1
}

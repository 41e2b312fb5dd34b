package git

import (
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

// safeguards keep git from running a program that the repository names, and from fetching.
// With them it is safe to read a repository that another user owns, as is usual in a CI container.
var safeguards = []string{"core.fsmonitor=", "core.hooksPath=" + os.DevNull, "protocol.allow=never", "safe.directory=*"}

// hookVariables describe the commit that a hook runs for, whose repository need not be the one that is read.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_CONFIG_PARAMETERS"}

// commandIn prepares git so that it runs no program that the repository names, fetches nothing and writes nothing.
// That holds for plumbing that compares no file of the work tree; filters and diff drivers belong to other commands.
func (r *Repo) commandIn(ctx context.Context, dir string, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", "--no-pager", "--no-optional-locks", "--literal-pathspecs")
	for _, setting := range safeguards {
		cmd.Args = append(cmd.Args, "-c", setting)
	}
	cmd.Args, cmd.Dir, cmd.WaitDelay = append(cmd.Args, args...), dir, time.Second
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(hookVariables, name)
	})
	cmd.Env = append(cmd.Env, "HOME="+r.Home, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
	return cmd
}

// command prepares git for the top folder of this repository.
func (r *Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := r.commandIn(ctx, r.Top, args)
	cmd.Env = append(cmd.Env, "GIT_DIR="+r.gitDir, "GIT_WORK_TREE="+r.Top)
	return cmd
}

// runAsUser starts git in the folder that the user named, and lets it find the repository as it would for them.
func (r *Repo) runAsUser(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), runTimeout)
	defer cancel()
	cmd := r.commandIn(ctx, r.start, args)
	// A bare store of dotfiles names its work tree in this way.
	if top, gitDir := os.Getenv("GIT_WORK_TREE"), os.Getenv("GIT_DIR"); top != "" && gitDir != "" {
		if _, inside := Within(realPath(top), r.Top); inside {
			cmd.Env = append(cmd.Env, "GIT_DIR="+realPath(gitDir), "GIT_WORK_TREE="+realPath(top))
		}
	}
	return output(ctx, cmd, args[0])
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
	return output(ctx, cmd, args[0])
}

func output(ctx context.Context, cmd *exec.Cmd, name string) (string, error) {
	out, err := cmd.Output()
	if err != nil && ctx.Err() != nil {
		return "", fmt.Errorf("git %s did not end in time", name)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		message := string(exit.Stderr)
		if _, cause, found := strings.Cut(message, "fatal: "); found { // warnings may come first
			message = cause
		}
		message, _, _ = strings.Cut(message, "\n")
		return "", &exitError{name, exit.ExitCode(), cmp.Or(message, exit.Error())}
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

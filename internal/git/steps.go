package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// A Change is one file before and after a commit. The side on which it is absent has a name and no mode.
type Change struct{ Before, After File }

// A Step is a commit, with what it changed against its first parent.
type Step struct {
	Commit
	Changes []Change
}

// rawLog are the flags that make `git log` print the same under any configuration, and start no other program.
var rawLog = []string{
	"--first-parent", "--diff-merges=first-parent", "--raw", "-z", "--no-renames", "--no-abbrev", "--no-show-signature", "--no-notes",
	"--no-color", "--no-use-mailmap", "--no-relative", "--ignore-submodules=dirty", "-O" + os.DevNull, "--encoding=UTF-8", "--format=%H %ct %s",
}

// Steps returns the commits that lead to HEAD by first parents, the newest first, until either limit is reached.
// The first commit of a repository has no changes. With an error it returns the steps that git did give.
func (r *Repo) Steps(commits, changes int) ([]Step, error) {
	ctx, stop := context.WithTimeout(context.Background(), runTimeout)
	defer stop()
	args := append([]string{"-c", "log.showRoot=false", "log", "--max-count=" + strconv.Itoa(commits)}, rawLog...)
	cmd := r.command(ctx, append(args, "HEAD", "--")...)
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0")
	pipe, pipeErr := cmd.StdoutPipe()
	if err := errors.Join(pipeErr, cmd.Start()); err != nil {
		return nil, fmt.Errorf("cannot start git: %w", err)
	}
	steps, full := readSteps(bufio.NewReaderSize(pipe, 1<<16), changes)
	if full {
		stop()
	}
	if err := cmd.Wait(); err != nil && !full {
		return steps[:max(0, len(steps)-1)], fmt.Errorf("git log: %w", err)
	}
	return steps, nil
}

func readSteps(out *bufio.Reader, room int) (steps []Step, full bool) {
	for {
		field, err := out.ReadString(0)
		if err != nil {
			return steps, false
		}
		field = strings.Trim(field, "\n\x00")
		if strings.HasPrefix(field, ":") && len(steps) > 0 {
			name, _ := out.ReadString(0) // the next round sees the error
			last := &steps[len(steps)-1]
			last.Changes = append(last.Changes, changeOf(field, strings.TrimSuffix(name, "\x00")))
			room--
			continue
		}
		if room <= 0 {
			return steps, true
		}
		id, rest, _ := strings.Cut(field, " ")
		digits, header, _ := strings.Cut(rest, " ")
		seconds, _ := strconv.ParseInt(digits, 10, 64) // a damaged date is no reason to drop the commit
		steps = append(steps, Step{Commit: Commit{ID: id, Header: header, Time: time.Unix(seconds, 0).UTC()}})
	}
}

// changeOf reads a line of a raw diff: ":MODE MODE ID ID STATUS".
func changeOf(head, name string) Change {
	var columns [4]string
	for i := range columns {
		columns[i], head, _ = strings.Cut(head, " ")
	}
	return Change{fileOf(name, columns[0][1:], columns[2]), fileOf(name, columns[1], columns[3])}
}

// A Rename is a file that a commit gave another name.
type Rename struct{ Commit, From string }

// renameFlags bound the files that git compares by content, since each is compared with each.
var renameFlags = []string{"-r", "-z", "--name-status", "--find-renames", "-l300", "--diff-filter=R"}

// Renames returns the new names of the files that some commits moved. Where git lacks a file's content, it knows of fewer.
func (r *Repo) Renames(commits []string) map[Rename]string {
	ctx, stop := context.WithTimeout(context.Background(), runTimeout)
	defer stop()
	cmd := r.command(ctx, append([]string{"diff-tree", "--stdin", "--diff-merges=first-parent"}, renameFlags...)...)
	cmd.Stdin = strings.NewReader(strings.Join(commits, "\n") + "\n")
	out, _ := cmd.Output() // what it printed before it failed still holds
	return readRenames(string(out))
}

// StagedRenames is like [Repo.Renames] for what the index changes against a commit. Their commit is "".
func (r *Repo) StagedRenames(base string) map[Rename]string {
	args := append([]string{"diff-index", "--cached"}, renameFlags...)
	out, _ := r.runOn(os.Getenv("GIT_INDEX_FILE"), runTimeout, append(args, base, "--")...) // then no rename is known
	return readRenames(out)
}

func readRenames(out string) map[Rename]string {
	renames := map[Rename]string{}
	commit := ""
	for fields := strings.Split(out, "\x00"); len(fields) > 2; {
		if strings.HasPrefix(fields[0], "R") {
			renames[Rename{commit, fields[1]}], fields = fields[2], fields[3:]
		} else {
			commit, fields = strings.TrimSpace(fields[0]), fields[1:]
		}
	}
	return renames
}

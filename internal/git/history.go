package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"twins/internal/support/textfile"
)

// A Commit is the head of one commit's message, with who made it and when.
type Commit struct {
	ID     string
	Header string // the first line of the message
	Author string
	Time   time.Time
	Merge  bool
}

// Log returns up to limit commits that lead to HEAD, the newest first. It starts git.
// A plain folder and a repository without commits have none.
func (r *Repo) Log(limit int) ([]Commit, error) { return r.log(limit) }

func (r *Repo) log(limit int, flags ...string) ([]Commit, error) {
	if !r.Exists() {
		return nil, nil
	}
	args := append([]string{"rev-list", "--ignore-missing", "--max-count=" + strconv.Itoa(limit), "--encoding=UTF-8"}, flags...)
	out, err := r.runOn("", logTimeout, append(args, "--format=%H%x00%P%x00%ct%x00%an%x00%B%x00", "HEAD", "--")...)
	if err != nil {
		return nil, err
	}
	var commits []Commit
	for fields := strings.Split(out, "\x00"); len(fields) > 5; fields = fields[5:] {
		seconds, _ := strconv.ParseInt(fields[2], 10, 64) // a damaged date is no reason to drop the commit
		header, _, _ := strings.Cut(fields[4], "\n")
		commits = append(commits, Commit{
			ID:     fields[0][strings.LastIndexByte(fields[0], '\n')+1:],
			Header: strings.TrimSuffix(header, "\r"),
			Author: fields[3],
			Time:   time.Unix(seconds, 0).UTC(),
			Merge:  strings.Contains(fields[1], " "),
		})
	}
	return commits, nil
}

// ErrNoCommit says that a revision names no commit in this clone.
var ErrNoCommit = errors.New("no such commit")

// Resolve returns the ID of the commit that a revision names.
func (r *Repo) Resolve(revision string) (string, error) {
	out, err := r.Run("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if saidNo(err) {
		return "", fmt.Errorf("%s: %w", revision, ErrNoCommit)
	}
	return strings.TrimSpace(out), err
}

// MergeBase returns the commit at which HEAD left the history of a revision.
func (r *Repo) MergeBase(revision string) (string, error) {
	id, err := r.Resolve(revision)
	if err == nil {
		if id, err = r.Run("merge-base", id, "HEAD"); saidNo(err) {
			err = fmt.Errorf("%s and HEAD have %w in common", revision, errNoBase)
		}
	}
	if (errors.Is(err, ErrNoCommit) || errors.Is(err, errNoBase)) && r.Shallow() {
		err = fmt.Errorf("%w; this clone is shallow, so fetch its history first "+
			"(`git fetch --unshallow`, or `fetch-depth: 0` for actions/checkout)", err)
	}
	return strings.TrimSpace(id), err
}

var errNoBase = errors.New("no commit")

// Shallow reports whether the clone lacks the older part of its history.
func (r *Repo) Shallow() bool {
	_, err := os.Stat(r.Path(".git/shallow"))
	return err == nil
}

// MergeHeads returns the commits that are being merged into HEAD, if a merge is under way.
func (r *Repo) MergeHeads() []string {
	if !r.Exists() {
		return nil
	}
	text, _ := textfile.Read(filepath.Join(r.gitDir, "MERGE_HEAD")) // absent outside a merge
	return strings.Fields(text)
}

package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"
)

// Mainline returns up to limit commits that lead to HEAD by first parents, the oldest first. It starts git.
func (r *Repo) Mainline(limit int) ([]Commit, error) {
	return r.log(limit, "--first-parent", "--reverse")
}

// Replay calls visit for each commit of a [Repo.Mainline] with the files in which it differs from the one before.
// The first commit brings all its files, and a file that goes has no mode. One git process serves all commits.
func (r *Repo) Replay(line []Commit, visit func(at int, changed Files)) error {
	if len(line) == 0 {
		return nil
	}
	first, err := r.Tree(line[0].ID)
	if err != nil {
		return err
	}
	visit(0, first)

	var pairs strings.Builder
	for i, commit := range line[1:] {
		fmt.Fprintln(&pairs, commit.ID, line[i].ID)
	}
	ctx, cancel := context.WithTimeout(context.Background(), replayTimeout)
	defer cancel()
	cmd := r.command(ctx, "diff-tree", "--stdin", "--always", "-r", "--raw", "-z", "--no-renames", "--no-abbrev")
	cmd.Stdin = strings.NewReader(pairs.String())
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0")
	out, pipeErr := cmd.StdoutPipe()
	if err := errors.Join(pipeErr, cmd.Start()); err != nil {
		return fmt.Errorf("cannot start git: %w", err)
	}
	readDiffs(bufio.NewReader(out), visit)
	if err := cmd.Wait(); err != nil {
		return fmt.Errorf("git diff-tree: %w; the clone may be partial or damaged", err)
	}
	return nil
}

const replayTimeout = 10 * runTimeout

// readDiffs reads diff-tree's output, in which each commit's ID is followed by a head and a name for each file.
func readDiffs(out *bufio.Reader, visit func(at int, changed Files)) {
	at := 0
	var changed Files
	for {
		field, err := out.ReadString(0)
		if err == nil && strings.HasPrefix(field, ":") {
			name, _ := out.ReadString(0) // the next round sees the error
			changed = append(changed, changedFile(field, strings.TrimSuffix(name, "\x00")))
			continue
		}
		if at > 0 {
			visit(at, changed)
		}
		if err != nil {
			return
		}
		at, changed = at+1, nil
	}
}

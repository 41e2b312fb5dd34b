package main

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"twins/internal/check"
	"twins/internal/report"
	"twins/internal/support/phrase"
	"twins/internal/support/progress"
)

// A checker judges one folder.
type checker func(dir string) (check.Verdict, error)

// A sweepResult is what remains of one folder, so that a long sweep holds no snapshots.
type sweepResult struct {
	line []byte
	// status is nil, errFindings, or why the folder could not be checked.
	status error
}

// sweep checks the folders in parallel, and prints a line for each, in the order given.
func sweep(cmd *cobra.Command, out *output, dirs []string, check checker) error {
	if cmd.Flags().Changed("format") && out.format != report.JSON && out.format != report.JSONLines {
		return fmt.Errorf("several folders give one line of JSON each; --format %s takes one folder", out.format)
	}
	if len(dirs) == 0 {
		dirs = []string{"."}
	}
	meter := progress.New(cmd.ErrOrStderr(), "checked", "folders")
	defer meter.Clear()

	var status error
	failed := 0
	for i, pending := range startSweep(out, dirs, check) {
		result := <-pending
		if progress.IsTerminal(cmd.OutOrStdout()) {
			meter.Clear()
		}
		if _, err := cmd.OutOrStdout().Write(result.line); err != nil {
			return err
		}
		if errors.Is(result.status, errFindings) {
			status = errFindings
		} else if result.status != nil {
			failed++
			meter.Clear()
			fmt.Fprintln(cmd.ErrOrStderr(), "twins:", report.Safe(dirs[i]+": "+strings.TrimPrefix(result.status.Error(), dirs[i]+": ")))
		}
		meter.Update(i+1, len(dirs))
	}
	if failed > 0 {
		return fmt.Errorf("%d of %s could not be checked", failed, phrase.Count(len(dirs), "folders"))
	}
	return status
}

// startSweep returns at once, with one channel for the result of each folder.
func startSweep(out *output, dirs []string, check checker) []chan sweepResult {
	results := make([]chan sweepResult, len(dirs))
	for i := range results {
		results[i] = make(chan sweepResult, 1)
	}
	go func() {
		var workers errgroup.Group
		workers.SetLimit(runtime.GOMAXPROCS(0))
		for i, dir := range dirs {
			workers.Go(func() error {
				results[i] <- sweepOne(out, dir, check)
				return nil
			})
		}
	}()
	return results
}

func sweepOne(out *output, dir string, check checker) sweepResult {
	var result report.Report
	verdict, status := check.guarded(dir)
	if status != nil {
		result.Failure = status.Error()
	} else {
		result = reportOfVerdict(verdict)
		status = out.status(result)
	}
	result.Directory = filepath.ToSlash(dir)
	var line bytes.Buffer
	if err := report.JSONLines.Write(&line, result); err != nil {
		status = err
	}
	return sweepResult{line.Bytes(), status}
}

// guarded lets a panic cost one folder.
func (run checker) guarded(dir string) (_ check.Verdict, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a bug in twins stopped the check: %v", cause)
		}
	}()
	return run(dir)
}

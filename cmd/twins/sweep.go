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

	"twins/intent"
	"twins/internal/check"
	"twins/internal/report"
	"twins/internal/support/phrase"
	"twins/internal/support/progress"
)

// A checker judges one folder.
type checker func(dir string) (check.Verdict, error)

// A sweepResult is what remains of one folder, so that a long sweep holds no snapshots.
type sweepResult struct {
	// line is set for JSON, and kept for the formats that make one report.
	line []byte
	kept report.Repository
	// status is nil, errFindings, or why the folder could not be checked.
	status error
}

// sweep checks the folders in parallel, and prints one report, or else a line for each, in the order given.
func sweep(cmd *cobra.Command, out *output, dirs []string, check checker) error {
	if cmd.Flags().Changed("format") && out.format != report.JSON && out.format != report.JSONLines && !out.format.Gathers() {
		return fmt.Errorf("--format %s takes one folder; for several, choose jsonl, markdown, html or sarif", out.format)
	}
	if len(dirs) == 0 {
		dirs = []string{"."}
	}
	meter := progress.New(cmd.ErrOrStderr(), "checked", "folders")
	defer meter.Clear()

	var status error
	failed := 0
	gathered := report.Sweep{Version: version()}
	for i, pending := range startSweep(out, dirs, check) {
		result := <-pending
		gathered.Repositories = append(gathered.Repositories, result.kept)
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
	if out.format.Gathers() {
		meter.Clear()
		if err := out.format.WriteSweep(cmd.OutOrStdout(), gathered); err != nil {
			return err
		}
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
	var (
		result  report.Report
		records []intent.Record
	)
	top := dir
	verdict, status := check.guarded(dir)
	if status != nil {
		result.Failure = status.Error()
	} else {
		defer verdict.Files.Close()
		result, records, top = reportOfVerdict(verdict), verdict.Facts.Records, topOf(dir, verdict.Files.Root())
		status = out.status(result)
	}
	result.Directory, result.Version = filepath.ToSlash(dir), version()
	if out.format.Gathers() {
		return sweepResult{kept: out.format.Keep(result, filepath.ToSlash(top), records), status: status}
	}
	var line bytes.Buffer
	if err := report.JSONLines.Write(&line, result); err != nil {
		status = err
	}
	return sweepResult{line: line.Bytes(), status: status}
}

// topOf spells the top of a folder's repository as the folder is spelt, so that a report holds no path of this machine.
func topOf(dir, root string) string {
	absolute, _ := filepath.Abs(dir)
	absolute, _ = filepath.EvalSymlinks(absolute) // it has just been read
	up, _ := filepath.Rel(absolute, root)
	return filepath.Join(dir, up)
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

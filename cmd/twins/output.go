package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"twins/intent"
	"twins/internal/check"
	"twins/internal/report"
)

// A threshold is the least severity that makes a run fail.
type threshold string

const (
	failOnWarning threshold = "warning"
	failOnError   threshold = "error"
	failNever     threshold = "never"
)

func (t threshold) reachedBy(severity intent.Severity) bool {
	return t == failOnWarning && severity >= intent.Warning || t == failOnError && severity >= intent.Error
}

// output holds the flags of every command that prints findings.
type output struct {
	format report.Format
	failOn threshold
}

func (o *output) declare(cmd *cobra.Command) { o.declareWith(cmd, report.Formats()) }

func (o *output) declareWith(cmd *cobra.Command, formats []string) {
	choiceFlag(cmd, &o.format, "format", "how to print the findings", formats...)
	choiceFlag(cmd, &o.failOn, "fail-on", "the least severity that gives exit status 1",
		string(failOnWarning), string(failOnError), string(failNever))
}

// print writes bad input to standard error and the report to standard output.
// It returns errFindings where the findings make the run fail.
func (o *output) print(cmd *cobra.Command, result report.Report) error {
	warnOfBadInput(cmd, result.Skipped)
	result.Version = version()
	if err := o.format.Write(cmd.OutOrStdout(), result); err != nil {
		return err
	}
	return o.status(result)
}

func (o *output) status(result report.Report) error {
	if worst, found := result.Worst(); found && o.failOn.reachedBy(worst) {
		return errFindings
	}
	return nil
}

func warnOfBadInput(cmd *cobra.Command, skipped []intent.Skip) {
	const most = 20 // one missing dependency breaks hundreds of packages
	count := 0
	for _, skip := range skipped {
		if !skip.Broken {
			continue
		}
		if count++; count <= most {
			fmt.Fprintln(cmd.ErrOrStderr(), "twins: skipped", report.Safe(skip.String()))
		}
	}
	if count > most {
		fmt.Fprintf(cmd.ErrOrStderr(), "twins: skipped %d more (--format json names them)\n", count-most)
	}
}

func reportOf(outcome *check.Outcome) report.Report {
	return report.Report{Findings: outcome.Findings, Read: outcome.Files.Opened(), Skipped: outcome.Files.Skipped(), Files: outcome.Files}
}

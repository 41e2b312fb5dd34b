package main

import (
	"fmt"
	"io"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"twins/internal/check"
	"twins/internal/config/baseline"
	"twins/internal/report"
	"twins/internal/support/phrase"
	"twins/internal/support/textfile"
)

func newBaselineCommand() *cobra.Command {
	var (
		add, code bool
		model     modelPass
	)
	cmd := &cobra.Command{
		Use:   "baseline [DIR]",
		Short: "Record today's findings, so that only new ones fail",
		Long: `Write today's differences to ` + baseline.Path + `, which 'twins check' then leaves out.
Once the file exists it only shrinks: each run removes the entries that are mended,
and adds new ones only with --add.`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			judge := targetOf(args, false).under(cmd).judgeShared
			if code {
				judge = func() (*check.Outcome, error) { return targetOf(args, false).judgeCode(cmd) }
			}
			outcome, err := judge()
			if err != nil {
				return err
			}
			warnOfBadInput(cmd, outcome.Files.Skipped())
			return model.around(cmd, &check.Verdict{Outcome: outcome}, func() error { return ratchet(cmd.OutOrStdout(), outcome, add) })
		},
	}
	model.declare(cmd)
	cmd.Flags().BoolVar(&add, "add", false, "also record the differences that are not in the baseline yet")
	cmd.Flags().BoolVar(&code, "code", false, "record the findings of 'twins code' instead, and leave the other entries alone")
	declareConfig(cmd)
	cmd.MarkFlagsMutuallyExclusive("code", configFlag)
	return cmd
}

func ratchet(w io.Writer, outcome *check.Outcome, add bool) error {
	recorded, text, err := check.Baseline(outcome.Files.Snapshot)
	if err != nil {
		return err
	}
	exists, findings := outcome.Files.Exists(baseline.Path), outcome.Shared()
	next := recorded.Tighten(outcome.Findings)
	if add || !exists {
		maps.Copy(next, baseline.Of(findings))
	}
	maps.Copy(next, outcome.Unsettled(recorded))
	switch path := outcome.Files.Git().Path(baseline.Path); {
	case !exists:
		err = textfile.Create(path, next.String(), 0o644)
	case next.String() != text:
		err = textfile.Replace(path, text, next.String())
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", baseline.Path, err)
	}

	var summary strings.Builder
	for _, key := range recorded.Without(next) {
		fmt.Fprintln(&summary, "mended:", report.Safe(string(key)))
	}
	for _, key := range next.Without(recorded) {
		fmt.Fprintln(&summary, "recorded:", report.Safe(string(key)))
	}
	fmt.Fprintf(&summary, "%s holds %s.\n", baseline.Path, phrase.Count(len(next), "differences"))
	if n := len(baseline.New(findings, next.Covers)); n > 0 {
		fmt.Fprintf(&summary, "Left out: %s. Mend %[2]s, or accept %[2]s with 'twins baseline --add'.\n",
			phrase.Count(n, "new findings"), phrase.Pronoun(n))
	}
	if n := len(baseline.New(outcome.Findings, next.Covers)) - len(baseline.New(findings, next.Covers)); n > 0 {
		fmt.Fprintf(&summary, "Left out: %s in files that git does not track. To record %s, stage the files and run 'twins baseline --add'.\n",
			phrase.Count(n, "findings"), phrase.Pronoun(n))
	}
	_, err = io.WriteString(w, summary.String())
	return err
}

package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"twins/internal/check"
	"twins/internal/config/baseline"
	"twins/internal/report"
	"twins/internal/serve"
	"twins/internal/support/phrase"
)

func newCheckCommand() *cobra.Command {
	var (
		out     output
		model   modelPass
		user    bool
		request check.Request
	)
	cmd := &cobra.Command{
		Use:   "check [DIR... | FILE...]",
		Short: "Report the errors and warnings of a repository",
		Long: `Report the errors and warnings of the repository that DIR lies in, except those in its baseline.
It runs nothing from the repository. Without --llm, it writes nothing and uses no network.

Given files, it shows the findings of their repository that cite one of them.
Several folders are checked in parallel, and give one line of JSON each. With --format markdown, html or sarif
they give one report, which also shows the rules on which the repositories differ from each other.`,
		Example: "  twins check\n  twins check CLAUDE.md\n  twins check --since origin/main --format github\n  twins check --format jsonl clones/*",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := needRevision(cmd, request.Since); err != nil {
				return err
			}
			where := targetOf(args, user)
			var names []string
			if namesFiles(args) {
				if out.format == report.HTML {
					return errors.New("--format html takes folders, not files")
				}
				var err error
				if where, names, err = targetOfFiles(args, user); err != nil {
					return err
				}
			} else if len(args) > 1 || out.format == report.JSONLines || out.format == report.HTML {
				if model.wanted() {
					return errors.New("--llm has a budget for one repository, and so takes neither several folders nor --format jsonl or html")
				}
				request.Install = needsHooks() && len(args) <= 1 // nobody works in the clones of a sweep
				return sweep(cmd, &out, args, func(dir string) (check.Verdict, error) {
					return target{dir: dir, user: user}.under(cmd).check(request)
				})
			}
			request.Install = needsHooks()
			verdict, err := where.under(cmd).check(request)
			if err != nil {
				return err
			}
			if n := len(verdict.Mended); n > 0 {
				fmt.Fprintf(cmd.ErrOrStderr(), "twins: %s of %s mended; 'twins baseline' prunes %s\n",
					phrase.Count(n, "entries"), baseline.Path, phrase.Pronoun(n))
			}
			return model.around(cmd, &verdict, func() error {
				result := reportOfVerdict(verdict)
				if names != nil {
					result.Findings = serve.Citing(verdict.Files, verdict.Findings, names...)
					result.Elsewhere = len(verdict.Findings) - len(result.Findings)
				}
				return out.print(cmd, result)
			})
		},
	}
	out.declareWith(cmd, append(report.Formats(), string(report.HTML)))
	model.declare(cmd)
	declareConfig(cmd)
	cmd.Flags().BoolVar(&user, "user", false, "also read the rules in the home directory")
	cmd.Flags().BoolVar(&request.Staged, "staged", false, "judge the staged files, and report only what the commit starts or widens")
	cmd.Flags().StringVar(&request.Since, "since", "", "report only what has started or widened since the merge base with `REV`")
	cmd.MarkFlagsMutuallyExclusive("staged", "since")
	return cmd
}

// needRevision refuses an empty --since, which is what an unset variable in a CI script gives.
func needRevision(cmd *cobra.Command, since string) error {
	if cmd.Flags().Changed("since") && since == "" {
		return errors.New("--since needs a revision, such as origin/main")
	}
	return nil
}

func reportOfVerdict(verdict check.Verdict) report.Report {
	result := reportOf(verdict.Outcome)
	result.Known = verdict.Known
	if len(verdict.Parents) > 0 {
		result.Base = verdict.Parents[0]
	}
	return result
}

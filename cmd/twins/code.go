package main

import (
	"github.com/spf13/cobra"

	"twins/internal/check"
	"twins/internal/check/gocode"
	"twins/internal/code/load"
	"twins/internal/report"
	"twins/internal/support/progress"
)

func newCodeCommand() *cobra.Command {
	var (
		out     output
		model   modelPass
		request gocode.Request
	)
	cmd := &cobra.Command{
		Use:   "code [PACKAGES]",
		Short: "Find Go functions that do the same in different words",
		Long: `Find Go functions that behave alike, that the standard library already has, that have the same
structure, or that look like twins and differ on some input. PACKAGES is ` + gocode.AllPackages + ` by default.

It starts 'go list', without network access. The functions run in an interpreter that has no files,
network or clock, and never natively.`,
		Example: "  twins code\n  twins code --since origin/main ./internal/...",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := needRevision(cmd, request.Since); err != nil {
				return err
			}
			if request.Load.Patterns = args; len(args) == 0 {
				request.Load.Patterns = []string{gocode.AllPackages}
			}
			meter := newCodeMeter(cmd)
			request.Compare.Progress = meter.Update
			verdict, err := gocode.Check(cmd.Context(), request)
			meter.Clear()
			if err != nil {
				return err
			}
			return model.around(cmd, &verdict.Verdict, func() error {
				result := reportOfVerdict(verdict.Verdict)
				result.Functions = (*report.Functions)(&verdict.Result.Counts)
				return out.print(cmd, result)
			})
		},
	}
	out.declare(cmd)
	model.declare(cmd)
	flags := cmd.Flags()
	flags.StringVar(&request.Since, "since", "", "report only what involves a function changed since the merge base with `REV`")
	flags.BoolVar(&request.Compare.Loose, "loose", false, "also report functions whose results are equal wherever both return")
	flags.BoolVar(&request.Load.Tests, "tests", false, "also compare the functions in test files")
	flags.BoolVar(&request.Compare.Generated, "generated", false, "also compare the functions in generated files")
	flags.BoolVar(&request.Compare.Trivial, "trivial", false, "also report functions of very few statements")
	flags.StringVar(&request.Load.Tags, "tags", "", "a comma-separated `LIST` of build tags")
	return cmd
}

// judgeCode compares all Go packages under the target's folder.
func (t target) judgeCode(cmd *cobra.Command) (*check.Outcome, error) {
	request := gocode.Request{Load: load.Options{Dir: t.dir, Patterns: []string{gocode.AllPackages}}}
	meter := newCodeMeter(cmd)
	defer meter.Clear()
	request.Compare.Progress = meter.Update
	outcome, _, err := gocode.Run(cmd.Context(), request)
	return outcome, err
}

func newCodeMeter(cmd *cobra.Command) *progress.Meter {
	return progress.New(cmd.ErrOrStderr(), "compared", "functions")
}

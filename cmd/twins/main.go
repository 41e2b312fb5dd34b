// Twins finds rules that are written down more than once and have drifted apart or stopped working.
//
// Run "twins help" for its commands.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"twins/internal/report"
)

// The exit statuses.
const (
	statusClean    = 0
	statusFindings = 1
	statusFailure  = 2
	// statusHookFailure stands in for statusFailure in an agent's hook, where 2 means "block".
	statusHookFailure = 1
)

// errFindings ends a command whose findings are already printed and call for status 1.
var errFindings = errors.New("there are findings")

func main() {
	deferCollection()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	root := newRootCommand()
	root.SetArgs(args)
	switch cmd, err := root.ExecuteC(); {
	case err == nil:
		return statusClean
	case errors.Is(err, errFindings):
		return statusFindings
	default:
		fmt.Fprintln(os.Stderr, "twins:", report.Safe(err.Error()))
		if meansGateRun(cmd, args) {
			return statusHookFailure
		}
		return statusFailure
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "twins",
		Short: "Find rules that are written down twice and have drifted apart or stopped working",
		Long: `twins reads the layers in which a project states its rules (agent rule files, guides, commit
templates, linter configs, git hooks, aliases, permissions, guards, CI) and reports where one rule
is stated with diverging contents, or does not take effect.

Exit status: 0 nothing to report, 1 errors or warnings, 2 twins could not do its job.`,
		Version:            version(),
		SilenceErrors:      true,
		SilenceUsage:       true,
		DisableSuggestions: true,
	}
	root.SetVersionTemplate("twins {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see '%s --help')", err, cmd.CommandPath())
	})
	root.AddCommand(
		newCheckCommand(),
		newAuditCommand(),
		newExplainCommand(),
		newFixCommand(),
		newBaselineCommand(),
		newInstallCommand(),
		newGateCommand(),
		newCodeCommand(),
		newHookCommand(),
		newMCPCommand(),
		newLSPCommand(),
		newVersionCommand(),
	)
	return root
}

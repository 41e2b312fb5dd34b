package main

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"twins/corpus"
	"twins/intent"
	"twins/internal/check"
	"twins/internal/fix"
	"twins/internal/report"
	"twins/internal/support/phrase"
	"twins/internal/topics"
)

func newFixCommand() *cobra.Command {
	var (
		job        fix.Job
		from, only []string
		agent      agentFlags
	)
	cmd := &cobra.Command{
		Use:   "fix [DIR]",
		Short: "Bring twins back in line",
		Long: `Change prose and templates to follow a tracked tool or the side that changed last, rewrite stale
mentions whose successor is certain, set missing run bits and remove aliases that never take effect.
Pins, images, configs and CI only change when --from or .twins.yaml names the source of truth.
Each change is checked before it is written, and dropped unless it ends its finding and starts no other.

With --agent, a coding agent does the mending instead, in work trees of its own and on a new branch.

Exit status: 0 nothing is left to mend, 1 findings are left (with --diff: there are findings).`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if job.Wanted, err = findingsAbout(only); err != nil {
				return err
			}
			if chosen, err := agent.chosen(cmd); err != nil {
				return err
			} else if chosen {
				return agent.run(cmd, targetOf(args, false).dir, job.Wanted)
			}
			if job.Snapshot, err = targetOf(args, job.User).under(cmd).open(); err != nil {
				return err
			}
			defer job.Snapshot.Close()
			if job.From, err = namesIn(job.Snapshot, from); err != nil {
				return err
			}
			return runFix(cmd, job)
		},
	}
	cmd.Flags().BoolVar(&job.DryRun, "diff", false, "show the changes, and write nothing")
	cmd.Flags().StringArrayVar(&from, "from", nil, "take the file at `PATH` as the source of truth for all that it states (repeatable)")
	cmd.Flags().StringSliceVar(&only, "topic", nil, "mend only the findings of this `TOPIC` (repeatable)")
	cmd.Flags().BoolVar(&job.Loosen, "loosen", false, "let a layer that blocks accept more than it did")
	cmd.Flags().BoolVar(&job.User, "user", false, "also read and change the rules in the home directory")
	declareConfig(cmd)
	agent.declare(cmd, configFlag, "diff", "from", "loosen", "user")
	return cmd
}

func runFix(cmd *cobra.Command, job fix.Job) error {
	job.Check = func(snapshot *corpus.Snapshot) (fix.State, error) {
		outcome, err := check.Run(snapshot, check.Options{Install: needsHooks(), Notes: len(job.From) > 0})
		if err != nil {
			return fix.State{}, err
		}
		if snapshot == job.Snapshot {
			warnOfBadInput(cmd, outcome.Files.Skipped())
		}
		return fix.State{Files: outcome.Files, Records: outcome.Facts.Records, Findings: outcome.Findings}, nil
	}
	// An interrupt waits for the step that is being written.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	result, err := fix.Run(ctx, job)
	if err != nil {
		return err
	}
	summary := cmd.OutOrStdout()
	if job.DryRun {
		// Standard output holds the patch alone, so that it can be piped.
		summary = cmd.ErrOrStderr()
		if _, err := io.WriteString(cmd.OutOrStdout(), report.Patch(result.Changes)); err != nil {
			return err
		}
	}
	if _, err := io.WriteString(summary, report.Mends(result, job.DryRun)); err != nil {
		return err
	}
	if len(result.Left)+len(result.Copies) > 0 || job.DryRun && len(result.Mended) > 0 {
		return errFindings
	}
	return nil
}

// findingsAbout returns the test for findings of the named topics. No name selects all.
func findingsAbout(names []string) (func(intent.Finding) bool, error) {
	for _, name := range names {
		if _, ok := topics.Lookup(intent.Topic(name)); !ok {
			return nil, fmt.Errorf("--topic: there is no topic %q; 'twins explain' lists them", name)
		}
	}
	return func(f intent.Finding) bool { return len(names) == 0 || slices.Contains(names, string(f.Topic)) }, nil
}

// namesIn takes each path from the current folder, or else as findings print it.
func namesIn(snapshot *corpus.Snapshot, paths []string) ([]string, error) {
	var names, missing []string
	repo := snapshot.Git()
	for _, given := range paths {
		name := filepath.ToSlash(given)
		if absolute, err := filepath.Abs(given); err == nil {
			if resolved, err := filepath.EvalSymlinks(absolute); err == nil && isFileOf(snapshot, repo.Name(resolved)) {
				name = repo.Name(resolved)
			}
		}
		if names = append(names, name); !isFileOf(snapshot, name) {
			missing = append(missing, given)
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("--from: no such file in the repository (or, with --user, the home directory): %s", phrase.List(missing))
	}
	return names, nil
}

func isFileOf(snapshot *corpus.Snapshot, name string) bool {
	info, ok := snapshot.Stat(name)
	return ok && !info.Dir
}

package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"twins/corpus"
	"twins/internal/agents/probe"
	"twins/internal/audit"
	"twins/internal/audit/history"
	"twins/internal/audit/measure"
	"twins/internal/audit/render"
	"twins/internal/check"
	"twins/internal/facts"
	"twins/internal/support/progress"
)

type auditFlags struct {
	output

	model                           modelPass
	home                            string
	noHome, history, measure, probe bool
	files                           []string
	limit                           time.Duration
}

func newAuditCommand() *cobra.Command {
	var flags auditFlags
	cmd := &cobra.Command{
		Use:   "audit [DIR]",
		Short: "Show the whole rule stack, with its bill and its history",
		Long: `Show where each rule of the repository and the home directory stands, what the stack costs on
every run, and all findings, the notes included. Only --measure and --probe run anything from the repository.`,
		Example: `  twins audit --format html > audit.html
  twins audit --files src/app.py,README.md
  twins audit --home ~/dotfiles --history`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolders,
		RunE:              flags.run,
	}
	flags.declareWith(cmd, render.Formats())
	cmd.Flags().StringVar(&flags.home, "home", "", "take `FOLDER` for the home directory; without DIR, audit it alone")
	cmd.Flags().BoolVar(&flags.noHome, "no-home", false, "leave the home directory out")
	cmd.Flags().StringSliceVar(&flags.files, "files", nil, "count the hooks that run for these `PATHS`, not for the staged change")
	cmd.Flags().BoolVar(&flags.history, "history", false, "read from the log how the stack grew and when twins parted")
	cmd.Flags().BoolVar(&flags.measure, "measure", false, "run the git hooks in a scratch clone and time them")
	cmd.Flags().BoolVar(&flags.probe, "probe", false, "run the agents' guards and start hooks in a scratch copy")
	cmd.Flags().DurationVar(&flags.limit, "time-limit", 2*time.Minute, "how long one run of a hook may take; for --probe, 10s unless this is given")
	flags.model.declare(cmd)
	declareConfig(cmd)
	cmd.MarkFlagsMutuallyExclusive("home", "no-home")
	return cmd
}

func (f *auditFlags) run(cmd *cobra.Command, args []string) error {
	options, err := f.options(args)
	if err != nil {
		return err
	}
	options.ConfigFile = target{}.under(cmd).config
	stderr := cmd.ErrOrStderr()
	request := audit.Request{Options: options, Install: needsHooks(), Files: f.files}
	if f.history {
		request.History = meters(stderr)
	}
	if f.limit <= 0 && (f.measure || f.probe) {
		return errors.New("--time-limit must be above zero")
	}
	if f.measure {
		fmt.Fprintf(stderr, "twins: --measure runs this repository's hooks in a scratch clone, for up to %s a run\n", f.limit)
		request.Measure = &measure.Options{Limit: f.limit, Starting: func(stage facts.Stage, manager facts.HookManager) {
			fmt.Fprintf(stderr, "twins: running %s (%s)\n", stage, manager)
		}}
	}
	outcome, err := request.Judge()
	if err != nil {
		return err
	}
	defer outcome.Files.Close()
	finish := func(outcome *check.Outcome, live *probe.Probe) error {
		return f.model.around(cmd, &check.Verdict{Outcome: outcome}, func() error { return f.finish(cmd, request, outcome, live) })
	}
	if !f.probe {
		return finish(outcome, nil)
	}
	limit := probeLimit
	if cmd.Flags().Changed("time-limit") {
		limit = f.limit
	}
	return withProbe(cmd, outcome, request.Wanted(), probe.Options{Limit: limit}, finish)
}

func (f *auditFlags) finish(cmd *cobra.Command, request audit.Request, outcome *check.Outcome, live *probe.Probe) error {
	// An interrupt must still end the hooks and remove the clone.
	ctx, stop := cmd.Context(), func() {}
	if f.measure {
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	}
	defer stop()
	result, err := request.Audit(ctx, outcome)
	if err != nil {
		return err
	}
	if live != nil {
		if err := live.Err(); err != nil {
			return err
		}
		result.AddProbe(outcome.Facts, live.Seen())
	}
	result.Report.Version = version()
	warnOfBadInput(cmd, result.Report.Skipped)
	if err := render.Write(cmd.OutOrStdout(), f.format, result); err != nil {
		return err
	}
	return f.status(result.Report)
}

func (f *auditFlags) options(args []string) (corpus.Options, error) {
	if f.home == "" {
		return targetOf(args, !f.noHome).options()
	}
	info, err := os.Stat(f.home)
	if err != nil || !info.IsDir() {
		return corpus.Options{}, fmt.Errorf("--home: %s is not a folder", f.home)
	}
	// A real home directory is not searched for packages.
	own, _ := os.UserHomeDir() // without one, the folder is not it
	ownInfo, _ := os.Stat(own)
	options := corpus.Options{Dir: f.home, Home: f.home, Dotfiles: !os.SameFile(info, ownInfo)}
	if len(args) > 0 {
		options.Dir = args[0]
	}
	return options, nil
}

// meters shows each step of reading the history in turn.
func meters(w io.Writer) history.Progress {
	byNoun := map[string]*progress.Meter{}
	return func(verb, noun string, done, total int) {
		if byNoun[noun] == nil {
			byNoun[noun] = progress.New(w, verb, noun)
		}
		byNoun[noun].Update(done, total)
	}
}

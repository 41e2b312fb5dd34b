package main

import (
	"cmp"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"twins/internal/agents/commands"
	"twins/internal/agents/probe"
	"twins/internal/check"
	"twins/internal/facts"
	"twins/internal/report"
	"twins/internal/secret"
)

// probeLimit is how long one run of a guard or a start hook may take, unless the user says otherwise.
const probeLimit = 10 * time.Second

// withProbe judges a snapshot again, now by what its agents' hooks really answer, and hands that to use.
// No hook runs after it has returned, and an interrupt ends those that are running.
func withProbe(cmd *cobra.Command, first *check.Outcome, options check.Options, how probe.Options, use func(*check.Outcome, *probe.Probe) error) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	stderr := cmd.ErrOrStderr()
	fmt.Fprintf(stderr, "twins: --probe runs agents' hooks with your rights, in a scratch copy, for up to %s a run\n", how.Limit)
	how.Announce = func(hook *facts.AgentHook, notRun string) {
		line := strings.Join(append([]string{hook.Command.Value}, hook.Args...), " ")
		if first.Files.Personal(hook.Place.Path) {
			line = commands.Outline(line)
		}
		plan := fmt.Sprintf("will run %s (%s): %s", hook.Place, hook.Event.Value, secret.Redact(line))
		if notRun != "" {
			plan = fmt.Sprintf("will not run %s (%s): %s", hook.Place, hook.Event.Value, notRun)
		}
		fmt.Fprintln(stderr, "twins:", report.ForLog(report.Plain(plan)))
	}
	live, err := probe.New(ctx, first.Files, first.Facts, how)
	if err != nil {
		return err
	}
	options.Runner = live
	outcome, err := check.Run(first.Files.Snapshot, options)
	if err == nil && ctx.Err() == nil {
		err = use(outcome, live)
	}
	return cmp.Or(live.Close(), err)
}

// explainProbed is `twins explain --probe LINE`.
func explainProbed(cmd *cobra.Command, line string) (text string, err error) {
	first, err := targetOf(nil, true).judge(true)
	if err != nil {
		return "", err
	}
	defer first.Files.Close()
	err = withProbe(cmd, first, check.Options{Notes: true}, probe.Options{Limit: probeLimit, Only: line}, func(outcome *check.Outcome, live *probe.Probe) error {
		text = report.Verdicts(line, outcome.Facts.Records)
		for _, run := range live.Seen() {
			if run.Problem != "" {
				text += "\n" + report.ForLog(report.Wrap("  ", report.Plain(run.Hook.Place.String()+": "+run.Problem+"."), 2))
			}
		}
		return nil
	})
	return text, err
}

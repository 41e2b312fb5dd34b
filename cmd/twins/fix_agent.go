package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"twins/intent"
	"twins/internal/fix/repair"
	"twins/internal/git"
)

// mostAgents bounds --best-of, since each agent gets a checkout of its own.
const mostAgents = 16

// agentFlags are those of `twins fix --agent`.
type agentFlags struct {
	job    repair.Job
	critic reviewFlags
	// own holds the flags that mean nothing without --agent.
	own *pflag.FlagSet
}

// declare adds the flags. The mechanical ones are those of the command that an agent has no use for.
func (a *agentFlags) declare(cmd *cobra.Command, mechanical ...string) {
	group, defaults := &cobra.Command{}, repair.DefaultLimits()
	a.own = group.Flags()
	a.own.StringVar(&a.job.Verify, "verify", "", "keep an agent's change only if this `COMMAND` passes in a fresh checkout")
	a.own.StringVar(&a.job.Branch, "branch", "", "the `NAME` of the branch for the agent's commits (default twins/repair-DATE-TIME)")
	a.own.IntVar(&a.job.BestOf, "best-of", defaults.BestOf, "run `N` agents side by side, and keep the smallest change that passes")
	a.own.IntVar(&a.job.Attempts, "attempts", defaults.Attempts, "the most attempts at one finding")
	a.own.IntVar(&a.job.Total, "total-attempts", defaults.Total, "the most attempts in all")
	a.own.DurationVar(&a.job.Command, "agent-timeout", defaults.Command, "the time limit of one run of the agent or of --verify")
	a.own.DurationVar(&a.job.Time, "time-limit", defaults.Time, "the time limit of the agent's whole loop")
	a.critic.declare(group)
	cmd.Flags().AddFlagSet(a.own)
	cmd.Flags().StringVar(&a.job.Agent, "agent", "", "have a coding agent mend each finding on a new branch: a shell `COMMAND` that reads a prompt")
	for _, name := range mechanical {
		cmd.MarkFlagsMutuallyExclusive("agent", name)
	}
}

// chosen reports whether an agent is to do the mending, and refuses flags that make no sense.
func (a *agentFlags) chosen(cmd *cobra.Command) (chosen bool, err error) {
	switch limits := a.job.Limits; {
	case !cmd.Flags().Changed("agent"):
		return false, refuseWithout("agent", a.own)
	case strings.TrimSpace(a.job.Agent) == "":
		err = errors.New("--agent needs a command that reads its prompt on standard input")
	case cmd.Flags().Changed("verify") && strings.TrimSpace(a.job.Verify) == "":
		err = errors.New("--verify needs a command")
	case limits.BestOf < 1 || limits.BestOf > mostAgents:
		err = fmt.Errorf("--best-of must be from 1 to %d", mostAgents)
	case limits.Attempts < 1 || limits.Total < 1:
		err = errors.New("--attempts and --total-attempts must be at least 1")
	case limits.Command <= 0 || limits.Time <= 0:
		err = errors.New("--agent-timeout and --time-limit must be above 0, such as 5m")
	}
	return true, err
}

func (a *agentFlags) run(cmd *cobra.Command, dir string, wanted func(intent.Finding) bool) (err error) {
	job := a.job
	job.Wanted, job.Log = wanted, cmd.ErrOrStderr()
	if job.Branch == "" {
		job.Branch = "twins/repair-" + time.Now().Format("20060102-150405")
	}
	if job.Critic, err = a.critic.reviewer(); err != nil {
		return err
	}
	if job.Repo, err = git.Open(dir, ""); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A closed standard error must not end twins before it has cleared up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	result, err := repair.Run(ctx, job)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(cmd.OutOrStdout(), result.Markdown()); err != nil {
		return err
	}
	switch {
	case result.Failed:
		return result.Stop
	case len(result.Left) > 0:
		return errFindings
	}
	return nil
}

package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"twins/internal/gate"
	"twins/internal/gate/review"
)

const (
	// defaultGateTime ends a round before Claude Code would, which it does after 10 minutes and without a word.
	defaultGateTime = 9 * time.Minute
	// judgeGrace is how much longer the judging process gets, to give its own account of running out of time.
	judgeGrace = 10 * time.Second
)

// gateFlags are those of `gate run`, which hands them on to `gate judge`.
type gateFlags struct {
	reviewFlags

	limit time.Duration
}

func (g *gateFlags) declare(cmd *cobra.Command) {
	g.reviewFlags.declare(cmd)
	cmd.Flags().DurationVar(&g.limit, "time-limit", defaultGateTime, "the time limit of one round; keep it under the hook's timeout")
}

// newGateRunCommand returns the hook itself. Status 2 would mean "block" to the agent, so it never fails in the usual way.
func newGateRunCommand() *cobra.Command {
	var flags gateFlags
	cmd := &cobra.Command{
		Use:   "run",
		Short: "The hook itself, which reads the agent's JSON on standard input",
		Long: `The hook itself. It reads the agent's JSON on standard input. Unarmed, it prints nothing.
Armed, it prints JSON that blocks the stop, or that tells the person how the round went.

Exit status: 0, or 1 for a faulty command line. Never 2, which would block the agent.`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("'gate run' takes no argument, and got %q", args[0])
			}
			if err := answerStop(cmd, flags.limit); err != nil {
				return gate.Failure(err).Write(cmd.OutOrStdout())
			}
			return nil
		},
	}
	flags.declare(cmd)
	return cmd
}

// meansGateRun reports whether a command line is the hook's. A stray flag, as in `gate --flag run`,
// keeps cobra from getting further than one of the commands above it.
func meansGateRun(reached *cobra.Command, args []string) bool {
	at := slices.Index(args, "gate")
	return at >= 0 && slices.Contains(args[at:], "run") && slices.Contains([]string{"twins", "gate", "run"}, reached.Name())
}

func answerStop(cmd *cobra.Command, limit time.Duration) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("twins crashed: %v", cause)
		}
	}()
	folder := ""
	if !isatty.IsTerminal(os.Stdin.Fd()) {
		folder = gate.Folder(cmd.InOrStdin())
	}
	// An agent that has left the project by `cd` is still within reach.
	repo, err := gate.Find(cmp.Or(folder, "."), os.Getenv("CLAUDE_PROJECT_DIR"))
	if err != nil || repo == nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	args := []string{"gate", "judge", repo.Top}
	cmd.Flags().Visit(func(flag *pflag.Flag) { args = append(args, "--"+flag.Name+"="+flag.Value.String()) })
	ctx, cancel := context.WithTimeout(cmd.Context(), limit+judgeGrace)
	defer cancel()
	return relay(cmd.OutOrStdout(), exec.CommandContext(ctx, program, args...))
}

// relay has another process do the judging. Go ends with status 2 where no recover can help: on a panic
// in another goroutine, or when stack or memory run out.
func relay(w io.Writer, judge *exec.Cmd) error {
	var complaint bytes.Buffer
	judge.Stderr, judge.WaitDelay = &complaint, time.Second
	answer, err := judge.Output()
	if err != nil {
		cause, _, _ := strings.Cut(strings.TrimPrefix(complaint.String(), "twins: "), "\n")
		return errors.New(cmp.Or(cause, err.Error()))
	}
	_, err = w.Write(answer)
	return err
}

func newGateJudgeCommand() *cobra.Command {
	var flags gateFlags
	cmd := &cobra.Command{
		Use:    "judge DIR",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, cancel := context.WithTimeoutCause(cmd.Context(), flags.limit, fmt.Errorf("the time limit of %s has passed", flags.limit))
			defer cancel()
			answer, err := gate.Judge(ctx, args[0], func(model string) (*review.Reviewer, error) {
				flags.critic = cmp.Or(flags.critic, flags.model, model)
				return flags.reviewer()
			})
			if err != nil {
				return err
			}
			return answer.Write(cmd.OutOrStdout())
		},
	}
	flags.declare(cmd)
	return cmd
}

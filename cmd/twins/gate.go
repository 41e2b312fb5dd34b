package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"twins/internal/gate"
	"twins/internal/git"
	"twins/internal/install"
	"twins/internal/report"
	"twins/internal/support/phrase"
)

func newGateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gate",
		Short: "Keep an agent from stopping until its work has been checked",
		Long: `The gate is a Stop hook for Claude Code, which 'twins install --gate' adds. It does nothing until it
is armed with a task. Then it blocks a stop while the change starts new twins or, where a model
is set, while a reviewer that sees only the task and the diff finds problems.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		newArmCommand(),
		newGateStateCommand("status", "Say whether the gate is armed, or how it ended", sayGateStatus),
		newGateStateCommand("disarm", "End the gate without a GO", disarmGate),
		newGateRunCommand(),
		newGateJudgeCommand(),
	)
	return cmd
}

func newArmCommand() *cobra.Command {
	var (
		models modelFlags
		rounds int
	)
	cmd := &cobra.Command{
		Use:               "arm TASK",
		Short:             "Judge all that changes from now on against a task",
		Example:           `  twins gate arm "Add a --json flag to the export command, with tests"`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			task := strings.TrimSpace(strings.Join(args, " "))
			if task == "" {
				return errors.New(`the gate needs a task: twins gate arm "what is to be done"`)
			}
			if rounds < 1 || rounds > gate.MostRounds {
				return fmt.Errorf("--rounds must be from 1 to %d", gate.MostRounds)
			}
			files, err := targetOf(nil, false).files()
			if err != nil {
				return err
			}
			defer files.Close()
			if err := gate.Arm(cmd.Context(), files.Snapshot, task, models.criticModel(), rounds); err != nil {
				return err
			}
			if _, found := install.GateIn(files); !found {
				fmt.Fprintln(cmd.ErrOrStderr(), "twins: this project's settings do not run the gate; 'twins install --gate' adds it")
			}
			return sayGateStatus(cmd.OutOrStdout(), files.Git())
		},
	}
	cmd.Flags().IntVar(&rounds, "rounds", gate.DefaultRounds, "how often to block before giving up")
	cmd.Flags().StringVar(&models.critic, "model", "", "the `NAME` of the reviewer (default $TWINS_CRITIC_MODEL, else $TWINS_MODEL)")
	return cmd
}

func newGateStateCommand(name, short string, act func(io.Writer, *git.Repo) error) *cobra.Command {
	return &cobra.Command{
		Use:               name + " [DIR]",
		Short:             short,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			repo, err := git.Open(targetOf(args, false).dir, "")
			if err != nil {
				return err
			}
			return act(cmd.OutOrStdout(), repo)
		},
	}
}

const notArmed = "The gate is not armed."

func sayGateStatus(w io.Writer, repo *git.Repo) error {
	state, err := gate.Load(repo)
	switch {
	case err != nil:
		return err
	case state == nil:
		fmt.Fprintln(w, notArmed)
		return nil
	case state.Armed():
		fmt.Fprintln(w, "The gate is armed.")
	default:
		fmt.Fprintf(w, "%s Its last task ended: %s.\n", notArmed, report.Plain(string(state.Ending)))
	}
	reviewer := "none was set at arming"
	if state.Model != "" {
		reviewer = report.Plain(state.Model)
	}
	fmt.Fprintf(w, "  task:     %s\n  since:    %s\n  reviewer: %s\n  blocked:  %d of %s\n",
		report.Plain(state.Task), state.Since.Local().Format(time.DateTime), reviewer, state.Blocks, phrase.Count(state.Rounds, "rounds"))
	if state.Objections != "" {
		fmt.Fprintln(w)
		for line := range strings.SplitSeq(state.Objections, "\n") {
			fmt.Fprintln(w, report.Plain(line))
		}
	}
	return nil
}

func disarmGate(w io.Writer, repo *git.Repo) error {
	wasArmed, err := gate.Disarm(repo)
	if err != nil {
		return err
	}
	if wasArmed {
		fmt.Fprintln(w, "The gate is disarmed.")
	} else {
		fmt.Fprintln(w, notArmed)
	}
	return nil
}

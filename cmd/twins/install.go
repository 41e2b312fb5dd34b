package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"twins/internal/check"
	"twins/internal/facts"
	"twins/internal/install"
	"twins/internal/report"
	"twins/internal/source"
)

const anyManager facts.HookManager = "auto"

func newInstallCommand() *cobra.Command {
	var (
		manager           facts.HookManager
		undo, gate, agent bool
	)
	cmd := &cobra.Command{
		Use:   "install [DIR]",
		Short: "Add '" + install.Command + "' to the pre-commit hook",
		Long: `Add '` + install.Command + `' to the hook manager that the repository uses, and say whether git will run it.
It changes one file, keeps all that is in it, and starts no installer. With --gate it adds
'` + install.GateCommand + `' to Claude Code's Stop hooks instead. With --agent it adds 'twins hook', which runs
after each edit, to the settings of Claude Code, and of Codex and Gemini CLI where the project has files for them.

Exit status: 0 the hook is live, 1 it is there and does not run yet, 2 it could not be added.`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case undo && gate:
				return uninstallGate(cmd.OutOrStdout(), targetOf(args, false))
			case undo && agent:
				return uninstallEditHooks(cmd.OutOrStdout(), targetOf(args, false))
			case agent:
				return addEditHooks(cmd.OutOrStdout(), targetOf(args, false))
			case undo:
				return uninstall(cmd.OutOrStdout(), targetOf(args, false))
			case gate:
				return addGate(cmd.OutOrStdout(), targetOf(args, false))
			}
			if manager == anyManager {
				manager = ""
			}
			return addHook(cmd.OutOrStdout(), targetOf(args, false), manager)
		},
	}
	choiceFlag(cmd, &manager, "manager", "the hook manager to use", append([]string{string(anyManager)}, install.Managers()...)...)
	cmd.Flags().BoolVar(&undo, "undo", false, "take out all that was added; with --gate or --agent, only that")
	cmd.Flags().BoolVar(&gate, "gate", false, "add the Stop gate to "+install.GateSettings)
	cmd.Flags().BoolVar(&agent, "agent", false, "add a hook that tells an agent which twins its edit has left behind")
	cmd.MarkFlagsMutuallyExclusive("manager", "gate", "agent")
	cmd.MarkFlagsMutuallyExclusive("manager", "undo")
	return cmd
}

// judgeClone looks for the faults of this clone even on a CI machine, since installing is what was asked for.
func (t target) judgeClone() (*check.Outcome, error) {
	snapshot, err := t.open()
	if err != nil {
		return nil, err
	}
	return check.Run(snapshot, check.Options{Install: true})
}

func addHook(w io.Writer, t target, manager facts.HookManager) error {
	outcome, err := t.judgeClone()
	if err != nil {
		return err
	}
	site, err := install.Choose(outcome.Files, outcome.Facts, manager)
	if err != nil {
		return err
	}
	hooks := install.Hooks(outcome.Files, outcome.Facts)
	if i := slices.IndexFunc(hooks, func(hook *facts.GitHook) bool { return site.Holds(hook) || manager == "" && hook.Live() }); i >= 0 {
		fmt.Fprintf(w, "%s runs the check already.\n", report.Plain(hooks[i].Place.Path))
		return sayLiveness(w, install.Obstacles(outcome.Files, outcome.Facts))
	}
	edit, err := install.Add(outcome.Files, site)
	if err != nil {
		return err
	}
	if err := edit.Apply(outcome.Files); err != nil {
		return err
	}
	fmt.Fprintf(w, "Added '%s' to %s (%s).\n", install.Command, report.Plain(site.Path), site.Manager)
	if outcome, err = t.judgeClone(); err != nil {
		return err
	}
	return sayLiveness(w, install.Obstacles(outcome.Files, outcome.Facts))
}

func sayLiveness(w io.Writer, obstacles []string) error {
	if len(obstacles) == 0 {
		fmt.Fprintln(w, "The hook is live.")
		return nil
	}
	fmt.Fprintln(w, "The hook is not live yet:")
	for _, obstacle := range obstacles {
		fmt.Fprint(w, report.Wrap("  ", report.Plain(obstacle), 4))
	}
	return errFindings
}

func uninstall(w io.Writer, t target) error {
	// This comes first and by itself, since the gate may be in the same file.
	removed, err := removeEditHooks(w, t)
	if err != nil {
		return err
	}
	outcome, err := t.judgeClone()
	if err != nil {
		return err
	}
	edits := slices.Concat(install.Remove(outcome.Files, outcome.Facts), install.RemoveGate(outcome.Files))
	if err := applyRemovals(w, outcome.Files, edits); err != nil {
		return err
	}
	if outcome, err = t.judgeClone(); err != nil {
		return err
	}
	if hooks := install.Hooks(outcome.Files, outcome.Facts); len(hooks) > 0 {
		return fmt.Errorf("%s runs the check in a way that 'twins install' did not write; remove it there", hooks[0].Place)
	}
	if len(edits) == 0 && !removed {
		fmt.Fprintln(w, "No hook runs the check.")
	}
	return nil
}

func applyRemovals(w io.Writer, files *source.Files, edits []install.Edit) error {
	for _, edit := range edits {
		if err := edit.Apply(files); err != nil {
			return err
		}
		fmt.Fprintf(w, "Removed '%s' from %s (%s).\n", edit.Command(), report.Plain(edit.Path), edit.Manager)
		if edit.Manager == facts.SimpleGitHooks {
			fmt.Fprintln(w, "Run 'npx simple-git-hooks' to update the installed copy.")
		}
	}
	return nil
}

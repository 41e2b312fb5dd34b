package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"twins/corpus"
	"twins/internal/check"
	"twins/internal/config"
)

// A target is what a command reads: a repository, and perhaps the home directory.
type target struct {
	dir  string
	user bool
	// config is the file of --config, if any.
	config string
}

// targetOf takes the folder from a command's optional argument.
func targetOf(args []string, user bool) target {
	if len(args) == 0 {
		return target{dir: ".", user: user}
	}
	return target{dir: args[0], user: user}
}

const configFlag = "config"

// declareConfig gives a command the flag that [target.under] reads.
func declareConfig(cmd *cobra.Command) {
	cmd.Flags().Var(new(fileName), configFlag, "take the settings from `FILE`, in place of "+config.Path)
}

// A fileName is the value of a flag that refuses an empty name, which is what an unset variable in a CI script gives.
type fileName string

func (f *fileName) String() string { return string(*f) }
func (f *fileName) Type() string   { return "string" }

func (f *fileName) Set(name string) error {
	if name == "" {
		return errors.New("expected the path of a file")
	}
	*f = fileName(name)
	return nil
}

// under returns the target with the configuration that the command was given.
func (t target) under(cmd *cobra.Command) target {
	t.config, _ = cmd.Flags().GetString(configFlag) // empty where the command lacks the flag
	return t
}

func (t target) options() (corpus.Options, error) {
	options := corpus.Options{Dir: t.dir, ConfigFile: t.config}
	if t.user {
		home, err := os.UserHomeDir()
		if err != nil {
			return options, fmt.Errorf("finding the home directory: %w", err)
		}
		options.Home = home
	}
	return options, nil
}

func (t target) open() (*corpus.Snapshot, error) {
	options, err := t.options()
	if err != nil {
		return nil, err
	}
	return corpus.Open(options)
}

// judge runs the pipeline on the work tree.
func (t target) judge(notes bool) (*check.Outcome, error) {
	snapshot, err := t.open()
	if err != nil {
		return nil, err
	}
	return check.Run(snapshot, check.Options{Notes: notes, Install: needsHooks()})
}

// judgeShared runs the pipeline on the work tree as every clone has it.
func (t target) judgeShared() (*check.Outcome, error) {
	snapshot, err := t.open()
	if err != nil {
		return nil, err
	}
	return check.Run(snapshot.Shared(), check.Options{})
}

// check judges the target for what is new.
func (t target) check(request check.Request) (check.Verdict, error) {
	options, err := t.options()
	if err != nil {
		return check.Verdict{}, err
	}
	request.Options = options
	return check.Check(request)
}

// needsHooks is false on a CI machine, whose clone has none installed.
func needsHooks() bool { return os.Getenv("CI") == "" }

func completeFolders(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

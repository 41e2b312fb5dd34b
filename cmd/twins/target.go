package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"twins/corpus"
	"twins/internal/pipeline"
)

// A target is what a command reads: a repository, and perhaps the home directory.
type target struct {
	dir  string
	user bool
}

// targetOf takes the folder from a command's optional argument.
func targetOf(args []string, user bool) target {
	if len(args) == 0 {
		return target{".", user}
	}
	return target{args[0], user}
}

func (t target) open() (*corpus.Snapshot, error) {
	options := corpus.Options{Dir: t.dir}
	if t.user {
		home, err := os.UserHomeDir()
		if err != nil {
			return nil, fmt.Errorf("finding the home directory: %w", err)
		}
		options.Home = home
	}
	return corpus.Open(options)
}

// judge runs the pipeline on the work tree.
func (t target) judge(notes bool) (*pipeline.Outcome, error) {
	snapshot, err := t.open()
	if err != nil {
		return nil, err
	}
	// A CI machine's clone has no hooks installed, and needs none.
	return pipeline.Run(snapshot, pipeline.Options{Notes: notes, Install: os.Getenv("CI") == ""}), nil
}

func completeFolders(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

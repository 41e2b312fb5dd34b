package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// A choice is the value of a flag that takes one of a few words.
type choice[T ~string] struct {
	chosen  *T
	options []string
}

// choiceFlag declares such a flag, with completion. The first option is the default.
func choiceFlag[T ~string](cmd *cobra.Command, chosen *T, name, usage string, options ...string) {
	*chosen = T(options[0])
	cmd.Flags().Var(choice[T]{chosen, options}, name, usage+": "+strings.Join(options, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(options, cobra.ShellCompDirectiveNoFileComp)))
}

func (c choice[T]) String() string { return string(*c.chosen) }
func (c choice[T]) Type() string   { return "word" }

func (c choice[T]) Set(word string) error {
	if !slices.Contains(c.options, word) {
		return fmt.Errorf("expected one of %s", strings.Join(c.options, ", "))
	}
	*c.chosen = T(word)
	return nil
}

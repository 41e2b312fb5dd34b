package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"

	"twins/intent"
)

func TestManySkipsAreCounted(t *testing.T) {
	var (
		cmd    cobra.Command
		stderr strings.Builder
	)
	cmd.SetErr(&stderr)
	warnOfBadInput(&cmd, slices.Repeat([]intent.Skip{{Path: "broken", Broken: true}, {Path: "unknown"}}, 25))
	assert.Equal(t, 20, strings.Count(stderr.String(), "twins: skipped broken"))
	assert.Contains(t, stderr.String(), "twins: skipped 5 more")
}

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
)

func TestResults(t *testing.T) {
	took := func(ms time.Duration) cost {
		return cost{wall: ms * time.Millisecond, cpu: 2 * ms * time.Millisecond, peak: int64(ms) * 1e6}
	}
	table := results{
		commands: []command{{name: "twins check"}, yardstick},
		repos:    []repository{{"a", 1}, {"b", 20}, {"c", 300}},
		costs:    [][]cost{{took(10), took(20)}, {took(90), took(80)}, {took(20), took(100)}},
	}.String()
	assert.Contains(t, table, "Largest (300 files)")
	// The ratios are 0.5, 1.125 and 0.2. The ratio of the two medians would be 0.25.
	assert.Contains(t, table, "| `twins check` | 20.0 ms | 0.50 | 40.0 ms | 90 MB | 90.0 ms | 20.0 ms, 20 MB |")
	assert.Contains(t, table, "| `agnix .` | 80.0 ms | 1.00 | 160.0 ms | 100 MB | 100.0 ms | 100.0 ms, 100 MB |")
}

func TestPeersRunOnlyOffline(t *testing.T) {
	testenv.Need(t, "sh")
	world := testenv.NewWorld(t, "-- bin/agnix --\n#!/bin/sh\n-- bin/ctxlint --\n#!/bin/sh\n")
	t.Setenv("PATH", world.Bin)

	commands, absent := available(false)
	assert.Empty(t, commands)
	assert.Contains(t, absent[0], "only without a network")

	commands, _ = available(true)
	assert.Equal(t, []command{yardstick, peers[0]}, commands)
}

func TestAFailedRunIsSaid(t *testing.T) {
	world := testenv.NewWorld(t, "-- bin/twins --\n#!/bin/sh\n[ $1 = audit ] && exit 2\nexit 1\n").Commit()
	t.Setenv("PATH", world.Bin+string(os.PathListSeparator)+os.Getenv("PATH"))

	var out strings.Builder
	require.NoError(t, run(&out, filepath.Dir(world.Repo), "twins", 1))
	assert.Contains(t, out.String(), "twins audit failed in "+world.Repo)
	assert.NotContains(t, out.String(), "twins check failed")

	assert.ErrorContains(t, run(&out, world.Home, "twins", 1), "holds no git repository")
}

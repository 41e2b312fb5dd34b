package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
)

// Every commit pays for start-up. These limits are about a third above what it takes,
// so that a large table or regular expression at package level fails here, and a slow machine does not.
const (
	maxOwnInitAllocations = 1400
	maxInitAllocations    = 7500
	maxEmptyAllocations   = 4200
)

func TestInitAllocatesLittle(t *testing.T) {
	t.Parallel()
	listed, err := exec.CommandContext(t.Context(), testenv.Need(t, "go"), "list", "-f", `{{join .Deps " "}}`).Output()
	require.NoError(t, err)
	linked := strings.Fields(string(listed)) // the test binary has more

	world := testenv.NewWorld(t, "")
	var own, all int
	for line := range strings.Lines(world.Sh("GODEBUG=inittrace=1 twins --version")) {
		// init PACKAGE @1 ms, 1 ms clock, 1 bytes, 1 allocs
		fields := strings.Fields(line)
		if fields[0] != "init" || !slices.Contains(linked, fields[1]) {
			continue
		}
		count, err := strconv.Atoi(fields[len(fields)-2])
		require.NoError(t, err, line)
		if all += count; strings.HasPrefix(fields[1], "twins/") {
			own += count
		}
	}
	require.NotZero(t, own, "the trace was not understood")
	assert.LessOrEqual(t, own, maxOwnInitAllocations, "in this module's packages")
	assert.LessOrEqual(t, all, maxInitAllocations, "in all packages")
}

// It counts in a process of its own, since other tests have built the tables that a first check must not.
func TestAnEmptyRepositoryAllocatesLittle(t *testing.T) {
	t.Parallel()
	output := strings.Fields(testenv.NewWorld(t, "").Commit().Sh("count-allocations check"))
	count, err := strconv.Atoi(output[len(output)-1])
	require.NoError(t, err)
	assert.LessOrEqual(t, count, maxEmptyAllocations)
}

// countAllocations is twins, and then prints how many objects it has allocated.
func countAllocations() {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	status := run(os.Args[1:])
	runtime.ReadMemStats(&after)
	fmt.Println(after.Mallocs - before.Mallocs)
	os.Exit(status)
}

func TestGitIsSeldomStarted(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, `
-- repo/CLAUDE.md --
Commit types: feat, fix.
-- repo/CONTRIBUTING.md --
Commit types: feat, fix.
-- repo/src/main.go --
package main
`).Commit()
	log := filepath.Join(world.Home, "started")
	world.Write("bin/git", fmt.Sprintf("#!/bin/sh\necho >>%q\nexec %q \"$@\"\n", log, testenv.Need(t, "git")))
	starts := func(command string) int {
		world.Write("home/started", "")
		world.Sh(command)
		lines, err := os.ReadFile(log)
		require.NoError(t, err)
		return len(lines)
	}

	assert.Equal(t, 6, starts("twins check"), "to find the repository, for its settings, for two lists of files, and two for its history")
	assert.Equal(t, 6, starts("twins audit"), "without a tool whose rules the log could breach")
	world.Sh("echo >>CLAUDE.md && git add -A")
	assert.Equal(t, 8, starts("twins check --staged"), "one process serves all the files")
}

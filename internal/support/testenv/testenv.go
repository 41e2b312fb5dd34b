// Package testenv gives tests the real tools and scratch repositories that they need.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// requireTools is set where the tools were installed on purpose, so that a skip would hide a fault.
const requireTools = "TWINS_REQUIRE_TOOLS"

// Need returns the path of a real tool. Where the tool is missing, it skips the test,
// or fails it if TWINS_REQUIRE_TOOLS is set.
func Need(t testing.TB, tool string) string {
	t.Helper()
	path, err := exec.LookPath(tool)
	if err != nil {
		Lacks(t, tool+" is not on the path; .ci/install-tools installs it")
	}
	return path
}

// Lacks skips a test for something that the machine lacks, or fails it if TWINS_REQUIRE_TOOLS is set.
func Lacks(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv(requireTools) != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

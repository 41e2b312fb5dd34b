package process

import (
	"os"
	"slices"
	"strconv"
	"strings"
)

// EndStrays ends the processes that were started with a variable, given as NAME=VALUE, whose value must be the caller's own.
// It finds the daemons that have left the session of their command, on systems that have /proc.
func EndStrays(variable string) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		environment, _ := os.ReadFile("/proc/" + entry.Name() + "/environ") // another user's cannot be read
		if !slices.Contains(strings.Split(string(environment), "\x00"), variable) {
			continue
		}
		if stray, err := os.FindProcess(pid); err == nil {
			_ = stray.Kill() // it may have ended by itself
			_ = stray.Release()
		}
	}
}

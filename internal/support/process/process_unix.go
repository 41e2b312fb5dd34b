//go:build unix

package process

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"syscall"
)

// StatusNotFound is the shell's status for a program that does not exist.
const StatusNotFound = 127

// Shell prepares a line for the system's shell.
func Shell(ctx context.Context, line string) *exec.Cmd {
	return exec.CommandContext(ctx, "sh", "-c", line)
}

// run runs a command in a session of its own, and ends all that it has started.
// Without a terminal, a command that wants to ask the user fails instead of waiting.
func run(cmd *exec.Cmd) error {
	var strays []int
	signal := func(signal syscall.Signal) {
		for _, pid := range append(strays, -cmd.Process.Pid) {
			_ = syscall.Kill(pid, signal) // it may have ended by itself
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error {
		// Agents give their tools process groups of their own. Once the agent is gone, nothing shows whose they were.
		strays = descendants(cmd.Process.Pid)
		signal(syscall.SIGTERM)
		return nil
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	signal(syscall.SIGKILL)
	return err
}

// descendants returns none where there is no ps, which leaves the process group to go by.
func descendants(root int) []int {
	ctx, cancel := context.WithTimeout(context.Background(), 5*grace)
	defer cancel()
	table, _ := exec.CommandContext(ctx, "ps", "-A", "-o", "pid=", "-o", "ppid=").Output()
	children := map[int][]int{}
	for line := range strings.Lines(string(table)) {
		var pid, parent int
		if _, err := fmt.Sscan(line, &pid, &parent); err == nil {
			children[parent] = append(children[parent], pid)
		}
	}
	family := []int{root}
	for i := 0; i < len(family); i++ {
		family = append(family, children[family[i]]...)
		delete(children, family[i])
	}
	return family[1:]
}

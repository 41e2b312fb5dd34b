//go:build unix

package measure

import (
	"os/exec"
	"syscall"
)

// inGroup gives a command a session of its own, so that it cannot wait for the terminal and can be ended with all it starts.
func inGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func endGroup(cmd *exec.Cmd) {
	if cmd.Process != nil {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // mostly none is left
	}
}

// Package process runs another's program so that no process that it starts outlives it.
package process

import (
	"errors"
	"os/exec"
	"time"
)

// grace is how long a command has to end by itself, and a leftover process to let go of its output.
const grace = time.Second

// Run is [exec.Cmd.Run] for a command that was made with a context. When it returns, all that the command started has ended.
func Run(cmd *exec.Cmd) error {
	cmd.WaitDelay = grace
	err := run(cmd)
	if errors.Is(err, exec.ErrWaitDelay) && cmd.ProcessState.Success() { // only a leftover process was slow
		return nil
	}
	return err
}

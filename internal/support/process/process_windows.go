package process

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// StatusNotFound is cmd.exe's status for a program that does not exist.
const StatusNotFound = 9009

// Shell prepares a line for the system's shell.
func Shell(ctx context.Context, line string) *exec.Cmd {
	shell := cmp.Or(os.Getenv("ComSpec"), "cmd.exe")
	cmd := exec.CommandContext(ctx, shell)
	// cmd.exe does not undo the quoting that Go gives to arguments.
	cmd.SysProcAttr = &syscall.SysProcAttr{
		CmdLine:       `"` + shell + `" /d /s /c "` + line + `"`,
		CreationFlags: windows.CREATE_NEW_PROCESS_GROUP,
	}
	return cmd
}

// run runs a command in a job object, and ends all that it has started.
func run(cmd *exec.Cmd) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(job)
	defer windows.TerminateJobObject(job, 1) //nolint:errcheck // they may all have ended
	cmd.Cancel = func() error { return windows.TerminateJobObject(job, 1) }
	if err := cmd.Start(); err != nil {
		return err
	}
	var joining error
	err = cmd.Process.WithHandle(func(process uintptr) { joining = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	if err := errors.Join(err, joining); err != nil && cmd.Process.Kill() == nil { // else it has ended already
		_ = cmd.Wait() // it reports the kill
		return err
	}
	return cmd.Wait()
}

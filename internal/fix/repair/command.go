package repair

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"twins/internal/secret"
	"twins/internal/support/process"
)

// keptOutput is how many of a command's last bytes go into an objection.
const keptOutput = 2000

// A command is a line for the shell.
type command struct {
	// name starts a sentence about it.
	name, line string
	dir, input string
	env        []string
	limit      time.Duration
}

// run returns what speaks against the run, if it fails or hangs, and the end of its output. An error means that
// another try is pointless. When it returns, the processes that the command started have ended too.
func (c command) run(ctx context.Context) (objection, output string, err error) {
	limited, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	var last tail
	cmd := process.Shell(limited, c.line)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = c.dir, strings.NewReader(c.input), &last, &last
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), process.LeadsBack), c.env...)

	err = process.Run(cmd)
	output = last.String()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return "", "", context.Cause(ctx)
	case err == nil:
		return "", output, nil
	case limited.Err() != nil:
		return withOutput(fmt.Sprintf("%s did not finish within %s.", c.name, c.limit), output), output, nil
	case !exited:
		return "", "", fmt.Errorf("cannot start %q: %w", c.line, err)
	case exit.ExitCode() == process.StatusNotFound && c.input != "":
		return "", "", fmt.Errorf("the agent's command was not found: %s", output)
	}
	return withOutput(fmt.Sprintf("%s failed (%s).", c.name, exit), output), output, nil
}

func withOutput(sentence, output string) string {
	if output == "" {
		return sentence
	}
	return sentence + "\nIts output ended with:\n\n" + output
}

// A tail keeps the end of what is written to it.
type tail struct{ data []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.data = append(t.data, p...)
	if extra := len(t.data) - 2*keptOutput; extra > 0 { // the spare half shows where a secret begins
		t.data = slices.Delete(t.data, 0, extra)
	}
	return len(p), nil
}

func (t *tail) String() string {
	text := secret.Redact(string(t.data))
	return strings.TrimSpace(strings.ToValidUTF8(text[max(0, len(text)-keptOutput):], ""))
}

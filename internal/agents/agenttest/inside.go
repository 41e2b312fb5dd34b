package agenttest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"time"

	"twins/internal/support/process"
)

// insideVariable tells a test binary that [Run] has started it again, in a namespace, to play one session.
const insideVariable = "TWINS_TEST_SESSION"

const sessionLimit = 3 * time.Minute

// A job is what crosses into the namespace.
type job struct {
	Session
	Program string
}

func init() {
	if os.Getenv(insideVariable) == "" {
		return
	}
	if err := play(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// play reads a job from standard input and prints its transcript.
func play() error {
	var j job
	if err := errors.Join(os.Unsetenv(insideVariable), json.NewDecoder(os.Stdin).Decode(&j), raiseLoopback()); err != nil {
		return err
	}
	d := driverOf(j.Agent)
	m := &model{speak: d.speak, calls: j.Calls}
	server := httptest.NewServer(m)
	defer server.Close()

	ctx, cancel := context.WithTimeout(context.Background(), sessionLimit)
	defer cancel()
	repo, err := os.Getwd()
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, j.Program)
	cmd.Env = os.Environ()
	if err := d.prepare(cmd, site{repo: repo, home: os.Getenv("HOME"), url: server.URL}); err != nil {
		return err
	}
	var output bytes.Buffer
	cmd.Args, cmd.Stdout, cmd.Stderr = append(cmd.Args, j.Args...), &output, &output
	if err := process.Run(cmd); ctx.Err() != nil || cmd.ProcessState == nil {
		return fmt.Errorf("%s did not finish: %w\n%s", j.Agent, err, &output)
	}
	server.Close()
	return json.NewEncoder(os.Stdout).Encode(Transcript{m.requests, output.String(), cmd.ProcessState.ExitCode()})
}

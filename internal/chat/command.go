package chat

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"twins/internal/secret"
	"twins/internal/support/process"
)

// AnyModel stands for the model of a command for which none is named.
const AnyModel = "the command"

// askCommand puts the prompt on the standard input of the user's command, and takes its output as the answer.
func (c *Client) askCommand(ctx context.Context, q Question) (json.RawMessage, error) {
	reserved := q.EstimatedTokens() + q.MaxTokens
	if err := c.meter.reserve(reserved); err != nil {
		return nil, err
	}
	output, err := c.runCommand(ctx, q)
	if err != nil {
		c.meter.settle(reserved, Usage{})
		return nil, err
	}
	c.meter.settle(reserved, Usage{Requests: 1, InputTokens: q.EstimatedTokens(), OutputTokens: EstimateTokens(len(output)), Estimated: true})
	object, err := q.objectIn(output)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNonsense, err)
	}
	return object, nil
}

// runCommand uses an empty folder, so that an agent loads none of the rules, hooks and settings that it is to judge.
// Its errors leave out the command line, which may hold a key.
func (c *Client) runCommand(ctx context.Context, q Question) (string, error) {
	scratch, err := os.MkdirTemp("", "twins-model-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	limited, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()

	var output, complaint bounded
	cmd := process.Shell(limited, c.command)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = scratch, strings.NewReader(q.commandInput()), &output, &complaint
	cmd.Env = slices.DeleteFunc(cmd.Environ(), process.LeadsBack)
	if q.Model != AnyModel {
		cmd.Env = append(cmd.Env, "TWINS_MODEL="+q.Model)
	}
	switch err := process.Run(cmd); {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case err == nil:
		return strings.NewReplacer(secret.InertAt, "@", `\uff20`, "@", `\uFF20`, "@").Replace(string(output)), nil
	case limited.Err() != nil:
		return "", fmt.Errorf("the model's command gave %w within %s", errNoAnswer, c.timeout)
	default:
		return "", commandFailure(err, string(output)+"\n"+string(complaint))
	}
}

// commandFailure quotes the last line of both streams that is not indented, as those of a stack trace are.
func commandFailure(err error, printed string) error {
	cause := ""
	for line := range strings.Lines(secret.Redact(printed)) {
		if trimmed := strings.TrimSpace(line); len(trimmed) > 1 && (cause == "" || strings.HasPrefix(line, trimmed)) {
			cause = trimmed
		}
	}
	text := strings.TrimSuffix(fmt.Sprintf("the model's command failed (%v): %.300s", err, cause), ": ")
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == process.StatusNotFound {
		text += " (it runs in an empty folder, so a script needs its absolute path)"
	}
	return errors.New(text)
}

func (q Question) commandInput() string {
	system, user := q.Prompt()
	if strings.Contains(user, "@") {
		system += " In the data, " + secret.InertAt + " stands for the ordinary at sign."
	}
	return system + "\n\n" + secret.Inert(user) + "\n"
}

// A bounded buffer drops what goes beyond the size of any answer.
type bounded []byte

func (b *bounded) Write(p []byte) (int, error) {
	*b = append(*b, p[:min(len(p), largestResponse-len(*b))]...)
	return len(p), nil
}

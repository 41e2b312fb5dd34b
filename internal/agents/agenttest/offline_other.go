//go:build !linux

package agenttest

import (
	"errors"
	"os/exec"
)

func startOffline(*exec.Cmd) error { return errors.ErrUnsupported }

func raiseLoopback() error { return errors.ErrUnsupported }

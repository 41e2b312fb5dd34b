//go:build !unix

package measure

import "os/exec"

// Without process groups, the time limit ends only the hook itself.

func inGroup(*exec.Cmd)  {}
func endGroup(*exec.Cmd) {}

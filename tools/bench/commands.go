package main

import (
	"net"
	"os/exec"
	"slices"
)

// A command is one line of the results.
type command struct {
	name string
	argv []string
}

// yardstick is the fastest other linter of agents' rule files. `pip install agnix` puts its native program on
// the path, with no Python in front of it.
var yardstick = command{"agnix .", []string{"agnix", "."}}

// peers are the other linters of that kind. They come from npm.
var peers = []command{
	{"ctxlint", []string{"ctxlint"}},
	{"agents-lint", []string{"agents-lint"}},
	{"agentlinter --local", []string{"agentlinter", "--local"}},
}

func ownCommands(twins string) []command {
	return []command{
		{"twins check", []string{twins, "check"}},
		{"twins check --staged", []string{twins, "check", "--staged"}},
		{"twins audit", []string{twins, "audit"}},
	}
}

// available returns the other programs that can take part, and says why the rest cannot.
func available(offline bool) (commands []command, absent []string) {
	for _, c := range append([]command{yardstick}, peers...) {
		switch _, err := exec.LookPath(c.argv[0]); {
		case err != nil:
			absent = append(absent, c.name+": not on PATH")
		case !offline:
			absent = append(absent, c.name+": it might upload, so it runs only without a network, as under `unshare -rn`")
		default:
			commands = append(commands, c)
		}
	}
	return commands, absent
}

// offline reports whether no interface that leads off this machine is up.
func offline() bool {
	interfaces, err := net.Interfaces()
	return err == nil && !slices.ContainsFunc(interfaces, func(i net.Interface) bool {
		return i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0
	})
}

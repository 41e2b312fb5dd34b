package facts

import "twins/intent"

// An UnreadConfig is a config that its tool passes over for another in the same folder,
// unless a command names it.
type UnreadConfig struct {
	// Program starts the tool.
	Program string
	Path    string
	// Shared is set where the file also holds other tools' settings.
	Shared bool
	Fault  intent.Fault
}

func (*UnreadConfig) isFact() {}

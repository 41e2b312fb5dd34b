package sealed

import "twins/internal/git"

// Snapshot is what a snapshot of package corpus, whose type is S, can do beside its exported methods.
type Snapshot[S any] interface {
	// Git returns what git knows about the folder. It is never nil, also in a plain folder.
	Git() *git.Repo
	// Only returns a snapshot that lists just the given entries.
	Only(files git.Files) S
	// With returns the snapshot as it would be once the drafts are written. Their keys are paths after links.
	With(drafts map[string]Draft) S
}

// A Draft is a change to one existing file that has not been written.
type Draft struct {
	Text string
	// Executable gives the file the run bit. False leaves its mode as it is.
	Executable bool
}

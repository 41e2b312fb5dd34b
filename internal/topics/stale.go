package topics

// The topics of stale mentions.
var (
	Task = declare(Definition{
		Name:  "task",
		Title: "tasks",
		Explanation: "A command names a script, target or recipe that does not exist where it runs, or a text names a slash command or skill of the " +
			"project that is gone. If the command is in a hook, a CI step or another task, the run breaks, and the finding is a conflict.",
	})
	Path = declare(Definition{
		Name:  "path",
		Title: "paths",
		Explanation: "A link or an anchor that leads nowhere, or a command that starts a missing script. A missing path in a sentence or in a drawn " +
			"tree of folders counts if it existed after the line was written, or if it plainly means one other file. " +
			"A section or a definition counts if it has left the file that its sentence names.",
	})
	Value = declare(Definition{
		Name:  "value",
		Title: "values",
		Explanation: "A version, a setting, a port, a count of a folder's entries or the repository's own address that agreed " +
			"with the repository when the line was written, and no longer does. A routine update is a note: one within a " +
			"dependency's major version, or within a language's release.",
	})
	Name = declare(Definition{
		Name:  "name",
		Title: "names",
		Explanation: "An identifier or a variable in code font that the code defined when the line was written, and that is " +
			"now nowhere in it. Finding that out means reading all the code, so a plain `twins check` leaves it to " +
			"--staged, --since and `twins audit`.",
	})
)

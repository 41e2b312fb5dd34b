package topics

// The topics of faults that belong to no one rule.
var (
	Hook = declare(Definition{
		Name:        "hook",
		Title:       "hooks",
		Explanation: "A git hook or an agent's hook that does not do its job, in every clone.",
	})
	CI = declare(Definition{
		Name:        "ci",
		Title:       "pipelines",
		Explanation: "A step or a job of CI that cannot fail, or a required check that no job reports.",
	})
	Config = declare(Definition{
		Name:        "config",
		Title:       "settings",
		Explanation: "A tool's configuration that is not read, or is overridden by another.",
	})
	Context = declare(Definition{
		Name:        "context",
		Title:       "rule files",
		Explanation: "Rule text that does not reach the agent it was written for.",
	})
	Install = declare(Definition{
		Name:  "install",
		Title: "installed hooks",
		Explanation: "A fault of this clone or this machine, which the tracked files cannot show: a hook that is " +
			"not installed, or a program that is not on the path. These are left out under --staged and " +
			"--since, and when CI is set.",
	})
)

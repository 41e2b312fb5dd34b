package topics

import "twins/intent"

// What prose says about the project's tools, apart from their versions.
var (
	ToolChoice = declare(Definition{
		Name:     "tool.choice",
		Portable: true,
		Title:    "tools",
		Explanation: "A tool that prose tells its reader to use, where no manifest, config, task, hook or job names it and the project uses " +
			"its rival, or another text forbids it. That covers Python's package managers, test runners, linters, formatters, type checkers, " +
			"hook managers, and the task runners make, just and Task. Rivals that are both in use agree.",
	})
	ToolSetting = declare(Definition{
		Name:       "tool.setting",
		Title:      "settings of a tool",
		FacetTitle: func(option intent.Facet) string { return "settings for " + string(option) },
		Explanation: "An option that a sentence names together with its tool, against that tool's config: PHPStan's level, Rust's edition, " +
			"a limit on complexity, strict mode, and a rule of ESLint or Biome that is said to be on. An option that the config " +
			"leaves out states nothing, and prose agrees if any of the tool's configs does.",
	})
)

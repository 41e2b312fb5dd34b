package topics

import "twins/intent"

// What prose says about the project's tools, apart from their versions.
var (
	ToolChoice = declare(Definition{
		Name:     "tool.choice",
		Portable: true,
		Title:    "tools",
		Explanation: "Prose tells its reader to use a tool that no manifest, config, task, hook or job names, while the project uses a rival of it " +
			"or another text forbids it. The rivals are test runners, linters, formatters, type checkers, hook managers, Python's package " +
			"managers, and the task runners make, just and Task. A project may use two rivals side by side.",
	})
	ToolSetting = declare(Definition{
		Name:       "tool.setting",
		Title:      "settings of a tool",
		FacetTitle: func(option intent.Facet) string { return "settings for " + string(option) },
		Explanation: "A sentence gives the value of a tool's option, and the tool's config has another. The options are PHPStan's level, Rust's " +
			"edition, a limit on complexity, strict mode, and a rule of ESLint or Biome that is said to be on. Nothing is reported if the " +
			"config leaves the option out, or if one of several configs agrees with the sentence.",
	})
)

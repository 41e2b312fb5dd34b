package topics

// HookSteps is what git hooks run.
var HookSteps = declare(Definition{
	Name:  "hook.steps",
	Title: "hook steps",
	Explanation: "Prose says that a git hook, a task or CI runs a check, and it does not. Its commands are followed through package scripts, " +
		"make, just and lint-staged. A claim such as \"commitlint enforces this\" counts too, where nothing runs commitlint. Running " +
		"more than the prose says is fine.",
})

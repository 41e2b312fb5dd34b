package topics

// HookSteps is what git hooks run.
var HookSteps = declare(Definition{
	Name:  "hook.steps",
	Title: "hook steps",
	Explanation: "The checks that prose says a git hook runs, against those that it does run when followed through " +
		"package scripts, make, just and lint-staged. It includes claims of enforcement, such as " +
		"\"commitlint enforces this\" where nothing runs commitlint. What prose says that a task or CI runs is " +
		"compared in the same way. Each may do more than the prose says.",
})

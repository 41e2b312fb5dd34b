package topics

// Command is about which command lines may be run.
var Command = declare(Definition{
	Name:  "command",
	Title: "rules on commands",
	Explanation: "Which command lines are forbidden, demanded or rewritten, by prose, aliases, permission rules " +
		"and agent guards. Give `twins explain` a command line to see what each layer would do with it.",
})

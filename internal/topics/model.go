package topics

// Model marks what a model has judged, as opposed to what twins has worked out.
var Model = declare(Definition{
	Name:  "model",
	Title: "model-judged twins",
	Explanation: "Twins that share no topic and no wording, found with --llm: one model proposed them, a critic could " +
		"not refute them, and their quotations were verified. They are notes unless the configuration raises them.",
})

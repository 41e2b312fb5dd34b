package topics

import (
	"strings"

	"twins/intent"
)

// The topics of `twins code`.
var (
	CodeBehaviour = declare(Definition{
		Name:  "code.behaviour",
		Title: "Go functions",
		Explanation: "Go functions that were run on the same inputs in an interpreter. As a clone, they agreed on " +
			"every input, with each other or with the standard library. As drift, they look like copies, agreed " +
			"on most inputs, and differ on the witness. Agreement is evidence, and no proof.",
	})
	CodeStructure = declare(Definition{
		Name:  "code.structure",
		Title: "Go functions",
		Explanation: "Go functions that compile to the same steps, apart from names, the order of declarations " +
			"and operands, and which way round a condition is put. This needs no run, so it covers functions that do I/O.",
	})
)

// AboutCode reports whether a difference is one that only `twins code` looks for.
func AboutCode(key intent.Key) bool {
	topic, _, _ := strings.Cut(string(key), " ")
	return intent.Topic(topic) == CodeBehaviour.Name || intent.Topic(topic) == CodeStructure.Name
}

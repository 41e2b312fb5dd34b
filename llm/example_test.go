package llm_test

import (
	"fmt"

	"twins/intent"
	"twins/llm"
)

func ExampleStack_Split() {
	stack := llm.Stack{Documents: []llm.Document{
		{Path: "CLAUDE.md", Layer: intent.Prose, Text: "# Merging\n\nSquash before merging."},
		{Path: "CONTRIBUTING.md", Layer: intent.Prose, Text: "Keep every commit."},
	}}
	for _, part := range stack.Split(llm.DefaultContext) {
		_, data := part.Prompt()
		fmt.Println(data)
	}
	// Output:
	// FILE "CLAUDE.md"
	// 1|# Merging
	// 3|Squash before merging.
	//
	// FILE "CONTRIBUTING.md"
	// 1|Keep every commit.
}

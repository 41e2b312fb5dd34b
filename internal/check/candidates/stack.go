package candidates

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/check"
	"twins/internal/config/policy"
	"twins/internal/topics"
	"twins/llm"
	"twins/match"
)

// Stack returns the files that state the rules, as a model may see them. Under --staged and --since, it marks the new lines.
func Stack(o *check.Outcome) (llm.Stack, error) {
	defer o.Files.Close() // reading on starts git again
	earlier, err := earlierTexts(o)
	if err != nil {
		return llm.Stack{}, err
	}
	// The outcome's own findings lack what a baseline or an earlier state has, which the model should not bring back.
	known := slices.DeleteFunc(match.Findings(o.Facts.Records), func(f intent.Finding) bool {
		return f.Topic == topics.Install.Name || f.Severity == intent.Note
	})
	stack := llm.Stack{Known: known, OnlyChanged: len(o.Parents) > 0}
	members := choose(o.Files, o.Facts)
	ignores := policy.IgnoresOf(o.Files)
	for _, m := range members {
		document := llm.Document{Path: m.file.Path, Layer: m.layer, Rank: int(m.rank), Text: shown(m, o.Facts, ignores)}
		if stack.OnlyChanged {
			document.Changed = newLines(m.file.Text, earlier(m.file.Path))
		}
		stack.Documents = append(stack.Documents, document)
	}
	maskEverywhere(stack.Documents, members)
	return stack, nil
}

// newLines returns the numbers of the lines that a text has more often than an earlier one. Indentation and order do not count.
func newLines(text, earlier string) []int {
	had := map[string]int{}
	for line := range strings.Lines(earlier) {
		had[strings.TrimSpace(line)]++
	}
	var numbers []int
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if had[line]--; had[line] < 0 && line != "" {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

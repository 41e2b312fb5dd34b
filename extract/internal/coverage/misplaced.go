package coverage

import (
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/internal/tool"
	"twins/internal/tool/toolchain"
	"twins/internal/topics"
)

// reportMisplaced reports a threshold under a key that the tool does not read, unless it also stands under the right one.
func (s suite) reportMisplaced(t *tool.Tool, root *tree.Node) bool {
	for _, misplaced := range t.Misplaced {
		node, meant := root.Get(strings.Split(misplaced.Key, ".")...), root.Get(strings.Split(misplaced.Meant, ".")...)
		isStray := node != nil && hasThreshold(node) && !hasMeasure(meant)
		if !isStray || misplaced.Since > 0 && s.major(t) < misplaced.Since {
			continue
		}
		s.out.Report(intent.Fault{
			Kind: intent.Dead, Topic: topics.TestCoverage.Name, Subject: string(t.Name) + " threshold",
			Title:  fmt.Sprintf("%s does not read the coverage threshold under %s", t.Name, misplaced.Key),
			Detail: "The run passes at any coverage.",
			Help:   fmt.Sprintf("move it from %s to %s", misplaced.Key, misplaced.Meant),
			Reasons: []intent.Reason{
				{Cause: misplaced.Key, Text: "has no effect", Place: s.file.Place(node.Statement), Layer: intent.Config},
			},
		})
		return true
	}
	return false
}

// hasThreshold reports whether a node holds a number above zero, at any depth.
func hasThreshold(node *tree.Node) bool {
	value, length := topics.Percentage(node.Str())
	return length > 0 && value > 0 || slices.ContainsFunc(node.Children, hasThreshold)
}

func hasMeasure(node *tree.Node) bool {
	mayHave := node.Is(tree.Unknown) || node.Is(tree.Object) && (node.Open || node.Key == "coverageThreshold")
	return mayHave || node.Scalar() || node.First("lines", "statements", "branches", "functions") != nil
}

// major returns the major version of a tool that the nearest package.json asks for, or 0.
func (s suite) major(t *tool.Tool) int {
	for dir := range source.Upward(s.file.Dir()) {
		if version := toolchain.Dependency(s.file.Files.Tree(source.Join(dir, "package.json")), t.Program); version != nil {
			return toolchain.Major(version.Str())
		}
	}
	return 0
}

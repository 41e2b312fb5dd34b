package ci

import (
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// readRequiredChecks reads branch protection as the Settings app, Apache's .asf.yaml and an exported ruleset spell it.
func readRequiredChecks(file *source.File, out *facts.Set) {
	if !strings.Contains(file.Text, "required_status_checks") {
		return
	}
	var walk func(node *tree.Node, required bool)
	walk = func(node *tree.Node, required bool) {
		required = required || node.Key == "required_status_checks"
		if required && (node.Key == "contexts" || node.Key == "context") {
			for _, name := range node.OneOrMany() {
				if name.Is(tree.String) {
					out.Add(&facts.RequiredCheck{Text: file.TextOf(name)})
				}
			}
		}
		for _, child := range node.Children {
			walk(child, required)
		}
	}
	if root := file.Tree(); root != nil {
		walk(root, false)
	}
}

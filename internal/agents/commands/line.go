package commands

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxLineBytes bounds the command lines that are parsed.
const maxLineBytes = 4 << 10

// Split returns the simple commands of a line, each as its words with their quotes.
// It returns nil for a line that does not parse.
func Split(line string) [][]string {
	if !strings.ContainsAny(line, "\"'`\\;&|<>()#\n") {
		if words := strings.Fields(line); len(words) > 0 {
			return [][]string{words}
		}
	}
	if len(line) > maxLineBytes {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil
	}
	var parts [][]string
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			parts = append(parts, callWords(line, call))
		}
		return true
	})
	return parts
}

// usesOwnVariable reports whether a line sets a variable in a command of its own, and expands it.
func usesOwnVariable(line string) bool {
	if !strings.Contains(line, "$") || len(line) > maxLineBytes {
		return false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return false
	}
	set, used := map[string]bool{}, false
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			for _, assignment := range node.Assigns {
				set[assignment.Name.Value] = len(node.Args) == 0
			}
		case *syntax.ParamExp:
			used = used || node.Param != nil && set[node.Param.Value]
		}
	}
	return used
}

// callWords returns the assignments and arguments of a call as they stand in the line.
func callWords(line string, call *syntax.CallExpr) []string {
	text := func(node syntax.Node) string {
		end := min(int(node.End().Offset()), len(line))
		return line[min(int(node.Pos().Offset()), end):end]
	}
	var words []string
	for _, assignment := range call.Assigns {
		words = append(words, text(assignment))
	}
	for _, word := range call.Args {
		words = append(words, text(word))
	}
	return words
}

// Normal returns the first command of a line in its normal form.
func Normal(line string) Command {
	parts := Split(line)
	if len(parts) == 0 {
		return Command{}
	}
	for i, word := range parts[0] {
		parts[0][i] = strings.Trim(word, `"'`)
	}
	return NewCommand(parts[0]...)
}

func isAssignment(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && syntax.ValidName(name)
}

package launch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"twins/internal/agents"
	"twins/internal/syntax/shell"
	"twins/internal/syntax/tree"
)

// A Violation is a value that an agent refuses to read.
type Violation struct {
	// Node is the value or, where one is lacking, the object around it.
	Node *tree.Node
	Text string
}

// Validate returns the first thing in a value that does not have the shape.
func Validate(shape agents.Shape, root *tree.Node) (Violation, bool) {
	if !root.Is(tree.Object) && shape.Members != nil {
		return Violation{root, "an entry must be " + string(agents.Table)}, true
	}
	for _, member := range shape.Members {
		keys, _ := agents.Field(member.Path).Split()
		around, key := root.Get(keys[:len(keys)-1]...), keys[len(keys)-1]
		switch node := around.Get(key); {
		case !around.Is(tree.Object):
		case node == nil || shape.NullIsAbsent && node.Is(tree.Null):
			if member.Required && (member.If == "" || Has(around, member.If) == shell.Yes) {
				return Violation{around, "`" + key + "` is missing"}, true
			}
		case strings.Contains(node.Text, unknownText):
		case !hasType(node, member.Type):
			return Violation{node, "`" + key + "` must be " + string(member.Type)}, true
		case member.OneOf != "" && !slices.Contains(strings.Fields(member.OneOf), node.Text):
			return Violation{node, fmt.Sprintf("`%s` cannot be %q, only %s", key, node.Text, strings.ReplaceAll(member.OneOf, " ", ", "))}, true
		}
	}
	return unknownKey(shape, root)
}

func unknownKey(shape agents.Shape, root *tree.Node) (Violation, bool) {
	for _, path := range shape.Closed {
		object, prefix := root, ""
		if path != "" {
			object, prefix = root.Get(path), path+"."
		}
		for key, node := range object.Entries() {
			if !slices.ContainsFunc(shape.Members, func(member agents.Member) bool { return member.Path == prefix+key }) {
				return Violation{node, "the key `" + key + "` is not known"}, true
			}
		}
	}
	return Violation{}, false
}

func hasType(node *tree.Node, want agents.Type) bool {
	switch want {
	case agents.Boolean:
		return node.Is(tree.Bool)
	case agents.String:
		return node.Is(tree.String)
	case agents.Number:
		return node.Is(tree.Number)
	case agents.Whole:
		_, err := strconv.ParseUint(strings.ReplaceAll(node.Text, "_", ""), 10, 64)
		return node.Is(tree.Number) && err == nil
	case agents.Positive:
		n, _ := strconv.ParseFloat(node.Text, 64) // what is no number is 0
		return node.Is(tree.Number) && n > 0
	case agents.List:
		return node.Is(tree.List)
	case agents.Table:
		return node.Is(tree.Object)
	case agents.TableOrOff:
		return node.Is(tree.Object) || node.Is(tree.Bool)
	}
	return true
}

// Has reports whether a value has a field.
func Has(root *tree.Node, field agents.Field) shell.Answer {
	keys, want := field.Split()
	switch node := root.Get(keys...); {
	case field == "" || node == nil || node.Is(tree.Null):
		return shell.No
	case want == "":
		return shell.AnswerOf(!node.Is(tree.String) || strings.TrimSpace(node.Text) != "")
	case strings.Contains(node.Text, unknownText):
		return shell.Maybe
	default:
		return shell.AnswerOf(node.Text == want)
	}
}

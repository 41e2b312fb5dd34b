package tree

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"twins/intent"
)

// A Kind says what sort of value a node holds.
type Kind uint8

// The kinds of node.
const (
	// Unknown is a value that only running the file would give.
	Unknown Kind = iota
	Null
	Bool
	Number
	String
	// Regexp is a JavaScript literal. Its Text is the pattern, without slashes and flags.
	Regexp
	List
	Object
)

// A Node is one value of a file. A nil *Node is a value that is absent, and every method accepts it.
// Nodes may share children, so treat them as read-only.
type Node struct {
	Kind Kind
	// Text is the content of a scalar. Numbers keep their spelling: 3.10 stays "3.10".
	Text string
	// Key is the name that the node has in its object.
	Key string
	// Children are a list's items or an object's members, as written, duplicate keys included.
	Children []*Node

	// Span covers the value where it is written out, which for a YAML alias or
	// a JavaScript constant is its definition.
	Span intent.Span
	// Statement runs from the key to the end of what follows it. Without a key it covers the value as it is mentioned.
	Statement intent.Span

	// Open marks an object or list that may have more children than those known.
	Open bool
	// Merged marks a member that came through "<<" or a spread, and so is meant to be overridden.
	Merged bool
	// Flags are those of a Regexp.
	Flags string
	// Module is the specifier that an Unknown value was imported from, and Member the path
	// taken from there: require("a").b.c has the module "a" and the member "b.c".
	Module, Member string
	// Args are the arguments of the call that gave an Unknown value.
	Args []*Node
	// Imported marks a value that was read from another file. Its spans cover the place that mentions it.
	Imported bool

	result  *Node
	source  string
	body    int // where Text starts in source
	quoting quoting
}

// Is reports whether the node is present and of the given kind.
func (n *Node) Is(kind Kind) bool {
	return n != nil && n.Kind == kind
}

// Get follows keys through objects; of duplicate keys the last wins. It returns nil for
// a value that is surely absent, and an Unknown node for one that may come at run time.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		n = n.member(key)
	}
	return n
}

func (n *Node) member(key string) *Node {
	if n.Is(Unknown) {
		return n
	}
	if !n.Is(Object) {
		return nil
	}
	for _, child := range slices.Backward(n.Children) {
		if child.Key == key {
			return child
		}
	}
	return n.missing()
}

// First returns the first member that is present under one of several spellings of a key.
func (n *Node) First(spellings ...string) *Node {
	var unknown *Node
	for _, key := range spellings {
		switch child := n.member(key); {
		case child.Is(Unknown):
			unknown = child
		case child != nil:
			return child
		}
	}
	return unknown
}

// At returns a list's item, with nil and Unknown as for [Node.Get].
func (n *Node) At(index int) *Node {
	switch {
	case n.Is(Unknown):
		return n
	case !n.Is(List):
		return nil
	case index >= 0 && index < len(n.Children):
		return n.Children[index]
	}
	return n.missing()
}

func (n *Node) missing() *Node {
	if !n.Open {
		return nil
	}
	return &Node{Span: n.Span, Statement: n.Statement, source: n.source}
}

// Scalar reports whether the node is a string, a number or a boolean.
func (n *Node) Scalar() bool {
	return n.Is(String) || n.Is(Number) || n.Is(Bool)
}

// Str returns the text of a string, number or boolean, and "" for anything else.
func (n *Node) Str() string {
	if !n.Scalar() {
		return ""
	}
	return n.Text
}

// Int returns a whole number, whether it is written as a number or as a string.
func (n *Node) Int() (value int, ok bool) {
	text, base := strings.TrimSpace(n.Str()), 10
	if n.Is(Number) {
		text = strings.TrimSuffix(strings.ReplaceAll(text, "_", ""), ".0")
		if strings.ContainsAny(text, "xob") {
			base = 0
		}
	}
	parsed, err := strconv.ParseInt(text, base, 0)
	if err != nil {
		return 0, false
	}
	return int(parsed), true
}

// Bool returns a boolean, also where it is spelt as a string: true, yes and on, or false, no and off.
func (n *Node) Bool() (value, ok bool) {
	switch strings.ToLower(n.Str()) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// True reports whether the node is known to be true.
func (n *Node) True() bool {
	value, _ := n.Bool()
	return value
}

// False reports whether the node is known to be false, which an absent one is not.
func (n *Node) False() bool {
	value, ok := n.Bool()
	return ok && !value
}

// Items returns the known items of a list, and nil for anything else.
func (n *Node) Items() []*Node {
	if !n.Is(List) {
		return nil
	}
	return n.Children
}

// OneOrMany returns the items of a list, or else the value alone, for settings that take either.
func (n *Node) OneOrMany() []*Node {
	switch {
	case n == nil || n.Kind == Null:
		return nil
	case n.Kind == List:
		return n.Children
	}
	return []*Node{n}
}

// Strings returns the texts of a list's scalars, or of a lone scalar.
// Where the list must be whole, ask [Node.Known] first.
func (n *Node) Strings() []string {
	var texts []string
	for _, item := range n.OneOrMany() {
		if item.Scalar() {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

// Entries yields an object's known members in order, leaving out those that a later duplicate overrides.
func (n *Node) Entries() iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		if !n.Is(Object) {
			return
		}
		members := n.members()
		for _, child := range n.Children {
			if members.winner(child.Key) == child && !yield(child.Key, child) {
				return
			}
		}
	}
}

// members finds the last of an object's members with a key. Only a large object is worth an index.
type members struct {
	object *Node
	index  map[string]*Node
}

func (n *Node) members() members {
	const few = 24
	m := members{object: n}
	if len(n.Children) > few {
		m.index = make(map[string]*Node, len(n.Children))
		for _, child := range n.Children {
			m.index[child.Key] = child
		}
	}
	return m
}

func (m members) winner(key string) *Node {
	if m.index != nil {
		return m.index[key]
	}
	return m.object.member(key)
}

// Known reports whether the node is present and nothing in it depends on running the file.
func (n *Node) Known() bool {
	if n == nil || n.Kind == Unknown || n.Open {
		return false
	}
	return !slices.ContainsFunc(n.Children, func(child *Node) bool { return !child.Known() })
}

// Result returns what a JavaScript function returns whatever its arguments, and any other node as it is.
func (n *Node) Result() *Node {
	if n == nil || n.result == nil {
		return n
	}
	return n.result
}

// Line returns the line on which the node's statement starts, counting from 1, or 0 for an absent node.
func (n *Node) Line() int {
	if n == nil {
		return 0
	}
	return lineAt(n.source, n.Statement.Start)
}

// Place returns the place of the node's statement in the file at path.
func (n *Node) Place(path string) intent.Place {
	if n == nil {
		return intent.Place{Path: path}
	}
	last := max(n.Statement.Start, n.Statement.End-1)
	return intent.Place{Path: path, Line: n.Line(), EndLine: lineAt(n.source, last), Span: n.Statement}
}

func newNode(kind Kind, source string, start, end int) *Node {
	span := intent.Span{Start: start, End: end}
	return &Node{Kind: kind, Span: span, Statement: span, source: source, body: start}
}

// add makes child the object's last member, under a key that starts at the given offset.
func (n *Node) add(key string, keyStart int, child *Node) {
	child.Key = key
	child.Statement.Start = keyStart
	child.Statement.End = max(child.Statement.End, keyStart)
	n.Children = append(n.Children, child)
}

// extend moves the end of a collection that has no closing bracket.
func (n *Node) extend(end int) {
	n.Span.End = max(n.Span.End, end)
	n.Statement.End = max(n.Statement.End, end)
}

// ScalarOr returns a value that is written either by itself or under a key, as with "image: x" and "image: {name: x}".
func ScalarOr(node *Node, key string) *Node {
	if node.Scalar() {
		return node
	}
	return node.Get(key)
}

package tree

import (
	"maps"
	"slices"
)

// Equal reports whether two nodes hold the same value, however it is written. The order of
// an object's keys does not count, and an unknown value equals no other.
func (n *Node) Equal(other *Node) bool {
	switch {
	case n == nil || other == nil:
		return n == other
	case n.Kind != other.Kind || n.Kind == Unknown || n.Open || other.Open:
		return false
	case n.Kind == Null:
		return true
	case n.Kind == List:
		return slices.EqualFunc(n.Children, other.Children, (*Node).Equal)
	case n.Kind != Object:
		return n.Text == other.Text && n.Flags == other.Flags
	}
	return maps.EqualFunc(maps.Collect(n.Entries()), maps.Collect(other.Entries()), (*Node).Equal)
}

// An Override is a member that has no effect, with the later one of the same key that takes its place.
type Override struct {
	Loser, Winner *Node
	// Path holds the keys that lead to both, their own included.
	Path []string
}

// Overrides finds the keys that one object has twice, with values that are known to differ.
// What came through a merge or a spread is meant to be overridden.
func (n *Node) Overrides() []Override {
	var found []Override
	seen := map[*Node]bool{}
	var visit func(n *Node, path []string)
	visit = func(n *Node, path []string) {
		// Aliases share their children.
		if len(n.Children) == 0 || seen[n.Children[0]] {
			return
		}
		seen[n.Children[0]] = true
		if n.Kind == List {
			for _, item := range n.Children {
				visit(item, path)
			}
			return
		}
		members := n.members()
		for _, child := range n.Children {
			winner := members.winner(child.Key)
			switch {
			case child.Merged:
			case winner == child:
				visit(child, append(path, child.Key))
			case !winner.Merged && child.Known() && winner.Known() && !child.Equal(winner):
				found = append(found, Override{child, winner, append(slices.Clone(path), child.Key)})
			}
		}
	}
	if n != nil {
		const usualDepth = 8
		visit(n, make([]string, 0, usualDepth))
	}
	return found
}

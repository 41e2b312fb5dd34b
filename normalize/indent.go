package normalize

import "strconv"

// An Indent is one level of indentation: so many spaces, [Tab] or [Spaces].
type Indent int

const (
	// Tab is one tab, however wide it is shown.
	Tab Indent = -1
	// Spaces is any number of spaces.
	Spaces Indent = 0
)

// Beyond implements [Comparable].
func (i Indent) Beyond(other Value) []Excess {
	o, ok := other.(Indent)
	if !ok || i == o || min(i, o) == Spaces {
		return nil
	}
	return []Excess{{Item: i.String(), Exclusive: true}}
}

// Parts implements [Value].
func (i Indent) Parts() []string { return []string{i.String()} }

func (i Indent) String() string {
	switch i {
	case Tab:
		return "tabs"
	case Spaces:
		return "spaces"
	default:
		return strconv.Itoa(int(i))
	}
}

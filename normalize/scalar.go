package normalize

import "strconv"

// Max is an inclusive upper limit, such as a line's width.
type Max int

// Beyond implements [Comparable].
func (m Max) Beyond(other Value) []Excess {
	if limit, ok := other.(Max); ok && m > limit {
		return []Excess{{Item: m.String()}}
	}
	return nil
}

// Parts implements [Value].
func (m Max) Parts() []string { return []string{m.String()} }

func (m Max) String() string { return strconv.Itoa(int(m)) }

// Min is an inclusive lower limit, such as a coverage threshold.
type Min float64

// Beyond implements [Comparable].
func (m Min) Beyond(other Value) []Excess {
	if limit, ok := other.(Min); ok && m < limit {
		return []Excess{{Item: m.String()}}
	}
	return nil
}

// Parts implements [Value].
func (m Min) Parts() []string { return []string{m.String()} }

func (m Min) String() string { return strconv.FormatFloat(float64(m), 'f', -1, 64) }

// A Choice is one of several options that exclude each other, such as a package manager.
type Choice string

// Beyond implements [Comparable].
func (c Choice) Beyond(other Value) []Excess {
	if chosen, ok := other.(Choice); ok && c != chosen {
		return []Excess{{Item: string(c), Exclusive: true}}
	}
	return nil
}

// Parts implements [Value].
func (c Choice) Parts() []string { return []string{string(c)} }

func (c Choice) String() string { return string(c) }

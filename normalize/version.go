package normalize

import (
	"slices"
	"strings"
)

// A Role says what a statement means by the versions that it names.
type Role uint8

// The roles.
const (
	// Pinned is the one version to use. It must equal every other pin, and lie in every range.
	Pinned Role = iota
	// Tested is one of many versions in use, as in a matrix. It must be supported.
	Tested
	// Supported is the range that the product works with. All such ranges must start alike.
	Supported
	// Needed is a range for working on the product. It may be narrower than the supported one.
	Needed
)

// Versions is a version or a range. A version counts at the precision that
// it gives: "20" stands for every 20.x.y. Make one with [Pin], [Minimum] or [ParseRange].
type Versions struct {
	Role Role

	text      string
	intervals []interval // never empty, the lowest first
}

// Pin returns the pin of a version such as "20", "v3.12.1" or "22.x".
func Pin(text string) (Versions, bool) {
	n, ok := parseNumber(text)
	if !ok || n.precision == 0 {
		return Versions{}, false
	}
	return Versions{Role: Pinned, text: n.String(), intervals: []interval{n.series()}}, true
}

// Minimum returns the supported range that starts at a version and has no end.
func Minimum(text string) (Versions, bool) {
	n, ok := parseNumber(text)
	if !ok || n.precision == 0 {
		return Versions{}, false
	}
	return Versions{Role: Supported, text: ">=" + n.String(), intervals: []interval{{n, endless}}}, true
}

// As returns the same versions in another role.
func (v Versions) As(role Role) Versions {
	v.Role = role
	return v
}

// Loosened turns a pin into one version of many, and the supported range into a mere need.
func (v Versions) Loosened() Versions {
	if v.IsRange() {
		return v.As(Needed)
	}
	return v.As(Tested)
}

// Lowest returns the first version that is allowed, at the precision in which it was given.
func (v Versions) Lowest() string { return v.floor().String() }

// StartsWith reports whether both values start at one version, at the precision that both give.
func (v Versions) StartsWith(other Versions) bool {
	return v.floor().series().meets(other.floor().series())
}

// Beyond implements [Comparable].
func (v Versions) Beyond(other Value) []Excess {
	limit, ok := other.(Versions)
	if ok && v.exceeds(limit) {
		return []Excess{{Item: v.Lowest()}}
	}
	return nil
}

func (v Versions) exceeds(limit Versions) bool {
	switch {
	case v.Role == Pinned && limit.Role != Tested, v.Role == Tested && limit.Role == Supported:
		return !slices.ContainsFunc(v.intervals, func(mine interval) bool {
			return slices.ContainsFunc(limit.intervals, mine.meets)
		})
	case v.Role == Supported && limit.Role == Supported:
		return !v.StartsWith(limit) && v.floor().below(limit.floor())
	}
	return false
}

func (v Versions) floor() number {
	if len(v.intervals) == 0 {
		return number{}
	}
	return v.intervals[0].from
}

// Parts implements [Value]. The token of a pin or of a plain minimum covers only the number,
// which is what [Versions.Lowest] returns.
func (v Versions) Parts() []string { return []string{v.text} }

func (v Versions) String() string { return v.text }

// IsRange reports whether the value says what is allowed, and not what is used.
func (v Versions) IsRange() bool { return v.Role == Supported || v.Role == Needed }

// IsMinimum reports whether the value is written as one lower bound and nothing else.
func (v Versions) IsMinimum() bool {
	bound, ok := strings.CutPrefix(v.text, ">=")
	_, plain := parseNumber(strings.TrimSpace(bound))
	return ok && plain
}

package normalize

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// maxPartDigits keeps dates and hashes from passing for versions.
const maxPartDigits = 4

// A number is a version of which the first few parts are given; the others are zero.
type number struct {
	parts     [3]int
	precision int
}

var endless = number{parts: [3]int{math.MaxInt}}

// parseNumber reads "1", "v1.2.3", "1.x" and "*", the last with a precision of zero.
func parseNumber(text string) (number, bool) {
	var n number
	position := 0
	for part := range strings.SplitSeq(strings.TrimPrefix(text, "v"), ".") {
		if position++; position > len(n.parts) {
			return number{}, false
		}
		if part == "x" || part == "X" || part == "*" {
			continue
		}
		value, err := strconv.ParseUint(part, 10, 16)
		if err != nil || len(part) > maxPartDigits || n.precision != position-1 {
			return number{}, false
		}
		n.parts[n.precision] = int(value)
		n.precision++
	}
	return n, true
}

func (n number) String() string {
	parts := make([]string, n.precision)
	for i := range parts {
		parts[i] = strconv.Itoa(n.parts[i])
	}
	return strings.Join(parts, ".")
}

func (n number) compare(other number) int { return slices.Compare(n.parts[:], other.parts[:]) }

func (n number) below(other number) bool { return n.compare(other) < 0 }

// after returns the first version that differs from n within its first few parts.
func (n number) after(parts int) number {
	if parts == 0 {
		return endless
	}
	next := number{precision: parts}
	copy(next.parts[:parts], n.parts[:])
	next.parts[parts-1]++
	return next
}

// series returns all the versions that start with the given parts.
func (n number) series() interval { return interval{n, n.after(n.precision)} }

// An interval includes its start and not its end.
type interval struct{ from, until number }

func (i interval) meets(other interval) bool {
	return i.from.below(other.until) && other.from.below(i.until)
}

// intersect returns what lies in both unions of intervals.
func intersect(a, b []interval) []interval {
	var common []interval
	for _, x := range a {
		for _, y := range b {
			both := x
			if x.from.below(y.from) || x.from.precision == 0 {
				both.from = y.from
			}
			if y.until.below(x.until) {
				both.until = y.until
			}
			if both.from.below(both.until) {
				common = append(common, both)
			}
		}
	}
	return common
}

// CompareVersions orders dotted numbers, such as "3.9" before "3.10".
func CompareVersions(a, b string) int {
	return slices.CompareFunc(strings.Split(a, "."), strings.Split(b, "."), func(x, y string) int {
		first, _ := strconv.Atoi(x)
		second, _ := strconv.Atoi(y)
		return first - second
	})
}

// FirstParts keeps the first n parts of a dotted number, so that "3.12.1" becomes "3.12".
func FirstParts(version string, n int) string {
	parts := strings.Split(version, ".")
	return strings.Join(parts[:min(n, len(parts))], ".")
}

// AsExactAs keeps as many parts of a dotted number as a model has.
func AsExactAs(version, model string) string { return FirstParts(version, strings.Count(model, ".")+1) }

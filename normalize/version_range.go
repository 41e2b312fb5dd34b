package normalize

import (
	"slices"
	"strings"
)

// A RangeSyntax is a way of writing ranges of versions.
type RangeSyntax uint8

// The syntaxes.
const (
	// NPM is the syntax of package.json, in which "20" stands for every 20.x.y.
	NPM RangeSyntax = iota
	// PEP440 is Python's, in which "3.12" stands for 3.12.0. It takes in Poetry's "^" and "~".
	PEP440
	// Pessimistic is that of RubyGems and Composer, in which "~> 3.1" and "~3.1" also allow 3.2.
	Pessimistic
)

// maxRangeLength is far above any range that a person writes.
const maxRangeLength = 256

// ParseRange returns the supported range that text describes. It refuses a range that has no
// lower bound or allows nothing, and one that names a pre-release.
func ParseRange(text string, syntax RangeSyntax) (Versions, bool) {
	if len(text) > maxRangeLength {
		return Versions{}, false
	}
	var union []interval
	alternatives := text
	if syntax == Pessimistic {
		alternatives = strings.NewReplacer("||", "||", "|", "||").Replace(text)
	}
	for alternative := range strings.SplitSeq(alternatives, "||") {
		intervals, ok := syntax.conjunction(alternative)
		if !ok {
			return Versions{}, false
		}
		union = append(union, intervals...)
	}
	slices.SortStableFunc(union, func(a, b interval) int { return a.from.compare(b.from) })
	if len(union) == 0 || union[0].from.compare(number{}) == 0 {
		return Versions{}, false
	}
	return Versions{Role: Supported, text: strings.Join(strings.Fields(text), " "), intervals: union}, true
}

// conjunction reads comparisons that must all hold, with blanks or commas between them.
func (s RangeSyntax) conjunction(text string) ([]interval, bool) {
	if first, last, isSpan := strings.Cut(text, " - "); isSpan {
		if last = strings.TrimSpace(last); s == Pessimistic && strings.Count(last, ".") < 2 && !strings.HasSuffix(last, "*") {
			last += ".*" // Composer's "8.1 - 8.3" takes in every 8.3.x.
		}
		text = ">=" + first + " <=" + last
	}
	const separators, operators = " \t,", "<>=!^~"
	allowed := []interval{{until: endless}}
	for text = strings.Trim(text, separators); text != ""; text = strings.TrimLeft(text, separators) {
		operand := strings.TrimLeft(text, operators)
		operator := text[:len(text)-len(operand)]
		operand = strings.TrimLeft(operand, " ")
		text = ""
		if end := strings.IndexAny(operand, separators+operators); end >= 0 {
			operand, text = operand[:end], operand[end:]
		}
		intervals, ok := s.comparison(operator, operand)
		if !ok {
			return nil, false
		}
		allowed = intersect(allowed, intervals)
	}
	return allowed, true
}

func (s RangeSyntax) comparison(operator, operand string) ([]interval, bool) {
	n, ok := parseNumber(operand)
	if !ok {
		return nil, false
	}
	next := n.after(n.precision)
	if s != NPM && operator != "" && !strings.HasSuffix(operand, "*") {
		next = n.after(len(n.parts))
	}
	switch operator {
	case "", "=", "==", "===":
		return []interval{{n, next}}, true
	case "!=":
		return []interval{{until: n}, {next, endless}}, true
	case ">=":
		return []interval{{n, endless}}, true
	case ">":
		return []interval{{next, endless}}, true
	case "<":
		return []interval{{until: n}}, true
	case "<=":
		return []interval{{until: next}}, true
	case "~", "~>":
		if s == Pessimistic {
			return []interval{{n, n.after(max(n.precision-1, 1))}}, true
		}
		return []interval{{n, n.after(min(n.precision, 2))}}, true
	case "~=":
		return []interval{{n, n.after(max(n.precision-1, 0))}}, n.precision > 1
	case "^":
		fixed := 1
		for fixed < n.precision && n.parts[fixed-1] == 0 {
			fixed++
		}
		return []interval{{n, n.after(min(fixed, n.precision))}}, true
	}
	return nil, false
}

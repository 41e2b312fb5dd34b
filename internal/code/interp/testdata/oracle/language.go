package main

import (
	"errors"
	"fmt"
)

func Arithmetic(a, b int) (int, int, int, int, int) { return a + b, a - b, a * b, a / b, a % b }
func Bits(a, b int) (int, int, int, int, int)       { return a & b, a | b, a ^ b, a &^ b, ^a }
func Shifts(a int, b uint32, n int) (int, int, uint32, uint32) {
	return a << n, a >> n, b << n, b >> uint8(n)
}

func Narrow(a int8, b uint8, c int32) (int8, uint8, int32, int8, uint8, uint64, bool) {
	return a*a + a, b*b - 7, c << 20, -a / -1, uint8(a) >> 1, uint64(c), uint64(a) < uint64(b)
}

func Floats(a float64, b float32, n int) (float64, float32, bool, bool, float64, int) {
	return a / float64(b), b / 3, a <= float64(b), a != a, max(a, float64(n), -a), int(min(b, 1000))
}

func Runes(s string) (out []int, back string) {
	for i, r := range s {
		out = append(out, i, int(r))
	}
	return out, string([]rune(s)) + string([]byte(s)) + string(rune(len(s)-2))
}

func Substring(s string, i, j int) (string, byte, bool) { return s[i:j], s[i], s[:i] < s[j:] }

func Reslice(s []int, i, j int) ([]int, int) {
	t := append(s[:i:j], 7)
	t[0]++
	return t, copy(s[1:], s)
}

func Arrays(a [3]int, i int) ([3]int, [3]int, [2][3]int, bool) {
	b := a
	b[i]++
	grid := [2][3]int{a, b}
	row := &grid[1]
	clear(row[:1])
	return a, b, grid, a == *row
}

func ToArray(s []byte) [2]byte { return [2]byte(s) }

func Swap(a, b, n int) (int, int) {
	c := 1
	for range n % 9 {
		a, b, c = b, c, a
	}
	return a, b
}

type Point struct{ X, Y int }

type Shape struct {
	Point
	Name   string
	Corner *Point
	Tags   map[string]bool
}

func (p Point) Sum() int     { return p.X + p.Y }
func (p *Point) Move(by int) { p.X += by }

func Structs(s Shape, all []Shape) (Shape, int) {
	copied := s
	copied.Move(2)
	s.Corner.Move(1)
	for i := range all {
		all[i].Y, copied.Y = copied.Y, all[i].Y
	}
	sum := s.Sum
	s.X = 100
	return copied, sum() + (*Point).Sum(&s.Point)
}

func Maps(m map[string]int, keys []string) (map[Point]int, int) {
	seen := map[Point]int{}
	for i, key := range keys {
		if n, ok := m[key]; ok {
			seen[Point{n, len(key)}]++
			delete(m, key)
		} else {
			m[key] = i
		}
	}
	total := 0
	for _, n := range m {
		total += n
	}
	return seen, total
}

func InterfaceKeys(values []any) int {
	seen := map[any]struct{}{}
	for _, v := range values {
		seen[v] = struct{}{}
	}
	return len(seen)
}

func TypeSwitch(v, w any) (string, bool) {
	switch v := v.(type) {
	case nil:
		return "nil", w == nil
	case string:
		return v, v == w
	case int, int64:
		return "integer", v == w
	case fmt.Stringer:
		return v.String(), false
	}
	return w.(string), v == w
}

type Node struct {
	Value int
	Next  *Node
}

func ReverseList(head *Node) (out *Node) {
	for head != nil {
		head.Next, out, head = out, head, head.Next
	}
	return out
}

func Closures(s []int) (out []int) {
	var later []func() int
	total := 0
	for i, v := range s {
		later = append(later, func() int { total += v; return total * i })
	}
	for _, f := range later {
		out = append(out, f())
	}
	return out
}

func Deferred(s []int, i int) (log []int, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = errors.New("recovered")
		}
	}()
	for k := range 3 {
		defer func(n int) { log = append(log, n, len(log)) }(k)
	}
	if i == 2 {
		defer func() { panic("second") }()
	}
	return []int{s[i]}, nil
}

func RecoverOnlyDirectly(n int) (ok bool) {
	defer func() { ok = func() bool { return recover() != nil }() }()
	return 6/n > 1
}

func evens(s []int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for _, v := range s {
			if v%2 == 0 && !yield(v) {
				return
			}
		}
	}
}

func RangeOverFunc(s []int, stop int) (sum int) {
	for v := range evens(s) {
		if v == stop {
			return -sum
		} else if v > 20 {
			break
		}
		sum += v
	}
	return sum
}

type Stack[T any] struct{ items []T }

func (s *Stack[T]) Push(v T) { s.items = append(s.items, v) }

func pairs[T any](s []T) (out Stack[[2]T]) {
	for i := 1; i < len(s); i++ {
		out.Push([2]T{s[i-1], s[i]})
	}
	return out
}

func Generics(s []string, p []Point) ([][2]string, [][2]Point) { return pairs(s).items, pairs(p).items }

var (
	names   = map[int]string{1: "one", 2: "two"}
	squares [10]int
	cube    = len(names) * len(names) * len(names)
)

func init() {
	for i := range squares {
		squares[i] = i*i + cube
	}
}

func Globals(n int) (string, int) { return names[n], squares[n] }

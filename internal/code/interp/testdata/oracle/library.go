package main

import (
	"bytes"
	"cmp"
	"container/heap"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"net/url"
	"path"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

func Strings(s, t string, n int) []string {
	before, after, _ := strings.Cut(s, t)
	return append(strings.Fields(s), before, after, strings.ToUpper(s), strings.Trim(s, t), strings.TrimPrefix(s, t),
		strings.ReplaceAll(s, t, "_"), strings.Repeat(t, n%4), strings.Join(strings.Split(s, t), "|"),
		strings.Map(unicode.ToUpper, s), strings.TrimFunc(s, unicode.IsLetter))
}

func Builder(parts []string) (string, string, int) {
	var b strings.Builder
	var buf bytes.Buffer
	b.Grow(2)
	for i, part := range parts {
		r, _ := utf8.DecodeLastRuneInString(part)
		b.WriteRune(r)
		fmt.Fprintf(&b, "%02d", i)
		buf.WriteString(part)
	}
	return b.String(), string(bytes.TrimSpace(bytes.ToLower(buf.Bytes()))), b.Len()
}

func Numbers(s string, n int, f float64) (int, float64, string, string, error) {
	i, err := strconv.Atoi(s)
	g, _ := strconv.ParseFloat(s, 64)
	if err != nil {
		err = errors.New(err.Error())
	}
	return i, g, strconv.FormatInt(int64(n), 2), strconv.FormatFloat(f, 'f', 2, 64), err
}

func Math(f float64, n uint) (float64, float64, bool, int, int) {
	return math.Floor(math.Sqrt(f)), math.Max(f, 2), math.IsNaN(f) || math.IsInf(f, 0), bits.OnesCount(n), bits.Len(n)
}

type Level int

func (l Level) String() string { return "level " + strconv.Itoa(int(l)) }

func Printing(s string, n int, b byte, f float32, list []string) []string {
	return []string{
		fmt.Sprintf("%q %5s|%-4d|%x %c %.2f %v %v %%", s, s, n, s, b, f, f, list),
		fmt.Sprintf("%v %d %s %*d", Level(n), Level(n), []Level{1, 2}, n%9, 5),
		fmt.Sprint(s, n, Level(n), b, nil), fmt.Sprintln(s, []byte(s)),
	}
}

var errOdd = errors.New("odd")

type codeError struct{ code int }

func (e *codeError) Error() string { return "code " + strconv.Itoa(e.code) }

func Errors(n int, cause error) (error, bool, int) {
	err := fmt.Errorf("plain %d: %v", n, cause)
	switch n % 3 {
	case 1:
		err = fmt.Errorf("wrapping: %w", errOdd)
	case 2:
		err = fmt.Errorf("%w and %w", &codeError{n}, errOdd)
	}
	code := &codeError{}
	errors.As(err, &code)
	return err, errors.Is(err, errOdd), code.code
}

func Sorting(s []int, p []Point, words []string) ([]int, int) {
	sort.Slice(p, func(i, j int) bool { return p[i].X < p[j].X })
	sort.Sort(sort.Reverse(sort.StringSlice(words)))
	sorted := slices.SortedFunc(slices.Values(s), func(a, b int) int { return cmp.Compare(b, a) })
	sort.Ints(s)
	return slices.Insert(slices.Compact(sorted), 1, 8, 9), sort.SearchInts(s, 2)
}

func MapHelpers(m map[string]int) ([]string, map[string]int) {
	clone := maps.Clone(m)
	maps.DeleteFunc(clone, func(_ string, n int) bool { return n%2 == 0 })
	return slices.Sorted(maps.Keys(m)), clone
}

type minHeap struct{ sort.IntSlice }

func (h *minHeap) Push(v any) { h.IntSlice = append(h.IntSlice, v.(int)) }

func (h *minHeap) Pop() any {
	last := h.IntSlice[h.Len()-1]
	h.IntSlice = h.IntSlice[:h.Len()-1]
	return last
}

func Heap(s []int) (out []int) {
	h := &minHeap{}
	for _, v := range s {
		heap.Push(h, v)
	}
	for h.Len() > 0 {
		out = append(out, heap.Pop(h).(int))
	}
	return out
}

var setting = regexp.MustCompile(`(\w+)=(\d*)`)

func Regexps(s string) (bool, []string, string) {
	return setting.MatchString(s), setting.FindStringSubmatch(s), setting.ReplaceAllString(s, "$2")
}

func Encodings(s string, n int) []string {
	host := ""
	if u, err := url.Parse("https://" + s); err == nil {
		host = u.Hostname()
	}
	return []string{
		host, url.QueryEscape(s), path.Join("/a", s), hex.EncodeToString([]byte(s)),
		base64.StdEncoding.EncodeToString([]byte(s)), (time.Duration(n) * time.Second).String(),
	}
}

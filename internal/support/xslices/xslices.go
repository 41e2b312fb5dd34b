// Package xslices holds what the standard package slices lacks.
package xslices

import (
	"cmp"
	"slices"
)

// Map converts each item. Its result is never nil, so that no list is rendered as JSON's null.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Filter returns the items that pass a test, or nil. It leaves its argument alone.
func Filter[S ~[]T, T any](items S, keep func(T) bool) S {
	var kept S
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Without is the opposite of [Filter].
func Without[S ~[]T, T any](items S, drop func(T) bool) S {
	return Filter(items, func(item T) bool { return !drop(item) })
}

// Find returns the first item that passes a test, or the zero value.
func Find[T any](items []T, test func(T) bool) (found T) {
	if i := slices.IndexFunc(items, test); i >= 0 {
		return items[i]
	}
	return found
}

// Count returns how many items pass a test.
func Count[T any](items []T, test func(T) bool) int {
	n := 0
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

// AppendNew appends an item unless it is there.
func AppendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

// As converts between kinds of string.
func As[To, From ~string](items []From) []To {
	return Map(items, func(item From) To { return To(item) })
}

// Set sorts the items in place and drops the repeats.
func Set[T cmp.Ordered](items []T) []T {
	slices.Sort(items)
	return slices.Compact(items)
}

// Distinct drops, in place, each item whose key an earlier one has.
func Distinct[T any, K comparable](items []T, key func(T) K) []T {
	seen := map[K]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		k := key(item)
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
}

// GroupBy splits items by key. Groups and their items keep the order of first appearance.
func GroupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	position := map[K]int{}
	for _, item := range items {
		k := key(item)
		i, known := position[k]
		if !known {
			i, position[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

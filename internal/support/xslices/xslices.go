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

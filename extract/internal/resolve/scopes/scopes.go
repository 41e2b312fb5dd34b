// Package scopes works out, for every topic, where each rule holds: a nested rule takes over from
// the one above it, and a rule about files that do not exist says nothing.
package scopes

import (
	"slices"
	"strings"
	"sync"

	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/topics"
	"twins/normalize"
)

// Pass narrows the scopes of all records so far. Later passes set the scopes of their own records.
var Pass = pass.Pass{Name: "scopes", Needs: pass.CheckerRules | pass.ScriptRules, Gives: pass.Scopes, Amends: true, Run: run}

func run(files *source.Files, found *facts.Set, _ pass.Options) {
	for _, rule := range intent.Rules(found.Records) {
		yieldToNested(rule)
	}
	census := sync.OnceValue(func() Census { return Take(files) })
	for i := range found.Records {
		record := &found.Records[i]
		isPlainRule := record.Compared() && record.Owner != intent.User && len(record.Faults) == 0 && record.Gate == nil
		if isPlainRule && len(record.Scope.Languages) > 0 && lacksLanguages(census(), record.Scope) {
			record.Excuse = topics.NoSuchFiles
		}
	}
}

// lacksLanguages reports whether the scope's folder holds code, and none in the scope's languages.
// A folder without any code is yet to be filled, so its rules count.
func lacksLanguages(census Census, scope normalize.Scope) bool {
	present := census.Under(scope.Dir)
	return slices.ContainsFunc(present, func(s Sample) bool { return s.Language.IsCode() }) &&
		!slices.ContainsFunc(present, func(s Sample) bool { return slices.Contains(scope.Languages, s.Language) })
}

// Agree reports whether two records allow the same.
func Agree(a, b *intent.Record) bool { return normalize.Agree(a.Value, b.Value) }

// A voice is who states a rule. Only its own nested statement overrides what a voice says further up.
type voice struct {
	layer intent.Layer
	tool  intent.Tool
}

func voiceOf(record *intent.Record) voice {
	if record.Layer == intent.Prose {
		return voice{layer: intent.Prose}
	}
	return voice{record.Layer, record.Tool}
}

// yieldToNested takes a folder out of a record's scope where the record's own voice, or one that
// it merely repeats, says something else there. So a guide that repeats the top config is not
// held against a package with a config of its own.
func yieldToNested(rule []*intent.Record) {
	byDir := map[string][]*intent.Record{}
	for _, record := range rule {
		byDir[record.Scope.Dir] = append(byDir[record.Scope.Dir], record)
	}
	for _, inner := range rule {
		for dir := inner.Scope.Dir; dir != ""; {
			dir = source.Dir(dir)
			takeOver(inner, byDir[dir])
		}
	}
}

func takeOver(inner *intent.Record, outer []*intent.Record) {
	overridden := slices.IndexFunc(outer, func(record *intent.Record) bool {
		return voiceOf(record) == voiceOf(inner) && sharesLanguage(record.Scope, inner.Scope)
	})
	if overridden < 0 {
		return
	}
	for _, record := range outer {
		// Prose takes nothing over from a tool, which goes on applying its setting.
		repeats := Agree(record, outer[overridden]) && inner.Layer != intent.Prose
		if (repeats || voiceOf(record) == voiceOf(inner)) && sharesLanguage(record.Scope, inner.Scope) {
			except(&record.Scope, inner.Scope.Dir)
		}
	}
}

func sharesLanguage(a, b normalize.Scope) bool {
	return normalize.Scope{Languages: a.Languages}.Overlaps(normalize.Scope{Languages: b.Languages})
}

func except(scope *normalize.Scope, dir string) {
	if i, listed := slices.BinarySearchFunc(scope.Except, dir, strings.Compare); !listed {
		scope.Except = slices.Insert(slices.Clip(scope.Except), i, dir)
	}
}

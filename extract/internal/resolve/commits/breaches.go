package commits

import (
	"fmt"
	"slices"
	"strings"

	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xstrings"
	"twins/internal/tool/committools"
	"twins/internal/topics"
	"twins/normalize"
)

const (
	// recentCommits is how far back the log is read. Older commits may have followed older rules.
	recentCommits = 50
	shortID       = 7
)

// Breaches notes the recent commits whose type or scope is in no list. It starts git.
var Breaches = pass.Pass{Name: "commit log", Needs: pass.CheckerRules | pass.ScriptRules, Run: func(files *source.Files, found *facts.Set, options pass.Options) {
	if !options.Notes {
		return
	}
	types, scopes := listsOf(found, topics.CommitTypes), listsOf(found, topics.CommitScopes)
	if !types.restricts() && !scopes.restricts() {
		return
	}
	log, err := files.Git().Log(recentCommits)
	if err != nil {
		files.Skip(intent.Skip{Path: ".git", Reason: "the log cannot be read: " + err.Error()})
		return
	}
	for _, commit := range log {
		kind, scope, ok := committools.ParseHeader(commit.Header)
		// A bot has a config of its own, and reads no guide.
		if !ok || commit.Merge || committools.Ignored(commit.Header) || strings.HasSuffix(commit.Author, "[bot]") {
			continue
		}
		types.check(commit, kind)
		if !scopes.allows(scope) {
			scopes.check(commit, xstrings.Split(scope, `/\, `)...)
		}
	}
	types.report(found)
	scopes.report(found)
}}

// lists are the statements of one topic, and the commits that fit none of them.
type lists struct {
	topic   *topics.Definition
	records []intent.Record

	unlisted []string
	commits  []git.Commit
}

func listsOf(found *facts.Set, topic *topics.Definition) *lists {
	l := &lists{topic: topic}
	for _, record := range found.Records {
		if _, isSet := record.Value.(normalize.Set); isSet && record.Topic == topic.Name && !record.Has(intent.Shadowed) {
			l.records = append(l.records, record)
		}
	}
	return l
}

// binds reports whether a record is a closed list for the whole repository.
func binds(record intent.Record) bool {
	set, _ := record.Value.(normalize.Set)
	return !set.Open && record.Scope.Dir == ""
}

func (l *lists) restricts() bool { return slices.ContainsFunc(l.records, binds) }

func (l *lists) allows(word string) bool {
	return !l.restricts() || slices.ContainsFunc(l.records, func(record intent.Record) bool {
		set, _ := record.Value.(normalize.Set)
		return slices.Contains(set.Items, word)
	})
}

func (l *lists) check(commit git.Commit, words ...string) {
	if words = slices.DeleteFunc(words, l.allows); len(words) > 0 {
		l.unlisted, l.commits = append(l.unlisted, words...), append(l.commits, commit)
	}
}

func (l *lists) report(found *facts.Set) {
	if len(l.commits) == 0 {
		return
	}
	words, newest := normalize.Closed(l.unlisted...).Items, l.commits[0]
	fault := intent.Fault{
		Kind: intent.Breach, Topic: l.topic.Name, Subject: strings.Join(words, " "),
		Title: fmt.Sprintf("recent commits use %s that no list has", l.topic.Unit),
		Detail: fmt.Sprintf("No list has %s, found in %s. The newest is %s.",
			phrase.List(words), phrase.Count(len(l.commits), "recent commits"), newest.ID[:min(shortID, len(newest.ID))]),
		Witness: newest.Header,
		Help:    fmt.Sprintf("add %s to the lists, or have a commit-msg hook enforce them", phrase.List(words)),
	}
	for _, record := range l.records {
		if binds(record) {
			text := phrase.Count(len(record.Value.Parts()), l.topic.Unit)
			fault.Reasons = append(fault.Reasons, intent.Reason{Text: text, Place: record.Place, Layer: record.Layer})
		}
	}
	found.Report(fault)
}

package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"twins/corpus"
	"twins/intent"
	"twins/internal/config/baseline"
	"twins/internal/config/policy"
	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/support/parallel"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// A change is a state with the commits whose differences it inherits. Personal files are part of neither.
type change struct {
	work, after *corpus.Snapshot
	parents     []string
}

// changeOf returns the commit that is being made, or the work tree since a merge base.
func changeOf(request Request, work *corpus.Snapshot) (change, error) {
	repo := work.Git()
	if !request.Staged || !repo.Exists() {
		base, err := MergeBase(work, request.Since)
		return change{work, work.Shared().Since(base), []string{base}}, err
	}
	var (
		head         string
		index        *corpus.Snapshot
		headErr, err error
	)
	parallel.Do(func() { head, headErr = repo.Resolve("HEAD") }, func() { index, err = work.Index() })
	if !errors.Is(headErr, git.ErrNoCommit) {
		err = cmp.Or(headErr, err)
	}
	if err != nil {
		return change{}, err
	}
	return change{work, index.Shared().Since(head), append([]string{head}, repo.MergeHeads()...)}, nil
}

// MergeBase returns the commit that --since compares with.
func MergeBase(work *corpus.Snapshot, revision string) (string, error) {
	if !work.Git().Exists() {
		return "", fmt.Errorf("%s: %w, so there is no earlier state to compare with", work.Root(), git.ErrNoRepository)
	}
	return work.Git().MergeBase(revision)
}

// check judges the change on its own terms, and names what it hides by changing those.
func (c change) check() (Verdict, error) {
	own, err := termsOf(c.after)
	if err != nil {
		return Verdict{}, err
	}
	verdict, err := c.judge(own)
	if err != nil {
		return Verdict{}, err
	}
	former, changed := c.formerTerms(verdict.Files)
	if len(changed) == 0 {
		return verdict, nil
	}
	strict, err := c.judge(former)
	for _, hidden := range baseline.New(strict.Findings, baseline.Of(verdict.Findings).Covers) {
		hidden.Severity, hidden.Help = intent.Note, "nothing to do if that is meant"
		hidden.Detail = strings.TrimSpace(hidden.Detail + " This is new, and the same change hides it through " + phrase.List(changed) + ".")
		verdict.Findings = append(verdict.Findings, hidden)
	}
	return verdict, err
}

// judge reads an earlier state only while something may still be new.
func (c change) judge(t terms) (Verdict, error) {
	outcome := run(t, c.after, Options{Names: true})
	broken := brokenIn(outcome)
	known := []func(intent.Key) bool{t.recorded.Covers}
	isKnown := func(key intent.Key) bool {
		return slices.ContainsFunc(known, func(covers func(intent.Key) bool) bool { return covers(key) })
	}
	outcome.Findings = append(broken, outcome.Findings...)
	for _, parent := range c.parents {
		if len(baseline.New(outcome.Findings, isKnown)) == 0 {
			break
		}
		if parent == c.parents[0] && c.after.ReadsLike(c.after.History().Base()) {
			// A second run would find the same, but for the names that the change has taken out of the code.
			inherited := xslices.Without(outcome.Findings, func(f intent.Finding) bool { return f.Topic == topics.Name.Name })
			known = append(known, baseline.Of(inherited).Covers)
			continue
		}
		before, err := c.work.Commit(parent)
		if err != nil {
			return Verdict{Outcome: outcome}, err
		}
		before = before.Shared().Since(c.parents[0])
		earlier := run(t, before, Options{Names: parent != c.parents[0]})
		known = append(known, knownFrom(baseline.Of(append(brokenIn(earlier), earlier.Findings...)), before, outcome))
	}
	verdict := keepNew(outcome, isKnown)
	for _, finding := range broken {
		if isKnown(finding.Keys[0]) {
			verdict.Known-- // a check of the whole state lists it as skipped
		}
	}
	verdict.Parents, verdict.recorded = c.parents, t.recorded
	return verdict, nil
}

// brokenIn returns a finding for each tracked file that is bad input, since the rules in it no longer take effect.
func brokenIn(outcome *Outcome) []intent.Finding {
	var findings []intent.Finding
	broken := slices.DeleteFunc(outcome.Files.Skipped(), func(skip intent.Skip) bool { return !skip.Broken })
	for _, skip := range xslices.Distinct(broken, func(skip intent.Skip) string { return skip.Path }) {
		if info, _ := outcome.Files.Stat(skip.Path); !info.Tracked || skip.Reason == git.ErrNotFetched.Error() {
			continue
		}
		line := max(1, skip.Line)
		findings = append(findings, intent.Finding{
			Kind: intent.Dead, Severity: intent.Dead.Severity(), Topic: topics.Config.Name,
			Title: skip.Path + " cannot be read", Detail: "The rules in it are compared with nothing.", Help: "mend the file",
			Keys: []intent.Key{intent.NewKey(topics.Config.Name, "unreadable", skip.Path)},
			Places: []intent.Citation{{
				Record: intent.Record{Topic: topics.Config.Name, Layer: intent.Config, Place: intent.Place{Path: skip.Path, Line: line, EndLine: line}},
				Note:   skip.Reason,
			}},
		})
	}
	return policy.Rate(outcome.Files.Config, findings)
}

// formerTerms returns the terms of the first parent, and says in what those of the change differ from them.
func (c change) formerTerms(after *source.Files) (former terms, changed []string) {
	before := c.after.History().Base()
	former, err := termsOf(before)
	if err != nil {
		return terms{}, nil // the change mends them
	}
	for _, file := range slices.Concat(former.settings.Sources, after.Config.Sources) {
		isKept := slices.Contains(former.settings.Sources, file) && slices.Contains(after.Config.Sources, file)
		if !isKept && !slices.Contains(changed, file.Path) {
			changed = append(changed, file.Path)
		}
	}
	recorded, _ := before.Read(baseline.Path)
	if text, _ := c.after.Read(baseline.Path); text != recorded {
		changed = append(changed, baseline.Path)
	}
	ignores, old := policy.IgnoresOf(after), source.Configured(before, former.settings)
	for _, name := range ignores.Paths() {
		old.Open(name)
	}
	wordings := policy.IgnoresOf(old).Wordings()
	if len(ignores.Among(wordings)) < len(ignores) {
		changed = append(changed, "an ignore comment")
	}
	former.heeded = func(files *source.Files) policy.Ignores { return policy.IgnoresOf(files).Among(wordings) }
	return former, changed
}

package prose

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
	"twins/normalize"
)

var (
	pullRequest = &lexicon.Words{
		Any: "pr, prs, pull request, pull requests, pull-request*, merge request, merge requests",
	}
	// pullRequestOfOneSort names the changes that go their own way in many projects.
	pullRequestOfOneSort = &lexicon.Words{
		English: "release, releases, hotfix*, backport*, cherry-pick*, sync*, promot*, stacked, dependabot, renovate, translation*, docs, documentation, " +
			"fixes, breaking, upstream",
	}
	// baseSending comes before a pull request that the reader makes, and baseToward between one and its branch.
	baseSending = &lexicon.Words{English: "open, submit, send, create, make, raise, file, target, point"}
	baseToward  = &lexicon.Words{English: "against, to, into, at, targeting, target, targets", German: "gegen, auf, nach"}
	baseFiller  = &lexicon.Words{English: "the, our, branch, must, should, always, be, are, go, opened, made, submitted, sent, created", German: "den, branch"}
	mergeAlways = lexicon.AnyOf(lexicon.Always, lexicon.Only)
	mergeOrder  = lexicon.AnyOf(lexicon.Use, lexicon.Ban, mergeAlways)
	mergeMethod = &lexicon.Words{
		English: "squash merg*, squash-merg*, squash and merge, squash-and-merge, squash & merge, rebase merg*, rebase-merg*, rebase and merge, rebase-and-merge",
	}
)

var (
	basePattern = &statement.Pattern{
		Topic: topics.BaseBranch.Name, Sample: "open pull requests against `develop`", Rivals: pullRequestOfOneSort, Doubts: pullRequestOfOneSort,
	}
	mergePattern = &statement.Pattern{
		Topic: topics.MergeMethod.Name, Sample: "always squash-merge pull requests", Forces: []statement.Force{statement.Forbids},
		Rivals: pullRequestOfOneSort, Doubts: lexicon.AnyOf(pullRequestOfOneSort, lexicon.Exception, lexicon.Hedge, lexicon.Or),
	}
)

// readBaseBranch reads where pull requests go, and what the main branch is called.
func readBaseBranch(doc *document, out *facts.Set) {
	if doc.file.Owner() == intent.User || doc.Role == facts.CommitTemplate {
		return
	}
	var bases []markup.Token
	if !doc.Role.ForOneTask() {
		bases = basesIn(doc)
	}
	trunks := xslices.Filter(bases, func(base markup.Token) bool { return topics.IsTrunk(base.Text) })
	isOnlyBase := !slices.ContainsFunc(bases, func(base markup.Token) bool { return base.Text != bases[0].Text })
	for _, base := range bases {
		if isOnlyBase && doc.Holds(basePattern, base.Span) {
			out.State(doc.record(topics.BaseBranch.Name, topics.Base(base.Text), base.Span))
		}
	}
	// A text that knows both names serves any repository.
	if doc.Role == facts.Readme || doc.Markup.Mentions("main/master", "master/main", "main or master", "master or main", "main|master", "master|main") {
		return
	}
	trunks = append(trunks, remoteTrunks(doc)...)
	if slices.ContainsFunc(trunks, func(trunk markup.Token) bool { return trunk.Text != trunks[0].Text }) {
		return
	}
	for _, trunk := range trunks {
		record := doc.record(topics.BaseBranch.Name, normalize.Choice(trunk.Text), trunk.Span)
		record.Facet, record.Scope = topics.Trunk, normalize.Scope{}
		out.Add(&facts.TrunkMention{Record: record, Document: doc.Document})
	}
}

// basesIn returns the branches in "open a pull request against X" and "pull requests must target X".
func basesIn(doc *document) []markup.Token {
	var bases []markup.Token
	for _, p := range slices.Concat(doc.Markup.FindWords("pr", "prs"), doc.Markup.Find("pull request", "pull-request", "merge request")) {
		tokens := p.Tokens()
		for _, request := range pullRequest.FindAll(tokens) {
			at := baseFiller.Skip(tokens, request.End)
			toward := baseToward.At(tokens, at)
			// "CI runs on pull requests to main" sends nobody there.
			if toward == 0 || at == request.End && !tokens[at].Is("target", "targets") && !baseSending.In(tokens[max(0, request.Start-3):request.Start]) {
				continue
			}
			at = baseFiller.Skip(tokens, at+toward)
			if at < len(tokens) && isBranch(tokens[at]) && lexicon.Or.At(tokens, baseFiller.Skip(tokens, at+1)) == 0 && !slices.Contains(bases, tokens[at]) {
				bases = append(bases, tokens[at])
			}
		}
	}
	return bases
}

func isBranch(t markup.Token) bool {
	return topics.IsTrunk(t.Text) || t.Is("develop", "dev") || t.Kind == markup.Code && t.Is("development", "next", "trunk", "staging", "canary", "nightly", "beta")
}

// remoteTrunks returns the names in "origin/master" and "origin main". It parses nothing.
func remoteTrunks(doc *document) []markup.Token {
	const remote = "origin"
	var names []markup.Token
	lower := doc.Markup.Lower()
	for at := doc.Markup.Index(remote, 0); at >= 0; at = doc.Markup.Index(remote, at+1) {
		rest := lower[at+len(remote):]
		if rest == "" || rest[0] != '/' && rest[0] != ' ' {
			continue
		}
		start := at + len(remote) + 1
		name := rest[1 : len(rest)-len(strings.TrimLeft(rest[1:], "abcdefghijklmnopqrstuvwxyz0123456789-_/"))]
		if topics.IsTrunk(name) {
			names = append(names, markup.Token{Text: name, Span: intent.Span{Start: start, End: start + len(name)}})
		}
	}
	return names
}

// readMergeMethod reads how pull requests are merged. A text that uses several methods has its reasons for each.
func readMergeMethod(doc *document, out *facts.Set) {
	if doc.file.Owner() == intent.User || doc.Role == facts.Readme {
		return
	}
	var records []intent.Record
	used := map[string]bool{}
	for _, p := range doc.Markup.Find("gh pr merge", "squash", "rebase merg", "rebase-merg", "rebase and merge", "rebase-and-merge") {
		for _, method := range mergeMethodsIn(p) {
			frame := doc.FrameAt(method.Span)
			value := topics.Merge{Method: method.Text}
			if word, ok := statement.Because(frame, frame.Force); ok && word.Reach == statement.InClause {
				// "Do not merge with --squash before CI is green" forbids no method, so nothing may follow it.
				isLast := !statement.HasWords(statement.WithoutCode(tokensAfter(p, method.End)))
				value.Never = frame.Force == statement.Forbids && isLast
				value.Only = frame.Force == statement.Requires && mergeAlways.InPassage(p)
			}
			if frame.Force == statement.Forbids && !value.Never {
				continue
			}
			if !value.Never {
				used[method.Text] = true
			}
			if doc.Holds(mergePattern, method.Span) {
				records = append(records, doc.record(topics.MergeMethod.Name, value, method.Span))
			}
		}
	}
	isTorn := slices.ContainsFunc(records, func(record intent.Record) bool {
		value, _ := record.Value.(topics.Merge)
		return value.Never && used[value.Method]
	})
	if len(used) <= 1 && !isTorn {
		out.State(records...)
	}
}

// tokensAfter returns the tokens of a passage from an offset on, without "pull requests".
func tokensAfter(p *markup.Passage, offset int) []markup.Token {
	after := xslices.Without(p.Tokens(), func(t markup.Token) bool { return t.Start < offset })
	return after[pullRequest.At(after, 0):]
}

// mergeMethodsIn returns a token for each method that a passage names, in words or as a flag of "gh pr merge".
func mergeMethodsIn(p *markup.Passage) []markup.Token {
	var methods []markup.Token
	if command := strings.Index(p.Lower(), "gh pr merge"); command >= 0 {
		for _, method := range []string{"squash", "rebase", "merge"} {
			if at := strings.Index(p.Lower()[command:], " --"+method); at >= 0 {
				start := p.Start + command + at + len(" --")
				methods = append(methods, markup.Token{Text: method, Span: intent.Span{Start: start, End: start + len(method)}})
			}
		}
		return methods
	}
	tokens := p.Tokens()
	for _, match := range mergeMethod.FindAll(tokens) {
		// Elsewhere the words say what such a merge does, or how to recognise one.
		if before := tokens[:match.Start]; p.Kind != markup.CodeLine && mergeOrder.Before(before, len(before)) > 0 {
			method, _, _ := strings.Cut(tokens[match.Start].Text, "-")
			methods = append(methods, markup.Token{Text: method, Span: markup.SpanOf(tokens[match.Start:match.End])})
		}
	}
	return methods
}

package prose

import (
	"slices"
	"strings"

	"twins/extract/internal/prose/listing"
	"twins/internal/facts"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
	"twins/normalize"
)

const (
	// fewTypes is the most that a list may have and still be taken for examples unless it says otherwise.
	fewTypes = 3
	// enoughTypes is the least that a list needs to be taken for complete where nothing calls its entries types.
	enoughTypes = 5
	// manyTypes is the least that a table of release levels needs to be taken for the whole list.
	manyTypes = 7
)

var (
	typesPattern = listPattern(topics.CommitTypes, "commit types must be one of feat, fix, docs, chore")
	typeFinder   = listing.Finder{Known: isCommitType}

	// machineTypes open the commits that git or a release tool writes. A list for people need not name them.
	machineTypes = []string{"release", "bump", "merge", "fixup", "squash", "amend"}
)

// releaseWords mark a list of the types that trigger a release.
var releaseWords = &lexicon.Words{
	English: "major, minor, patch, bump*, trigger*, semver, releasable, versioning, changelog, release notes, hidden, skip*, exclud*, ignor*, exempt*",
}

// sortingWords introduce the types by which commits that exist are picked or grouped.
var sortingWords = &lexicon.Words{English: "filter*, omit*, group, grouped, categori*, classify, parse, scan"}

// sortingKeys are the words in the names of a release tool's settings, where a page quotes its config.
var sortingKeys = &lexicon.Words{English: "bump, changelog, release, order, parser, map, minor, patch"}

// sortsCommits reports whether a list serves to make a release or its notes from the log. It offers no type to anyone.
func sortsCommits(l listing.List) bool {
	if p := l.Passages[0]; p.Kind == markup.CodeLine {
		if key, _, isSetting := strings.Cut(p.Text(), "="); isSetting && sortingKeys.In(nameTokens(key)) {
			return true
		}
	}
	if p := l.Passages[0]; l.Form == listing.Inline && (len(l.Entries) <= fewTypes && releaseWords.In(l.After) || p.Mentions("git log", "--grep")) {
		return true
	}
	return slices.ContainsFunc(nearIntros(l), sortingWords.In) && releaseWords.InContext(l.Passages[0])
}

var trackerWords = &lexicon.Words{English: "label, labels, issue, issues, ticket, tickets", Japanese: "ラベル", Chinese: "标签", Korean: "라벨"}

// sortsIssues reports whether a list stands in a table of the tracker's labels or kinds of issues, which borrow the types.
func sortsIssues(l listing.List) bool {
	row := l.Passages[0]
	if row.Kind == markup.Cell {
		row = row.Parent
	}
	return row.Kind == markup.Row && trackerWords.InPassage(row.Group.Header) && !commitWords.InPassage(row.Group.Header)
}

// readCommitTypes reads lists of commit types, and sample messages with their types and scopes.
func readCommitTypes(doc *document, out *facts.Set) {
	cues := []string{"feat", "chore", "fix(", "docs("}
	if doc.isAllAboutCommits() {
		cues = append(cues, "fix", "docs")
	}
	sections := sectionsOf(doc.Markup.FindWords(cues...))
	var lists []wordList
	for _, s := range sections {
		lists = append(lists, typeListsIn(doc, s)...)
		if n := len(lists); n > 0 && lists[n-1].Section() == s {
			lists = append(lists, moreTypesAfter(doc, lists[n-1].List)...)
		}
	}
	for _, l := range joinSubLists(doc, lists) {
		if len(xslices.Set(xslices.Filter(l.Words(), isCommitType))) < 2 {
			continue
		}
		isWhole := l.Has("feat", "feature") && l.Has("fix", "bugfix")
		// A sentence that leaves out the type for documentation is choosing among those for one job.
		count := l.distinct()
		isShort := count <= fewTypes || count < enoughTypes && !hasTypeIntro(l.List)
		isPartial := isShort || l.Form == listing.Inline && !l.Has("docs", "doc")
		isDefinition := saysExhaustive(l.List) || isLabelledTypes(l.List)
		// A skill for another task may name only the types that it needs.
		l.open = l.open || !isWhole || (isPartial || !doc.isOwnWording()) && !isDefinition
		tolerated := slices.Concat(machineTypes, doc.wordsNear(typesPattern, l.List, typeFinder))
		if doc.Markup.Mentions("`revert:", "(revert: )") {
			tolerated = append(tolerated, "revert")
		}
		l.state(doc, topics.CommitTypes.Name, tolerated, out)
	}
	for _, s := range sections {
		readCommitSamples(doc, s, lists, out)
		readTypeBans(doc, s, out)
	}
}

func isTypeEntry(e listing.Entry) bool { return isCommitType(e.Word) }

// isLabelledTypes recognises "Types: feat, fix, docs", which defines the types however few they are.
func isLabelledTypes(l listing.List) bool {
	near := nearIntros(l)
	if len(near) == 0 || len(l.Entries) < fewTypes || len(l.After) > 1 {
		return false
	}
	label := xslices.Without(near[0], func(t markup.Token) bool { return t.Is(":") })
	return len(label) <= fewTypes && commitTypeWords.Before(label, len(label)) > 0
}

// namesKindsOfChange reports whether a list's words have their everyday sense: "feature/fix/chore PRs" in
// a sentence, or the "Feature" that labels a sample. Only "feat" is never plain English.
func namesKindsOfChange(l listing.List) bool {
	if l.Has("feat") {
		return false
	}
	if l.Form == listing.Inline {
		isPlain := !l.Entries[0].Marked && l.Shaped(listing.Bare)
		isDefined := !isInPassing(l) && hasTypeIntro(l)
		return isPlain && (!isDefined || l.Has("feature") && looksOpen(l))
	}
	return l.Entries[0].Capital && slices.ContainsFunc(l.Passages, func(p *markup.Passage) bool {
		return slices.ContainsFunc(typeFinder.Runs(p.Document().PassageAt(p.Start)), func(run listing.List) bool { return run.Has("feat") })
	})
}

func typeListsIn(doc *document, s *markup.Section) []wordList {
	var lists []wordList
	for _, l := range typeFinder.In(s) {
		if l = withoutRetired(l); len(l.Entries) == 0 || l.Shaped(listing.Slash) || areSamples(l) || sortsCommits(l) || sortsIssues(l) {
			continue
		}
		n := len(lists)
		l = withoutLabels(l)
		listsTypes := isTypeList(doc, l) && !namesKindsOfChange(l) || n > 0 && goesOnWithTypes(lists[n-1].List, l)
		if listsTypes && doc.offers(typesPattern, l) && !sortsChangelog(doc, l) {
			lists = append(lists, wordList{List: l, open: looksOpen(l) || listsReleases(l) || readsAsMessages(l)})
		}
	}
	return lists
}

// withoutLabels drops the "Language" or "BREAKING CHANGE" that stands among types in lower case.
func withoutLabels(l listing.List) listing.List {
	if 2*l.Count(func(e listing.Entry) bool { return e.Capital }) < len(l.Entries) {
		l.Entries = xslices.Filter(l.Entries, func(e listing.Entry) bool { return !e.Capital || isTypeEntry(e) })
	}
	return l
}

var (
	additionWords = &lexicon.Words{English: "add, added, implement*, support, introduce, create, allow, enable"}
	featureWords  = &lexicon.Words{English: "feature*, functionalit*, capabilit*, behavio*, something"}
)

// readsAsMessages tells "feat: add paging" from "feat: add a feature", where no code span marks it as a sample.
func readsAsMessages(l listing.List) bool {
	return l.Form == listing.Block && slices.ContainsFunc(l.Passages, func(p *markup.Passage) bool {
		tokens := p.FlatTokens()
		return len(tokens) > 2 && tokens[0].Is("feat") && tokens[1].Is(":") && additionWords.At(tokens, 2) > 0 && !featureWords.In(tokens) &&
			tokens[0].InCode == tokens[2].InCode && !tokens[0].Strong
	})
}

// moreTypesAfter returns the list under a heading such as "Project-specific types", which may hold no usual type.
func moreTypesAfter(doc *document, types listing.List) []wordList {
	own := types.Section()
	next := doc.Markup.SectionAt(own.End)
	if next == nil || next.Level < own.Level || next.Mentions("feat", "chore") || !announcesMore(next.Heading.Tokens()) ||
		gitSubjectOf(next.Heading.Tokens()) > aboutCommits || !commitTypeWords.InPassage(own.Heading) {
		return nil
	}
	lists := typeFinder.In(next)
	if len(lists) == 0 || len(lists[0].Entries) < 2 || lists[0].Form != types.Form || lists[0].Partial || areSamples(lists[0]) || !doc.offers(typesPattern, lists[0]) ||
		lists[0].Count(func(e listing.Entry) bool { return e.Capital || isFooterEntry(e) }) > 0 {
		return nil
	}
	return []wordList{{List: lists[0], open: looksOpen(lists[0])}}
}

func isTypeList(doc *document, l listing.List) bool {
	known := l.Count(isTypeEntry)
	isChance := known == 2 && len(l.Entries) > 2 && !l.Has("feat")
	if known < 2 || 3*known < len(l.Entries) || isChance || l.Has("type", "scope") {
		return false
	}
	subject := subjectOfList(l)
	switch {
	case subject == aboutScopes:
		return l.Has("feat") && l.Has("fix")
	case doc.Role == facts.CommitTemplate:
		return subject != aboutBranches
	case doc.Role == facts.PullRequestTemplate && l.Form == listing.Block && !l.Passages[0].Commented():
		return false // boxes to tick sort changes, and need not be types
	case subject == aboutCommits:
		return (l.Has("feat", "chore") || known >= fewTypes) && !lendsTypesToBranches(l)
	case subject == aboutNothing && strings.Contains(strings.ToLower(doc.Path), "issue"):
		return false // the titles of issues borrow the types
	case subject == aboutNothing:
		isNearCommits := doc.isAllAboutCommits() || l.Shaped(listing.Colon) || l.Section().Mentions(commitCues...)
		return l.Has("feat") && (isNearCommits || hasTypeIntro(l) && known > fewTypes+1)
	}
	return subject == aboutBranches && l.Has("feat") && l.Shaped(listing.Colon)
}

var likenessWords = &lexicon.Words{
	English: "same, match*, mirror*, like, as in, follow*, based on, align*, borrow*", German: "wie, dieselben, gleichen",
	Spanish: "mismos", Portuguese: "mesmos", French: "mêmes", Japanese: "同じ, 同様", Chinese: "一致, 相同", Korean: "동일",
}

// lendsTypesToBranches reports whether a list under a heading on branches names commits only as the model for its words.
func lendsTypesToBranches(l listing.List) bool {
	heading := l.Section().Heading
	return heading != nil && branchWords.InPassage(heading) && !commitWords.InPassage(heading) && commitTypeWords.InPassage(heading) &&
		slices.ContainsFunc(nearIntros(l), likenessWords.In)
}

func hasTypeIntro(l listing.List) bool {
	return slices.ContainsFunc(nearIntros(l), commitTypeWords.In)
}

// areSamples tells "feat(api): add paging" from the "feat: a new feature" of a list in a code block.
func areSamples(l listing.List) bool {
	hasScope := l.Count(func(e listing.Entry) bool { return e.Scope != nil }) > 0
	if !l.Shaped(listing.Message) {
		return hasScope
	}
	near := nearIntros(l)
	return hasScope || l.Entries[0].Marked || len(near) == 0 || !commitTypeWords.In(near[0]) || lexicon.Example.In(near[0]) ||
		markup.Has(near[0], "feat") // the types were listed there
}

// goesOnWithTypes reports whether a list of unusual words continues the list of types right before it.
func goesOnWithTypes(types, l listing.List) bool {
	first, last := l.Passages[0], types.Passages[len(types.Passages)-1]
	if l.Form != types.Form || first.Kind != last.Kind || l.Entries[0].Start < types.End ||
		l.Count(func(e listing.Entry) bool {
			return e.Capital != types.Entries[0].Capital || e.Marked != types.Entries[0].Marked
		}) > 0 {
		return false
	}
	if l.Form == listing.Block && first.Previous() == last && first.Kind != markup.Cell {
		return !slices.ContainsFunc(l.Entries, isFooterEntry)
	}
	near := nearIntros(l)
	isAnnounced := len(near) > 0 && commitTypeWords.In(near[0]) && announcesMore(near[0]) && gitSubjectOf(near[0]) <= aboutCommits
	return isAnnounced || l.Form == listing.Block && isCommitType(l.Entries[0].Word) && subjectOfList(l) == subjectOfList(types)
}

func isFooterEntry(e listing.Entry) bool {
	return e.Is("subject", "body", "footer", "description", "summary", "closes", "fixes", "refs", "resolves", "breaking")
}

// sortsChangelog reports whether a list says where commits go in a changelog. It takes what others wrote, and offers nothing.
func sortsChangelog(doc *document, l listing.List) bool {
	first := l.Passages[0]
	return sharesWord(nameWords(doc.Path), []string{"changelog", "cliff", "notes"}) ||
		first.Kind == markup.Cell && first.Parent.Group.Header != nil && first.Parent.Group.Header.Mentions("changelog section")
}

// listsReleases reports whether a list maps types to release levels, and so may leave out those that have none.
func listsReleases(l listing.List) bool {
	if len(l.Entries) >= manyTypes && (l.Form == listing.Inline && saysExhaustive(l) || len(l.Passages) == len(l.Entries)) {
		return false
	}
	if releaseWords.In(l.After) || slices.ContainsFunc(nearIntros(l), releaseWords.In) && !saysExhaustive(l) {
		return true
	}
	if row := l.Passages[0].Parent; l.Passages[0].Kind == markup.Cell && releaseWords.InPassage(row.Group.Header) {
		return true
	}
	levels := 0
	for _, p := range l.Passages {
		if releaseWords.InPassage(p.Document().PassageAt(p.Start)) {
			levels++
		}
	}
	return l.Form == listing.Block && 2*levels >= len(l.Passages)
}

// banFillers may stand between a ban and what it bans.
var banFillers = []string{"use", "using", "the", "a", "as", "is", "are", "type", "types", "prefix", "prefixes", "commit", "commits", ":", ".", "verwenden", "typ", "den"}

// readTypeBans reads "Never use `chore`". A ban that says more is about some cases only.
func readTypeBans(doc *document, s *markup.Section, out *facts.Set) {
	for _, p := range s.Passages() {
		if p.Kind == markup.CodeLine || !lexicon.Ban.InPassage(p) || !doc.speaksOfCommits(p) {
			continue
		}
		for _, l := range typeFinder.Runs(p) {
			rest := slices.Concat(l.Before, l.After)
			ban, ok := lexicon.Ban.Find(rest)
			isTypeAlone := (l.Shaped(listing.Bare) || l.Shaped(listing.Colon)) && l.Entries[0].Scope == nil
			if !ok || !isTypeAlone || !l.Entries[0].Marked || l.Count(isTypeEntry) == 0 {
				continue
			}
			if !slices.ContainsFunc(slices.Delete(rest, ban.Start, ban.End), func(t markup.Token) bool { return !t.Is(banFillers...) }) && subjectOfList(l) <= aboutCommits &&
				doc.Holds(banPattern.For(topics.CommitTypes.Name), headOf(l)) {
				out.State(doc.record(topics.CommitTypes.Name, normalize.Examples().Without(l.Words()...), p.Span))
			}
		}
	}
}

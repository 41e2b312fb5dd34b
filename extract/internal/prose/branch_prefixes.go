package prose

import (
	"path"
	"slices"
	"strings"

	"twins/extract/internal/prose/listing"
	"twins/internal/facts"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
)

// A list is taken for complete from minPrefixes on if it is said to be about names, and from manyPrefixes on in any case.
const (
	minPrefixes  = 3
	manyPrefixes = 5
)

var (
	branchPattern = listPattern(topics.BranchPrefixes, "branch names must start with `feature/`, `fix/` or `docs/`")
	branchFinder  = listing.Finder{Known: isBranchPrefix}

	// specialBranches are made by a release process or a bot. A list of prefixes for daily work need not name them.
	specialBranches = []string{"release", "releases", "hotfix", "support", "dependabot", "renovate", "backport", "claude", "codex", "copilot", "cursor"}

	branchNamingWords = &lexicon.Words{
		English: "naming, name, names, prefix*, convention*, format, pattern*, types", German: "benennung, namen*, präfix*, konvention*",
		Spanish: "nombre*, prefijo*, tipos", Portuguese: "nome*", French: "nommage, préfixe*", Russian: "именован*, префикс*",
		Japanese: "命名, 名", Chinese: "前缀", Korean: "이름, 명명",
	}
)

func isBranchPrefix(word string) bool {
	return isCommitType(word) || word == "bug" || word == "features" || word == "enhancement"
}

func isPrefixEntry(e listing.Entry) bool {
	// "docs/setup.md" is a file, and "feature/fix" means either.
	isFile := len(path.Ext(e.Tail)) > 1 && strings.Trim(path.Ext(e.Tail), ".abcdefghijklmnopqrstuvw") == ""
	return isBranchPrefix(e.Word) && !isFile && (e.Marked || !isBranchPrefix(e.Tail))
}

func readBranchPrefixes(doc *document, out *facts.Set) {
	passages := doc.Markup.Find("feat/", "feature/", "fix/", "chore/", "type>/", "type}/", "branch type")
	sections := slices.DeleteFunc(sectionsOf(passages), func(s *markup.Section) bool { return !isAboutBranches(s) })
	var lists []wordList
	for _, s := range sections {
		for _, l := range append(labelledPrefixes(s), branchFinder.In(s)...) {
			if l = withoutRetired(l); isPrefixList(l) && !isListed(lists, l.Entries[0]) && doc.offers(branchPattern, l) {
				l.Partial = l.Partial && l.Form == listing.Inline // a table of branches also has main
				if l.Shaped(listing.Slash) {
					l.Entries = slices.DeleteFunc(l.Entries, func(e listing.Entry) bool { return e.Shape != listing.Slash || e.Is("main", "master", "origin") })
				}
				lists = append(lists, wordList{List: l, open: looksOpen(l) || namesWholeBranches(l) || treatsBranches(l)})
			}
		}
	}
	for _, l := range joinSubLists(doc, lists) {
		isNaming := slices.ContainsFunc(nearIntros(l.List), branchNamingWords.In)
		count := l.distinct()
		isShort := count < minPrefixes || !isNaming && count < manyPrefixes
		l.open = l.open || isShort && !saysExhaustive(l.List)
		l.state(doc, topics.BranchPrefixes.Name, slices.Concat(specialBranches, doc.wordsNear(branchPattern, l.List, branchFinder)), out)
	}
	for _, s := range sections {
		readBranchSamples(doc, s, lists, out)
	}
}

// labelledPrefixes returns the lists in which a label comes first, as in "Bug fixes: `fix/<topic>`".
func labelledPrefixes(s *markup.Section) []listing.List {
	var lists []listing.List
	for _, p := range s.Passages() {
		if p.Kind != markup.Item || p != p.Group.Passages[0] {
			continue
		}
		l := listing.List{Form: listing.Block, Span: p.Group.Span()}
		for _, item := range p.Group.Passages {
			runs := branchFinder.Runs(item)
			if i := slices.IndexFunc(runs, followsLabel); i >= 0 {
				l.Entries, l.Passages = append(l.Entries, runs[i].Entries...), append(l.Passages, item)
			}
		}
		if len(l.Passages) > 1 && 2*len(l.Passages) > len(p.Group.Passages) {
			lists = append(lists, l)
		}
	}
	return lists
}

func followsLabel(run listing.List) bool {
	n := len(run.Before)
	return run.Shaped(listing.Slash) && run.Entries[0].Marked && n > 1 && run.Before[n-1].Is(":") && !lexicon.Example.In(run.Before) && !rejecting.In(run.Before)
}

func isAboutBranches(s *markup.Section) bool {
	if s.Mentions("branch", " -b ", "switch -c", "rama", "ветк", "ブランチ", "分支", "브랜치") {
		return true
	}
	return s.Heading != nil && branchWords.InContext(s.Heading)
}

func isPrefixList(l listing.List) bool {
	known := l.Count(isPrefixEntry)
	if known < 2 || 3*known < len(l.Entries) {
		return false
	}
	subject := subjectOfList(l)
	if l.Shaped(listing.Slash) {
		// Folders are written with a slash too.
		return subject == aboutBranches || subject != aboutOtherLists && l.Has("feat", "feature") && l.Has("fix", "bugfix", "hotfix")
	}
	near := nearIntros(l)
	return subject == aboutBranches && l.Shaped(listing.Bare) && known > 2 && l.Count(func(e listing.Entry) bool { return e.Capital }) == 0 &&
		slices.ContainsFunc(near[:min(2, len(near))], commitTypeWords.In)
}

var branchTreatmentWords = &lexicon.Words{
	English: "merge strateg*, merge method*, merging, deploy*, protect*, trigger*, environment*, cleanup, ci, pipeline*",
	German:  "merge-strategie*", Spanish: "despliegue*", Russian: "слияни*", Japanese: "マージ, デプロイ", Chinese: "合并, 部署", Korean: "병합, 머지, 배포",
}

// treatsBranches reports whether a list says what is done with some kinds of branches, and not which kinds there are.
func treatsBranches(l listing.List) bool {
	heading := l.Section().Heading
	return heading != nil && branchTreatmentWords.InPassage(heading) && !branchNamingWords.InPassage(heading)
}

// namesWholeBranches tells samples such as "fix/login-loop" from patterns such as "fix/<topic>".
func namesWholeBranches(l listing.List) bool {
	var tails []string
	for _, e := range l.Entries {
		if e.Tail != "" && !strings.ContainsAny(e.Tail, "<{[*$…_") && !xstrings.Mentions(e.Tail, "desc", "name", "xx") {
			tails = append(tails, e.Tail)
		}
	}
	isLegend := l.Form != listing.Inline && l.Passages[0].Kind != markup.CodeLine && len(l.Entries) > 3 && describesEntries(l)
	return 2*len(xslices.Set(tails)) > len(l.Entries) && !isLegend
}

func describesEntries(l listing.List) bool {
	return slices.ContainsFunc(l.Passages, func(p *markup.Passage) bool { return p.Kind == markup.Cell || strings.Contains(p.Text(), " ") })
}

// readBranchSamples offers the prefixes of the branches that a section tells its reader to create.
func readBranchSamples(doc *document, s *markup.Section, lists []wordList, out *facts.Set) {
	var samples wordList
	for _, p := range s.Passages() {
		if !strings.Contains(p.Text(), "/") {
			continue
		}
		for _, run := range branchFinder.Runs(p) {
			e := run.Entries[0]
			isSample := e.Shape == listing.Slash && isPrefixEntry(e) && !isListed(lists, e) && isNewBranch(run)
			if isSample && doc.speaksForAllWork(e) && doc.offers(branchPattern, run) {
				samples.addSample(run, e)
			}
		}
	}
	if len(samples.Entries) > 0 {
		if isInFork(doc, samples.Passages[0]) {
			samples.excuse = topics.OwnFork
		}
		samples.state(doc, topics.BranchPrefixes.Name, nil, out)
	}
}

var forkWords = &lexicon.Words{English: "fork", German: "forke*", Japanese: "フォーク", Korean: "포크"}

// isInFork reports whether a page for people has told its reader to fork the project, earlier in a passage's section.
func isInFork(doc *document, p *markup.Passage) bool {
	return doc.Loading == facts.NotLoaded && slices.ContainsFunc(p.Section.Passages(), func(step *markup.Passage) bool {
		return step.Start <= p.Start && forkWords.InPassage(step)
	})
}

// speaksForAllWork is false where a skill or a command names the branch for its one job, such as "chore/bump-deps".
// A list of prefixes for daily work need not foresee that, but it does settle how features and fixes are spelled.
func (d *document) speaksForAllWork(e listing.Entry) bool {
	return !d.Role.ForOneTask() || e.Is("feat", "feature", "features", "fix", "bugfix", "bug")
}

var branchCreationWords = &lexicon.Words{
	English: "create*, name, named, naming, new branch, cut, branch off", German: "erstell*, anlegen", Spanish: "crea*", Portuguese: "cri*",
	French: "cré*", Russian: "созда*", Japanese: "作成", Chinese: "创建", Korean: "생성",
}

func isNewBranch(run listing.List) bool {
	before := xslices.Without(run.Before, func(t markup.Token) bool { return t.Is(`"`, "'") })
	if n := len(before); n > 2 && before[n-2].Is("-") && before[n-1].Is("b", "c") && run.Passages[0].Mentions("git ") {
		return true
	}
	e := run.Entries[0]
	if run.Passages[0].Mentions("current branch:", "active branch") {
		return false // a branch that exists is no model for new ones
	}
	if n := len(before); n > 1 && before[n-1].Is(":") && before[n-2].Is("branch", "branches") {
		return e.Marked
	}
	return e.Marked && !e.Is("docs", "doc", "test", "tests", "build", "ci", "style") && branchWords.InPassage(run.Passages[0]) && branchCreationWords.InPassage(run.Passages[0])
}

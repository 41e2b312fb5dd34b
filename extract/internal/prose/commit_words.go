package prose

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
)

// isCommitType reports whether a word is widely used as a commit type. Lists are recognised by such words, and may hold any others.
func isCommitType(word string) bool {
	switch word {
	case "feature", "bugfix", "hotfix", "doc", "tests", "deps", "wip", "release":
		return true
	}
	return isStandardType(word)
}

// isStandardType reports whether a word is a type of the conventional preset.
func isStandardType(word string) bool {
	switch word {
	case "feat", "fix", "docs", "style", "refactor", "perf", "test", "build", "ci", "chore", "revert":
		return true
	}
	return false
}

// commitCues are the stems by which a text is seen to be about commits or pull requests, without parsing it.
var commitCues = []string{"commit", "pr title", "pull request", "коммит", "コミット", "提交", "커밋"}

// The subjects that a list or a limit near commit rules may have.
var (
	commitWords = &lexicon.Words{
		English: "commit, commits, committing, commit-*, commitlint, conventional, conventional-commit*, pr title*, pr-title*, pull request title*",
		German:  "commitnachricht*, pr-titel", Russian: "коммит*", Japanese: "コミット", Chinese: "提交", Korean: "커밋",
	}
	commitTypeWords = &lexicon.Words{
		English: "type, types, prefix, prefixes, type-enum", German: "typ, typen, präfix*, commit-typ*", Spanish: "tipo, tipos, prefijo*",
		Portuguese: "prefixo*", French: "préfixe*", Russian: "тип*, префикс*",
		Japanese: "種別, 種類, タイプ, プレフィックス, 接頭辞", Chinese: "类型, 類型, 前缀", Korean: "타입, 유형, 접두",
	}
	commitScopeWords = &lexicon.Words{
		English: "scope, scopes, scope-enum", German: "bereich, bereiche, geltungsbereich*, commit-scope*", Spanish: "ámbito*, alcance*",
		Portuguese: "escopo*", French: "portée*", Russian: "област*, скоуп*", Japanese: "スコープ", Chinese: "范围, 作用域, 範圍", Korean: "스코프, 범위",
	}
	branchWords = &lexicon.Words{
		English: "branch, branches, branching, branch-*, gitflow, git flow, git-flow", German: "branchname*, feature-branch*, zweig*",
		Spanish: "rama, ramas", Portuguese: "ramo, ramos", French: "branche", Russian: "ветк*, веток, ветв*",
		Japanese: "ブランチ", Chinese: "分支", Korean: "브랜치",
	}
	// otherListWords name what else is sorted into features and fixes.
	otherListWords = &lexicon.Words{
		English: "label, labels, labeled, labelled, changelog, changelogs, changeset*, release notes, issue, issues, ticket, tickets, " +
			"fragment*, newsfragment*, token, tokens, oauth, permission*, folder*, director*, task, tasks, " +
			"footer, footers, trailer, trailers, keywords, verbs",
		Spanish: "etiqueta*", Russian: "метк*", Japanese: "ラベル", Chinese: "标签", Korean: "라벨",
	}
)

// A gitSubject is what a piece of prose about git is about.
type gitSubject int

const (
	aboutNothing gitSubject = iota
	aboutCommits
	aboutScopes
	aboutBranches
	aboutOtherLists
)

// gitSubjectOf returns the subject that tokens name last, since that is the nearest to what follows them.
// Words in code, such as those of "type(scope): subject", name none.
func gitSubjectOf(tokens []markup.Token) gitSubject {
	for i, t := range slices.Backward(tokens) {
		isPlaceholder := markup.IsAt(tokens, i-1, "(", "<", "[") && markup.IsAt(tokens, i+1, ")", ">", "]") && !t.Spaced && !tokens[i-1].Spaced
		switch {
		case t.Kind == markup.Punct || isPlaceholder:
		case commitScopeWords.At(tokens, i) > 0 && !commitTypeWords.In(tokens[i:]):
			return aboutScopes
		case branchWords.At(tokens, i) > 0:
			if i > 1 && commitWords.In(tokens[max(0, i-3):i]) {
				return aboutCommits // "commit and branch types"
			}
			return aboutBranches
		case otherListWords.At(tokens, i) > 0 && !commitWords.In(tokens):
			return aboutOtherLists
		case commitWords.At(tokens, i) > 0:
			return aboutCommits
		}
	}
	return aboutNothing
}

// isAllAboutCommits reports whether a document's role or name makes commits its subject.
func (d *document) isAllAboutCommits() bool {
	name := strings.ToLower(d.Path)
	return d.Role == facts.CommitTemplate || strings.Count(name, "commit") > strings.Count(name, "pre-commit")
}

// commitSections returns the sections that speak of commits, or lie under a heading that does. It parses none.
func (d *document) commitSections() []*markup.Section {
	whole := d.isAllAboutCommits()
	if !whole && !d.Markup.Mentions(commitCues...) {
		return nil
	}
	var found []*markup.Section
	for _, s := range d.Markup.Sections() {
		about := whole || s.Mentions(commitCues...)
		for above := s.Parent; above != nil && above.Heading != nil && !about; above = above.Parent {
			about = above.Heading.Mentions(commitCues...)
		}
		switch {
		case !about:
		case isHuge(s):
			d.file.Unknown(intent.Span{Start: s.Start, End: s.Start}, "a section is too long to search for commit and branch rules")
		default:
			found = append(found, s)
		}
	}
	return found
}

// maxRuleSection bounds the sections that are searched for commit and branch rules, in bytes. Each list is
// weighed against the whole of its section, and a longer text without a heading is a log or a dump.
const maxRuleSection = 32 << 10

func isHuge(s *markup.Section) bool { return s.End-s.Start > maxRuleSection }

// speaksOfCommits reports whether a passage, or what leads up to it, is about commit messages.
func (d *document) speaksOfCommits(p *markup.Passage) bool {
	return d.isAllAboutCommits() || commitWords.InPassage(p) || commitWords.InContext(p)
}

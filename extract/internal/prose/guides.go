package prose

import (
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
)

// The words of file and folder names, in lower case.
var (
	// contributorWords mark a page for contributors wherever it lies.
	contributorWords = []string{"contributing", "contribute", "contribution", "contributions", "hacking", "committing"}

	// guideWords mark such a page at the top, or directly in the folder of docs.
	guideWords = []string{
		"development", "developing", "developer", "developers", "dev", "contributor", "maintainers", "maintaining", "onboarding",
		"convention", "conventions", "standards", "guidelines", "styleguide", "coding", "architecture",
		"commitlint", "gitflow", "branching", "releasing",
	}

	// taskWords do so too, but a product's manual has pages of these names as well.
	taskWords = []string{
		"style", "team", "commit", "commits", "git", "branches", "workflow", "workflows", "release", "publishing", "testing", "tests",
		"setup", "building",
	}

	// helperWords show that a page with one of taskWords is for contributors, as in "release-process" and "code-style".
	helperWords = []string{"code", "process", "message", "messages", "local", "pre", "rules", "policy"}

	// guideFolders hold nothing but such pages.
	guideFolders = []string{
		"contributing", "contribute", "contributors", "contributor", "development", "dev", "develop", "conventions", "standards",
		"guidelines", "process", "processes", "processos", "engineering",
	}

	docFolders = []string{"docs", "doc", "documentation", "documentos", "dokumentation", "wiki", ".github", ".gitlab"}

	// copyFolders are where a generator of manuals puts its copies of the pages that a README links to.
	copyFolders = []string{"media", "_media", "_sources"}

	workspaceFolders = []string{"packages", "apps"}

	// recordWords mark what tells of the past or the future, and so states no rule of today.
	recordWords = []string{
		"changelog", "changelogs", "changes", "changeset", "history", "news", "releases", "notes", "roadmap", "todo", "todos", "backlog",
		"plan", "plans", "planning", "proposal", "proposals", "rfc", "rfcs", "spec", "specs", "prd", "prds", "adr", "adrs", "decisions",
		"story", "stories", "tasks", "sprints", "epics", "report", "reports", "summary", "audit", "audits", "research", "analysis",
		"retro", "postmortem", "handoff", "journal", "log", "logs", "sessions", "draft", "drafts", "ideas", "status", "progress",
		"migration", "upgrade", "upgrading", "old", "legacy", "archive", "example", "examples", "sample", "license",
		"complete", "completed", "completion", "fixes", "fixed", "debt", "phase", "milestone", "sprint", "thesis", "artifacts",
		"archived", "deprecated", "obsolete", "backup", "bak", "copy", "retrospective", "investigation", "brainstorm", "scratch",
		"evaluation", "assessment", "findings", "implemented",
	}
)

// guideOf returns the role of a file that is written for people, and the folder that it is about.
func guideOf(name string) (role facts.Role, dir string, ok bool) {
	folders := strings.Split(strings.ToLower(name), "/")
	base := folders[len(folders)-1]
	folders = folders[:len(folders)-1]
	words := stemWords(base)

	// A folder of docs is about the folder that it lies in.
	depth := slices.IndexFunc(folders, func(folder string) bool { return slices.Contains(docFolders, folder) })
	if depth < 0 {
		depth = len(folders)
	}
	dir = strings.Join(strings.Split(name, "/")[:depth], "/")
	if slices.Contains(workspaceFolders, dir) && depth < len(folders) {
		dir = "" // the docs are a package of their own, and about all the others
	}
	inDocs, allWords := folders[min(depth+1, len(folders)):], nameWords(name)

	switch {
	case len(words) == 0 || sharesWord(allWords, recordWords) || isOfItsTime(name) || slices.ContainsFunc(folders[:depth], isHidden):
		return "", "", false
	case strings.Contains(strings.Join(allWords, ""), "pullrequesttemplate") || slices.Contains(folders, "merge_request_templates"):
		return facts.PullRequestTemplate, dir, true
	case sharesWord(inDocs, pressFolders), sharesWord(inDocs, copyFolders), sharesWord(inDocs, userFolders) && !sharesWord(words, contributorWords):
		return "", "", false
	case sharesWord(words, contributorWords), sharesWord(folderWords(inDocs), guideFolders):
		return facts.Guide, dir, true
	case words[0] == "readme":
		return facts.Readme, dir, len(inDocs) == 0 && !isSpareReadme(base)
	}
	return facts.Guide, dir, (sharesWord(words, guideWords) || sharesWord(words, taskWords)) && isNearTop(depth, len(folders), words)
}

// isNamedForContributors reports whether a page's path leaves no doubt about whom it is for.
func isNamedForContributors(name string) bool {
	words := stemWords(name)
	tasks := xslices.Count(words, func(word string) bool { return slices.Contains(taskWords, word) })
	namesWork := tasks > 1 || tasks == 1 && sharesWord(words, helperWords)
	return namesWork || sharesWord(words, contributorWords) || sharesWord(words, guideWords) || sharesWord(folderWords(foldersAbove(name)), guideFolders)
}

// tellsHowTo reports whether a guide's path promises instructions.
func tellsHowTo(name string) bool {
	words := stemWords(name)
	return (isNamedForContributors(name) || sharesWord(words, taskWords)) && !slices.Contains(words, "architecture")
}

// isSpareReadme recognises a second copy, such as "README2.md", and the source of a generated one.
func isSpareReadme(base string) bool {
	return strings.ContainsAny(base, "0123456789") || sharesWord(stemWords(base), []string{"template", "orig", "original", "new"})
}

// isNearTop tells pages about the project from those deep in a product's manual or its source.
func isNearTop(docsDepth, depth int, words []string) bool {
	if docsDepth == depth {
		return depth == 0 || sharesWord(words, []string{"development", "developing", "conventions"})
	}
	isRuleAtTop := docsDepth == 0 && depth <= 3 && sharesWord(words, []string{"development", "conventions", "convention", "commit", "commits", "branching"})
	return depth-docsDepth == 1 || isRuleAtTop || depth-docsDepth == 2 && slices.Equal(words, []string{"architecture"})
}

// IsRecord reports whether a path names a changelog, a plan, a report or the like.
func IsRecord(name string) bool {
	words := nameWords(name)
	// A "commit specification" is a set of rules, and any other describes the product.
	isSpecification := sharesWord(words, []string{"specification", "specifications"}) &&
		!slices.ContainsFunc([][]string{guideWords, taskWords, helperWords}, func(known []string) bool { return sharesWord(words, known) })
	// A folder of designs says how things were meant to be built. A page on design may well be a guide.
	return isSpecification || sharesWord(words, recordWords) || isOfItsTime(name) || sharesWord(foldersAbove(name), []string{"design", "designs"})
}

// ofItsTime matches a day, a pull request, and the folder of one release or of its manual.
var ofItsTime = xstrings.LazyRegexp(`20\d\d-?[01]\d-?[0-3]\d|docs?[-_/]v\d[.\dx]*/|[-/]v?\d+\.\d[.\d]*/|versioned_docs/|\b(pr|issue)-?\d\d`)

// isOfItsTime reports whether a path ties its page to one day, one change or one release.
func isOfItsTime(name string) bool {
	return strings.ContainsAny(name, "0123456789") && ofItsTime().MatchString(name)
}

// isCommitTemplate recognises ".gitmessage", "commit-template.txt" and their kin.
func isCommitTemplate(base string) bool {
	if !strings.ContainsAny(base, "mM") || !slices.Contains([]string{"", base, ".txt", ".template", ".tpl"}, path.Ext(base)) {
		return false
	}
	stem := strings.Join(nameWords(strings.TrimSuffix(base, ".txt")), "")
	return slices.Contains([]string{
		"message", "committemplate", "commitmessage", "commitmsgtemplate", "commitmessagetemplate", "messagetemplate", "stcommitmsg",
	}, strings.TrimPrefix(stem, "git")) && !strings.HasPrefix(stem, "message")
}

func isHidden(folder string) bool { return strings.HasPrefix(folder, ".") }

func nameWords(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' && r < 0x80 })
}

// foldersAbove returns the names of a file's folders, in lower case.
func foldersAbove(name string) []string {
	return strings.Split(strings.ToLower(source.Dir(name)), "/")
}

// stemWords returns the words of a file's own name, without its extension.
func stemWords(name string) []string { return nameWords(source.Stem(name)) }

// nameTokens returns the words of a path or a key as tokens.
func nameTokens(name string) []markup.Token {
	return markup.Tokenize(strings.Join(nameWords(name), " "))
}

// folderWords drops the numbers that order folders, as in "04-process".
func folderWords(folders []string) []string {
	return xslices.Map(folders, func(folder string) string { return strings.TrimLeft(folder, "0123456789-_.") })
}

func sharesWord(words, known []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(known, word) })
}

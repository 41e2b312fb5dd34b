package prose

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
)

// maxImportHops is the depth to which Gemini follows imports. Claude Code stops one earlier.
const maxImportHops = 5

// followImports adds what agent files import, breadth first, so that each file is reached by its shortest way.
func (f *finder) followImports() {
	expanded := map[*facts.Document]bool{}
	imported := map[*facts.Document]bool{} // a guide that is imported has its own imports expanded too
	for range maxImportHops {
		wave := xslices.Filter(f.docs, func(doc *document) bool {
			return !expanded[doc.Document] && (doc.Role == facts.AgentRules || imported[doc.Document])
		})
		for _, doc := range wave {
			f.addImports(doc)
			expanded[doc.Document] = true
			for _, target := range doc.Imports {
				imported[target.Document] = true
			}
		}
	}
}

func (f *finder) addImports(doc *document) {
	for _, ref := range doc.Markup.Imports() {
		imported := facts.Import{Target: ref.Target, Path: doc.file.Resolve(ref.Target), Place: doc.file.Place(ref.Span)}
		if !doc.file.Files.Exists(imported.Path) {
			p := doc.Markup.PassageAt(ref.Start)
			imported.Optional = p != nil && (mayBeAbsent(p) || isOnlyNamed(p, ref.Start))
		}
		if markup.IsProse(imported.Path) || path.Ext(imported.Path) == ".txt" {
			if reached := f.reach(imported.Path, doc, facts.AgentRules); reached != nil {
				imported.Document = reached.Document
			}
		}
		doc.Imports = append(doc.Imports, imported)
	}
}

var absenceForeseen = &lexicon.Words{
	English: "if it exists, if they exist, if exists, if present, when present, where present, if it is present, only present, " +
		"if available, may not exist, may be missing, optional, gitignored, git-ignored, untracked, not tracked, not committed, " +
		"machine-specific, per-machine",
	German: "falls vorhanden, wenn vorhanden", Spanish: "si existe", Portuguese: "se existir", French: "si présent",
	Japanese: "存在する場合, 存在すれば", Chinese: "如果存在",
}

var writing = &lexicon.Words{English: "create, write, save, generate"}

// isOnlyNamed reports whether the words just before an import make it an example, or a file that the agent is to write.
func isOnlyNamed(p *markup.Passage, at int) bool {
	const exampleReach, writingReach = 3, 5
	lead := p.Tokens()
	if end := slices.IndexFunc(lead, func(token markup.Token) bool { return token.End >= at }); end >= 0 {
		lead = lead[:end]
	}
	labels := markup.Has(lastWords(lead, 1), ":")
	isExample := lexicon.Example.In(lastWords(lead, exampleReach)) && !labels
	return isExample || writing.In(lastWords(lead, writingReach)) && (writing.In(lastWords(lead, 1)) || lastWords(lead, 1)[0].Is("to", "into"))
}

// mayBeAbsent reports whether an import's sentence, the one before it or a heading foresees that the file is missing.
func mayBeAbsent(p *markup.Passage) bool {
	before := p.Previous()
	isAnnounced := absenceForeseen.InPassage(before) && !before.Mentions("@")
	return isAnnounced || absenceForeseen.InPassage(p) || absenceForeseen.InContext(p)
}

// followLinks adds the pages that agent files point to, and those that a skill keeps beside itself.
func (f *finder) followLinks() {
	for _, doc := range slices.Clone(f.docs) {
		if doc.Role != facts.AgentRules && doc.Role != facts.Skill || doc.Borrowed {
			continue
		}
		for _, name := range f.linkedPages(doc) {
			switch {
			case doc.Role == facts.Skill && strings.HasPrefix(name, doc.file.Dir()+"/"):
				f.reach(name, doc, facts.Skill)
			case doc.Role == facts.AgentRules && !isInUserFolder(name):
				f.reach(name, doc, facts.Guide)
			}
		}
	}
}

// linkedPages returns the pages that links lead to, and those that code spans name.
func (f *finder) linkedPages(doc *document) []string {
	var targets []string
	for _, link := range doc.Markup.Links() {
		if target, err := url.PathUnescape(link.Target); err == nil {
			targets = append(targets, target)
		}
	}
	for before := range strings.SplitAfterSeq(doc.file.Text, ".md`") {
		if before, ok := strings.CutSuffix(before, "`"); ok {
			targets = append(targets, before[strings.LastIndexAny(before, "` \n")+1:])
		}
	}
	var pages []string
	for _, target := range targets {
		if !markup.IsProse(target) {
			continue
		}
		// Authors write paths from the file, or from the folder that it governs.
		for _, name := range [...]string{doc.file.Resolve(target), source.Join(doc.Scope.Dir, strings.TrimPrefix(target, "/"))} {
			if f.lists(name, doc) && !IsRecord(strings.TrimPrefix(name, doc.file.Dir())) {
				pages = append(pages, name)
				break
			}
		}
	}
	return pages
}

// lists reports whether a page is the project's own or, for a document in the home directory, lies there too.
func (f *finder) lists(name string, from *document) bool {
	if source.InHome(from.Path) {
		return source.InHome(name) && f.files.Exists(name)
	}
	_, found := slices.BinarySearch(f.files.Own(), name)
	return found && !source.InHome(name)
}

// reach returns the document at a path, and adds it with the referrer's scope if it is new.
func (f *finder) reach(name string, referrer *document, role facts.Role) *document {
	info, ok := f.files.Stat(name)
	if !ok {
		return nil
	}
	if known := f.byTarget[info.Real]; known != nil || !f.mayCount(name, role) {
		return known
	}
	c := candidate{name: name}
	doc := f.open(&c)
	if doc == nil {
		return nil
	}
	doc.Role, doc.Agent, doc.Scope, doc.Referrer = role, referrer.Agent, referrer.Scope, referrer.Document
	doc.Loading = facts.LoadedOnDemand
	if role == facts.AgentRules {
		doc.Loading = referrer.Loading
	} else if _, dir, _ := guideOf(name); role == facts.Guide && strings.Contains(dir, "/") {
		doc.Scope.Dir = dir // a page inside a package is about that package
	}
	if opensAsNoRule(doc) {
		return nil
	}
	f.keep(doc, c.target)
	return doc
}

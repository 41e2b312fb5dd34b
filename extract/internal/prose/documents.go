package prose

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"twins/extract/internal/agentsettings"
	"twins/internal/agents"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/markup"
)

// A finder collects the documents of a snapshot: those that are rules by their names, then what they refer to.
type finder struct {
	files     *source.Files
	installed func() map[string]bool
	docs      []*document
	byTarget  map[string]*document // by the path after links
}

// A candidate is a file that is a document by its name, before it is read.
type candidate struct {
	convention
	name, dir string
	target    string
}

func documents(files *source.Files) []*document {
	f := &finder{files: files, byTarget: map[string]*document{}}
	f.installed = sync.OnceValue(func() map[string]bool { return installedSkills(files) })
	f.admit(f.candidates())
	f.followImports()
	f.followLinks()
	slices.SortFunc(f.docs, func(a, b *document) int { return strings.Compare(a.Path, b.Path) })
	return f.docs
}

func (f *finder) candidates() []candidate {
	var found []candidate
	template, _ := f.files.Git().Template()
	if template != "" {
		found = append(found, candidate{convention: convention{role: facts.CommitTemplate}, name: template})
	}
	excluded := agentsettings.ExcludedFromClaude(f.files)
	for _, name := range f.files.Own() {
		c, ok := classify(name)
		switch included := f.files.Config.Include.Match(name); {
		case name == template, c.agent == agents.Claude && c.role == facts.AgentRules && excluded(name):
		case ok && (included || f.mayCount(name, c.role)):
			if c.role == facts.Readme && c.dir != source.Dir(name) && f.files.Exists(source.Join(source.Dir(name), "package.json")) {
				c.dir = source.Dir(name) // The docs are a site, and this is how to build it.
			}
			found = append(found, c)
		case included && (markup.IsProse(name) || path.Ext(name) == ".txt"):
			found = append(found, candidate{convention: convention{role: facts.Guide}, name: name})
		}
	}
	return found
}

// mayCount reports whether a file's path lets it be a document. A pack's standing rules are
// documents, since they reach the agent and cost tokens, although they state no rule.
func (f *finder) mayCount(name string, role facts.Role) bool {
	return role == facts.AgentRules || !f.isThirdParty(name) && (role != facts.Guide || !f.isManual(name))
}

func classify(name string) (candidate, bool) {
	base := path.Base(name)
	ext := path.Ext(base)
	if !markup.IsProse(base) && ext != "" && ext != base && ext != ".txt" && ext != ".template" && ext != ".tpl" {
		return candidate{}, false
	}
	inHome := source.InHome(name)
	if c, dir, ok := conventionOf(name); ok {
		if inHome {
			dir = ""
		}
		return candidate{convention: c, name: name, dir: dir}, true
	}
	if inHome {
		return candidate{}, false
	}
	if isCommitTemplate(base) {
		return candidate{convention: convention{role: facts.CommitTemplate}, name: name}, true
	}
	if !markup.IsProse(base) && base != "CONTRIBUTING" && base != "CONTRIBUTING.txt" {
		return candidate{}, false
	}
	role, dir, ok := guideOf(name)
	return candidate{convention: convention{role: role}, name: name, dir: dir}, ok
}

// admit reads the candidates. Of several paths that lead to one file, the file's own names it.
func (f *finder) admit(candidates []candidate) {
	docs := make([]*document, len(candidates))
	source.Gather(len(candidates), &facts.Set{}, func(i int, _ *facts.Set) {
		f.files.Guard(candidates[i].name, func() { docs[i] = f.open(&candidates[i]) })
	})
	for _, links := range [...]bool{false, true} {
		for i, c := range candidates {
			if docs[i] != nil && (c.target != c.name) == links && f.counts(docs[i]) {
				f.keep(docs[i], c.target)
			}
		}
	}
}

// counts reports whether a document's text is the kind of rule that its name suggests, or the configuration asks for it.
func (f *finder) counts(doc *document) bool {
	return !isPublished(doc) && !opensAsNoRule(doc) || f.files.Config.Include.Match(doc.Path)
}

// keep adds a document, unless it is a known one under another name.
func (f *finder) keep(doc *document, target string) {
	known := f.byTarget[target]
	if known == nil {
		f.byTarget[target] = doc
		f.docs = append(f.docs, doc)
		return
	}
	known.Aliases = append(known.Aliases, doc.Path)
	if doc.Role == facts.AgentRules && known.Role != facts.AgentRules {
		known.Role, known.Agent, known.Loading = doc.Role, doc.Agent, doc.Loading
	}
	if doc.Scope.Dir == "" && len(known.Scope.Globs) == 0 {
		known.Scope = doc.Scope
	}
}

// open reads a candidate and fills in its target. It returns nil for what cannot be read.
func (f *finder) open(c *candidate) *document {
	info, _ := f.files.Stat(c.name)
	if info.Dir {
		return nil
	}
	file, ok := f.files.Open(c.name)
	if !ok {
		return nil
	}
	c.target = cmp.Or(info.Real, c.name)
	syntax := markup.SyntaxOf(c.name)
	if c.role == facts.CommitTemplate {
		syntax = markup.CommitTemplate
	}
	doc := &document{Document: &facts.Document{Path: c.name, Markup: markup.New(file.Text, syntax), Role: c.role, Agent: c.agent}, file: file}
	doc.Scope.Dir = c.dir
	doc.Background = c.role == facts.Guide && !tellsHowTo(c.name) || IsRecord(path.Base(c.name)) && !c.role.ForOneTask()
	doc.Borrowed = (f.isThirdParty(c.name) || c.role == facts.AgentRules && f.isInPublishedSkill(c.name)) && !f.files.Config.Include.Match(c.name)
	setLoading(doc, c.convention)
	return doc
}

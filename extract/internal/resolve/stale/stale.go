// Package stale looks up what prose, CI and tasks mention, and states a record for each mention that no longer holds.
//
// Most of what looks like a path or a value never was one. So a mention counts only with proof: history shows that it
// held while its line stood. Links, started scripts and tasks need none, since they either work or do not.
package stale

import (
	"slices"
	"sync"

	"twins/corpus"
	"twins/extract/internal/mentions"
	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/parallel"
)

// Pass states the mentions that no longer hold, and gives every record its past.
var Pass = pass.Pass{Name: "stale mentions", Needs: pass.Calls | pass.VersionRules | pass.LayoutRules | pass.CoverageRules, Amends: true, Run: run}

// A lookup holds what the mentions of all documents are looked up in. It is safe for concurrent use.
type lookup struct {
	files *source.Files
	past  past
	// notes is set where what can only give a note is wanted too.
	notes bool
	trees
	manifests *manifests
	configs   *configs
	anchors   sync.Map // a page's text → a function that returns its anchors
}

// A page is a document with its mentions. It belongs to one goroutine at a time.
type page struct {
	*facts.Document
	mentions.Page
	file *source.File
	// folders are those from which its paths may count, the nearest first.
	folders []string
}

// A miss is a mention that does not hold.
type miss struct {
	intent.Mention
	topic intent.Topic
	place intent.Place
	layer intent.Layer
	// held is the youngest state in which it held while its line stood, or 0 without such proof.
	held corpus.Age
	// spell writes a path in the way of this mention, or gives "" where it cannot. Only paths that are gone have it.
	spell func(path string) string
	// isLink is set for a path that is followed by a click, and so is about one file whatever its name.
	isLink       bool
	inBackground bool
	// isDestination is set for a folder in which the reader is to make something. Git keeps no such folder while it is empty.
	isDestination bool
	// mayBeMeant is set where the reader loses nothing by a path that is gone, as with a sample. A move is still worth following.
	mayBeMeant bool
}

// leaveToAPerson keeps "twins fix" from rewriting the mention.
func (m *miss) leaveToAPerson() {
	m.Definition.Replacement = ""
	if m.spell != nil {
		m.spell = func(string) string { return "" }
	}
}

func run(files *source.Files, found *facts.Set, options pass.Options) {
	l := &lookup{files: files, past: past{files.History()}, notes: options.Notes, trees: treesOf(files), manifests: manifestsOf(files, found)}
	pages := readPages(files, facts.All[*facts.Document](found))
	l.configs = configsOf(files, pages)
	misses := slices.Concat(parallel.Map(pages, func(p *page) (misses []miss) {
		files.Guard(p.Path, func() {
			misses = slices.Concat(l.withoutOtherProjects(p, append(l.paths(p), l.tasks(p)...)), l.slashed(p), l.clones(p), l.parts(p))
			if l.notes || !p.Background {
				misses = slices.Concat(misses, l.values(p), l.counts(p))
			}
		})
		return misses
	})...)
	misses = append(misses, l.calls(facts.All[*facts.Invocation](found))...)
	if options.Names {
		// A name that has left the file beside it stays the finding that a plain check gives.
		misses = append(misses, slices.DeleteFunc(l.names(pages), func(name miss) bool {
			return slices.ContainsFunc(misses, func(m miss) bool { return m.place == name.place })
		})...)
	}
	l.followMoves(misses)
	for i := range found.Records {
		found.Records[i].Past = edits{files}
	}
	for _, m := range misses {
		if m.isDestination && m.Definition.Successor == "" && l.now().has(source.Dir(m.Subject)) || l.namesBoth(m) {
			continue
		}
		if m.held > 0 {
			m.Parted = l.past.change(m.held)
		}
		// A broken link shows itself to every reader, and a move is mended without thought.
		m.Minor = m.Minor || m.inBackground && !m.isLink && m.Definition.Replacement == "" || m.mayBeMeant && m.Definition.Successor == ""
		if m.layer != intent.Prose {
			m.Definition.Replacement = "" // what runs is for a person to change
		}
		found.State(intent.Record{Topic: m.topic, Value: m.Mention, Place: m.place, Layer: m.layer})
	}
	if gap := l.past.Gap(); gap != nil && (l.lookedBack.Load() || len(l.configs.byKey) > 0 && files.Git().Exists()) {
		files.Skip(intent.Skip{Path: intent.HistoryPath, Reason: gap.Error() + ", so mentions that only history can show to be stale may be missed"})
	}
}

func readPages(files *source.Files, docs []*facts.Document) []*page {
	docs = slices.DeleteFunc(docs, func(doc *facts.Document) bool {
		return doc.Borrowed || doc.Role == facts.CommitTemplate || source.Outside(doc.Path)
	})
	return parallel.Map(docs, func(doc *facts.Document) *page {
		p := &page{Document: doc, folders: foldersOf(doc)}
		p.file, _ = files.Open(doc.Path) // it is a document, so it has been read
		files.Guard(doc.Path, func() { p.Page = mentions.Read(p.file, doc) })
		return p
	})
}

// missAt returns a miss for a word of the page.
func (p *page) missAt(word mentions.Word, topic intent.Topic, subject string, held corpus.Age) miss {
	return miss{
		Mention: intent.Mention{Text: word.Text, Subject: subject, Cause: subject},
		topic:   topic, place: p.file.Place(word.Span), layer: intent.Prose, held: held, inBackground: p.Document != nil && p.Background,
	}
}

func foldersOf(doc *facts.Document) []string {
	var folders []string
	for _, name := range append([]string{doc.Path}, doc.Aliases...) {
		for dir := source.Dir(name); dir != ""; dir = source.Dir(dir) {
			folders = append(folders, dir)
		}
	}
	return append(folders, doc.Scope.Dir, "")
}

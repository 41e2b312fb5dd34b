// Package stale looks up what prose, CI and tasks mention, and states a record for each mention that no longer holds.
//
// Most of what looks like a path or a value never was one. So a mention counts only with proof: history shows that it
// held while its line stood. Links, started scripts and tasks need none, since they either work or do not.
package stale

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"twins/corpus"
	"twins/extract/internal/mentions"
	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement"
	"twins/internal/support/parallel"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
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

func run(files *source.Files, found *facts.Set, options pass.Options) {
	l := &lookup{files: files, past: past{files.History()}, notes: options.Notes, trees: treesOf(files), manifests: manifestsOf(files, found)}
	pages := readPages(files, facts.All[*facts.Document](found))
	l.configs = configsOf(files, pages)
	misses := slices.Concat(parallel.Map(pages, func(p *page) (misses []miss) {
		files.Guard(p.Path, func() {
			misses = slices.Concat(l.paths(p), l.tasks(p), l.slashed(p))
			if l.notes || !p.Background {
				misses = slices.Concat(misses, l.values(p), l.counts(p))
			}
		})
		return misses
	})...)
	misses = append(misses, l.calls(facts.All[*facts.Invocation](found))...)
	if options.Names {
		misses = append(misses, l.names(pages)...)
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

// namesBoth reports whether a line has the new name beside the old one, and so tells of the change.
func (l *lookup) namesBoth(m miss) bool {
	if m.spell == nil || m.isLink || m.Definition.Successor == "" {
		return false
	}
	text, _ := l.files.Read(m.place.Path)
	others, name := strings.ReplaceAll(lineAround(text, m.place.Start), m.Text, ""), path.Base(m.Definition.Successor)
	isNewFileName := path.Ext(name) != "" && name != path.Base(m.Cause)
	return isNewFileName && xstrings.Mentions(others, "/"+name, "`"+name) || strings.Contains(others, "`"+m.Definition.Successor+"/`") ||
		strings.Contains(others, "`"+m.Definition.Successor+"`")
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

// isMain reports whether a page speaks for the whole project today, as the rules and the guide at its top do.
func (p *page) isMain() bool {
	return p.Role == facts.AgentRules || (p.Role == facts.Guide || p.Role == facts.Readme) && source.Dir(p.Path) == p.Scope.Dir
}

// missAt returns a miss for a word of the page.
func (p *page) missAt(word mentions.Word, topic intent.Topic, subject string, held corpus.Age) miss {
	return miss{
		Mention: intent.Mention{Text: word.Text, Subject: subject, Cause: subject},
		topic:   topic, place: p.file.Place(word.Span), layer: intent.Prose, held: held, inBackground: p.Document != nil && p.Background,
	}
}

// means reports whether the page means what stands at a span to be there. An example may be made up, a ban or a
// condition may be about what is absent; with proof, an example was a real one.
func (p *page) means(span intent.Span, proven bool) bool {
	frame := p.FrameAt(span)
	switch {
	case frame.Audience == statement.Everyone || frame.Force == statement.Forbids || isLogEntry(p.Markup.SectionAt(span.Start)):
		return false
	case proven:
		return frame.Current()
	}
	return frame.InForce()
}

// offers reports whether a page holds out a link to be followed, which is so whatever its sentence says.
func (p *page) offers(link intent.Span) bool {
	frame := p.FrameAt(link)
	return frame.Mention == statement.Asserted && frame.Audience != statement.Everyone && frame.Audience != statement.ProductUsers &&
		!isLogEntry(p.Markup.SectionAt(link.Start))
}

// dated matches a day or a release.
var dated = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b20\d\d-\d\d-\d\d|\bv\d+\.\d+`) })

// isLogEntry reports whether a section tells of one day or one release. The page's title only says when it was written.
func isLogEntry(section *markup.Section) bool {
	for ; section != nil && section.Level > 1; section = section.Parent {
		if dated().MatchString(section.Heading.Text()) {
			return true
		}
	}
	return false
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

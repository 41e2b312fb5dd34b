// Package delivery works out which rule text reaches which agent, and reports the text that does not.
package delivery

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"twins/extract/internal/resolve/pass"
	"twins/extract/internal/resolve/search"
	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/topics"
)

// Pass works out what reaches each agent. A dead start hook prints nothing.
var Pass = pass.Pass{Name: "delivery of rule files", Needs: pass.AgentHookFaults, Run: run}

// The agents whose ways of loading differ from the common one.
const (
	claude = agents.Claude
	codex  = agents.Codex
	cursor = agents.Cursor
	gemini = agents.Gemini

	copilot              = agents.Copilot
	windsurf intent.Tool = "windsurf"
)

// A survey is one run of the pass.
type survey struct {
	files  *source.Files
	found  *facts.Set
	setUp  *search.Index
	notes  bool
	runner launch.Runner
	docs   []*facts.Document
	// named holds each document under all its names.
	named map[string]*facts.Document
	// capped holds the loads that a cap applies to, by agent.
	capped map[intent.Tool][]facts.Load

	descriptionCap func() int
	// codexNames are the names that Codex tries in each folder, in order.
	codexNames func() []string
}

func run(files *source.Files, found *facts.Set, options pass.Options) {
	s := &survey{
		files: files, found: found, setUp: search.New(files), notes: options.Notes, runner: options.Runner, docs: facts.All[*facts.Document](found),
		named: map[string]*facts.Document{}, capped: map[intent.Tool][]facts.Load{},
	}
	s.descriptionCap = sync.OnceValue(func() int { return readDescriptionCap(files) })
	s.codexNames = sync.OnceValue(func() []string {
		return append([]string{"AGENTS.override.md", "AGENTS.md"}, s.codexSetting("project_doc_fallback_filenames").Strings()...)
	})
	for _, doc := range s.docs {
		for _, name := range namesOf(doc) {
			s.named[name] = doc
		}
	}
	s.checkImports()
	s.checkNames()
	s.checkCase()
	s.checkSkills()
	s.checkLinks()
	s.checkFrontmatter()
	s.checkCodex()
	s.checkFileCaps()
	s.checkMemory()
	s.checkStartHooks()
	if s.notes {
		s.checkUnreadAgentsFile()
		s.addContexts()
	}
}

func (s *survey) report(fault intent.Fault) {
	fault.Kind, fault.Topic = intent.Undelivered, topics.Context.Name
	for i := range fault.Reasons {
		fault.Reasons[i].Layer = cmp.Or(fault.Reasons[i].Layer, intent.Prose)
	}
	s.found.Report(fault)
}

func namesOf(doc *facts.Document) []string { return append([]string{doc.Path}, doc.Aliases...) }

// isCalled reports whether one of a document's names ends in one of the bases.
func isCalled(doc *facts.Document, bases ...string) bool {
	return slices.ContainsFunc(namesOf(doc), func(name string) bool { return slices.Contains(bases, path.Base(name)) })
}

// lineAround returns what stands before and after a span on its line.
func lineAround(text string, span intent.Span) (before, after string) {
	after, _, _ = strings.Cut(text[span.End:], "\n")
	return text[xstrings.LineStart(text, span.Start):span.Start], after
}

package delivery

import (
	"fmt"
	"path"
	"strings"

	"twins/extract/internal/agentsettings"
	"twins/intent"
	"twins/internal/config"
	"twins/internal/facts"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
)

// memoryFolders hold one folder for each project or subagent, with an index at the given path in it.
var memoryFolders = []struct{ dir, index string }{
	{"~/.claude/projects", "memory/MEMORY.md"},
	{"~/.claude/agent-memory", "MEMORY.md"},
	{".claude/agent-memory", "MEMORY.md"},
	{".claude/agent-memory-local", "MEMORY.md"},
}

func (s *survey) checkMemory() {
	if on := agentsettings.ClaudeSetting(s.files, "autoMemoryEnabled"); on != nil && on[0].False() {
		return
	}
	for _, folder := range memoryFolders {
		for _, dir := range s.files.List(folder.dir) {
			name := dir + "/" + folder.index
			if !s.files.Exists(name) {
				continue
			}
			load, ok := s.weighMemory(name)
			switch {
			case !ok:
				continue
			case path.Base(folder.dir) != "projects":
				load.Loading = facts.LoadedOnDemand
			case path.Base(dir) != projectFolder(s.files.Root()):
				continue
			}
			s.capped[claude] = append(s.capped[claude], load)
		}
	}
}

// projectFolder returns the name under which Claude Code keeps what it knows of a project.
func projectFolder(root string) string {
	return strings.Map(func(r rune) rune {
		if xstrings.IsAlphanumeric(r) {
			return r
		}
		return '-'
	}, root)
}

func (s *survey) weighMemory(name string) (facts.Load, bool) {
	file, ok := s.files.Open(name)
	if !ok {
		return facts.Load{}, false
	}
	doc := markup.New(file.Text, markup.Markdown)
	text := visible(doc)
	lines, size := s.budget(config.MemoryLines, inLines, text), s.budget(config.MemoryBytes, inCharacters, text)
	byLines, bySize := inLines.head(text, lines.Limit), inCharacters.head(text, size.Limit)
	tighter, arrives := lines, byLines
	if len(bySize) < len(byLines) || len(bySize) == len(byLines) && size.Used*lines.Limit > lines.Used*size.Limit {
		tighter, arrives = size, bySize
	}
	s.judge(cut{
		what: "the memory index",
		rule: fmt.Sprintf("Claude Code loads the first %d lines or %s characters of it.", lines.Limit, grouped(size.Limit)),
		help: "keep one short line for each entry, and move the details into topic files", budget: tighter, text: text, arrives: arrives,
		place: func(offset int) intent.Place {
			for _, span := range dropped(doc) {
				if span.Start <= offset {
					offset += span.End - span.Start
				}
			}
			return s.placeIn(name, 0)(offset)
		},
	})
	return facts.Load{Kind: facts.MemoryIndex, Place: file.Top(), Loading: facts.LoadedAlways, Text: arrives, Budgets: []facts.Budget{lines, size}}, true
}

// dropped returns what Claude Code leaves out of a file: the frontmatter, and comments on lines of their own.
func dropped(doc *markup.Document) []intent.Span {
	var spans []intent.Span
	toLineEnd := func(span intent.Span) intent.Span {
		_, after := lineAround(doc.Text, span)
		return intent.Span{Start: span.Start, End: min(len(doc.Text), span.End+len(after)+1)}
	}
	if doc.Frontmatter.End > 0 {
		spans = append(spans, toLineEnd(intent.Span{End: doc.Frontmatter.End}))
	}
	for _, comment := range doc.Comments() {
		if before, after := lineAround(doc.Text, comment); strings.TrimSpace(before+after) == "" {
			spans = append(spans, toLineEnd(comment))
		}
	}
	return spans
}

func visible(doc *markup.Document) string {
	var text strings.Builder
	at := 0
	for _, span := range dropped(doc) {
		text.WriteString(doc.Text[at:max(at, span.Start)])
		at = max(at, span.End)
	}
	return text.String() + doc.Text[at:]
}

package stale

import (
	"path"
	"strings"

	"twins/corpus"
	"twins/extract/internal/mentions"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
)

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
var dated = xstrings.LazyRegexp(`\b20\d\d-\d\d-\d\d|\bv\d+\.\d+`)

// isLogEntry reports whether a section tells of one day or one release. The page's title only says when it was written.
func isLogEntry(section *markup.Section) bool {
	for ; section != nil && section.Level > 1; section = section.Parent {
		if dated().MatchString(section.Heading.Text()) {
			return true
		}
	}
	return false
}

// isMain reports whether a page speaks for the whole project today, as the rules and the guide at its top do.
func (p *page) isMain() bool {
	return p.Role == facts.AgentRules || (p.Role == facts.Guide || p.Role == facts.Readme) && source.Dir(p.Path) == p.Scope.Dir
}

// namesBoth reports whether a line has the new name beside the old one, and so tells of the change.
func (l *lookup) namesBoth(m miss) bool {
	if m.spell == nil || m.isLink || m.Definition.Successor == "" {
		return false
	}
	text := l.files.Text(m.place.Path)
	others, name := strings.ReplaceAll(lineAround(text, m.place.Start), m.Text, ""), path.Base(m.Definition.Successor)
	isNewName := name != path.Base(m.Cause)
	if path.Ext(name) == "" {
		name += "/`" // without its slash, a folder's name is any word
	}
	return isNewName && xstrings.Mentions(others, "/"+name, "`"+name) || strings.Contains(others, "`"+m.Definition.Successor+"/`") ||
		strings.Contains(others, "`"+m.Definition.Successor+"`")
}

// wasOnlyRetiring reports whether a section called a path legacy while it was still there, and so does not know that it is gone.
func (l *lookup) wasOnlyRetiring(p *page, m miss) bool {
	frame, section := p.FrameAt(m.place.Span), p.Markup.SectionAt(m.place.Start)
	if m.held == 0 || frame.Time != statement.Past || isLogEntry(section) {
		return false
	}
	cause, _ := statement.Because(frame, statement.Past)
	frame.Time = statement.Now
	return lexicon.Retiring.In(markup.Tokenize(cause.Words)) && frame.InForce() && frame.Force != statement.Forbids && frame.Audience != statement.Everyone &&
		strings.Contains(l.past.text(p.Path, m.held), p.Markup.Slice(section.Span))
}

// mayBeMeant reports whether a path that leads nowhere may be left as it is. Held is 0 for one that never was there.
func (l *lookup) mayBeMeant(p *page, mention mentions.Path, held corpus.Age) bool {
	if held == 0 {
		// A page further down that nobody has touched since it arrived was copied from elsewhere.
		isBelowTop := p.Scope.Dir != "" && p.Role != facts.AgentRules || p.Role == facts.Skill && path.Base(p.Path) != "SKILL.md"
		return isBelowTop && l.past.cameWhole(p.file)
	}
	return mention.Form != mentions.Linked && (p.isSample(mention) || l.past.rewrote(lineAt(p.file, mention.Span), held))
}

// isSample reports whether a path stands for any of its kind: in an example, as the one test that a command runs,
// or as a hidden folder that any project may have.
func (p *page) isSample(mention mentions.Path) bool {
	isOneTest := mention.Form == mentions.Argument && path.Ext(mention.Target) != "" && isTest(mention.Target)
	isToolsFolder := strings.HasPrefix(mention.Target, ".") && !strings.HasPrefix(mention.Target, "./") && strings.HasSuffix(mention.Text, "/")
	return isOneTest || isToolsFolder && !mention.IsSubject || p.FrameAt(mention.Span).Mention == statement.Example
}

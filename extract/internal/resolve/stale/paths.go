package stale

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"twins/corpus"
	"twins/extract/internal/mentions"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
)

// A route is a path as a page gives it: a target, and the folders from which it may count, the nearest first.
type route struct {
	mentions.Path
	target  string
	folders []string
}

func (l *lookup) paths(p *page) []miss {
	var misses []miss
	for _, mention := range p.Paths {
		var m miss
		var missed bool
		if mention.Form == mentions.Linked {
			m, missed = l.link(p, mention)
			m.isLink = true
		} else {
			m, missed = l.path(p, l.routeOf(p, mention))
		}
		if !missed {
			continue
		}
		if p.means(m.place.Span, m.held > 0 || m.Definition.Successor != "") || m.isLink && p.offers(m.place.Span) || l.wasOnlyRetiring(p, m) {
			m.mayBeMeant = l.mayBeMeant(p, mention, m.held)
			misses = append(misses, m)
		}
	}
	for i, m := range misses {
		if m.spell != nil && !l.mayRewrite(p, m.place, misses) {
			misses[i].spell = func(string) string { return "" }
		}
	}
	return misses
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
		return isBelowTop && len(l.past.Versions(p.Path)) == 2 && l.past.text(p.Path, l.past.Oldest()) == ""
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

// mayRewrite refuses a word of sample output, and a line that would be left with another path that leads nowhere.
func (l *lookup) mayRewrite(p *page, place intent.Place, misses []miss) bool {
	return !slices.ContainsFunc(p.Paths, func(other mentions.Path) bool {
		if other.Start == place.Start {
			return other.Form == mentions.Argument && (!strings.Contains(path.Base(other.Text), ".") || !strings.Contains(other.Text, "/"))
		}
		if other.Form != mentions.InCode || !strings.Contains(other.Target, "/") || p.file.Line(other.Start) != place.Line {
			return false
		}
		_, leads := l.leadsTo(l.routeOf(p, other))
		return !leads && !slices.ContainsFunc(misses, func(m miss) bool { return m.place.Start == other.Start })
	})
}

func (l *lookup) routeOf(p *page, mention mentions.Path) route {
	r := route{mention, strings.TrimPrefix(path.Clean(mention.Target), "/"), p.folders}
	if mention.Dir != "" {
		r.folders = append(xslices.Map(p.folders, func(folder string) string { return source.Join(folder, mention.Dir) }), p.folders...)
	}
	if top, rest, _ := strings.Cut(r.target, "/"); mention.Form == mentions.Drawn && mention.Top {
		first, _, _ := strings.Cut(rest, "/")
		if start := path.Join(top, first); len(l.now().ending(start))+len(l.gone().ending(start)) == 0 {
			r.target = rest // the top of the layout has the name of the clone
		}
	}
	return r
}

// leadsTo returns what a route names today. Where none of its folders fits, that is the one path which ends like it.
func (l *lookup) leadsTo(r route) (string, bool) {
	if folder, ok := l.now().from(r.folders, r.target); ok {
		return source.Join(folder, r.target), true
	}
	if ending := l.now().ending(r.target); len(ending) == 1 {
		return ending[0], true
	}
	return "", false
}

func (l *lookup) path(p *page, r route) (miss, bool) {
	if _, holds := l.now().from(r.folders, r.target); holds {
		return miss{}, false
	}
	elsewhere := l.now().ending(r.target)
	if m, ok := l.gonePath(p, r, elsewhere); ok || len(elsewhere) > 0 {
		return m, ok
	}
	return l.unprovenPath(p, r)
}

// gonePath looks for the path in the past. Elsewhere holds today's paths that end like it.
func (l *lookup) gonePath(p *page, r route, elsewhere []string) (miss, bool) {
	candidates := slices.DeleteFunc(l.gone().ending(r.target), func(name string) bool { return source.Foreign(strings.TrimSuffix(name, r.target)) })
	if own := xslices.Without(candidates, isTest); len(own) > 0 {
		candidates = own // the tests of a folder have its name
	}
	folder, exact := l.gone().from(r.folders, r.target)
	if exact {
		candidates = []string{source.Join(folder, r.target)}
	}
	if len(candidates) == 0 || len(elsewhere) > 0 && (!exact || !p.hasMoved(r, elsewhere)) || !isTelling(r, exact, len(candidates)) {
		return miss{}, false
	}
	name := slices.MinFunc(candidates, func(a, b string) int { return cmp.Compare(l.past.LastSeen(a), l.past.LastSeen(b)) })
	held := l.past.proof(lineAt(p.file, r.Span), l.past.LastSeen(name))
	if held == 0 || !l.missing(name) || l.isMade(p, r.Path, name) {
		return miss{}, false
	}
	if !exact {
		folder = strings.TrimSuffix(strings.TrimSuffix(name, r.target), "/")
	}
	m := p.goneMiss(r.Path, name, folder, held)
	// A folder of code is never empty for a while, as one of plans or of changes to release is.
	m.isDestination = r.Unfinished && strings.IndexAny(p.file.Text[r.End:], "{<") == 0 && !slices.ContainsFunc(l.past.Paths(name), isCode)
	return m, true
}

// isTelling reports whether a route says enough to mean a path that is gone. One common name, such as "config.json", does not.
func isTelling(r route, exact bool, candidates int) bool {
	isBareWord := path.Ext(r.target) == ""
	switch {
	case path.IsAbs(r.Target) && isBareWord && !r.IsSubject && !strings.HasSuffix(r.Text, "/"):
		return exact && strings.Contains(r.target, "/") // else it may be a route of a server
	case strings.Contains(r.target, "/"):
		return true
	case r.Form == mentions.InText, isBareWord && r.Form != mentions.InCode && r.Form != mentions.Drawn:
		return false
	case exact || candidates > 1:
		return exact
	}
	isDistinct := strings.ContainsAny(r.target, "-_") || r.target != strings.ToLower(r.target)
	if r.IsSubject {
		return isDistinct || isBareWord || isCode(r.target) || r.Form == mentions.Drawn
	}
	return isDistinct && isCode(r.target) && !path.IsAbs(r.Target)
}

// hasMoved reports whether a route, which now only fits the end of other paths, is wrong. It is not where it
// is a mere name, fits many, or goes with a folder that the page names.
func (p *page) hasMoved(r route, elsewhere []string) bool {
	if r.Form == mentions.Started || r.Form == mentions.Argument {
		return r.Dir == "" && !slices.ContainsFunc(elsewhere, func(name string) bool {
			return strings.Contains(p.file.Text, "cd "+strings.TrimSuffix(name, "/"+r.target))
		})
	}
	return len(elsewhere) == 1 && strings.Contains(r.target, "/") && !strings.Contains(p.file.Text, strings.TrimSuffix(elsewhere[0], "/"+r.target))
}

// missing reports whether a file or folder is absent for everyone. A folder is not where git ignores what lies in it.
func (l *lookup) missing(name string) bool {
	return l.files.Missing(name) && !l.files.Ignored(name+"/") && (path.Ext(name) != "" || !l.files.Ignored(name+"/any"))
}

// isMade reports whether a path that is gone will be back: git ignores what a wildcard after it selects, or it has come and gone before.
func (l *lookup) isMade(p *page, mention mentions.Path, name string) bool {
	const often = 3
	rest, _, _ := strings.Cut(p.file.Text[mention.End:], "`")
	if mention.Unfinished && l.files.Ignored(name+"/any"+path.Ext(lineAround(rest, 0))) {
		return true
	}
	return xslices.Count(l.past.Versions(name), func(age corpus.Age) bool { _, was := l.past.File(name, age); return !was }) > often
}

// goneMiss returns the miss of a path that led from a folder to the given name.
func (p *page) goneMiss(mention mentions.Path, name, folder string, held corpus.Age) miss {
	m := p.missAt(mention.Word, topics.Path.Name, name, held)
	written := strings.TrimSuffix(mention.Text, "/")
	m.spell = func(successor string) string {
		relative := relativeTo(folder, successor)
		leaves := strings.HasPrefix(relative, "../") && mention.Form != mentions.Linked && !strings.HasPrefix(written, "../")
		switch {
		case strings.ContainsAny(relative, " ()%#?$`'\"<>&;|*\\\n"):
			return ""
		case mention.Form == mentions.Drawn && source.Dir(successor) == source.Dir(name):
			relative = source.Join(source.Dir(written), path.Base(successor))
		case mention.Form == mentions.Drawn, leaves && mention.Dir != "":
			return ""
		case mention.Form == mentions.Argument && strings.HasSuffix(successor, "/"+name):
			return "" // the whole project went into a folder, so the command may have to start there
		case leaves:
			relative = successor
		case path.IsAbs(written):
			relative = "/" + relative
		case !strings.HasPrefix(relative, "../") && (strings.HasPrefix(written, "./") || mention.Form == mentions.Started && !strings.Contains(relative, "/")):
			relative = "./" + relative
		}
		return relative + mention.Text[len(written):]
	}
	return m
}

func relativeTo(folder, name string) string {
	relative, _ := filepath.Rel("/"+folder, "/"+name) // both are absolute
	return filepath.ToSlash(relative)
}

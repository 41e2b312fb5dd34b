package stale

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"twins/corpus"
	"twins/extract/internal/mentions"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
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
			misses[i].leaveToAPerson()
		}
	}
	return misses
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
	} else if len(candidates) > 1 && r.IsSubject {
		written := l.past.written(lineAt(p.file, r.Span))
		candidates = xslices.Filter(candidates, func(name string) bool { return l.past.LastSeen(name) <= written })
	}
	if len(candidates) == 0 || len(elsewhere) > 0 && (!exact || !p.hasMoved(r, elsewhere)) || !isTelling(r, exact, len(candidates)) {
		return miss{}, false
	}
	name := slices.MinFunc(candidates, func(a, b string) int { return cmp.Compare(l.past.LastSeen(a), l.past.LastSeen(b)) })
	held := l.past.proof(lineAt(p.file, r.Span), l.past.LastSeen(name))
	if held == 0 || !l.missing(name) || l.isMade(p, r.Path, name) {
		return miss{}, false
	}
	if !exact && path.IsAbs(r.Target) && !r.IsSubject && l.heldOnlyPages(name) {
		return miss{}, false // the route of a page on a site
	}
	if !exact {
		folder = strings.TrimSuffix(strings.TrimSuffix(name, r.target), "/")
	}
	m := p.goneMiss(r.Path, name, folder, held)
	// A folder of code is never empty for a while, as one of plans or of changes to release is.
	m.isDestination = r.Unfinished && strings.IndexAny(p.file.Text[r.End:], "{<") == 0 && !slices.ContainsFunc(l.past.Paths(name), isCode)
	return m, true
}

// heldOnlyPages reports whether a path was a folder with pages and no code.
func (l *lookup) heldOnlyPages(name string) bool {
	files := l.past.Paths(name)
	return path.Ext(name) == "" && slices.ContainsFunc(files, markup.IsProse) && !slices.ContainsFunc(files, isCode)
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
	isBareCommand := r.Form == mentions.InCode && r.Text == "./"+path.Base(r.target) && isCode(r.target)
	if r.Form == mentions.Started || r.Form == mentions.Argument || isBareCommand {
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

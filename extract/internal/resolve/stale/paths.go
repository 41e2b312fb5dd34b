package stale

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"twins/corpus"
	"twins/extract/internal/mentions"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

func (l *lookup) paths(p *page) []miss {
	var misses []miss
	folders := p.folders()
	for _, mention := range p.Paths {
		var m miss
		var missed bool
		if mention.Form == mentions.Linked {
			m, missed = l.link(p, mention)
		} else {
			m, missed = l.path(p, mention, folders)
		}
		if missed && p.means(m.place.Span, m.held > 0) {
			misses = append(misses, m)
		}
	}
	return misses
}

// path looks up a path that may start in any of the folders, or somewhere below.
func (l *lookup) path(p *page, mention mentions.Path, folders []string) (miss, bool) {
	target := strings.TrimPrefix(path.Clean(mention.Target), "/")
	if mention.Dir != "" {
		folders = append(xslices.Map(folders, func(folder string) string { return source.Join(folder, mention.Dir) }), folders...)
	}
	if top, rest, _ := strings.Cut(target, "/"); mention.Form == mentions.Drawn && l.now()[top] == nil && l.gone()[top] == nil {
		target = rest // the top of a layout has the name of the clone
	}
	if _, holds := l.now().from(folders, target); holds {
		return miss{}, false
	}
	elsewhere := l.now().ending(target)
	if m, ok := l.gonePath(p, mention, target, folders, elsewhere); ok {
		return m, true
	}
	if len(elsewhere) > 0 || !strings.Contains(target, "/") || path.IsAbs(mention.Target) {
		return miss{}, false
	}
	// What never was there may be another project's, or one to be made, unless its folder is here.
	folder, hasFolder := l.now().from(folders, source.Dir(target))
	name := source.Join(folder, target)
	m := p.missAt(mention.Word, topics.Path.Name, name, 0)
	switch {
	case !hasFolder || mention.Dir != "":
		return miss{}, false
	case mention.Form == mentions.Started:
		return m, l.missing(name) && !l.files.Generated(name, p.Path)
	case mention.Form == mentions.InCode && (p.Role == facts.AgentRules || p.Role == facts.Guide):
		m.Definition.Successor = l.lookAlike(name)
		return m, m.Definition.Successor != "" && l.missing(name)
	}
	return miss{}, false
}

// gonePath looks for the path in the past. Elsewhere holds today's paths that end like it.
func (l *lookup) gonePath(p *page, mention mentions.Path, target string, folders, elsewhere []string) (miss, bool) {
	candidates := l.gone().ending(target)
	folder, exact := l.gone().from(folders, target)
	if exact {
		candidates = []string{source.Join(folder, target)}
	}
	isBare := !strings.Contains(target, "/")
	switch {
	case len(candidates) == 0, !exact && len(elsewhere) > 0, !exact && isBare && len(candidates) > 1:
		return miss{}, false
	case len(elsewhere) > 0 && (isBare && mention.Form != mentions.Started || p.namesFolderOf(elsewhere, target)):
		return miss{}, false
	case isBare && mention.Form == mentions.InText, path.IsAbs(mention.Target) && !exact:
		return miss{}, false
	}
	name := slices.MinFunc(candidates, func(a, b string) int { return cmp.Compare(l.past.LastSeen(a), l.past.LastSeen(b)) })
	held := l.past.proof(lineAt(p.file, mention.Span), l.past.LastSeen(name))
	if held == 0 || !l.missing(name) {
		return miss{}, false
	}
	if !exact {
		folder = strings.TrimSuffix(strings.TrimSuffix(name, target), "/")
	}
	return p.goneMiss(mention, name, folder, held), true
}

// namesFolderOf reports whether the page names the folder from which a target leads to one of the paths.
func (p *page) namesFolderOf(paths []string, target string) bool {
	return slices.ContainsFunc(paths, func(name string) bool { return strings.Contains(p.file.Text, strings.TrimSuffix(name, "/"+target)) })
}

// missing reports whether a file or folder is absent for everyone.
func (l *lookup) missing(name string) bool {
	return l.files.Missing(name) && !l.files.Ignored(name+"/")
}

// goneMiss returns the miss of a path that led from a folder to the given name.
func (p *page) goneMiss(mention mentions.Path, name, folder string, held corpus.Age) miss {
	m := p.missAt(mention.Word, topics.Path.Name, name, held)
	written := strings.TrimSuffix(mention.Text, "/")
	m.spell = func(successor string) string {
		relative, _ := filepath.Rel("/"+folder, "/"+successor) // both are absolute
		relative = filepath.ToSlash(relative)
		leaves := strings.HasPrefix(relative, "../") && mention.Form != mentions.Linked && !strings.HasPrefix(written, "../")
		switch {
		case strings.ContainsAny(relative, " ()%#?$`'\"<>&;|*\\\n"):
			return ""
		case mention.Form == mentions.Drawn && source.Dir(successor) == source.Dir(name):
			relative = source.Join(source.Dir(written), path.Base(successor))
		case mention.Form == mentions.Drawn, leaves && mention.Dir != "":
			return ""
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

// lookAlike returns the one neighbour of a file whose name differs only in case, punctuation, a plural or its extension.
func (l *lookup) lookAlike(name string) string {
	stem := func(name string) string {
		return strings.TrimSuffix(lettersOf(strings.TrimSuffix(path.Base(name), path.Ext(name))), "s")
	}
	alike := slices.DeleteFunc(xslices.Map(l.files.Tracked().Below(cmp.Or(source.Dir(name), ".")), nameOf), func(other string) bool {
		return source.Dir(other) != source.Dir(name) || !sameSort(name, other) || stem(other) != stem(name)
	})
	if len(alike) != 1 {
		return ""
	}
	return alike[0]
}

// sorts are the extensions that one file goes through. An import of ".js" means ".ts", so those two are in none together.
var sorts = [][]string{{".yml", ".yaml"}, {".md", ".mdx", ".mdc"}, {".ts", ".tsx", ".mts"}, {".js", ".jsx", ".mjs", ".cjs"}, {".json", ".jsonc"}}

func sameSort(a, b string) bool {
	a, b = path.Ext(a), path.Ext(b)
	return a == b && a != "" || slices.ContainsFunc(sorts, func(sort []string) bool { return slices.Contains(sort, a) && slices.Contains(sort, b) })
}

// lettersOf keeps the letters and digits of a text, in lower case.
func lettersOf(text string) string { return strings.ToLower(strings.Join(wordsOf(text), "")) }

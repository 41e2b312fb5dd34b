package stale

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"twins/extract/internal/commandline"
	"twins/extract/internal/mentions"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/topics"
	"twins/normalize"
)

// unprovenPath looks at a path that did not exist while its line stood. That is mostly another project's file, or one
// to be made. It counts where it is to be started, plainly means another, or stands in a true inventory.
func (l *lookup) unprovenPath(p *page, r route) (miss, bool) {
	folder, hasFolder := l.now().from(r.folders, source.Dir(r.target))
	name := source.Join(folder, r.target)
	m := p.missAt(r.Word, topics.Path.Name, name, 0)
	isNested := strings.Contains(r.target, "/")
	var counts bool
	switch {
	case r.Unfinished || r.Form == mentions.Argument || r.Form == mentions.Addressed || r.target == "" || isPlaceholder(r.target):
	case r.Form == mentions.Started:
		counts = hasFolder && (isNested || strings.HasPrefix(r.Text, "./") && !strings.Contains(p.Path, "/")) && p.mayStart(r, name) && !l.files.Generated(name, p.Path)
	case isNested || r.Form == mentions.Drawn:
		if r.Form != mentions.Drawn && !p.Role.ForOneTask() {
			m.Definition.Successor = cmp.Or(l.lookAlike(name), l.namesake(r.target))
		}
		counts = m.Definition.Successor != "" || hasFolder && r.IsSubject && l.isInInventory(p, r, name)
	case r.Form == mentions.InCode && !p.Role.ForOneTask() && strings.Count(r.target, ".") > 1:
		// A name such as "vite.config.js" is one tool's file, whatever its language.
		m.Definition.Successor = l.neighbour(name, func(other string) bool {
			return scriptEndings.Has(path.Ext(other)) && scriptEndings.Has(path.Ext(name))
		})
		counts = m.Definition.Successor != ""
	}
	return m, counts && l.missing(name)
}

const placeholders commandline.Names = "your my foo bar baz xxx xyz example sample some new name path yyyy yyyymmdd nnn nnnn"

// isPlaceholder reports whether a name stands for one that the reader is to fill in.
func isPlaceholder(name string) bool {
	stem := source.Stem(name)
	isShouted := (isCode(name) && strings.Contains(stem, "_") || len(stem) == 1) && stem != strings.ToLower(stem) && stem == strings.ToUpper(stem)
	return isShouted || xstrings.Mentions(name+"/", "[", "X.Y", "/vN/", "/vX/") || slices.ContainsFunc(wordsOf(strings.ToLower(name)), placeholders.Has)
}

// mayStart reports whether a script that was never there is still meant to be this project's.
func (p *page) mayStart(r route, name string) bool {
	isScript := isCode(name)
	if !strings.HasPrefix(r.Text, "./") && strings.HasPrefix(lineAround(p.file.Text, r.Start), r.Text) && path.Ext(name) != ".sh" {
		return false // a line that starts with the name of a source file is a list or a message
	}
	if p.Role.ForOneTask() {
		// A skill may be meant for any project, but brings its own scripts. Its further reading may speak of other skills'.
		isOwn := p.Role != facts.Skill || path.Base(p.Path) == "SKILL.md" && normalize.Below(name, source.Dir(p.Path))
		return isScript && strings.HasPrefix(name, ".") && isOwn
	}
	return isScript && (r.Dir == "" || strings.HasPrefix(name, r.Dir))
}

// isInInventory reports whether a path is the subject of one of several lines, of which most others are right.
func (l *lookup) isInInventory(p *page, r route, name string) bool {
	if !l.gone().has(name) && (r.Form == mentions.Drawn || p.Role == facts.Skill) {
		return false // those also show what is yet to be made
	}
	if strings.HasPrefix(name, ".") && (p.Scope.Dir != "" || p.Role.ForOneTask()) {
		return false // every project has such files, and such a page may be shipped to others
	}
	if ending := path.Ext(name); (ending == "" || ending != strings.ToLower(ending)) && !strings.HasSuffix(r.Text, "/") {
		return false // a package, or one of its members
	}
	mostlyRight := func(within intent.Span) bool {
		right, all := 0, 0
		for _, other := range p.Paths {
			if other.IsSubject && within.Start <= other.Start && other.Start < within.End {
				all++
				if found, ok := l.leadsTo(l.routeOf(p, other)); ok {
					right++
					if within.Start > 0 && source.Dir(found) == source.Dir(name) {
						right++ // the section lists this very folder
					}
				}
			}
		}
		return right >= 2 && 2*right >= all
	}
	return mostlyRight(p.Markup.SectionAt(r.Start).Span) || mostlyRight(intent.Span{End: len(p.file.Text)})
}

// namesake returns the one file that has the target's name, if it lies in the target's folders and some more, or in their plurals.
func (l *lookup) namesake(target string) string {
	same := l.now()[path.Base(target)]
	if len(same) != 1 || path.Ext(target) == "" {
		return ""
	}
	folders := func(name string) []string {
		return xslices.Map(strings.Split(source.Dir(name), "/"), func(folder string) string { return strings.TrimSuffix(folder, "s") })
	}
	// "agents/chat/queue.ts" is how code imports "agents/src/chat/queue.ts".
	isImport := strings.HasSuffix("/"+strings.Replace(same[0], "/src/", "/", 1), "/"+target)
	if isImport || !containsAll(folders(same[0]), folders(target)) || source.Foreign(source.Dir(same[0])) {
		return ""
	}
	return same[0]
}

// lookAlike returns the one neighbour of a file whose name differs only in case, punctuation, a plural or its extension.
func (l *lookup) lookAlike(name string) string {
	return l.neighbour(name, func(other string) bool { return sameSort(name, other) })
}

// neighbour returns the one file beside a missing one that has its stem, and an extension that fits.
func (l *lookup) neighbour(name string, fits func(other string) bool) string {
	stem := func(name string) string {
		return strings.TrimSuffix(lettersOf(source.Stem(name)), "s")
	}
	alike := slices.DeleteFunc(xslices.Map(l.files.Tracked().Below(cmp.Or(source.Dir(name), ".")), nameOf), func(other string) bool {
		return source.Dir(other) != source.Dir(name) || !fits(other) || stem(other) != stem(name)
	})
	if len(alike) != 1 {
		return ""
	}
	return alike[0]
}

const scriptEndings commandline.Names = ".js .mjs .cjs .ts .mts .cts"

// sorts are the extensions that one file goes through. An import of ".js" means ".ts", so those two are in none together.
var sorts = [][]string{{".yml", ".yaml"}, {".md", ".mdx", ".mdc"}, {".ts", ".tsx", ".mts"}, {".js", ".jsx", ".mjs", ".cjs"}, {".json", ".jsonc"}}

func sameSort(a, b string) bool {
	a, b = path.Ext(a), path.Ext(b)
	return a == b && a != "" || slices.ContainsFunc(sorts, func(sort []string) bool { return slices.Contains(sort, a) && slices.Contains(sort, b) })
}

// lettersOf keeps the letters and digits of a text, in lower case.
func lettersOf(text string) string { return strings.ToLower(strings.Join(wordsOf(text), "")) }

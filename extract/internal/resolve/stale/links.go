package stale

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"twins/corpus"
	"twins/extract/internal/mentions"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
)

// link looks up a link from its page's folder. An agent also finds what is written from the top.
func (l *lookup) link(p *page, mention mentions.Path) (miss, bool) {
	folders, target := []string{source.Dir(p.Path)}, cmp.Or(mention.Target, path.Base(p.Path))
	if p.Role == facts.AgentRules || p.Role.ForOneTask() || p.Role == facts.PullRequestTemplate {
		folders = p.folders
	}
	if path.IsAbs(target) {
		folders, target = []string{""}, target[1:]
	}
	if folder, holds := l.now().from(folders, target); holds {
		return l.anchor(p, mention.Anchor, source.Join(folder, target))
	}
	folder, wasThere := l.gone().from(folders, target)
	if !wasThere {
		folder = folders[0]
	}
	name := source.Join(folder, target)
	if slices.ContainsFunc(folders, func(folder string) bool {
		other := source.Join(folder, target)
		return !source.Outside(other) && !l.missing(other)
	}) {
		return miss{}, false
	}
	if source.Outside(name) {
		// A link may leave the repository, as one to its issues does. It does not mean to where the rest of it is a file here.
		rest := strings.TrimLeft(name, "./")
		return p.deadLink(mention, mention.Target, rest), strings.Contains(rest, "/") && l.now().has(rest)
	}
	if !l.missing(name) {
		return miss{}, false
	}
	if held := l.past.proof(lineAt(p.file, mention.Span), l.past.LastSeen(name)); held > 0 {
		return p.goneMiss(mention, name, folder, held), true
	}
	m := p.deadLink(mention, name, l.meantBy(name, p.folders, target))
	// A site has routes that are no files, and a skill has samples of what it writes.
	isRoute := p.Role == facts.PullRequestTemplate || path.IsAbs(mention.Target) || slices.Contains([]string{"", ".html"}, path.Ext(target)) && !strings.HasSuffix(target, "/")
	isSample := p.Role.ForOneTask() && !l.now().has(source.Dir(name)) && m.Definition.Successor == ""
	return m, !isRoute && !isSample && !isPlaceholder(target)
}

// meantBy returns the file that a dead link most likely means, or "": one that it reaches from further up, a look-alike, or the only one of its name.
func (l *lookup) meantBy(name string, above []string, target string) string {
	target = strings.TrimLeft(target, "./")
	if folder, ok := l.now().from(above[1:], target); ok && target != "" {
		return source.Join(folder, target)
	}
	if same := l.now()[path.Base(name)]; len(same) == 1 {
		return cmp.Or(l.lookAlike(name), same[0])
	}
	return l.lookAlike(name)
}

// deadLink returns the miss of a link that never worked. It names both ends as the page has to write them.
func (p *page) deadLink(mention mentions.Path, name, meant string) miss {
	m := p.missAt(mention.Word, topics.Path.Name, name, 0)
	m.Cause = mention.Target
	if meant != "" {
		m.Definition.Successor = relativeTo(source.Dir(p.Path), meant)
	}
	return m
}

// anchor looks up the part of a link that names a heading.
func (l *lookup) anchor(p *page, anchor mentions.Word, name string) (miss, bool) {
	wanted, err := url.PathUnescape(anchor.Text)
	if err != nil || lettersOf(wanted) == "" || path.Ext(name) != ".md" || builtInAnchor().MatchString(wanted) {
		return miss{}, false
	}
	text, err := l.files.Read(name)
	if err != nil || l.hasAnchor(text, wanted) {
		return miss{}, false
	}
	held := l.past.lastHeld(lineAt(p.file, anchor.Span), func(age corpus.Age) bool { return l.hasAnchor(l.past.text(name, age), wanted) })
	m := p.missAt(anchor, topics.Path.Name, name+"#"+wanted, held)
	// A generator of sites adds the headings of what a page includes.
	return m, held > 0 || !xstrings.Mentions(text, "--8<--", "{{#include", "{% include", "{include}", "\n::: ", "@include")
}

var (
	// builtInAnchor matches those that a forge or a browser gives every page.
	builtInAnchor = xstrings.LazyRegexp(`^(L\d.*|top|readme|:~:.*)$`)
	// namedAnchor matches the anchors and the headings that are written in HTML, given in braces, or hidden by a fence that is left open.
	namedAnchor = xstrings.LazyRegexp(`(?m)\b(?:id|name)=["']?([^"' >]+)|\{:? ?#([^} ]+)|<h\d[^>]*>(.*?)</h|^[ >*-]*#+ ([^{\n]*)`)
	// unseen matches the parts of a heading that do not get into its anchor.
	unseen = xstrings.LazyRegexp(`\]\([^)]*\)|<[^>]*>|&\w+;`)
)

// hasAnchor compares letters and digits only, since each renderer treats the rest in its own way.
func (l *lookup) hasAnchor(text, anchor string) bool {
	stem, repeat := anchor, anchor[strings.LastIndexByte(anchor, '-')+1:]
	if strings.Trim(repeat, "0123456789") == "" {
		stem = strings.TrimSuffix(anchor, repeat) // "setup-1" is the second "Setup"
	}
	known, _ := l.anchors.LoadOrStore(text, sync.OnceValue(func() map[string]bool { return anchorsIn(text) }))
	anchors := known.(func() map[string]bool)()
	return anchors[lettersOf(anchor)] || anchors[lettersOf(stem)] || anchors[lettersOf(strings.TrimPrefix(anchor, "user-content-"))]
}

func anchorsIn(text string) map[string]bool {
	anchors := map[string]bool{}
	add := func(title string) {
		if anchors[lettersOf(title)] = true; strings.ContainsAny(title, "]<&") {
			anchors[lettersOf(unseen().ReplaceAllString(title, ""))] = true
		}
	}
	for _, section := range markup.New(text, markup.Markdown).Sections()[1:] {
		add(section.Heading.Text())
	}
	for line := range strings.Lines(text) {
		if xstrings.Mentions(line, "id=", "name=", "{#", "{: ", "<h", "# ") {
			for _, match := range namedAnchor().FindAllStringSubmatch(line, -1) {
				add(strings.Join(match[1:], ""))
			}
		}
	}
	return anchors
}

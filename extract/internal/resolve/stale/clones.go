package stale

import (
	"path"
	"slices"
	"strings"

	"twins/corpus"
	"twins/extract/internal/mentions"
	"twins/extract/internal/settings"
	"twins/intent"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// clones looks for a "cd" into a folder that the page no longer clones, as is left when a project is renamed.
// It takes proof, since either name may be a placeholder.
func (l *lookup) clones(p *page) []miss {
	var misses []miss
	for _, clone := range p.Clones {
		made, entered := clone.Made.Text, clone.Entered.Text
		if made == "" || isPlaceholder(made) || clonesInto(p.file.Text, entered) || l.now().has(entered) {
			continue
		}
		held := l.past.lastHeld(lineAt(p.file, clone.Entered.Span), func(age corpus.Age) bool { return clonesInto(l.past.text(p.Path, age), entered) })
		if held > 0 && p.means(clone.Entered.Span, true) {
			m := p.missAt(clone.Entered, topics.Path.Name, entered, held)
			m.Cause = "the folder " + entered
			m.Definition = intent.Definition{Place: p.file.Place(clone.Made.Span), Text: "is cloned into " + made, Successor: made}
			misses = append(misses, m)
		}
	}
	return misses
}

// clonesInto reports whether any "git clone" of a text may make a folder of that name.
// It takes more than [mentions.Clone] does: a clone that no "cd" follows, and a bare one.
func clonesInto(text, folder string) bool {
	for _, rest := range strings.Split(text, "git clone ")[1:] {
		if slices.ContainsFunc(strings.Fields(rest[:strings.IndexAny(rest+"\n", "\n&;`")]), func(word string) bool {
			return path.Base(word) == folder || path.Base(word) == folder+".git"
		}) {
			return true
		}
	}
	return false
}

// withoutOtherProjects drops what is missed after the clone of another project, where any name may be that project's.
// If no manifest tells which project this is, such a miss needs proof and is left to a person.
func (l *lookup) withoutOtherProjects(p *page, misses []miss) []miss {
	if len(p.Clones) == 0 {
		return misses
	}
	var kept []miss
	own := l.ownNames()
	for _, m := range misses {
		switch clone, ok := cloneAround(p, m.place.Span); {
		case !ok || slices.Contains(own, strings.ToLower(clone.Made.Text)):
			kept = append(kept, m)
		case len(own) == 0 && m.held > 0:
			m.leaveToAPerson()
			kept = append(kept, m)
		}
	}
	return kept
}

// cloneAround returns the last clone that was entered before a span, in the same block.
func cloneAround(p *page, span intent.Span) (mentions.Clone, bool) {
	for _, clone := range slices.Backward(p.Clones) {
		if clone.IsEntered() && clone.Session.Start <= span.Start && span.End <= clone.Session.End {
			return clone, true
		}
	}
	return mentions.Clone{}, false
}

// ownNames returns, in lower case, the names in the addresses that manifests give the repository. The owner may be that of a fork.
func (l *lookup) ownNames() []string {
	addresses, ok := l.configs.byKey[settings.Repository]
	if !ok {
		return nil
	}
	return xslices.Map(addresses.all, func(s setting) string { return strings.ToLower(path.Base(s.Value)) })
}

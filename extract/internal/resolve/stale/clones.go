package stale

import (
	"path"
	"slices"
	"strings"

	"twins/extract/internal/mentions"
	"twins/extract/internal/settings"
	"twins/intent"
	"twins/internal/topics"
)

// clones looks for a "cd" into a folder that the "git clone" before it does not make, as is left when a project is renamed.
func (l *lookup) clones(p *page) []miss {
	var misses []miss
	for _, clone := range p.Clones {
		made, entered := clone.Made.Text, clone.Entered.Text
		// A guide may take it for granted that the reader is in the clone.
		if made == "" || made == entered || isPlaceholder(made) || isPlaceholder(entered) || l.now().has(entered) || !p.means(clone.Entered.Span, false) {
			continue
		}
		m := p.missAt(clone.Entered, topics.Path.Name, entered, 0)
		m.Cause = "the folder " + entered
		m.Definition = intent.Definition{Place: p.file.Place(clone.Made.Span), Text: "is cloned into " + made, Successor: made}
		misses = append(misses, m)
	}
	return misses
}

// mayBeElsewhere reports whether a place follows the clone of what is not known to be this repository.
func (l *lookup) mayBeElsewhere(p *page, place intent.Place) bool {
	return slices.ContainsFunc(p.Clones, func(clone mentions.Clone) bool {
		return clone.Made.Text == clone.Entered.Text && clone.Session.Start <= place.Start && place.End <= clone.Session.End && !l.isOwnName(clone.Made.Text)
	})
}

// isOwnName reports whether a manifest gives the repository an address with that name. The owner may be that of a fork.
func (l *lookup) isOwnName(name string) bool {
	addresses, ok := l.configs.byKey[settings.Repository]
	return ok && slices.ContainsFunc(addresses.all, func(s setting) bool { return strings.EqualFold(path.Base(s.Value), name) })
}

package report

import (
	"slices"
	"strconv"
	"strings"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/xslices"
)

// toolName is how review bots name the author of a comment.
const toolName = "twins"

// A comment is a finding as review bots see it: at one place, with the others related to it.
type comment struct {
	intent.Finding

	at      intent.Place
	related []intent.Citation
	// rule is the kind and the topic, as in "conflict/commit.types".
	rule string
	// fingerprint is the finding's id, made unique within the report.
	fingerprint string
}

func commentsOf(report Report) []comment {
	seen, changed := map[string]int{}, change{report.Files, report.Base, map[string][]edit{}}
	return xslices.Map(report.Findings, func(f intent.Finding) comment {
		c := comment{Finding: f, rule: string(f.Kind) + "/" + string(f.Topic), fingerprint: f.ID()}
		if seen[c.fingerprint]++; seen[c.fingerprint] > 1 {
			c.fingerprint += "-" + strconv.Itoa(seen[c.fingerprint])
		}
		places := xslices.Map(f.Places, func(cited intent.Citation) intent.Citation {
			cited.Place.Line = max(1, cited.Place.Line)
			cited.Place.EndLine = lastLine(cited.Place)
			return cited
		})
		anchor := max(0, slices.IndexFunc(places, func(cited intent.Citation) bool { return reviewable(cited.Place.Path) }))
		c.at = places[anchor].Place
		if report.Base != "" {
			if at, index, ok := changed.anchor(places); ok {
				c.at, anchor = at, index
			}
		}
		if c.related = places; anchor >= 0 {
			c.related = slices.Delete(places, anchor, anchor+1)
		}
		return c
	})
}

// reviewable reports whether a path can be part of a pull request.
func reviewable(path string) bool {
	return !source.InHome(path) && !source.IsAbs(path) && !strings.HasPrefix(path, ".git/") && !strings.HasPrefix(path, "../")
}

// plainLines is the whole finding for a reader who sees neither Markdown nor related locations.
func (c comment) plainLines() []string {
	return c.lines(Plain, func(place intent.Place) string { return Plain(place.String()) })
}

// lines spells the finding's texts and its places in the given ways.
func (c comment) lines(spell func(string) string, cite func(intent.Place) string) []string {
	lines := []string{spell(c.Message())}
	shown := abridge(c.Places)
	for _, cited := range shown {
		lines = append(lines, strings.TrimSpace(cite(cited.Place)+" "+spell(stance(cited))))
	}
	if hidden := len(c.Places) - len(shown); hidden > 0 {
		lines = append(lines, morePlaces(hidden))
	}
	if c.Witness != "" {
		lines = append(lines, "witness: "+spell(c.Witness))
	}
	if c.Help != "" {
		lines = append(lines, "help: "+spell(c.Help))
	}
	return lines
}

// stance says what a place states, as in "blocks: 11 types".
func stance(cited intent.Citation) string {
	if !cited.Weighs() {
		return cited.Note
	}
	return strings.TrimSuffix(cited.Strength.String()+": "+cited.Note, ": ")
}

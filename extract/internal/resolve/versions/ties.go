package versions

import (
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
	"twins/normalize"
)

// tyingWords say that one version has to be the same as another.
var tyingWords = &lexicon.Words{
	English: "in sync, in step, in lockstep, sync with, synced with, must match, should match, to match, matches, same as, same version, " +
		"aligned with, also update, update both",
	German: "synchron, übereinstimmen, gleiche version", Japanese: "合わせ, 揃え, 同期", Chinese: "保持一致, 同步",
}

// markTies marks the pins that a comment beside them, or a sentence that names their file, ties to another.
func markTies(files *source.Files, docs []*facts.Document, claims []*facts.Claim) {
	pins := xslices.Filter(claims, func(claim *facts.Claim) bool {
		return claim.Source != facts.FromProse && hasRole(claim, normalize.Pinned)
	})
	tiedInProse := map[string]bool{}
	for _, rivals := range xslices.GroupBy(pins, ruleOf) {
		// Nearly all pins agree, and then no text has to be searched.
		if !slices.ContainsFunc(rivals, func(pin *facts.Claim) bool { return pin.Value.String() != rivals[0].Value.String() }) {
			continue
		}
		for _, pin := range rivals {
			name := strings.ToLower(path.Base(pin.Place.Path))
			if _, known := tiedInProse[name]; !known {
				tiedInProse[name] = slices.ContainsFunc(docs, func(doc *facts.Document) bool { return ties(doc, name) })
			}
			text := files.Text(pin.Place.Path)
			pin.Tied = tiedInProse[name] && pin.Source == facts.FromSelector || tyingWords.In(markup.Tokenize(commentsAt(text, pin.Place.Start)))
		}
	}
}

// ties reports whether a document has a sentence in force that ties something to a file.
func ties(doc *facts.Document, name string) bool {
	return slices.ContainsFunc(doc.Markup.Find(name), func(p *markup.Passage) bool {
		tokens := p.Tokens()
		at, ok := tyingWords.Find(tokens)
		if !ok {
			return false
		}
		frame := doc.FrameAt(tokens[at.Start].Span)
		return frame.InForce() && frame.Force != statement.Forbids
	})
}

// commentsAt returns the comment on the line of an offset, and those right above it.
func commentsAt(text string, offset int) string {
	start := xstrings.LineStart(text, min(offset, len(text)))
	_, comments, _ := strings.Cut(xstrings.LineAt(text, start), "#")
	for start > 0 {
		above := xstrings.LineStart(text, start-1)
		comment, ok := strings.CutPrefix(strings.TrimSpace(text[above:start]), "#")
		if !ok {
			break
		}
		comments, start = comment+" "+comments, above
	}
	return strings.ToLower(comments)
}

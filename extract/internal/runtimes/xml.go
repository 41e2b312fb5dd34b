package runtimes

import (
	"encoding/xml"
	"io"
	"iter"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/normalize"
)

// elements yields the name and the text of each XML element that holds nothing else, up to the first error.
func elements(file *source.File) iter.Seq2[string, facts.Text] {
	return func(yield func(string, facts.Text) bool) {
		decoder := xml.NewDecoder(strings.NewReader(file.Text))
		// The text has been decoded already, whatever its first line declares.
		decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
		open, start := "", 0
		for {
			before := int(decoder.InputOffset())
			token, err := decoder.RawToken()
			if err != nil {
				return
			}
			switch token := token.(type) {
			case xml.StartElement:
				open, start = token.Name.Local, int(decoder.InputOffset())
			case xml.EndElement:
				if open != "" && !yield(open, file.Whole().Slice(start, before).TrimSpace()) {
					return
				}
				open = ""
			}
		}
	}
}

// lowest returns the claim with the oldest version, or nil where there is none or one is nil, and so unknown.
func lowest(claims []*facts.Claim) *facts.Claim {
	if len(claims) == 0 || slices.Contains(claims, nil) {
		return nil
	}
	oldest := func(claim *facts.Claim) string {
		versions, _ := claim.Value.(normalize.Versions)
		return versions.Lowest()
	}
	return slices.MinFunc(claims, func(a, b *facts.Claim) int { return normalize.CompareVersions(oldest(a), oldest(b)) })
}

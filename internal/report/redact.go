package report

import (
	"regexp"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/secret"
	"twins/internal/support/xslices"
	"twins/normalize"
)

// Safe makes a message that may quote a repository fit to print: [Plain], and without secrets.
func Safe(text string) string { return ForLog(Plain(secret.Redact(text))) }

// Redacted returns the report without what looks like a secret. Every format starts from it.
func (r Report) Redacted() Report {
	r.Findings = xslices.Map(r.Findings, func(f intent.Finding) intent.Finding { return redact(f, r.text) })
	r.Skipped = xslices.Map(r.Skipped, func(skip intent.Skip) intent.Skip {
		skip.Reason = secret.Redact(skip.Reason)
		return skip
	})
	r.Failure = secret.Redact(r.Failure)
	return r
}

// text returns what a file holds, or nothing where a finding cites it for being absent.
func (r Report) text(path string) string {
	if r.Files == nil || !r.Files.Exists(path) {
		return ""
	}
	if file, ok := r.Files.Open(path); ok {
		return file.Text
	}
	return ""
}

// redact leaves paths and keys alone, so that the finding keeps its id.
func redact(f intent.Finding, textOf func(path string) string) intent.Finding {
	mask := MaskFor(f.Places, textOf)
	f.Title, f.Detail, f.Witness, f.Help = mask(f.Title), mask(f.Detail), mask(f.Witness), mask(f.Help)
	f.Places = xslices.Map(f.Places, func(cited intent.Citation) intent.Citation {
		cited.Note, cited.Value = mask(cited.Note), maskValue(cited.Value, mask)
		return cited
	})
	return f
}

// A Mask hides the secrets in a text.
type Mask func(string) string

// MaskFor also hides the secrets on the cited lines, since a value may be quoted without the name that gave it away.
func MaskFor(places []intent.Citation, textOf func(path string) string) Mask {
	spans := xslices.Map(places, func(cited intent.Citation) intent.Place {
		return intent.Place{Path: cited.Place.Path, Line: cited.Place.Line, EndLine: lastLine(cited.Place)}
	})
	var known []string
	for _, place := range xslices.Distinct(spans, func(place intent.Place) intent.Place { return place }) {
		_, lines := cutLines(textOf(place.Path), place.Line, place.EndLine)
		known = append(known, secret.Find(lines)...)
	}
	const shortest = 6 // a shorter one would hit parts of ordinary words
	known = slices.DeleteFunc(xslices.Set(known), func(value string) bool { return len(value) < shortest })
	if len(known) == 0 {
		return secret.Redact
	}
	slices.SortStableFunc(known, func(a, b string) int { return len(b) - len(a) })
	pattern, err := regexp.Compile("(?i)" + strings.Join(xslices.Map(known, regexp.QuoteMeta), "|"))
	if err != nil { // too large to search for
		return func(string) string { return secret.Mask }
	}
	return func(text string) string { return pattern.ReplaceAllLiteralString(secret.Redact(text), secret.Mask) }
}

func maskValue(value normalize.Value, mask Mask) normalize.Value {
	if value == nil {
		return nil
	}
	masked := maskedValue{mask(value.String()), xslices.Map(value.Parts(), mask)}
	if masked.text == value.String() && slices.Equal(masked.parts, value.Parts()) {
		return value
	}
	return masked
}

type maskedValue struct {
	text  string
	parts []string
}

func (v maskedValue) String() string  { return v.text }
func (v maskedValue) Parts() []string { return v.parts }

func isMasked(cited intent.Citation) bool {
	_, masked := cited.Value.(maskedValue)
	return masked
}

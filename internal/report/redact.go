package report

import (
	"slices"

	"twins/intent"
	"twins/internal/secret"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/normalize"
)

// Safe makes a message that may quote a repository fit to print: [Plain], and without secrets.
func Safe(text string) string { return ForLog(Plain(secret.Redact(text))) }

// Redacted returns the report without what looks like a secret. Every format starts from it.
func (r Report) Redacted() Report {
	r.Findings = xslices.Map(r.Findings, func(f intent.Finding) intent.Finding { return redact(f, r.Files) })
	r.Skipped = xslices.Map(r.Skipped, func(skip intent.Skip) intent.Skip {
		skip.Reason = secret.Redact(skip.Reason)
		return skip
	})
	r.Failure = secret.Redact(r.Failure)
	return r
}

// redact leaves paths and keys alone, so that the finding keeps its id.
func redact(f intent.Finding, files *source.Files) intent.Finding {
	mask := MaskFor(f.Places, files)
	f.Title, f.Detail, f.Witness, f.Help = mask(f.Title), mask(f.Detail), mask(f.Witness), mask(f.Help)
	f.Places = xslices.Map(f.Places, func(cited intent.Citation) intent.Citation {
		cited.Note, cited.Value = mask(cited.Note), maskValue(cited.Value, mask)
		return cited
	})
	return f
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

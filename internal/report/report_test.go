package report

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/source/sourcetest"
	"twins/normalize"
)

// saying returns a report in which every field that can quote a repository holds text.
func saying(text string) Report {
	cited := citing("a.md", 2)
	cited.Note, cited.Value = text, normalize.Closed(text)
	return Report{
		Findings: []intent.Finding{{
			Kind: intent.Drift, Severity: intent.Warning, Topic: "prose",
			Title: text, Detail: text, Witness: text, Help: text, Places: []intent.Citation{cited, cited},
		}},
		Skipped: []intent.Skip{{Path: "b.md", Reason: text}},
	}
}

func citing(path string, line int) intent.Citation {
	return intent.Citation{Record: intent.Record{Place: intent.Place{Path: path, Line: line}, Layer: intent.Prose}}
}

func render(t testing.TB, format Format, report Report) string {
	t.Helper()
	var page strings.Builder
	require.NoError(t, format.Write(&page, report))
	return page.String()
}

func FuzzTextStaysText(f *testing.F) {
	for _, seed := range []string{
		"\x1b[2J\u009b0m\u202e\x7f", "x\n::error::y\r::stop-commands::z", "::add-mask::x", "a ##[error]b ##vso[task.complete]",
		strings.Repeat("word ", 19) + "abc ::warning::wrapped", "\xff%0A",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		report := saying(text)
		report.Findings[0].Places[0].Place.Path, report.Read = "x"+text, []string{text + "x"}
		for _, r := range renderers {
			page, commands := render(t, r.format, report), 0
			for line := range strings.SplitSeq(page, "\n") {
				assert.False(t, strings.ContainsFunc(line, isActive), "%s: %q", r.format, line)
				if strings.HasPrefix(strings.TrimSpace(line), "::") {
					commands++
				} else {
					assert.NotRegexp(t, `##(vso)?\[`, line, r.format)
				}
			}
			assert.Equal(t, map[Format]int{GitHub: 1}[r.format], commands, "%s: %s", r.format, page)
		}
	})
}

func TestJSONLosesNothingToItsEscapes(t *testing.T) {
	t.Parallel()
	const text = "a\u009b\u202e ##[b] \\##[ <c>"
	var document JSONReport
	require.NoError(t, json.Unmarshal([]byte(render(t, JSON, saying(text))), &document))
	assert.Equal(t, text, document.Findings[0].Help)
}

func TestNoFormatShowsASecret(t *testing.T) {
	t.Parallel()
	token := "ghp_" + strings.Repeat("a1B2", 9)
	report := saying("use " + token)
	for _, r := range renderers {
		page := render(t, r.format, report)
		assert.NotContains(t, page, token, r.format)
		assert.Contains(t, page, "redacted", r.format)
	}
	assert.Equal(t, report.Findings[0].ID(), report.Redacted().Findings[0].ID())
	assert.Contains(t, report.Findings[0].Places[0].Note, token, "the caller's findings stay as they are")
}

func TestExcerptHidesTheMiddleOfAKey(t *testing.T) {
	t.Parallel()
	text := "-----BEGIN PRIVATE" + " KEY-----\nAAAA\nBBBB\n-----END PRIVATE KEY-----\n\tafter\n"
	files := sourcetest.Files(t, "-- repo/a.md --\n"+text)
	record := intent.Record{Place: intent.Place{Path: "a.md", Line: 3, EndLine: 5}}
	assert.Equal(t, []string{"", "", "    after"}, Excerpt(files, record, MaskFor(nil, nil)))
}

func TestGitHubEscapesProperties(t *testing.T) {
	t.Parallel()
	report := Report{Findings: []intent.Finding{
		{Kind: intent.Bypass, Topic: "command", Title: "80%", Places: []intent.Citation{citing("~/.zshrc", 1), citing("a,b::c.md", 3)}},
	}}
	line, _, _ := strings.Cut(render(t, GitHub, report), "\n")
	assert.Equal(t, "::notice file=a%2Cb%3A%3Ac.md,line=3,endLine=3,title=twins bypass/command::80%25%0A~/.zshrc:1%0Aa,b::c.md:3", line)
}

func TestGitLabFingerprintsAreUnique(t *testing.T) {
	t.Parallel()
	report := saying("x")
	report.Findings = append(report.Findings, report.Findings[0])
	var issues []gitlabIssue
	require.NoError(t, json.Unmarshal([]byte(render(t, GitLab, report)), &issues))
	require.Len(t, issues, 2)
	assert.NotEqual(t, issues[0].Fingerprint, issues[1].Fingerprint)
	assert.Equal(t, "[]\n", render(t, GitLab, Report{}))
}

func TestSARIFAddresses(t *testing.T) {
	t.Parallel()
	for path, want := range map[string]sarifArtifact{
		"docs/a b#1.md":  {"docs/a%20b%231.md", "%SRCROOT%"},
		"a:b.md":         {"./a:b.md", "%SRCROOT%"},
		"~/.zshrc":       {".zshrc", "HOME"},
		"/etc/gitconfig": {URI: "file:///etc/gitconfig"},
		"C:/Git/config":  {URI: "file:///C:/Git/config"},
	} {
		assert.Equal(t, want, sarifArtifactOf(path))
	}
	assert.Equal(t, `\[a\](1) {{0}} {b}`, sarifText("[a](1) {0} {b}").Text)
}

func TestMarkdownFitsOneComment(t *testing.T) {
	t.Parallel()
	var report Report
	for i := range 200 {
		report.Findings = append(report.Findings, saying(fmt.Sprint(i, strings.Repeat(" word", 30))).Findings...)
	}
	page := render(t, Markdown, report)
	assert.Less(t, len(page), 65_536)
	assert.Contains(t, page, fmt.Sprintf("no room for %d more findings", 200-strings.Count(page, "\n### ")))
}

func TestSummaryFitsTheWidth(t *testing.T) {
	t.Parallel()
	var page strings.Builder
	long := strings.Repeat("folder/", 8)
	require.NoError(t, Text.Write(&page, Report{Read: []string{long + "a.md", long + "b.md"}}))
	assert.Equal(t, "No findings in 2 files ("+long+"a.md,\n"+long+"b.md).\n", page.String())
}

func TestSuggest(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		before, after string
		want          suggestion
	}{
		"a change":              {"a\nb\nc\n", "a\nB\nc\n", suggestion{"", 2, 2, "B"}},
		"two changes":           {"a\nb\nc\nd", "a\nB\nc\nD", suggestion{"", 2, 4, "B\nc\nD"}},
		"an insertion":          {"a\nb\n", "a\nb\nc\n", suggestion{"", 2, 2, "b\nc"}},
		"an insertion on top":   {"a\n", "z\na\n", suggestion{"", 1, 1, "z\na"}},
		"a deletion":            {"a\nb\nc\n", "a\nc\n", suggestion{"", 1, 2, "a"}},
		"one below a blank":     {"a\n\nb\nc\n", "a\n\nc\n", suggestion{"", 1, 3, "a\n"}},
		"one of repeated lines": {"a\na\n", "a\n", suggestion{"", 1, 2, "a"}},
	} {
		got, ok := suggest("", c.before, c.after)
		assert.True(t, ok, name)
		assert.Equal(t, c.want, got, name)
	}
	long := strings.Repeat("\n", longestSuggestion)
	for before, after := range map[string]string{"a\n": "a\n", "b\n": "", "a" + long + "b": "A" + long + "B"} {
		_, ok := suggest("", before, after)
		assert.False(t, ok, "%q", before)
	}
}

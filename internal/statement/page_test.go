package statement_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/intent"
	"twins/internal/statement"
	"twins/internal/syntax/markup"
)

// frameOf returns the frame of the word HERE in a README.
func frameOf(text string) statement.Frame {
	at := strings.Index(text, "HERE")
	return statement.Page{Markup: markup.New(text, markup.Markdown)}.At(intent.Span{Start: at, End: at + len("HERE")})
}

func TestFrames(t *testing.T) {
	t.Parallel()
	type frame = statement.Frame
	for _, group := range []struct {
		want  frame
		texts []string
	}{
		{frame{}, []string{
			"Run `HERE`.", "Since CI checks it, run `HERE`.", "`HERE` is used to build the site.", "Run `HERE` (previously `other`).",
			"`old` was removed; run `HERE`.", "See `examples/legacy` and `HERE`.", "Never run `other`, use `HERE`.", "Use `HERE`, not `other`.",
			"Use `HERE` and never `other`.", "# Todo app\n\nRun `HERE`.", "- Deprecated. Run `HERE`.", "Invalid input ends up in `HERE`.",
			"## Do's and don'ts\n\n- Run `HERE`", "```\n# Bad\nother\n# Good\nHERE\n```", "Run `HERE` (e.g. on Fridays).", "No tabs, `HERE`.",
			"Use `HERE` to avoid noise.", "```\n# Check (no changes)\nHERE\n```",
		}},
		{frame{Time: statement.Past}, []string{
			"Previously, the tools lay in `HERE`.", "`HERE` was removed.", "`HERE`, `a` and `b` were renamed.", "- `HERE` (deprecated)",
			"Run `other` (formerly `HERE`).", "## Legacy\n\n### Scripts\n\nRun `HERE`.", "Removed:\n\n- `HERE`", "Available since HERE.",
			"| Old | New |\n|-|-|\n| `HERE` | `other` |", "| Task | State |\n|-|-|\n| `HERE` | Removed |", "```\nHERE # deprecated\n```",
		}},
		{frame{Time: statement.Planned}, []string{"TODO: write `HERE`.", "## Roadmap\n\nAdd `HERE`.", "- `HERE` (planned)"}},
		{frame{Mention: statement.Example}, []string{
			"Add a file, e.g. `HERE`.", "Add a file (such as `HERE`).", "## Examples\n\n### Small\n\n`HERE`", "A test lies beside its code, for example:\n\n```\nHERE\n```",
		}},
		{frame{Mention: statement.Counterexample}, []string{"Bad: `HERE`", "## Bad example\n\nRun `HERE`.", "```\n# Wrong\nHERE\n```"}},
		{frame{Mention: statement.Question}, []string{"Is it `HERE`?"}},
		{frame{Mention: statement.Struck}, []string{"~~Run `HERE`.~~"}},
		{frame{Mention: statement.Commented}, []string{"<!-- Run `HERE`. -->"}},
		{frame{Force: statement.Forbids}, []string{
			"Never run `HERE`.", "Do not edit `a`, `b` or `HERE`.", "`HERE` is forbidden.", "Use `other` instead of `HERE`.", "There is no `HERE`.", "Keep it no longer than `HERE`.",
			"❌ Never run `HERE`.", "Do not use prefixes (`a`, `HERE`).", "Use types, not prefixes (`HERE`).",
		}},
		{frame{Force: statement.Forbids, Mention: statement.Example}, []string{"Avoid bare, vague names such as `HERE`."}},
		{frame{Force: statement.Permits}, []string{"You may run `HERE`.", "- `HERE` (optional)"}},
		{frame{Force: statement.Aims}, []string{"Prefer `HERE`."}},
		{frame{Force: statement.Requires}, []string{"Always run `HERE`.", "Required:\n\n- `HERE`"}},
		{frame{Proviso: true}, []string{"If you are offline, run `HERE`.", "Read `HERE` if it exists.", "Use tabs, except in `HERE`."}},
		{frame{HasException: true}, []string{"Run `HERE`, except on Windows."}},
		{frame{Audience: statement.ProductUsers}, []string{"In your own project, create `HERE`.", "## Usage\n\nRun `HERE`."}},
		{frame{Audience: statement.Contributors}, []string{"## Development\n\nRun `HERE`."}},
	} {
		for _, text := range group.texts {
			got := frameOf(text)
			got.Why = nil
			assert.Equal(t, group.want, got, text)
		}
	}
}

func TestFrameNamesItsEvidence(t *testing.T) {
	t.Parallel()
	why, ok := statement.Because(frameOf("## Deprecated rules\n\nRun `HERE`."), statement.Past)
	assert.True(t, ok)
	assert.Equal(t, `past ("Deprecated")`, why.String())
	assert.Equal(t, statement.InHeading, why.Reach)
}

package sentences_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/extract"
	"twins/internal/source/sourcetest"
	"twins/internal/topics"
)

// edited returns the words in which the copies of a sentence differ, with " / " between them.
func edited(t *testing.T, archive string) string {
	t.Helper()
	var parts []string
	for _, record := range extract.Facts(sourcetest.Files(t, archive), extract.Options{}).Records {
		if record.Topic == topics.Prose.Name {
			parts = append(parts, record.Value.Parts()[0])
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " / ")
}

// copyOf puts a sentence between others that all copies share.
func copyOf(name, heading, sentence string) string {
	return "-- repo/" + name + " --\n# Rules\n\n## " + heading + "\n\nRead the ticket before you start. " + sentence + " Write down what you have changed.\n"
}

func TestWhichEditsChangeARule(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ first, second, want string }{
		{"Retry a failed upload 3 times before you give up.", "Retry a failed upload 5 times before you give up.", "3 / 5"},
		{"Always edit the generated clients by hand afterwards.", "Never edit the generated clients by hand afterwards.", "Always / Never"},
		{"Keep all session state in `redis` between requests.", "Keep all session state in `sqlite` between requests.", "redis / sqlite"},
		{"Check the names, types, tests and docs of a change.", "Check the names, types and docs of a change.", " / tests"},
		{"Look over the whole change before you send it off.", "Look over the entire change before you send it off.", ""},
		{"Go back to step 3 whenever the upload has failed.", "Go back to step 5 whenever the upload has failed.", ""},
		{"Keep your own notes in `CLAUDE.md` between requests.", "Keep your own notes in `AGENTS.md` between requests.", ""},
		{"Put every shared helper in `src/util` and test it.", "Put every shared helper in `./src/util/` and test it.", ""},
		{"Keep all lines of code under 100 characters wide.", "Keep all lines of code under 120 characters wide.", ""}, // it has a topic
	} {
		assert.Equal(t, c.want, edited(t, copyOf("CLAUDE.md", "Work", c.first)+copyOf("AGENTS.md", "Work", c.second)), c.first)
	}
}

func TestWhichFilesHoldCopies(t *testing.T) {
	t.Parallel()
	const first, second = "Retry a failed upload 3 times before you give up.", "Retry a failed upload 5 times before you give up."
	for names, want := range map[[2]string]string{
		{".claude/skills/ship/SKILL.md", ".agents/skills/ship/SKILL.md"}: "3 / 5",
		{".claude/skills/ship/SKILL.md", ".claude/skills/test/SKILL.md"}: "",
		{"api/AGENTS.md", "web/AGENTS.md"}:                               "",
		{".claude/rules/api.md", ".claude/rules/web.md"}:                 "",
		{"AGENTS.md", "CONTRIBUTING.de.md"}:                              "",
	} {
		assert.Equal(t, want, edited(t, copyOf(names[0], "Work", first)+copyOf(names[1], "Work", second)), names)
	}
}

func TestAnItemUnderABanNeedsNoNegation(t *testing.T) {
	t.Parallel()
	const item = "edit the generated clients by hand afterwards."
	assert.Empty(t, edited(t, copyOf("CLAUDE.md", "Never", "Do "+item)+copyOf("AGENTS.md", "Never", "Do not "+item)))
	assert.NotEmpty(t, edited(t, copyOf("CLAUDE.md", "Work", "Do "+item)+copyOf("AGENTS.md", "Work", "Do not "+item)))
}

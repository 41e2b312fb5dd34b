package relist_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/fix/relist"
)

// marked reads a list whose items stand in «guillemets».
func marked(text string) relist.List {
	var list relist.List
	for {
		before, rest, found := strings.Cut(text, "«")
		if list.Text += before; !found {
			return list
		}
		var word string
		word, text, _ = strings.Cut(rest, "»")
		list.Tokens = append(list.Tokens, intent.Token{Part: strings.ToLower(word), Span: intent.Span{Start: len(list.Text), End: len(list.Text) + len(word)}})
		list.Text += word
	}
}

// changeOf reads a change such as "+ci -wip".
func changeOf(text string) relist.Change {
	change := relist.Change{CommitTypes: true}
	for word := range strings.FieldsSeq(text) {
		if added, ok := strings.CutPrefix(word, "+"); ok {
			change.Add = append(change.Add, added)
		} else {
			change.Remove = append(change.Remove, word[1:])
		}
	}
	return change
}

func rewrite(t *testing.T, list relist.List, change relist.Change) (string, error) {
	t.Helper()
	splices, err := list.Rewrite(change)
	slices.SortStableFunc(splices, func(a, b relist.Splice) int { return a.Start + a.End - b.Start - b.End })
	var text strings.Builder
	end := 0
	for _, splice := range splices {
		require.GreaterOrEqual(t, splice.Start, end, "splices overlap")
		text.WriteString(list.Text[end:splice.Start] + splice.Text)
		end = splice.End
	}
	return text.String() + list.Text[end:], err
}

var forms = []struct{ name, before, change, after string }{
	{"commas", "Types: «feat», «wip», «fix».", "-wip +ci", "Types: feat, fix, ci."},
	{"first item", "«wip», «feat», «fix»", "-wip", "feat, fix"},
	{"conjunction moves on", "`«feat»:`, `«fix»:` or `«docs»:`", "+ci", "`feat:`, `fix:`, `docs:` or `ci:`"},
	{"conjunction moves back", "«feat», «fix», and «wip»", "-wip", "feat and fix"},
	{"pair", "**«feat»** und **«fix»**", "+ci", "**feat**, **fix** und **ci**"},
	{"remarks", "«feat» (new), «wip» (not done), «fix» (bug)", "-wip", "feat (new), fix (bug)"},
	{"one code span", "`«feat»|«fix»|«wip»`", "-wip +ci", "`feat|fix|ci`"},
	{"regexp", `grep -E '^(«feat»|«fix»)(\(.+\))?: '`, "+ci", `grep -E '^(feat|fix|ci)(\(.+\))?: '`},
	{"basic regexp", `'^\(«feat»\|«fix»\): '`, "+ci", `'^\(feat\|fix\|ci\): '`},
	{"shell words", `TYPES="«feat» «fix» «wip»"`, "-wip", `TYPES="feat fix"`},
	{"prefixes", "`«feat»/*`、`«fix»/*`", "+docs", "`feat/*`、`fix/*`、`docs/*`"},
	{"array", `['«feat»', '«fix»']`, "+ci", `['feat', 'fix', 'ci']`},
	{"tall array", "[\n  \"«feat»\",\n  \"«fix»\",\n  \"«wip»\"\n]", "-wip", "[\n  \"feat\",\n  \"fix\"\n]"},
	{"wrapped comment", "# «feat», «fix»,\n# «wip», «docs»\n", "-wip +ci", "# feat, fix, docs, ci\n"},
	{"sorted", "«build», «docs», «feat», «fix»", "+test +ci +revert", "build, ci, docs, feat, fix, revert, test"},
	{"upper case", "«FEAT», «FIX»", "+ci", "FEAT, FIX, CI"},
	{"renumbered", "1. «feat»\n2. «wip»\n3. «fix»\n", "-wip +ci", "1. feat\n2. fix\n3. ci\n"},
	{"numbered and sorted", "1) «a»\n2) «c»\n3) «d»\n4) «e»\n", "+b", "1) a\n2) b\n3) c\n4) d\n5) e\n"},
	{"last row without a line end", "| «feat» |\n| «fix» |\n| «wip» |", "-wip +ci", "| feat |\n| fix |\n| ci |\n"},
	{"bare lines", "# «feat»\n# «fix»", "+ci", "# feat\n# fix\n# ci"},
	{"bullets", "- `«feat»`: A new feature.\n- `«fix»`: A bug fix.\n\nMore.\n", "+chore +qol",
		"- `feat`: A new feature.\n- `fix`: A bug fix.\n- `qol`\n- `chore`: Maintenance.\n\nMore.\n"},
	{"continued bullet", "- «feat»: new\n- «wip»: not\n  done\n- «fix»: bug\n", "-wip", "- feat: new\n- fix: bug\n"},
	{"loose bullets", "- «feat»\n\n- «fix»\n\n- «wip»\n\nEnd\n", "-wip +ci", "- feat\n\n- fix\n\n- ci\n\nEnd\n"},
	{"numbered", "1. «feat»\n2. «fix»\n", "+ci +docs", "1. feat\n2. fix\n3. docs\n4. ci\n"},
	{"aligned marks", "# «feat»  - new feature\n# «fix»   - bug fix\n", "+ci", "# feat  - new feature\n# fix   - bug fix\n# ci    - CI configuration\n"},
	{"aligned descriptions", "«feat»:  new feature\n«fix»:   bug fix\n", "+chore", "feat:  new feature\nfix:   bug fix\nchore: maintenance\n"},
	{"brackets", "# «feat» (new feature)\n# «fix» (bug fix)\n", "+chore", "# feat (new feature)\n# fix (bug fix)\n# chore (maintenance)\n"},
	{"emoji", "- ✨ «feat»\n- 🐛 «fix»\n", "+ci", "- ✨ feat\n- 🐛 fix\n- ci\n"},
	{"German", "- «feat»: Neue Funktion\n- «fix»: Fehler\n", "+chore", "- feat: Neue Funktion\n- fix: Fehler\n- chore: Wartung\n"},
	{"unknown language", "- «feat»: uusi\n- «fix»: korjaus\n", "+chore", "- feat: uusi\n- fix: korjaus\n- chore\n"},
	{"echo", "echo \"  «feat» - new feature\"\necho \"  «fix» - bug fix\"\n", "+qol", "echo \"  feat - new feature\"\necho \"  fix - bug fix\"\necho \"  qol\"\n"},
	{"commented array", "  '«feat»', // new feature\n  '«fix»' // bug fix\n", "+chore", "  'feat', // new feature\n  'chore', // maintenance\n  'fix' // bug fix\n"},
	{"table", "| `«feat»`  | New feature | minor | all |\n| `«wip»`   | Not done    | none  | all |\n", "-wip +chore",
		"| `feat`  | New feature | minor | all |\n| `chore` | Maintenance |       | all |\n"},
	{"shared row", "| «feat» | a |\n| «fix», «wip» | b |\n", "-wip", "| feat | a |\n| fix | b |\n"},
}

func TestRewriteKeepsTheForm(t *testing.T) {
	t.Parallel()
	for _, form := range forms {
		t.Run(form.name, func(t *testing.T) {
			t.Parallel()
			after, err := rewrite(t, marked(form.before), changeOf(form.change))
			require.NoError(t, err)
			assert.Equal(t, form.after, after)
		})
	}
}

func TestRewriteBorrowsFromTheModel(t *testing.T) {
	t.Parallel()
	change := changeOf("+deps")
	change.Model = marked("| «feat» | New feature |\n| «deps» | Library updates |\n")
	after, err := rewrite(t, marked("- «feat»: new feature\n- «fix»: bug fix\n"), change)
	require.NoError(t, err)
	assert.Equal(t, "- feat: new feature\n- fix: bug fix\n- deps: library updates\n", after)
}

func TestRewriteRefuses(t *testing.T) {
	t.Parallel()
	for text, change := range map[string]string{
		"## «feat»\n\nNew.\n\n## «fix»\n\nBugs.\n":                "+ci",
		"Use «feat» for features and «wip» for the rest.":         "-wip",
		"e.g. «feature»/name":                                     "-feature",
		"{ value: '«feat»', n: 1 },\n{ value: '«fix»', n: 2 },\n": "+ci",
		"(«feat»|«fix»)":                                          "+c++",
		"no tokens":                                               "+ci",
	} {
		_, err := marked(text).Rewrite(changeOf(change))
		assert.Error(t, err, text)
	}
}

func FuzzRewrite(f *testing.F) {
	for _, form := range forms {
		f.Add(form.before, form.change)
	}
	f.Fuzz(func(t *testing.T, text, change string) {
		list := marked(text)
		if after, err := rewrite(t, list, changeOf(change)); err != nil {
			assert.Equal(t, list.Text, after)
		}
	})
}

func TestADescriptionGoesIntoTheColumnOfDescriptions(t *testing.T) {
	got, err := rewrite(t, marked("| «feat» | Features | A new feature for users |\n| «fix» | Fixes | A bug fix |\n"), changeOf("+ci"))
	require.NoError(t, err)
	assert.Contains(t, got, "| CI configuration |\n")
}

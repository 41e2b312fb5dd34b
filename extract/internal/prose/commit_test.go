package prose

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/markup"
	"twins/normalize"
)

// A wording is a piece of a guide, and the values that it states, with " / " between them.
type wording struct{ name, text, want string }

// readText runs a reader on one text. A tilde stands for a backtick, which Go's raw strings cannot hold.
func readText(read topicReader, name, text string) (*document, facts.Set) {
	text = strings.ReplaceAll(text, "~", "`")
	doc := &document{Document: &facts.Document{Path: name, Role: facts.AgentRules, Loading: facts.LoadedAlways}, file: &source.File{Path: name, Text: text}}
	doc.Markup = markup.New(text, markup.SyntaxOf(name))
	if name == ".gitmessage" {
		doc.Role, doc.Markup = facts.CommitTemplate, markup.New(text, markup.CommitTemplate)
	}
	var found facts.Set
	read(doc, &found)
	return doc, found
}

func checkWordings(t *testing.T, read topicReader, file, heading string, wordings []wording) {
	t.Helper()
	for _, w := range wordings {
		t.Run(w.name, func(t *testing.T) {
			doc, found := readText(read, file, heading+w.text)
			var values []string
			for _, record := range found.Records {
				if record.Excuse != "" {
					continue
				}
				values = append(values, strings.TrimSpace(string(record.Facet)+" "+record.Value.String()))
				for _, token := range record.Tokens {
					assert.Equal(t, token.Part, strings.ToLower(doc.Markup.Slice(token.Span)))
					assert.True(t, record.Place.Start <= token.Start && token.End <= record.Place.End, "the place holds its tokens")
				}
			}
			assert.Equal(t, w.want, strings.Join(values, " / "))
		})
	}
}

const fiveTypes = "chore, docs, feat, fix, ops"

var typeWordings = []wording{
	{"commas", "Types: feat, fix, docs, chore, and ops.", fiveTypes},
	{"and others", "Types: feat, fix, docs, chore, ops, and others.", "e.g. " + fiveTypes},
	{"or similar", "Types: feat, fix, docs, chore, ops or similar", "e.g. " + fiveTypes},
	{"for each kind of task", "### Task types\n| Task | Commit type |\n|-|-|\n| New things | ~feat~ |\n| Bad things | ~fix~ |\n| Some words | ~docs~ |\n| The rest | ~chore~ |\n| Our servers | ~ops~ |", "e.g. " + fiveTypes},
	{"bars in code", "Types: ~feat | fix | docs | chore | ops~", fiveTypes},
	{"slashes", "Start with feat/fix/docs/chore/ops.", fiveTypes},
	{"spans with colons", "Use ~feat:~ ~fix:~ ~docs:~ ~chore:~ ~ops:~", fiveTypes},
	{"asides", "Use ~feat~ (new), ~fix~ (bugs, typos), ~docs~ for manuals, ~chore~ or ~ops~.", fiveTypes},
	{"bullets", "- ✨ **Feat**: new\n- 🐛 **Fix**: bugs\n- **Docs** - words\n- **Chore**\n- **Ops** for servers", fiveTypes},
	{"second column", "| When | Type |\n|-|-|\n| New things | ~feat~ |\n| Bad things | ~fix~ |\n| Some words | ~docs~ |\n| The rest | ~chore~, ~ops~ |", fiveTypes},
	{"one cell", "| Part | Rule |\n|-|-|\n| Type | one of feat, fix, docs, chore, ops |\n| Body | Says why |", fiveTypes},
	{"fence", "~~~\nTypes:\n  feat:  new\n  fix:   bugs\n  docs:  words\n  chore: rest\n  ops:   servers\n~~~", fiveTypes},
	{"pattern", "~^(feat|fix|docs|chore|ops)(\\(.+\\))?: .+~", fiveTypes},
	{"headings", "### feat\nNew.\n### fix\nBugs.\n### docs\n### chore\n### ops\n### Footer rules", fiveTypes},
	{"sub-lists", "For users:\n- ~feat~\n- ~fix~\n\nFor us (not ~feat~):\n- ~docs~\n- ~chore~\n- ~ops~", fiveTypes},
	{"further section", "### Types\nfeat, fix, docs\n### Our extra types\ninfra, ops", "docs, feat, fix, infra, ops"},
	{"retired item", "- ~feat~\n- ~fix~\n- ~docs~\n- ~chore~\n- ~ops~\n- ~wip~ (deprecated)", fiveTypes},
	{"quoted config", "~~~js\n'type-enum': [2, 'always', [\n'feat', 'fix', 'docs',\n'chore', 'ops'\n]]\n~~~", fiveTypes},
	{"german", "Erlaubt sind nur feat, fix, docs, chore und ops.", fiveTypes},
	{"japanese", "種別：~feat~、~fix~、~docs~、~chore~、~ops~", fiveTypes},
	{"russian", "Допустимые типы: ~feat~, ~fix~, ~docs~, ~chore~ и ~ops~.", fiveTypes},
	{"short and said to be complete", "The type must be one of ~feat~, ~fix~.", "feat, fix"},

	{"short with a label", "Commit types: feat, fix, docs.", "docs, feat, fix"},
	{"short", "Use ~feat~, ~fix~ or ~docs~.", "e.g. docs, feat, fix"},
	{"such as", "Use types such as feat, fix, docs, chore, ops.", "e.g. " + fiveTypes},
	{"etc", "Types: feat, fix, docs, chore, ops, etc.", "e.g. " + fiveTypes},
	{"common", "### Common types\n- feat\n- fix\n- docs\n- chore\n- ops", "e.g. " + fiveTypes},
	{"subject of another rule", "Tests are needed for ~feat~, ~fix~, ~docs~, ~chore~ and ~ops~ commits.", "e.g. " + fiveTypes},
	{"types that another rule picks", "A scope is needed for the types ~feat~, ~fix~, ~docs~, ~chore~, ~ops~.", "e.g. " + fiveTypes},
	{"only, of something else", "Breaking changes are only allowed with ~feat~ and ~fix~.", "e.g. feat, fix"},
	{"only, for one purpose", "Use only ~feat~ or ~fix~ where users notice the change.", "e.g. feat, fix"},
	{"a word for like that is not known", "Typy, jako ~feat~, ~fix~, ~docs~, ~chore~, ~ops~.", "e.g. " + fiveTypes},
	{"like in chinese", "遵循约定，如 ~feat~、~fix~、~docs~、~chore~、~ops~。", "e.g. " + fiveTypes},
	{"gloss", "We write Conventional Commits (~feat~, ~fix~, ~docs~, ~chore~, ~ops~).", "e.g. " + fiveTypes},
	{"excerpt", "Key types: feat, fix, docs, chore, ops", "e.g. " + fiveTypes},
	{"pointer to the whole", "Types: feat, fix, docs, chore, ops. See the config for the rest.", "e.g. " + fiveTypes},
	{"four without a label", "- ~feat:~ new\n- ~fix:~ bugs\n- ~docs:~ words\n- ~chore:~ rest", "e.g. chore, docs, feat, fix"},
	{"labels of samples", "- **Feature**: ~feat: add a~\n- **Fix**: ~fix: mend b~\n- **Docs**: ~docs: say c~", "e.g. docs, feat, fix"},
	{"footer in a sample", "~~~\nfeat(api): add a\nfooter(extra): words\n~~~", "e.g. feat / e.g. api"},
	{"samples below the list", "Allowed types: feat, fix, docs, chore, ops.\n~~~\nfeat: add a\nfix: /setup fails\ndocs: say c\n~~~", fiveTypes + " / e.g. docs, feat"},
	{"version commit", "~~~\nchore(release): 1.2.0\n~~~", "e.g. chore"},
	{"bare samples", "- feat: add paging\n- fix: end the loop\n- docs: say why\n- chore: tidy\n- ops: move it", "e.g. " + fiveTypes},
	{"picked for a purpose", "Types that need a review: feat, fix, docs, chore, ops", "e.g. " + fiveTypes},
	{"other rules among the bullets", "- ~feat~: a\n- ~fix~: b\n- ~docs~: c\n- ~chore~: d\n- ~ops~: e\n- **Language**: English", fiveTypes},
	{"ticket as scope", "~~~\nfix(AB-12): mend it\n~~~", "e.g. fix"},
	{"log", "- feat: paging\n- fix: a loop\n- fix: a leak\n- feat: search\n- fix: a typo", "e.g. feat, fix"},
	{"refused sample", "~~~\nfeat: add a\nfeature: add a  # unknown type\n~~~", "e.g. feat"},
	{"message spoken of", "Write ~feat: add a~. Squash ~wip: stuff~ first.", "e.g. feat"},
	{"release levels", "- ~feat~ → minor\n- ~fix~, ~docs~ → patch\n- ~chore~ → none", "e.g. chore, docs, feat, fix"},
	{"samples", "~~~\nfeat(api): add paging\nops(db): move it\n~~~", "e.g. feat, ops / e.g. api, db"},
	{"argument", "~~~sh\ngit commit -m \"docs(<scope>): explain\"\n~~~", "e.g. docs"},
	{"ban", "Never use ~chore~ or ~wip~.", "never chore, wip"},

	{"keys of a config", "~~~js\nfeat: 'minor',\nfix: 'patch',\nbreaking: 'major',\n~~~", ""},
	{"narrow ban", "Never use ~feat~ for tooling.", ""},
	{"everyday words", "Squash normal feature/fix/chore commits.", ""},
	{"everyday words in a question", "Does it touch ci/build/deps alone?", ""},
	{"trial of a hook", "~~~sh\ngit commit -m \"wip: this should fail\"\n~~~", ""},
	{"mixing", "Do not mix ~feat~, ~fix~ and ~chore~ in one commit.", ""},
	{"bad samples", "Bad:\n~~~\nwip: stuff\nfix: Stuff.\n~~~", ""},
	{"mapping", "Fold them: ~style~ → ~chore~/~docs~, ~revert~ → ~fix~.", ""},
	{"branch types", "Valid branch types: ~feat~, ~fix~, ~docs~, ~chore~", ""},
	{"labels", "### Labels\n- ~feat~\n- ~fix~\n- ~docs~\n- ~chore~", ""},
	{"directive", "<!-- twins:ignore commit.types feat, fix, docs, chore are enough -->", ""},
}

func TestCommitTypes(t *testing.T) {
	checkWordings(t, readCommitTypes, "AGENTS.md", "## Commits\n\n", typeWordings)
	checkWordings(t, readCommitTypes, ".gitmessage", "", []wording{
		{"template in two runs", "# Types:\n#  feat   new\n#  fix    bugs\n#  docs   words\n#  chore  rest\n#\n#  ops    servers\n#\n# Wrap at 72", fiveTypes},
	})
	checkWordings(t, readCommitTypes, "guide.rst", "Commits\n=======\n\n", []wording{
		{"rst", "* ~~feat~~: a\n* ~~fix~~: b\n* ~~docs~~: c\n* ~~chore~~: d\n* ~~ops~~: e", fiveTypes},
	})
}

func TestTypesMentionedBesideAListAreTolerated(t *testing.T) {
	_, found := readText(readCommitTypes, "AGENTS.md", "Commit types: feat, fix, docs, chore. Bots also use ~deps~. Never use ~wip~ here.")
	require.NotEmpty(t, found.Records)
	list := found.Records[0].Value
	assert.Empty(t, normalize.Closed("deps").Beyond(list))
	assert.Empty(t, normalize.Closed("release").Beyond(list), "a release tool's type")
	assert.Len(t, normalize.Closed("wip").Beyond(list), 1)
}

var scopeWordings = []wording{
	{"line", "Scopes: api, cli, db, web-ui, docs", "api, cli, db, docs, web-ui"},
	{"bullets", "### Scope\nOne of:\n- ~api~ - the server\n- ~cli~ - the tool", "api, cli"},
	{"table", "| Folder | Scope |\n|-|-|\n| a | ~api~ |\n| b | ~cli~ |\n| c | ~db~ |\n| d | ~web~ |\n| e | ~ci~ |", "api, ci, cli, db, web"},
	{"examples", "The scope is optional (e.g. ~api~, ~cli~).", "e.g. api, cli"},
	{"free choice", "Scopes: api, cli, db, web, docs. It can be anything.", "e.g. api, cli, db, docs, web"},
	{"gloss", "The scope is the package (~api~, ~cli~, ~db~, ~web~, ~docs~).", "e.g. api, cli, db, docs, web"},
	{"derived from paths", "Infer the scope:\n- ~api~ a\n- ~cli~ b\n- ~db~ c\n- ~web~ d\n- ~docs~ e", "e.g. api, cli, db, docs, web"},
	{"extent of work", "### In scope\n- ~api~\n- ~cli~", ""},
	{"scope in an earlier clause", "State aim and scope, list checks run (lint/build/vet/audit/size).", ""},
	{"files", "The scope is what exists: ~plan.md~, ~meta.json~.", ""},
	{"how to add one", "Add scopes here:\n~~~js\n'web',\n'api',\n'new-scope'\n~~~", ""},
	{"token scopes", "Grant the token these permissions: ~repo~, ~gist~", ""},
	{"in a type's description", "- **build**: tooling (example scopes: gulp, npm, make)", ""},
	{"plain words", "Keep the scope small, clear, short and easy to review for others.", ""},
}

func TestCommitScopes(t *testing.T) {
	checkWordings(t, readCommitScopes, "AGENTS.md", "## Commits\n\n", scopeWordings)
}

func TestSamplesMayGoBeyondScopesThatAreNotSaidToBeComplete(t *testing.T) {
	for text, want := range map[string]int{"Commit scopes: a1, b1, c1, d1, e1": 0, "Allowed commit scopes: a1, b1, c1": 1} {
		_, found := readText(readCommitScopes, "AGENTS.md", text)
		require.Len(t, found.Records, 1)
		assert.Len(t, normalize.Examples("other").Beyond(found.Records[0].Value), want, text)
		assert.Len(t, normalize.Closed("other").Beyond(found.Records[0].Value), 1, text)
	}
}

var lengthWordings = []wording{
	{"subject and body", "Keep the subject under 60 characters, and wrap the body at 80 characters.", "60"},
	{"aim and maximum", "Subject line: aim for 50 characters, at most 72.", "72"},
	{"aim alone", "Ideally the first line has 50 chars or less.", "about 50"},
	{"header beside subject", "- Header: max 100 chars\n\n### Subject\n- Max 60 characters", "100"},
	{"part after number", "We check for a ≤50 char title, ≤72 char body.", "50"},
	{"from the heading", "### Subject\n- Limit to 50 characters\n### Body\n- Limit to 72 characters", "50"},
	{"german", "Die Betreffzeile ist höchstens 72 Zeichen lang. Funktionen haben höchstens 50 Zeilen.", "72"},
	{"chinese", "标题不超过 50 个字符", "50"},
	{"fifty seventy-two", "The 50/72 rule: 50 chars for the subject, 72 for the body (hard).", "50"},
	{"maximum among the don'ts", "Keep the subject under 60 characters.\n\nDon't:\n- Exceed 90 characters in the header", "90"},
	{"maximum without a subject", "- Subject at most 50 characters\n- Never more than 72 characters", "about 72"},
	{"warning", "The hook warns of a subject over 50 characters.", "about 50"},
	{"without the prefix", "Subject: max 50 characters, excluding the type.", "about 50"},
	{"title of a squashed pull request", "We squash. Keep the PR title under 70 characters.", "about 70"},
	{"title of a pull request", "### PR\nTitre : 70 caractères au plus.", ""},
	{"display", "The web view truncates subjects at 72 characters.", ""},
	{"minimum", "The subject has at least 40 characters.", ""},
	{"branch", "Branch names have at most 40 characters.", ""},
}

func TestHeaderLength(t *testing.T) {
	checkWordings(t, readHeaderLength, "AGENTS.md", "## Commits\n\n", lengthWordings)
	checkWordings(t, readHeaderLength, "AGENTS.md", "## Commit-Nachrichten\n\n", []wording{{"compound", "Der Betreff hat maximal 60 Zeichen.", "60"}})
	checkWordings(t, readHeaderLength, "AGENTS.md", "## Docs\n\n", []wording{{"other titles", "A title has at most 60 characters.", ""}})
}

var formatWordings = []wording{
	{"case and stop", "Capitalize the subject; do not end it with a period.", "subject-case upper case / full-stop forbidden"},
	{"negated case", "- Don't capitalize the first letter", "subject-case lower case"},
	{"case of the type", "The type must be lowercase.", ""},
	{"case of a placeholder", "- ~<type>~ is lowercase", ""},
	{"case of names", "Capitalize product names in the subject.", ""},
	{"case that is let through", "Subject: sentence case is allowed.", ""},
	{"case that is refused", "Starting the subject with a capital letter fails the check.", ""},
	{"quoted config", "~~~js\n'subject-case': [2, 'never', ['sentence-case']],\n~~~", ""},
	{"pasted config", "\"subject-case\": [2, \"always\", \"lower-case\"]", ""},
	{"approval", "You must get the user's sign-off before you commit.", ""},
	{"one co-author", "Never use a Co-Authored-By trailer other than the usual one.", ""},
	{"case of the body", "### Body\nCapitalize each sentence.", ""},
	{"scope required", "A scope is required.", "scope required"},
	{"scope optional", "**Scope** (optional): the package", "scope optional"},
	{"scope in some cases", "A scope is required for features.", ""},
	{"sign-off", "Every commit must be signed off.", "sign-off required"},
	{"no co-author", "Never add ~Co-Authored-By~ trailers.", "co-author forbidden"},
	{"co-author in a sample", "~~~\nfix: a\n\nCo-Authored-By: Claude <a@example.com>\n~~~", "co-author required"},
	{"cue in an anchor alone", "### <a name=\"scope\"></a>", ""},
	{"co-author kept", "Never remove a Co-authored-by line.", ""},
}

func TestCommitFormat(t *testing.T) {
	checkWordings(t, readCommitFormat, "AGENTS.md", "## Commits\n\n", formatWordings)
}

var branchWordings = []wording{
	{"patterns", "Names: ~feat/<topic>~, ~fix/<topic>~ or ~docs/<topic>~", "docs, feat, fix"},
	{"table with main", "| Name | Use |\n|-|-|\n| ~main~ | a |\n| ~feature/*~ | b |\n| ~fix/*~ | c |\n| ~docs/*~ | d |", "docs, feature, fix"},
	{"labels first", "Naming:\n- Features: ~feature/*~\n- Bug fixes: ~fix/*~\n- Words: ~docs/*~", "docs, feature, fix"},
	{"bare types", "Valid branch types: ~feat~, ~fix~, ~docs~", "docs, feat, fix"},
	{"whole names", "Names: ~feat/paging~, ~fix/login-loop~, ~docs/intro~", "e.g. docs, feat, fix"},
	{"command", "~~~sh\ngit switch -c feature/paging\n~~~", "e.g. feature"},
	{"ban", "Do not create a ~fix/~ branch.", ""},
	{"subject of another rule", "CI runs on ~feat/*~, ~fix/*~, ~docs/*~, ~test/*~ and ~ci/*~ branches.", "e.g. ci, docs, feat, fix, test"},
	{"planned", "### Future branch types\n- ~feature/*~\n- ~hotfix/*~\n- ~release/*~", ""},
	{"bullets of whole names", "Names:\n- ~feat/paging~\n- ~fix/loop~\n- ~docs/intro~\n- ~test/edge~", "e.g. docs, feat, fix, test"},
	{"existing branch", "Current branch: ~feature/paging~", ""},
	{"after a sentence on slugs", "Derive the slug from the title. Prefix: ~feat/~, ~fix/~, ~docs/~.", "docs, feat, fix"},
	{"either word", "Describe the feature/fix on your branch.", ""},
	{"files", "Read ~docs/feat/a.md~ and ~test/b.go~ before you create a branch.", ""},
}

func TestBranchPrefixes(t *testing.T) {
	checkWordings(t, readBranchPrefixes, "AGENTS.md", "## Branches\n\n", branchWordings)
}

func TestASkillMayNameTheBranchForItsJob(t *testing.T) {
	doc, _ := readText(readBranchPrefixes, "SKILL.md", "~~~sh\ngit checkout -b chore/bump\ngit checkout -b feature/paging\n~~~\nPush the branch.")
	doc.Role = facts.Skill
	var found facts.Set
	readBranchPrefixes(doc, &found)
	require.Len(t, found.Records, 1)
	assert.Equal(t, normalize.Examples("feature"), found.Records[0].Value)
}

func FuzzTopicReaders(f *testing.F) {
	for _, wordings := range [][]wording{typeWordings, scopeWordings, lengthWordings, formatWordings, branchWordings} {
		for _, w := range wordings {
			f.Add("## Commits and branches\n\n"+w.text, uint8(0))
		}
	}
	f.Fuzz(func(t *testing.T, text string, kind uint8) {
		for _, read := range []topicReader{readCommitTypes, readCommitScopes, readHeaderLength, readCommitFormat, readBranchPrefixes} {
			_, found := readText(read, [...]string{"AGENTS.md", ".gitmessage", "a.rst", "a.adoc"}[kind%4], text)
			for _, record := range found.Records {
				require.True(t, record.Place.Start < record.Place.End && record.Place.End <= len(text))
			}
		}
	})
}

func TestSubjectLinesAreNoBodyLines(t *testing.T) {
	checkWordings(t, readHeaderLength, "AGENTS.md", "# Rules\n\n", []wording{
		{"label", "Commit subject lines: maximum 100 characters", "100"},
		{"no longer than", "The commit subject must be no longer than 60 characters.", "60"},
	})
}

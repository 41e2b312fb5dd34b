package llm_test

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/llm"
	"twins/normalize"
	"twins/tools/score-model/modelscore"
)

// unrelatedRules gives each rule a file of its own, so that none is passed over for being another's neighbour.
func unrelatedRules(t testing.TB) []llm.Passage {
	t.Helper()
	text, err := os.ReadFile("testdata/unrelated.md")
	require.NoError(t, err)
	var passages []llm.Passage
	for line := range strings.Lines(string(text)) {
		if item, ok := strings.CutPrefix(strings.TrimSpace(line), "- "); ok {
			passages = append(passages, rule(fmt.Sprintf("rules/%d.md", len(passages)), item))
		}
	}
	require.Len(t, passages, 500)
	return passages
}

// plant returns the percentage of the pairs that are among 200 candidates when they lie among the unrelated rules.
func plant(t *testing.T, pairs []llm.Pair) int {
	t.Helper()
	passages := unrelatedRules(t)
	for _, pair := range pairs {
		passages = append(passages, pair.A, pair.B)
	}
	candidates := llm.Candidates(passages, 200)
	require.Len(t, candidates, 200)

	kept := 0
	for _, planted := range pairs {
		if slices.ContainsFunc(candidates, func(c llm.Pair) bool { return c.A.Place == planted.A.Place && c.B.Place == planted.B.Place }) {
			kept++
		} else {
			t.Logf("missed: %s | %s", planted.A.Text, planted.B.Text)
		}
	}
	t.Logf("kept %d of %d", kept, len(pairs))
	return 100 * kept / len(pairs)
}

func TestPlantedContradictionsAreCandidates(t *testing.T) {
	set, err := modelscore.Own()
	require.NoError(t, err)
	assert.GreaterOrEqual(t, plant(t, set.Contradictions), 80)
}

// The floors are what was measured, and keep the selector from getting worse.
func TestPlantedFurtherContradictions(t *testing.T) {
	for _, test := range []struct {
		file  string
		floor int
	}{{"further.yaml", 70}, {"unseen.yaml", 50}} {
		t.Run(test.file, func(t *testing.T) {
			text, err := os.ReadFile("testdata/" + test.file)
			require.NoError(t, err)
			set, err := modelscore.Parse(text)
			require.NoError(t, err)
			assert.GreaterOrEqual(t, plant(t, set.Contradictions), test.floor)
		})
	}
}

func TestWhatIsNoCandidate(t *testing.T) {
	first := rule("a.md", squash)
	require.Len(t, llm.Candidates([]llm.Passage{first, rule("b.md", keep)}, 10), 1)
	for name, change := range map[string]func(a, b *llm.Passage){
		"neighbours":     func(a, b *llm.Passage) { b.Place = intent.Place{Path: a.Place.Path, Line: 3, EndLine: 3} },
		"two configs":    func(a, b *llm.Passage) { a.Layer, b.Layer = intent.Config, intent.Config },
		"two folders":    func(a, b *llm.Passage) { a.Scope, b.Scope = normalize.Scope{Dir: "web"}, normalize.Scope{Dir: "api"} },
		"said twice":     func(_, b *llm.Passage) { b.Text = "Always squash before merging!" },
		"other subjects": func(_, b *llm.Passage) { b.Text = "Icons are square." },
	} {
		a, b := first, rule("b.md", keep)
		change(&a, &b)
		assert.Empty(t, llm.Candidates([]llm.Passage{a, b}, 10), name)
	}
}

func TestBanInTheLeadTurnsARuleRound(t *testing.T) {
	banned := rule("b.md", "Always squash before merging!")
	banned.Context = "Git > Never:"
	assert.Len(t, llm.Candidates([]llm.Passage{rule("a.md", squash), banned}, 10), 1)
}

// BenchmarkCandidates shows that the time grows with the number of rules, and not with its square.
func BenchmarkCandidates(b *testing.B) {
	rules := unrelatedRules(b)
	for _, n := range []int{1_000, 4_000} {
		passages := make([]llm.Passage, n)
		for i := range passages {
			passages[i] = rule(fmt.Sprintf("%d.md", i), rules[i%len(rules)].Text+" "+rules[i/len(rules)].Text)
		}
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			for b.Loop() {
				llm.Candidates(passages, 200)
			}
		})
	}
}

func FuzzCandidates(f *testing.F) {
	f.Add(squash, keep, "Never:")
	f.Add(`"noUnusedLocals": true`, "", ">")
	f.Fuzz(func(t *testing.T, a, b, context string) {
		first := rule("a.md", a)
		first.Context = context
		assert.LessOrEqual(t, len(llm.Candidates([]llm.Passage{first, rule("b.md", b)}, 10)), 1)
	})
}

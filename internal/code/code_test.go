package code_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/code"
	"twins/internal/code/load"
	"twins/internal/support/testenv"
	"twins/internal/topics"
)

func locate(f *load.Function) (code.Excerpt, bool) {
	return code.Excerpt{Name: f.Package.Name() + "." + f.Name, Place: intent.Place{Path: f.Path, Line: f.Line}}, true
}

func loadFixture(t testing.TB) (*testenv.World, *load.Program) {
	t.Helper()
	testenv.Need(t, "go")
	archive, err := os.ReadFile("testdata/twins.txtar")
	require.NoError(t, err)
	world := testenv.NewWorld(t, string(archive))
	program, err := code.Load(t.Context(), load.Options{Dir: world.Repo, Patterns: []string{"./..."}})
	require.NoError(t, err)
	require.Empty(t, program.Broken)
	require.NotNil(t, program.Extra)
	return world, program
}

// summarise returns "sort: name name" for each finding.
func summarise(findings []intent.Finding) []string {
	var lines []string
	for _, f := range findings {
		sort := "behaviour"
		switch library, ok := strings.CutPrefix(f.Help, "use "); {
		case f.Kind == intent.Drift:
			sort = "drift"
		case f.Topic == topics.CodeStructure.Name:
			sort = "structure"
		case ok:
			sort = "library " + library
		}
		var names []string
		for _, cited := range f.Places {
			names = append(names, strings.TrimSuffix(strings.Fields(cited.Note)[0], ","))
		}
		lines = append(lines, summary(sort, names))
	}
	return lines
}

func summary(sort string, names []string) string {
	return sort + ": " + strings.Join(slices.Sorted(slices.Values(names)), " ")
}

func wanted(program *load.Program) []string {
	byLabel := map[string][]string{}
	for _, f := range program.Functions {
		if label, ok := strings.CutPrefix(strings.TrimSpace(f.Decl.Doc.Text()), "want: "); ok {
			byLabel[label] = append(byLabel[label], f.Package.Name()+"."+f.Name)
		}
	}
	var lines []string
	for label, names := range byLabel {
		if sort, _, _ := strings.Cut(label, " "); sort != "library" {
			label = sort
		}
		lines = append(lines, summary(label, names))
	}
	return lines
}

func TestAnalyze(t *testing.T) {
	t.Parallel()
	world, program := loadFixture(t)
	result := code.Analyze(program, code.Options{Locate: locate})

	t.Run("findings", func(t *testing.T) {
		assert.ElementsMatch(t, wanted(program), summarise(result.Findings))
	})
	t.Run("the same again", func(t *testing.T) {
		assert.Equal(t, result.Findings, code.Analyze(program, code.Options{Locate: locate}).Findings)
	})
	t.Run("loose and generated", func(t *testing.T) {
		found := summarise(code.Analyze(program, code.Options{Locate: locate, Loose: true, Generated: true}).Findings)
		assert.Subset(t, found, []string{
			"behaviour: a.Mean b.average", "behaviour: a.deepCopy a.shallowCopy", "behaviour: d.doubleInPlace d.doubled",
			"library min: a.smaller b.lesser", "drift: a.Truncate b.truncate",
		})
	})
	t.Run("similar pairs that cannot be run", func(t *testing.T) {
		var pairs []string
		for _, pair := range result.Similar(10) {
			pairs = append(pairs, summary("pair", []string{pair.A.Name, pair.B.Name}))
		}
		assert.Contains(t, pairs, "pair: c.send c.upload")
		assert.NotContains(t, pairs, "pair: a.Save b.write")
		assert.Len(t, result.Similar(1), 1)
	})
	t.Run("witnesses hold natively", func(t *testing.T) { checkWitnesses(t, world, result.Findings) })
}

const witnessFile = `package %s
import "fmt"
func init() {
	defer func() { if recover() != nil { fmt.Println(%[2]q, "panics") } }()
	fmt.Printf("%%s returns %%#v\n", %[2]q, %s)
}
`

// checkWitnesses compiles each printed call into its package, and compares what it does with what the finding says.
func checkWitnesses(t *testing.T, world *testenv.World, findings []intent.Finding) {
	t.Helper()
	var want []string
	for i, f := range findings {
		if f.Kind != intent.Drift {
			continue
		}
		calls, outcomes := strings.Split(f.Witness, " against "), map[string]bool{}
		for side, cited := range f.Places {
			name, outcome, _ := strings.Cut(cited.Note, " ")
			outcome, _, _ = strings.Cut(outcome, " (")
			outcomes[outcome], want = true, append(want, name+" "+outcome)
			pkg := filepath.Base(filepath.Dir(cited.Place.Path))
			world.Write(fmt.Sprintf("repo/%s/witness%d_%d.go", pkg, i, side), fmt.Sprintf(witnessFile, pkg, name, calls[side%len(calls)]))
		}
		assert.Len(t, outcomes, 2, f.Witness)
	}
	require.NotEmpty(t, want)
	world.Write("repo/main.go", `package main; import (_ "example.com/m/a"; _ "example.com/m/b"); func main() {}`)
	cmd := exec.CommandContext(t.Context(), "go", "run", ".")
	cmd.Dir = world.Repo
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.ElementsMatch(t, want, strings.Split(strings.TrimSpace(string(output)), "\n"))
}

func BenchmarkAnalyze(b *testing.B) {
	_, program := loadFixture(b)
	for b.Loop() {
		code.Analyze(program, code.Options{Locate: locate})
	}
}

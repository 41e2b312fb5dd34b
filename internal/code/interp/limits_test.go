package interp_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"

	"twins/internal/code/input"
	"twins/internal/code/interp"
)

func noArguments() []interp.Value { return nil }

// Each fixture's name begins with the way its run must end.
func TestLimits(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	text, err := os.ReadFile("testdata/limits.go.txt")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), text, 0o644))
	loaded, prog := loadMain(t, dir)
	machine := prog.NewMachine()
	for prefix, want := range map[string]interp.Status{
		"exhausted": interp.Exhausted, "unsupported": interp.Unsupported, "panicked": interp.Panicked, "returned": interp.Returned,
	} {
		count := 0
		for _, f := range loaded.Functions {
			if strings.HasPrefix(f.Name, prefix) {
				count++
				out := machine.Run(prog.Func(f.SSA), noArguments, interp.Options{Fuel: 100_000})
				assert.Equal(t, want, out.Status, "%s: %s", f.Name, out.Reason)
				assert.NotContains(t, out.Reason, "interpreter fault", f.Name)
			}
		}
		assert.NotZero(t, count, prefix)
	}
	assert.NoFileExists(t, "escaped")
}

// build returns the package of some declarations that import nothing, or nil if they do not compile.
func build(declarations string) *ssa.Package {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", "package p\n"+declarations, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	pkg, _, _ := ssautil.BuildPackage(&types.Config{}, fset, types.NewPackage("p", "p"), []*ast.File{file}, ssa.InstantiateGenerics|ssa.BareInits)
	return pkg
}

func FuzzRun(f *testing.F) {
	f.Add("func f(s []int, i int) int { defer func() { recover() }(); return s[i] / i }")
	f.Add("type T struct{ a [2]T2; m map[string]*T }; type T2 struct{}; func f(t T, u *T) bool { *u = t; return t.a == u.a }")
	f.Add("var g = []string{\"a\"}; func f(v any, h func(string) bool) any { for _, s := range g { if h(s) { return v } }; return f(v, h) }")
	f.Add("func f(s string, c chan int, z complex128) []rune { for len(c) > 0 || z == 0 { s += s[1:] }; return []rune(s) }")
	f.Fuzz(func(t *testing.T, declarations string) {
		pkg := build(declarations)
		if pkg == nil {
			t.Skip()
		}
		prog := interp.NewProgram(pkg.Prog, []*ssa.Package{pkg})
		source, machine := input.NewSource(prog), prog.NewMachine()
		for _, name := range slices.Sorted(maps.Keys(pkg.Members)) {
			declared := pkg.Func(name)
			if declared == nil || declared.TypeParams().Len() > 0 || len(declared.Params) == 0 {
				continue
			}
			fn := prog.Func(declared)
			params, _ := fn.Signature()
			if slices.ContainsFunc(params, func(t *interp.Type) bool { return t.Size() > input.MaxCells }) {
				continue
			}
			generator := source.NewGenerator(params, source.HintsOf(declared), 0)
			for range 20 {
				in := generator.Vary(generator.Fresh())
				run := func() interp.Outcome {
					return machine.Run(fn, func() []interp.Value { return in.Build(params) }, interp.Options{Fuel: 10_000})
				}
				first := run()
				require.NotContains(t, first.Reason, "interpreter fault")
				require.Equal(t, first, run())
			}
		}
	})
}

func BenchmarkRun(b *testing.B) {
	pkg := build("func sieve() (n int) { s := make([]bool, 5000); for i := 2; i < len(s); i++ { if !s[i] { n++; for j := i * i; j < len(s); j += i { s[j] = true } } }; return n }")
	prog := interp.NewProgram(pkg.Prog, []*ssa.Package{pkg})
	machine, fuel := prog.NewMachine(), 0
	for b.Loop() {
		fuel += machine.Run(prog.Func(pkg.Func("sieve")), noArguments, interp.Options{Fuel: 1e6}).Spent
	}
	b.ReportMetric(float64(fuel)/b.Elapsed().Seconds(), "steps/s")
}

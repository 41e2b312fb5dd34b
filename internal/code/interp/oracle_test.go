package interp_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/code/input"
	"twins/internal/code/interp"
	"twins/internal/code/load"
	"twins/internal/support/testenv"
)

// loadMain loads a folder that holds the files of one main package.
func loadMain(t testing.TB, dir string) (*load.Program, *interp.Program) {
	t.Helper()
	testenv.Need(t, "go")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module fixture\ngo 1.26\n"), 0o644))
	loaded, err := load.Load(t.Context(), load.Options{Dir: dir, Patterns: []string{"."}})
	require.NoError(t, err)
	require.Empty(t, loaded.Broken)
	return loaded, interp.NewProgram(loaded.SSA, loaded.Own)
}

func lineOf(out interp.Outcome) string {
	if out.Status == interp.Panicked {
		return "panic"
	}
	parts := []string{out.Results}
	for i, after := range out.Changed {
		if after != "" {
			parts = append(parts, fmt.Sprintf("%d becomes %s", i, after))
		}
	}
	return strings.Join(parts, "; ")
}

// The compiler is the oracle: every exported fixture runs on the same inputs here and natively.
func TestAgainstCompiledCode(t *testing.T) {
	t.Parallel()
	const inputs = 60
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/oracle")))
	loaded, prog := loadMain(t, dir)
	source, machine := input.NewSource(prog), prog.NewMachine()

	var calls, want []string
	for _, f := range loaded.Functions {
		if f.Decl.Recv != nil || !f.Decl.Name.IsExported() {
			continue
		}
		fn := prog.Func(f.SSA)
		params, _ := fn.Signature()
		generator, returned := source.NewGenerator(params, source.HintsOf(f.SSA), 1), 0
		for i := range inputs {
			in := []func() input.Input{generator.Fresh, generator.Fresh, generator.Harsh}[i%3]()
			args := make([]string, len(in))
			for j := range in {
				args[j] = in.Typed(params, j, f.Package)
			}
			call := "show(" + f.Name + ", " + strings.Join(args, ", ") + ")"
			out := machine.Run(fn, func() []interp.Value { return in.Build(params) }, interp.Options{Fuel: 200_000})
			require.NotEqual(t, interp.Unsupported, out.Status, "%s: %s", call, out.Reason)
			if out.Status == interp.Returned {
				returned++
			}
			if out.Status != interp.Exhausted {
				calls, want = append(calls, call), append(want, lineOf(out))
			}
		}
		assert.GreaterOrEqual(t, returned, 3, "%s hardly ever returns", f.Name)
	}

	program := "package main\nimport (\"errors\"; \"math\")\nvar _, _ = errors.New, math.NaN\n" +
		"func main() { for _, call := range calls { call() } }\nvar calls = []func(){\n" +
		"func() { " + strings.Join(calls, " },\nfunc() { ") + " },\n}\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "calls.go"), []byte(program), 0o644))
	cmd := exec.CommandContext(t.Context(), "go", "run", "-gcflags=-N -l", ".")
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)

	got := strings.Split(strings.TrimSuffix(string(output), "\n"), "\n")
	require.Len(t, got, len(want))
	for i, call := range calls {
		assert.Equal(t, got[i], want[i], call)
	}
	t.Logf("%d calls compared", len(calls))
}

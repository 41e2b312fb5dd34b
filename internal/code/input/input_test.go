package input

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/ssa"

	"twins/internal/code/interp"
)

func generatorOf(t *testing.T, hints Hints, typeExprs ...string) *Generator {
	t.Helper()
	prog := interp.NewProgram(ssa.NewProgram(token.NewFileSet(), 0), nil)
	var params []*interp.Type
	for _, expr := range typeExprs {
		evaluated, err := types.Eval(token.NewFileSet(), nil, token.NoPos, expr)
		require.NoError(t, err)
		params = append(params, prog.Type(evaluated.Type))
	}
	return NewSource(prog).NewGenerator(params, hints, 0)
}

func TestInputsTakeInEdgesAndHints(t *testing.T) {
	t.Parallel()
	g := generatorOf(t, Hints{Numbers: []int64{4711}, Texts: []string{"needle"}}, "int", "string", "[]bool")
	var seen []string
	for range 300 {
		for _, in := range []Input{g.Fresh(), g.Harsh()} {
			literals, ok := in.Literals(g.params, nil)
			require.True(t, ok)
			seen = append(seen, literals...)
		}
	}
	assert.Subset(t, seen, []string{
		"0", "-1", "9223372036854775807", "-9223372036854775808", "4710", "4711", "4712",
		`""`, `"needle"`, `"NEEDLE"`, "nil", "[]bool{}",
	})
	for _, part := range []string{"é", `\xff`} {
		assert.Contains(t, strings.Join(seen, " "), part)
	}
}

func TestShrinkReachesTheSmallest(t *testing.T) {
	t.Parallel()
	g := generatorOf(t, Hints{}, "[]int", "string", "map[string]any")
	fails := func(in Input) bool {
		return strings.Contains(in[1].text, "b") && slices.ContainsFunc(in[0].parts, func(v Value) bool { return int64(v.bits) > 17 })
	}
	for shrunk := 0; shrunk < 5; {
		if in := g.Fresh(); fails(in) {
			shrunk++
			literals, _ := Shrink(g.params, in, fails).Literals(g.params, nil)
			assert.Equal(t, []string{"[]int{18}", `"b"`, "nil"}, literals)
		}
	}
}

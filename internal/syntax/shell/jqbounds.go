package shell

import (
	"context"
	"errors"
	"math/bits"
	"reflect"
	"slices"
	"strings"

	"github.com/itchyny/gojq"
)

const (
	maxFilter = 8 << 10
	// maxGrowth is how often one filter may double the size of a value.
	maxGrowth = 8
	// stepsACopy is how many steps of a filter cost as much as one copy of its input.
	stepsACopy = 32
)

var errUnbounded = errors.New("the jq filter could use unbounded memory, or reads the environment")

// tameFunctions are the functions of jq that neither loop nor reach outside the input.
const tameFunctions = " empty not length keys keys_unsorted has in type select map map_values values nulls booleans numbers strings" +
	" arrays objects scalars iterables any all first last flatten sort sort_by unique unique_by group_by min max reverse" +
	" contains inside startswith endswith ltrimstr rtrimstr ascii_downcase ascii_upcase split splits test match capture scan" +
	" index rindex to_entries from_entries with_entries tonumber fromjson floor del getpath error "

// growingFunctions are tame too, if there are only a few of them.
const growingFunctions = " add join tostring tojson sub gsub "

// bounded reports whether a filter's memory is bounded by its input and its steps.
// gojq has no limit of its own, and one step such as "x" * 1e9 can be enough.
func bounded(query *gojq.Query) bool {
	growth := 0
	tame := walkJQ(reflect.ValueOf(query), func(node any) bool {
		switch node := node.(type) {
		case *gojq.Query:
			if node.Op == gojq.OpAdd && !isConstant(node.Left) && !isConstant(node.Right) {
				growth++
			}
			return len(node.FuncDefs) == 0 && slices.Contains([]gojq.Operator{
				0, gojq.OpPipe, gojq.OpComma, gojq.OpAdd, gojq.OpSub, gojq.OpDiv, gojq.OpAlt, gojq.OpAnd, gojq.OpOr,
				gojq.OpEq, gojq.OpNe, gojq.OpGt, gojq.OpLt, gojq.OpGe, gojq.OpLe,
			}, node.Op)
		case *gojq.String:
			growth += len(node.Queries) / 2
		case *gojq.Term:
			if node.Format != "" {
				growth++
			}
			return node.Reduce == nil && node.Foreach == nil
		case *gojq.Func:
			if strings.Contains(growingFunctions, " "+node.Name+" ") {
				growth += growthOf(node)
				return true
			}
			return strings.Contains(tameFunctions, " "+node.Name+" ") || (node.Name[0] == '$' && node.Name != "$ENV")
		}
		return true
	})
	return tame && growth <= maxGrowth && !fansOut(query)
}

// growthOf weighs a call. One that repeats a computed text squares a size, which is too much by itself.
func growthOf(call *gojq.Func) int {
	if len(call.Args) == 0 {
		return 1
	}
	repeated := call.Args[min(1, len(call.Args)-1)]
	if !isConstant(repeated) {
		return maxGrowth + 1
	}
	return bits.Len(uint(len(repeated.Term.Str.Str)))
}

func isConstant(query *gojq.Query) bool {
	return query.Term != nil && query.Term.Str != nil && len(query.Term.Str.Queries) == 0 && len(query.Term.SuffixList) == 0
}

// fansOut reports whether a filter builds so many containers in a row that, by
// sharing their parts as [.,.] does, they could stand for a huge value.
func fansOut(query *gojq.Query) bool {
	containers, pipes := 0, 0
	walkJQ(reflect.ValueOf(query), func(node any) bool {
		switch node := node.(type) {
		case *gojq.Array, *gojq.Object:
			containers++
		case *gojq.Query:
			if node.Op == gojq.OpPipe {
				pipes++
			}
		}
		return true
	})
	return min(containers, pipes) > maxGrowth/2
}

// walkJQ visits every node of a syntax tree, for which gojq has no walker, until visit returns false.
func walkJQ(v reflect.Value, visit func(node any) bool) bool {
	switch v.Kind() {
	case reflect.Pointer:
		return v.IsNil() || (visit(v.Interface()) && walkJQ(v.Elem(), visit))
	case reflect.Slice:
		for i := range v.Len() {
			if !walkJQ(v.Index(i), visit) {
				return false
			}
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanInterface() && !walkJQ(field, visit) {
				return false
			}
		}
	default:
	}
	return true
}

// A meter is a context that charges fuel, since gojq asks for Done before each step.
// That bounds a filter by steps, where a deadline would make results depend on the machine's load.
type meter struct {
	context.Context
	world *world
	// size is that of the input, which any step could copy.
	size int
}

func (m meter) Done() <-chan struct{} {
	m.world.spend(m.size / stepsACopy)
	return nil
}

// weigh pays for a value before it is printed.
func (w *world) weigh(value any) {
	defer w.descend()()
	switch value := value.(type) {
	case string:
		w.spend(len(value))
	case []any:
		for _, item := range value {
			w.spend(0)
			w.weigh(item)
		}
	case map[string]any:
		for key, item := range value {
			w.spend(len(key))
			w.weigh(item)
		}
	}
}

package shell

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/itchyny/gojq"
)

// jqHole stands for a hole inside jq, which would escape the real one.
const jqHole = "\uf8ff"

// The statuses of jq 1.7.
const (
	jqBadInput Status = 2
	jqNoOutput Status = 4
	jqError    Status = 5
)

// A jqCall is the command line of jq.
type jqCall struct {
	flags
	filter       string
	files, names []string
	values       []any
	// size is the number of bytes that the filter is given.
	size int
}

func parseJQ(args []string) (call jqCall, ok bool) {
	var others []string
	for i := 0; i < len(args); i++ {
		if (args[i] != "--arg" && args[i] != "--argjson") || i+2 >= len(args) {
			others = append(others, args[i])
			continue
		}
		call.size += len(args[i+2])
		var value any = strings.ReplaceAll(args[i+2], Hole, jqHole)
		if args[i] == "--argjson" && json.Unmarshal([]byte(args[i+2]), &value) != nil {
			return call, false
		}
		call.names, call.values = append(call.names, "$"+args[i+1]), append(call.values, value)
		i += 2
	}
	call.flags, others, ok = usage{
		plain: "rjcensRMS",
		long:  "raw-output=r join-output=j compact-output=c exit-status=e null-input=n slurp=s raw-input=R sort-keys=S",
	}.parse(others)
	if call.filter = "."; len(others) > 0 {
		call.filter, call.files = others[0], others[1:]
	}
	return call, ok && known(call.filter)
}

func (sh *shell) jq(args []string) Status {
	call, ok := parseJQ(args)
	if !ok {
		return unmodelled
	}
	code, err := sh.filters.get(strings.Join(append(call.names, call.filter), Hole), call.compile)
	if err != nil || (!allKnown(args) && !onlyBuilds(call.filter)) {
		return unmodelled
	}
	inputs, complete := []any{nil}, true
	if !call.has('n') {
		text, status := sh.gather(call.files)
		if status != 0 {
			return jqBadInput
		}
		if !known(text) && (!call.has('R') || !call.has('s') || !onlyBuilds(call.filter)) {
			return unmodelled
		}
		call.size += len(text)
		inputs, complete = call.decode(strings.ReplaceAll(text, Hole, jqHole))
	}
	status := Status(0)
	if call.has('e') {
		status = jqNoOutput
	}
	if len(inputs) == 0 && call.has('e') {
		status = Unknown // Versions differ.
	}
	for _, input := range inputs {
		status = sh.runJQ(code, call, input, status)
	}
	if !complete {
		return sh.fail(Failure) // 2, 4 or 5, by version.
	}
	return status
}

// onlyBuilds reports whether a filter passes its values on without looking into them.
func onlyBuilds(filter string) bool {
	var outside strings.Builder
	for s := (scanner{rest: filter}); s.rest != ""; {
		if c := s.next(); c == '"' {
			s.delimited('"')
		} else {
			outside.WriteByte(c)
		}
	}
	return !strings.ContainsAny(outside.String(), "|=<>") && !strings.Contains(outside.String(), "if ")
}

func (c jqCall) compile() (*gojq.Code, error) {
	if len(c.filter) > maxFilter {
		return nil, errUnbounded
	}
	query, err := gojq.Parse(c.filter)
	if err != nil {
		return nil, err
	}
	if !bounded(query) {
		return nil, errUnbounded
	}
	return gojq.Compile(query, gojq.WithVariables(c.names))
}

// decode returns the inputs, and false if there is bad JSON after them.
func (c jqCall) decode(text string) (inputs []any, complete bool) {
	switch {
	case c.has('R') && c.has('s'):
		return []any{text}, true
	case c.has('R'):
		for _, line := range lines(text) {
			inputs = append(inputs, line)
		}
		return inputs, true
	}
	inputs = []any{}
	decoder := json.NewDecoder(strings.NewReader(text))
	for {
		var value any
		if err := decoder.Decode(&value); err != nil {
			if complete = errors.Is(err, io.EOF); c.has('s') && complete {
				return []any{inputs}, true
			} else if c.has('s') {
				return nil, false
			}
			return inputs, complete
		}
		inputs = append(inputs, value)
	}
}

// runJQ prints the results for one input, and returns the status so far.
func (sh *shell) runJQ(code *gojq.Code, call jqCall, input any, status Status) Status {
	if !call.has('e') {
		status = 0
	}
	results := code.RunWithContext(meter{context.Background(), sh.world, call.size}, input, call.values...)
	for value, more := results.Next(); more; value, more = results.Next() {
		if err, failed := value.(error); failed {
			if strings.Contains(err.Error(), "regular expression") {
				giveUp("uses a regular expression that jq has and gojq lacks")
			}
			return sh.fail(jqError)
		}
		sh.print(strings.ReplaceAll(call.encode(sh, value), jqHole, Hole))
		if call.has('e') {
			status = statusOf(!slices.Contains([]string{"null", "false"}, gojq.Preview(value)))
		}
	}
	return status
}

// encode prints keys in sorted order, where jq keeps their order.
func (c jqCall) encode(sh *shell, value any) string {
	sh.weigh(value)
	text, isString := value.(string)
	if !isString || (!c.has('r') && !c.has('j')) {
		compact, _ := gojq.Marshal(value)
		var indented bytes.Buffer
		if text = string(compact); !c.has('c') && json.Indent(&indented, compact, "", "  ") == nil {
			text = indented.String()
		}
	}
	if c.has('j') {
		return text
	}
	return text + "\n"
}

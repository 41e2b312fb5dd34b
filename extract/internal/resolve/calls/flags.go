package calls

import (
	"fmt"
	"slices"
	"strings"

	"twins/extract/internal/commandline"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/tool"
	"twins/internal/topics"
)

// checkFlags reports a flag that is given twice with different values. A value that
// comes from a variable is left alone, since that is how a default is overridden.
func checkFlags(call *facts.Invocation, found *facts.Set) {
	flags := tool.Of(call.Program).SingleFlags
	if flags == nil || call.Program == "go" && call.Has("run", "tool", "-args") {
		return
	}
	own := &facts.Invocation{Words: call.Words}
	if call.Program == "coverage" && call.Has("-m") {
		own.Words = call.Words[:commandline.IndexOf(call.Words, "-m")]
	}
	for _, flag := range flags {
		spellings := strings.Split(flag, ",")
		values := own.Flag(spellings...)
		if len(values) < 2 || slices.ContainsFunc(values, func(value facts.Word) bool { return !isWrittenIn(call, value) }) {
			continue
		}
		lost, kept := values[0], values[len(values)-1]
		if lost.Value == kept.Value {
			continue
		}
		found.Report(intent.Fault{
			Kind: intent.Shadowed, Topic: topics.Config.Name, Subject: call.Program + " " + spellings[0],
			Title: fmt.Sprintf("%s is given twice, and %s keeps only the last", spellings[0], call.Program),
			Help:  "drop one of them, or run the command once for each",
			Reasons: []intent.Reason{
				{Cause: lost.Value, Text: fmt.Sprintf("%s %s is dropped", spellings[0], lost.Value), Place: lost.Place(), Layer: call.Layer()},
				{Text: fmt.Sprintf("%s %s wins", spellings[0], kept.Value), Place: kept.Place(), Layer: call.Layer()},
			},
		})
	}
}

// isWrittenIn reports whether a value is spelt out in the command itself.
func isWrittenIn(call *facts.Invocation, value facts.Word) bool {
	at := value.Place()
	return value.Known && at.Path == call.Place.Path && call.Place.Start < at.Start && at.End <= call.Place.End
}

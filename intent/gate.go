package intent

// A Gate is a layer that can be asked what it would do, without being run.
type Gate interface {
	// Judge takes a commit message for the commit topics, and a command line for "command".
	Judge(input string) Verdict
}

// A Verdict is what a gate does with one input.
type Verdict int

// The verdicts.
const (
	// Unknown means that the answer cannot be worked out. It never leads to a finding.
	Unknown Verdict = iota
	// Pass means that the gate does not object.
	Pass
	// Allow means that the gate approves the input, so that nobody is asked.
	Allow
	Ask
	Rewrite
	Refuse
)

func (v Verdict) String() string {
	return [...]string{"unknown", "pass", "allow", "ask", "rewrite", "refuse"}[v]
}

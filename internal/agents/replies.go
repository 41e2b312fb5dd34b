package agents

import (
	"strings"

	"twins/intent"
)

// Replies says what an agent makes of the way in which a hook ends.
type Replies struct {
	// Summary completes "The agent only stops for …".
	Summary string
	// ReadsStderr is set where standard error stands in for an empty standard output.
	ReadsStderr bool
	// Shape is what makes an object in JSON valid.
	Shape Shape
	// Rules are tried in order. Where none fits, the action goes ahead.
	Rules []Rule
}

// A Rule fits an ending of which all its conditions hold. A condition that is left out always holds.
type Rule struct {
	Status Status
	Output Output
	// Fields must all be in valid output.
	Fields []Field

	Verdict intent.Verdict
	// Error is set where the agent takes the ending for a failure, and says what the hook does wrong.
	Error string
}

// A Status is a set of exit statuses.
type Status uint8

// The sets.
const (
	Failing Status = iota + 1
	Two
	AboveOne
)

// An Output is a kind of thing that a hook prints.
type Output uint8

// The kinds.
const (
	// Text is anything but one value in JSON, Object is valid JSON, and Invalid is JSON of the wrong shape.
	Text Output = iota + 1
	Object
	Invalid
	// Reason is anything on standard error.
	Reason
)

// A Field is a path of keys with a value, as in "a.b=deny". Without "=", any value but an empty string will do.
type Field string

// Split returns the keys and the value.
func (f Field) Split() (keys []string, value string) {
	path, value, _ := strings.Cut(string(f), "=")
	return strings.Split(path, "."), value
}

// The fields that Claude Code brought in, and others have taken over.
const (
	permission  = "hookSpecificOutput.permissionDecision"
	explanation = "hookSpecificOutput.permissionDecisionReason"
	newInput    = "hookSpecificOutput.updatedInput"
)

// A Shape is what an agent demands of an object.
type Shape struct {
	Members []Member
	// Closed lists the paths of the objects that may have no other keys; "" is the top.
	Closed []string
	// NullIsAbsent is set where null may stand for any optional member.
	NullIsAbsent bool
}

// A Member is a demand on the value at a path of keys.
type Member struct {
	Path string
	Type Type
	// OneOf lists the values, parted by blanks, where only some are valid.
	OneOf string
	// Required holds where the object around the member is there and, if it is set, has the field If.
	Required bool
	If       Field
}

// A Type is a kind of value in JSON, as a message names it.
type Type string

// The types.
const (
	Any      Type = ""
	Boolean  Type = "true or false"
	String   Type = "a string"
	Whole    Type = "a whole number"
	Positive Type = "a number above 0"
	Number   Type = "a number"
	List     Type = "a list"
	Table    Type = "an object"
	// TableOrOff is an object or a boolean.
	TableOrOff Type = "an object, or false"
)

// answerMembers is the shape of an answer before a tool call, but for the name of its event.
func answerMembers(events string) []Member {
	return []Member{
		{Path: "continue", Type: Boolean}, {Path: "suppressOutput", Type: Boolean}, {Path: "stopReason", Type: String},
		{Path: "systemMessage", Type: String}, {Path: "decision", Type: String, OneOf: "approve block"}, {Path: "reason", Type: String},
		{Path: "hookSpecificOutput", Type: Table},
		{Path: "hookSpecificOutput.hookEventName", Type: String, OneOf: events, Required: true},
		{Path: permission, Type: String, OneOf: "allow deny ask defer"}, {Path: explanation, Type: String},
		{Path: newInput, Type: Table}, {Path: ContextField, Type: String},
	}
}

var namesItsEvent = Shape{Members: []Member{{Path: "hookSpecificOutput.hookEventName", Type: String, Required: true}}}

const (
	failed  = "ends with a status that does not block"
	invalid = "prints JSON that is thrown away"
)

// anyFailure is for the events at which a hook does the work itself.
var anyFailure = Replies{Summary: "a failing status", Rules: []Rule{{Status: Failing, Verdict: intent.Refuse}}}

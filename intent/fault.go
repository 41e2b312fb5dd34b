package intent

// A Fault is something wrong with a record that takes no twin to see: it is dead, shadowed,
// fails open or is not delivered.
//
// Faults of one kind, topic and subject whose first reasons lie in one file become one finding.
type Fault struct {
	Kind  Kind
	Topic Topic
	// Subject names what is at fault, such as "commit-msg" or "alias rm". It holds no line
	// number and, so that a file can be renamed, no path where it can do without.
	Subject string
	// Minor lowers the finding to a note.
	Minor bool

	Title   string
	Detail  string
	Witness string
	Help    string
	// Reasons starts with the place to change. Without any, the finding cites the record that has the fault.
	Reasons []Reason
}

// A Reason is one cause of a fault, or a place that helps to understand it.
type Reason struct {
	// Cause is a short, stable name such as "no-run-bit". It is empty for mere context.
	Cause string
	Text  string
	Place Place
	Layer Layer
	// Remedy is set where it takes no judgement to remove the cause.
	Remedy Remedy
}

// A Remedy is a mechanical change. The zero value is none.
type Remedy struct {
	// RunBit is the path of a file to make executable.
	RunBit string
	// Remove says that the statement at the reason's place has no effect, and can go.
	Remove bool
	// Write is the text that has to stand at the place.
	Write string
}

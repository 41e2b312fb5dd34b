package facts

import "twins/intent"

// A Context is all the text that one agent can take in here. There is one for each agent that
// shows signs of use, and only where notes are asked for.
type Context struct {
	Agent intent.Tool
	// Loads are sorted by when they come. A file that several ways lead to is there once.
	Loads []Load
}

func (*Context) isFact() {}

// AnyAgent stands for whichever agent reads AGENTS.md, in a project that shows signs of none.
const AnyAgent intent.Tool = "any"

// A LoadKind says how a piece of text gets into a context.
type LoadKind string

// The kinds of load.
const (
	RuleFile     LoadKind = "rules"
	ImportedFile LoadKind = "import"
	// Listing is the description by which the model chooses a skill, a subagent or a rule, and Body is what it then gets.
	Listing     LoadKind = "listing"
	Body        LoadKind = "body"
	MemoryIndex LoadKind = "memory"
	HookOutput  LoadKind = "hook-output"
)

// A Load is one piece of a context.
type Load struct {
	Kind LoadKind
	// Place is the top of the file, or the entry of the hook.
	Place   intent.Place
	Loading Loading
	// Text is what arrives, after what the agent drops or cuts off.
	Text string
	// Lost names the entries of a hook's output that a cap cuts off.
	Lost []string
	// Partial is set where more arrives that is only known at run time.
	Partial bool
	// Budgets are the caps that hold for the piece.
	Budgets []Budget
}

// A Budget is a cap and how much of it is taken.
type Budget struct {
	// Name is the cap's name in the configuration.
	Name string
	// Unit is "bytes", "characters" or "lines".
	Unit        string
	Limit, Used int
}

// Room returns what is left, which is negative above the cap.
func (b Budget) Room() int { return b.Limit - b.Used }

package shell

import (
	"slices"

	"twins/intent"
	"twins/internal/syntax/regex"
)

// An Input is what a script is started with.
type Input struct {
	// Args are $1 and the rest.
	Args []string
	// Stdin may hold holes.
	Stdin string
	// Env holds the variables that are set; a value may be or hold a [Hole].
	// HOME and PWD are [Home] and [Root], and PATH, USER and their like are unknown.
	// Any other variable is unset, or unknown if OpenEnv is true.
	Env     map[string]string
	OpenEnv bool
	// Dir is the working directory, named as for [Files]. The default is the repository's top.
	Dir string
	// Files are laid over the evaluator's, by path: a commit message, say.
	Files map[string]string
	// ErrExit starts the script as "sh -e" does.
	ErrExit bool
	// TrustFiles has [Evaluator.List] take a test for a file that is there as no branch.
	TrustFiles bool
	// Program may decide the outcome of any command that is not a builtin or a
	// function. Where it is nil or returns false, the evaluator uses its own model
	// or follows the script, and failing both the outcome is unknown.
	Program func(Invocation) (Outcome, bool)
	// Installed tells whether a program is on the path. Where it is nil or says
	// Maybe, the programs that the evaluator models are, and others are unknown.
	Installed func(name string) Answer
}

// An Invocation is one start of a program.
type Invocation struct {
	Words []Text
	// Dir is the working directory, named as for [Files].
	Dir   Text
	Place intent.Place
	// Opaque is set in a [Path] if the outcome was unknown.
	Opaque bool
}

// An Outcome is how a command or a script ends.
type Outcome struct {
	Status         Status
	Stdout, Stderr Text
}

// A Result holds every way in which a script can go on one input.
type Result struct {
	// Paths is never empty. On the first, every unknown condition holds.
	// Where a bound was reached, one path has a GaveUp and stands for all that is missing.
	Paths []Path
}

// A Path is one way through a script.
type Path struct {
	Outcome
	// Exit is the command that ended the script: an exit, the one that failed
	// under "set -e", or else the last one.
	Exit intent.Place
	// Guesses are the unknown conditions that this path took a side on.
	// A path with guesses may be one that no real run takes.
	Guesses []intent.Place
	// Checks, Accesses, Programs and Writes are in the order in which they happened.
	Checks   []Check
	Accesses []Access
	Programs []Invocation
	// Writes are the pieces of Stdout and Stderr.
	Writes []Write
	// Unset holds the first use of each variable that was read and had no value.
	Unset []Use
	// ReadStdin tells whether anything read the script's standard input.
	ReadStdin bool
	// GaveUp says why the path was not followed to its end. Its status is then unknown.
	GaveUp string
}

// A CheckKind is a way to test a value.
type CheckKind int

// The kinds of check.
const (
	Regexp  CheckKind = iota // grep or =~
	Glob                     // a pattern of a case arm, or == in [[ ]]
	Equal                    // = or != in test
	Compare                  // a comparison of numbers
)

// A Check is one test of a value against a pattern or another value.
type Check struct {
	Kind             CheckKind
	Subject, Pattern Text
	// Dialect and Flags are set for a Regexp.
	Dialect regex.Dialect
	Flags   regex.Flags
	// Matched tells whether the pattern matched or the comparison held,
	// before any "!", "!=" or "grep -v".
	Matched Answer
	// Place is the command, the test, or the patterns of the case arm.
	Place intent.Place
	// Sources are the assignments and loop headers that the operands came from.
	Sources []intent.Place
}

// An AccessKind is a way to use a file.
type AccessKind int

// The kinds of access.
const (
	Tested AccessKind = iota
	Read
	Executed // sourced, or run as a script
	Written
	Removed
)

// An Access is one use of a file.
type Access struct {
	Kind AccessKind
	// Path is named as for [Files], or is absolute if it lies outside both roots.
	Path  Text
	Place intent.Place
}

// A Write is a piece of a script's output, and the command that printed it.
type Write struct {
	Text   Text
	Stderr bool
	Place  intent.Place
}

// A Use is a place where a variable is read.
type Use struct {
	Name  string
	Place intent.Place
}

// Status returns the status that all paths end with: [Failure] if they only
// agree that it is not 0, and [Unknown] if they do not agree at all.
func (r Result) Status() Status {
	status := r.Paths[0].Status
	for _, path := range r.Paths[1:] {
		switch {
		case path.Status == status:
		case path.Status.OK() == No && status.OK() == No:
			status = Failure
		default:
			return Unknown
		}
	}
	return status
}

// Agree returns what judge says of every path, and false if it says different
// things or a path was not followed to its end.
func Agree[V comparable](r Result, judge func(Path) V) (V, bool) {
	var none V
	verdict := judge(r.Paths[0])
	for _, path := range r.Paths {
		if path.GaveUp != "" || judge(path) != verdict {
			return none, false
		}
	}
	return verdict, true
}

// Run follows a script on one input.
//
// Each path is a fresh run that replays a list of decisions, so no state is ever merged.
func (e *Evaluator) Run(script *Script, in Input) Result {
	var result Result
	fuel := maxFuel
	for pending := [][]bool{nil}; len(pending) > 0; {
		if len(result.Paths) == maxPaths || maxFuel-fuel > maxForkFuel {
			result.Paths = append(result.Paths, Path{
				Outcome: Outcome{Unknown, Hole, Hole},
				GaveUp:  "too many unknown conditions",
			})
			break
		}
		replay := pending[0]
		pending = pending[1:]
		w := &world{Evaluator: e, input: &in, fuel: fuel, decisions: replay}
		result.Paths = append(result.Paths, w.follow(script))
		fuel = w.fuel
		for i := len(replay); i < len(w.decisions) && len(pending) <= maxPaths; i++ {
			pending = append(pending, append(slices.Clone(w.decisions[:i]), false))
		}
	}
	return result
}

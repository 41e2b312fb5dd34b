package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"twins/intent"
)

// A Listing is what a script holds, in the order in which it would be met.
type Listing struct {
	Calls       []Call
	Definitions []Definition
	// Sourced holds the files that were followed, and Errors why some of them parsed only in part.
	Sourced []string
	Errors  []error
	// Incomplete is set if a bound was reached.
	Incomplete bool
}

// A Call is one simple command. A command in a function is listed wherever the
// function is called, and one in a loop over known words once for each.
type Call struct {
	// Words is never empty. Variables and simple substitutions are resolved,
	// quotes are removed, and patterns for files are left as they are.
	Words []Text
	Place intent.Place
	// Env holds the assignments before the command's name.
	Env []Assignment
	// Dir is the working directory, named as for [Files]. Use it with [Resolve].
	Dir Text
	Context
}

// An Assignment is NAME=value.
type Assignment struct {
	Name  string
	Value Text
}

// A Context tells under which circumstances a statement runs.
type Context struct {
	// Branches are the arms of if, case, && and || and the loops around the statement, outermost first.
	Branches []Branch
	// Guards are the files and programs whose existence is tested on the way here, as in
	// "[ -f x ] && x" or after "command -v x || exit 0".
	Guards []Text
	// Skippable is set after an exit or return that is taken only sometimes.
	Skippable bool
	// Tested is set if the status steers an if, a loop, && or ||.
	Tested bool
	// Swallowed is set if a failure is dropped on the spot, as by "|| true", "|| echo" or "&".
	Swallowed bool
	// Sink is the command that ends the pipeline, for the statements before it.
	Sink string
	// Captured is set inside a command substitution.
	Captured bool
	// Function is the innermost function around the statement, and Uncalled is set if the script never calls it.
	Function string
	Uncalled bool

	// exits numbers the exits and returns that make the statement skippable.
	exits []int
}

// Conditional reports whether the statement stands in a branch.
func (c Context) Conditional() bool { return len(c.Branches) > 0 }

// Guarded reports whether the statement depends on a test that something exists.
func (c Context) Guarded() bool { return len(c.Guards) > 0 }

// Implies reports whether other runs whenever c does.
func (c Context) Implies(other Context) bool {
	return hasPrefix(c.Branches, other.Branches) && hasPrefix(c.exits, other.exits)
}

func hasPrefix[T comparable](list, prefix []T) bool {
	return len(prefix) <= len(list) && slices.Equal(prefix, list[:len(prefix)])
}

// A Branch is one arm of a statement that chooses.
type Branch struct {
	// Choice is the same for all arms of one statement.
	Choice, Arm int
}

// A DefinitionKind tells what a [Definition] does to a name.
type DefinitionKind int

// The kinds of definition.
const (
	Alias       DefinitionKind = iota
	GlobalAlias                // zsh's alias -g
	SuffixAlias                // zsh's alias -s
	Function
	Unalias
	Unfunction
)

// A Definition makes or removes an alias or a function.
type Definition struct {
	Kind DefinitionKind
	Name string
	// Body is an alias's text, or the source of a function's body.
	Body Text
	// Called is set for a function that the script calls while this definition stands.
	Called bool
	Place  intent.Place
	Context
}

// List walks through every branch of a script once, following source. Of the
// input, Args, Env, OpenEnv, Dir and TrustFiles count; a lone [Hole] in Args stands for any arguments.
func (e *Evaluator) List(script *Script, in Input) Listing {
	in.Stdin = Hole
	w := &world{Evaluator: e, input: &in, fuel: maxFuel, listing: true}
	l := &lister{shell: w.start(script), called: map[*syntax.Stmt]bool{}}
	l.Incomplete = attempt(func() {
		l.walk(script.stmts, Context{})
		for _, d := range l.declared {
			l.Definitions[d.index].Called = l.called[d.body]
		}
		l.walkUncalled()
	}) != ""
	return l.Listing
}

// Package code finds Go functions that do the same in different words.
//
// Functions that can be run are compared by what they do (package behaviour), with each other and
// with the standard library. All functions are compared by their form (package structure).
package code

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/tools/go/ssa"

	"twins/intent"
	"twins/internal/code/behaviour"
	"twins/internal/code/interp"
	"twins/internal/code/load"
	"twins/internal/code/stdlib"
	"twins/internal/code/structure"
	"twins/internal/topics"
)

const (
	// A function with fewer statements than these is too small to be worth sharing. Same structure
	// asks for more, since short stretches of I/O and error handling look alike by nature.
	leastStatements          = 3
	leastStatementsStructure = 8
)

// Load loads packages together with the standard library's twins.
func Load(ctx context.Context, options load.Options) (*load.Program, error) {
	options.Extra, options.ExtraImports = stdlib.Source(), stdlib.Imports()
	return load.Load(ctx, options)
}

// Options say what to compare, and how.
type Options struct {
	// Loose also reports functions that are only equal wherever both return.
	Loose bool
	// Trivial and Generated add functions that are otherwise left out.
	Trivial, Generated bool

	// Locate returns a function's place and text, or false to leave it out.
	Locate func(*load.Function) (Excerpt, bool)
	// Changed, if it is set, limits the findings to those that involve a function for which it holds.
	Changed func(Excerpt) bool
	// Ignored, if it is set, withdraws a function from the findings of one kind and topic.
	Ignored func(intent.Kind, intent.Topic, Excerpt) bool
	// Progress, if it is set, hears how many functions are done with. It is called concurrently.
	Progress func(done, total int)
}

// An Excerpt is a function as it is written.
type Excerpt struct {
	// Name is "package.Func" or "package.Type.Method".
	Name   string
	Place  intent.Place
	Source string
	// DocLine is the first line of its doc comment, or else its own.
	DocLine int
}

// Counts say how far each function could be compared.
type Counts struct {
	Run, StructureOnly, Skipped int
}

// A Result is what an analysis found.
type Result struct {
	Findings []intent.Finding
	Counts

	undecided []*function
}

// A function is a declared function with all that is known about it.
type function struct {
	*load.Function
	Excerpt Excerpt

	statements int
	changed    bool
	hash       structure.Hash
	profile    structure.Profile
	// callees holds the names of the functions that it calls or mentions.
	callees map[string]bool
	// run is set once it has been run.
	run bool
}

type analysis struct {
	Options
	program   *load.Program
	lab       *behaviour.Lab
	functions []*function
}

// Analyze compares the functions of a program that [Load] returned.
func Analyze(program *load.Program, options Options) Result {
	machine := interp.NewProgram(program.SSA, program.Own)
	forms := structure.NewHasher(machine.Owns)
	a := &analysis{Options: options, program: program, lab: behaviour.NewLab(machine, forms)}
	a.choose(forms)

	classes, drifts := a.compareBehaviour()
	classes = append(classes, a.compareStructure(classes)...)

	var result Result
	for _, d := range drifts {
		result.Findings = append(result.Findings, a.driftFinding(d)...)
	}
	for _, c := range classes {
		result.Findings = append(result.Findings, a.cloneFinding(c)...)
	}
	slices.SortStableFunc(result.Findings, func(x, y intent.Finding) int {
		first, second := x.Places[0].Place, y.Places[0].Place
		return cmp.Or(cmp.Compare(y.Kind, x.Kind), cmp.Compare(x.Topic, y.Topic),
			cmp.Compare(first.Path, second.Path), cmp.Compare(first.Line, second.Line))
	})
	for _, f := range a.functions {
		switch {
		case f.run:
			result.Run++
		case a.substantial(f, leastStatementsStructure):
			result.StructureOnly++
			if f.statements >= leastStatementsStructure && !a.ignored(intent.Clone, topics.CodeBehaviour.Name, f) {
				result.undecided = append(result.undecided, f)
			}
		}
	}
	result.Skipped = len(program.Functions) - result.Run - result.StructureOnly
	return result
}

func (a *analysis) choose(hasher *structure.Hasher) {
	for _, declared := range a.program.Functions {
		if declared.Generated && !a.Generated {
			continue
		}
		if excerpt, ok := a.Locate(declared); ok {
			a.functions = append(a.functions, &function{
				Function: declared, Excerpt: excerpt, statements: declared.Statements(),
				changed: a.Changed == nil || a.Changed(excerpt),
				hash:    hasher.Hash(declared.SSA), profile: structure.ProfileOf(declared.SSA), callees: calleesOf(declared.SSA),
			})
		}
	}
}

func (a *analysis) substantial(f *function, statements int) bool {
	return a.Trivial || f.statements >= statements
}

// calleesOf goes by names, since a package is loaded a second time with its tests.
func calleesOf(fn *ssa.Function) map[string]bool {
	callees := map[string]bool{}
	for instr := range interp.Instructions(fn) {
		for _, operand := range instr.Operands(nil) {
			switch v := (*operand).(type) {
			case *ssa.Function:
				callees[cmp.Or(v.Origin(), v).String()] = true
			case *ssa.Builtin:
				callees[v.Name()] = true
			}
		}
	}
	return callees
}

// delegates reports whether one function is built on the other. It is then no second copy.
func delegates(f, g *function) bool {
	return f.callees[g.SSA.String()] || g.callees[f.SSA.String()]
}

func anyChanged(functions ...*function) bool {
	return slices.ContainsFunc(functions, func(f *function) bool { return f.changed })
}

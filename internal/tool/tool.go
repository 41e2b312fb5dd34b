// Package tool describes the programs that check or format code. Each has one descriptor of plain data,
// which the readers of configs and of prose, resolve and the audit all consult. Nothing else lists them.
package tool

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/internal/syntax/tree"
	"twins/normalize"
)

// A Tool is all that twins knows about one program. Only Name is required.
type Tool struct {
	// Name is what findings call the tool. Program is its command and its package, by default the name in lower case.
	Name    intent.Tool
	Program string
	// Called is another word by which prose names it.
	Called string
	// Checks are the sorts of check that it can make.
	Checks Kind
	// Languages are those that it works on; none means all. A rule in prose that names the tool is about the first.
	Languages []normalize.Language

	// Commands start the tool: a program, perhaps with a subcommand. The default is Program.
	Commands []string
	// Hooks are the pre-commit hooks that start it.
	Hooks []Hook
	// RunBy are words of the commands that run the tool, or do its work, under another name.
	RunBy []string
	// ConfigFlags name a config file, which must exist.
	ConfigFlags []string
	// SingleFlags take one value, and the tool silently keeps the last. Spellings of one flag are joined by commas.
	SingleFlags []string

	Config Search
	// HasThresholds is set where the config may demand some coverage by tests.
	HasThresholds bool
	// Quoted are the options that prose tends to repeat.
	Quoted []Quoted
	// HasNamedRules is set where the config switches rules on and off under their names.
	HasNamedRules bool
	// Misplaced are keys under which people put a threshold, and which the tool does not read as one.
	Misplaced []Misplaced
	// Layout is nil for a tool that has no say in how code is laid out.
	Layout *Layout
	// Pin is nil for a tool whose version is not compared.
	Pin *Pin
	// TargetKey is the dotted key of the option that repeats the oldest supported version of the tool's language.
	TargetKey string
}

// A Search is the way in which a tool looks for its config in a folder.
type Search struct {
	// Order lists where the tool looks; it stops at the first hit. Each entry is a file's name,
	// and after "#" the dotted key of the tool's part where the file only counts if it has one.
	// A key that ends in "*" stands for all the sections whose names start with it.
	Order []string
	// Format is that of the files whose names do not tell it. If it is 0, their text decides.
	Format tree.Format
	// Refuses is set where the tool stops with an error if it finds two.
	Refuses bool
	// Layered is set where the file that wins commonly includes the next, so that none counts as passed over.
	Layered bool
}

// Files returns the file's name of each entry of Order.
func (s Search) Files() []string {
	return xslices.Map(s.Order, func(entry string) string {
		name, _, _ := strings.Cut(entry, "#")
		return name
	})
}

// A Quoted is an option as prose and the config have it.
type Quoted struct {
	// Word is what prose calls it, and Keys are its dotted keys in the config.
	Word string
	Keys []string
	// On is the value that the word stands for by itself, as "strict" does for "true". Without it, a number goes with the word.
	On string
}

// A Misplaced is a dotted key that has no effect, with the one that was meant.
type Misplaced struct {
	Key, Meant string
	// Since is the major version from which that is so, or 0.
	Since int
}

// A Hook is some pre-commit hooks, with the filter that their own repository gives them. Lists have spaces between
// their items. A hook for all files has the type "file"; one without types is not known well enough to judge.
type Hook struct {
	IDs                     string
	Types, AnyTypes, Stages string
	Pattern                 string
	Always                  bool
}

// A Pin says where a project states a tool's version, apart from its dependencies.
type Pin struct {
	// HookRepos are the names of pre-commit repositories whose rev is the tool's version.
	HookRepos []string
	// Actions are the GitHub actions that take it as their input "version".
	Actions []string
	// Images are the last elements of the names of images whose tag it is.
	Images []string
}

var declared []*Tool

func declare(t Tool) *Tool {
	t.Program = cmp.Or(t.Program, strings.ToLower(string(t.Name)))
	if t.Commands == nil {
		t.Commands = []string{t.Program}
	}
	declared = append(declared, &t)
	return &t
}

// All returns the tools, sorted by name. The caller must not change the slice.
var All = sync.OnceValue(func() []*Tool {
	return slices.SortedFunc(slices.Values(declared), func(a, b *Tool) int {
		return cmp.Or(cmp.Compare(a.Program, b.Program), cmp.Compare(a.Name, b.Name))
	})
})

// byProgram joins the descriptors of a program that does two jobs, as Ruff does. The first stands for it.
var byProgram = sync.OnceValue(func() map[string]Tool {
	index := map[string]Tool{}
	for _, t := range All() {
		first, known := index[t.Program]
		if !known {
			first = *t
		}
		first.Checks |= t.Checks
		index[t.Program] = first
	}
	return index
})

// Of returns the descriptor of a program. That of an unknown one is empty.
func Of(program string) Tool { return byProgram()[program] }

// Language returns the language that naming the tool implies, or "".
func (t Tool) Language() normalize.Language {
	if len(t.Languages) == 0 {
		return ""
	}
	return t.Languages[0].Related()[0]
}

// Hook returns the tool's pre-commit hook of an id.
func (t Tool) Hook(id string) (Hook, bool) {
	for _, hook := range t.Hooks {
		if slices.Contains(strings.Fields(hook.IDs), id) {
			return hook, true
		}
	}
	return Hook{}, false
}

// named returns a name for each extension, as entries of [Search.Order].
func named(stem string, extensions ...string) []string {
	names := make([]string, len(extensions))
	for i, extension := range extensions {
		names[i] = stem + "." + extension
	}
	return names
}

// The languages that several tools work on.
var (
	scripts = []normalize.Language{normalize.TypeScript, normalize.JavaScript}
	python  = []normalize.Language{normalize.Python}
	golang  = []normalize.Language{normalize.Go}
)

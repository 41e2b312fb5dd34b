// Package shell works out what a shell script would do, without running it.
//
// There are two ways to ask. [Evaluator.List] is a cheap static listing of the
// commands, aliases and functions in a script. [Evaluator.Run] follows a script
// on one input and tells how it ends.
//
// The evaluator is pure: it starts nothing, writes nothing, and sees files only
// through [Files]. It models the builtins and the small programs that hooks use.
// Whatever else it meets is unknown: an unknown value is a [Hole] in a [Text],
// and an unknown program ends with the status [Unknown]. Where a script branches
// on something unknown, both ways are followed, each as one [Path], and only what
// holds on all paths is definite. Time and memory are bounded, and a run that
// reaches a bound is unknown too.
package shell

import (
	"slices"
	"strings"
	"sync"

	"github.com/itchyny/gojq"

	"twins/internal/syntax/regex"
)

// The bounds of one run, over all its paths.
const (
	maxPaths    = 128
	maxFuel     = 300_000 // commands, words and lines
	maxForkFuel = 12_000  // no further path is begun once this much is spent
	bytesAFuel  = 64      // text is paid for too
	maxText     = 1 << 20
	maxDepth    = 64 // functions, scripts and evals inside each other
	maxEvents   = 4096
	maxCached   = 1024
)

// Hole stands for an unknown stretch of text, of any length.
// No value of a shell can hold this byte.
const Hole = "\x00"

// A Text is a string of which parts may be unknown. Convert it to a string to see the holes.
type Text string

// Known reports whether the text has no [Hole].
func (t Text) Known() bool { return known(string(t)) }

// String returns the text with "…" for each hole.
func (t Text) String() string { return strings.ReplaceAll(string(t), Hole, "…") }

func known(s string) bool { return strings.IndexByte(s, 0) < 0 }

func allKnown(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !known(word) })
}

// An Answer is yes, no or unknown. The zero value is unknown.
type Answer int8

// The answers.
const (
	Maybe Answer = iota
	Yes
	No
)

// AnswerOf returns [Yes] for true and [No] for false.
func AnswerOf(b bool) Answer {
	if b {
		return Yes
	}
	return No
}

// A Status is an exit status from 0 to 255, or [Unknown] or [Failure].
type Status int

// The statuses that are not numbers.
const (
	Unknown Status = -1 // any status
	Failure Status = -2 // any status but 0
)

// OK tells whether the status is 0.
func (s Status) OK() Answer {
	if s == Unknown {
		return Maybe
	}
	return AnswerOf(s == 0)
}

func (s Status) not() Status {
	if s == Unknown {
		return Unknown
	}
	return statusOf(s != 0)
}

func statusOf(ok bool) Status {
	if ok {
		return 0
	}
	return 1
}

func (a Answer) status() Status {
	if a == Maybe {
		return Unknown
	}
	return statusOf(a == Yes)
}

// An Evaluator reads scripts against one set of files. It keeps the scripts,
// patterns and jq filters that it has parsed, and is safe for concurrent use.
type Evaluator struct {
	// OnLimit, if set, is told of each script that is cut short by a bound, and of how it got there.
	OnLimit func(path, reason string)

	files    Files
	scripts  cache[string, *Script]
	patterns cache[patternKey, *regex.Pattern]
	filters  cache[string, *gojq.Code]
}

// New returns an evaluator. With nil for files, nothing is known about any file.
func New(files Files) *Evaluator {
	if files == nil {
		files = noFiles{}
	}
	return &Evaluator{files: files}
}

type patternKey struct {
	dialect regex.Dialect
	source  string
	flags   regex.Flags
}

func (e *Evaluator) pattern(dialect regex.Dialect, source string, flags regex.Flags) (*regex.Pattern, error) {
	return e.patterns.get(patternKey{dialect, source, flags}, func() (*regex.Pattern, error) {
		return regex.Compile(dialect, source, flags)
	})
}

// A cache remembers up to maxCached results, failures included.
type cache[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]func() (V, error)
}

func (c *cache[K, V]) get(key K, compute func() (V, error)) (V, error) {
	c.mu.Lock()
	entry := c.entries[key]
	if entry == nil {
		if c.entries == nil || len(c.entries) >= maxCached {
			c.entries = map[K]func() (V, error){}
		}
		entry = sync.OnceValues(compute)
		c.entries[key] = entry
	}
	c.mu.Unlock()
	return entry()
}

package intent

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"twins/internal/support/xslices"
)

// A Kind is a class of finding.
type Kind string

// The kinds. `twins explain KIND` describes each.
const (
	Conflict    Kind = "conflict"
	Drift       Kind = "drift"
	Stale       Kind = "stale"
	Dead        Kind = "dead"
	Shadowed    Kind = "shadowed"
	FailOpen    Kind = "fail-open"
	Undelivered Kind = "undelivered"
	Bypass      Kind = "bypass"
	Unguarded   Kind = "unguarded"
	Breach      Kind = "breach"
	Clone       Kind = "clone"
)

// Severity returns the usual severity of findings of this kind.
func (k Kind) Severity() Severity {
	switch k {
	case Conflict, FailOpen:
		return Error
	case Bypass, Unguarded, Breach:
		return Note
	default:
		return Warning
	}
}

// Severity says how much a finding matters.
type Severity int

// The severities, in rising order.
const (
	Note Severity = iota
	Warning
	Error
)

func (s Severity) String() string {
	return [...]string{"note", "warning", "error"}[s]
}

// A Finding is one rule in one scope whose twins differ or do not take effect.
type Finding struct {
	Kind     Kind
	Severity Severity
	Topic    Topic
	// Title is a headline without a full stop; Detail explains it in whole sentences.
	Title, Detail string
	// Witness is an input that one layer accepts and another refuses.
	Witness string
	Help    string
	// Excuse says why a difference is only a note.
	Excuse Excuse
	// Places holds at least one element; the first is the one to change.
	Places []Citation
	// Keys name the single differences that the finding is made of. They hold no line numbers,
	// so a key that was not there before is a new difference.
	Keys []Key
	// Implied holds those of the keys that follow from the others, and so are never new by themselves:
	// a twin that is mended starts to differ from one that is not.
	Implied []Key
}

// A Key identifies one difference, such as "wip is offered by the template and refused by the linter".
type Key string

// NewKey joins the parts of a difference's name.
func NewKey(topic Topic, parts ...string) Key {
	parts = xslices.Without(parts, func(part string) bool { return part == "" })
	return Key(string(topic) + " " + strings.Join(parts, " "))
}

// A Citation is a record as it takes part in a finding.
type Citation struct {
	Record
	// Note says what matters about the record here.
	Note string
	// ChangedLast marks the side that once agreed with the others, and has been changed since.
	ChangedLast bool
	// Remedy is that of the reason which is cited, in a finding made from a fault.
	Remedy Remedy
}

// Weighs reports whether the citation is one side of a comparison, so that its strength matters.
func (c Citation) Weighs() bool {
	_, isMention := c.Value.(Mention)
	return c.Value != nil && !isMention
}

// Message returns the title and the detail as one paragraph.
func (f Finding) Message() string {
	if f.Detail == "" {
		return f.Title
	}
	return f.Title + ". " + f.Detail
}

// ID is stable while the difference stays the same, wherever its lines move.
func (f Finding) ID() string {
	parts := []string{string(f.Kind), string(f.Topic)}
	for _, key := range f.Keys {
		parts = append(parts, string(key))
	}
	for _, cited := range f.Places {
		parts = append(parts, cited.Place.Path)
	}
	slices.Sort(parts)
	sum := sha256.Sum256([]byte(strings.Join(slices.Compact(parts), "\x00")))
	return hex.EncodeToString(sum[:6])
}

package match

import (
	"slices"

	"twins/intent"
	"twins/internal/topics"
	"twins/normalize"
)

// An Excuse is a reason to keep a true difference quiet. What it applies to is a note.
type Excuse struct {
	Name intent.Excuse
	// Reason is a sentence for the finding and for the manual, and Example shows a case.
	Reason, Example string
	// applies is nil for an excuse that rests on a record alone, and which the record therefore names.
	applies func(d difference, rule []*stance) bool
}

// Excuses lists them in the order in which they are tried.
var Excuses = []Excuse{
	{
		Name:    "project-overrides-user",
		Reason:  "A project may override a rule of the user's own, as long as no gate refuses what that rule offers.",
		Example: "~/.claude/CLAUDE.md asks for tabs, and the project's CLAUDE.md for spaces.",
		applies: difference.overridden,
	},
	{
		Name:    "pins-in-range",
		Reason:  "Two pins that satisfy every stated range both work, unless they once agreed or a comment ties them together.",
		Example: "package.json requires Node.js 20 or later, .nvmrc pins 22 and CI runs on 24.",
		applies: difference.isBetweenSupportedPins,
	},
	{
		Name:    topics.OlderTarget,
		Reason:  "A classifier or a checker's target below the supported range stops nobody, as long as no text or pin repeats it.",
		Example: "pyproject.toml requires Python 3.11 or later, and Ruff's target-version is py310.",
	},
	{
		Name:    "stated-margin",
		Reason:  "A statement that names the other side's value and keeps clear of it is deliberate.",
		Example: "\"At most 70 characters (the hook tolerates 100)\", beside a hook with a limit of 100.",
		applies: difference.isStatedMargin,
	},
}

// excuseOf returns the first excuse that applies to a difference, or nil.
func excuseOf(d difference, rule []*stance) *Excuse {
	for i := range Excuses {
		excuse := &Excuses[i]
		if d.offers.Excuse == excuse.Name || d.lacks.Excuse == excuse.Name || excuse.applies != nil && excuse.applies(d, rule) {
			return excuse
		}
	}
	return nil
}

func (d difference) overridden(rule []*stance) bool {
	if (d.offers.Owner == intent.User) == (d.lacks.Owner == intent.User) || d.offers.Owner == intent.User && d.refused() {
		return false
	}
	// A template reminds of a rule and decides nothing.
	return slices.ContainsFunc(rule, func(s *stance) bool { return s.Owner != intent.User && s.Layer != intent.CommitTemplate })
}

// isBetweenSupportedPins leaves linters out, since two versions of one refuse different code.
func (d difference) isBetweenSupportedPins(rule []*stance) bool {
	isPlainPin := func(s *stance) bool { return s.pin() != "" && !s.Tied }
	if !isPlainPin(d.offers) || !isPlainPin(d.lacks) || d.offers.Topic == topics.ToolVersion.Name {
		return false
	}
	ranges := slices.DeleteFunc(slices.Clone(rule), func(s *stance) bool {
		versions, _ := s.value.(normalize.Versions)
		return !versions.IsRange() || !s.Scope.Overlaps(d.offers.Scope) || !s.Scope.Overlaps(d.lacks.Scope)
	})
	isExceeded := func(s *stance) bool {
		return len(d.offers.value.Beyond(s.value))+len(d.lacks.value.Beyond(s.value)) > 0
	}
	return len(ranges) > 0 && !slices.ContainsFunc(ranges, isExceeded) && !d.offers.hasLeft(d.lacks) && !d.lacks.hasLeft(d.offers)
}

func (d difference) isStatedMargin([]*stance) bool {
	return !d.refused() && slices.Contains(d.lacks.Beside, d.offers.value.Parts()[0])
}

package style

import (
	"slices"

	"twins/extract/internal/resolve/scopes"
	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/tool"
	"twins/internal/topics"
	"twins/normalize"
)

// weigh gives each claim the files on which it stands, which leaves out those where it differs
// from another on purpose. It returns the limits that are ceilings over a formatter's width.
func (s *sheet) weigh(census scopes.Census) (ceilings []*intent.Record) {
	exceptions := s.catchAllExceptions(census)
	raised := map[*claim]*intent.Record{}
	for i, sample := range census {
		claims := xslices.Without(s.byFile[i], func(c *claim) bool {
			switch {
			case c.standsBack(s.byFile[i], sample.Path):
				c.setAside = topics.SecondFormatter
			case slices.ContainsFunc(s.byFile[i], c.yieldsTo):
				c.setAside = topics.NarrowerRule
			default:
				return false
			}
			return true
		})
		for _, c := range claims {
			switch {
			case c.isCeiling(claims):
				c.setAside = topics.LinterCeiling
				if raised[c] == nil {
					raised[c] = &intent.Record{Value: c.Value}
					ceilings = append(ceilings, raised[c])
				}
				raised[c].Scope.Samples = append(raised[c].Scope.Samples, sample.Path)
			case c.basis == fromEditorConfig && slices.ContainsFunc(claims, c.repeats):
			case c.catchAll && exceptions[c](sample) && slices.ContainsFunc(claims, c.differs):
				c.setAside = topics.NarrowerRule
			default:
				c.Scope.Samples = append(c.Scope.Samples, sample.Path)
			}
		}
	}
	return ceilings
}

func (c *claim) differs(other *claim) bool { return !scopes.Agree(&c.Record, &other.Record) }

// repeats reports whether other is the setting of EditorConfig from which the claim is inherited.
func (c *claim) repeats(other *claim) bool {
	return other.Tool == tool.EditorConfig.Name && other.Value == c.Value
}

func (c *claim) formats() bool { return c.by.Layout.Strength == intent.Rewrites }

// standsBack reports whether a formatter leaves a file to another tool. Projects keep two for
// different kinds of file, or one only as a linter, and then do not bother to make them agree.
func (c *claim) standsBack(claims []*claim, path string) bool {
	return c.formats() && slices.ContainsFunc(claims, func(other *claim) bool {
		if other.by == c.by || !c.differs(other) {
			return false
		}
		runs, otherRuns := c.by.runsOn(path), other.by.runsOn(path)
		if other.formats() && c.basis != stated {
			return !runs || !otherRuns && other.basis == stated
		}
		return !runs && otherRuns && c.by.Layout.Broad && len(c.by.runs) > 0 && other.formats()
	})
}

// yieldsTo reports whether other is the choice of a Python project further down. Such a project is worked on
// by itself, though tools that it does not configure would find the config above it.
func (c *claim) yieldsTo(other *claim) bool {
	return len(other.Scope.Dir) > len(c.Scope.Dir) && other.basis == stated && other.formats() &&
		other.Place.Path == source.Join(other.Scope.Dir, "pyproject.toml") && c.differs(other)
}

// isCeiling reports whether the claim is a linter's limit above the width to which a formatter
// wraps, or repeats one. That leaves room for the lines that cannot be wrapped.
func (c *claim) isCeiling(claims []*claim) bool {
	limit, isWidth := c.Value.(normalize.Max)
	if !isWidth || c.formats() {
		return false
	}
	wraps, linted := false, false
	for _, other := range claims {
		width, _ := other.Value.(normalize.Max)
		wraps = wraps || other.formats() && width < limit
		linted = linted || other.by.Layout.Strength == intent.Blocks && width == limit
	}
	return wraps && linted
}

// catchAllExceptions returns, for each catch-all of EditorConfig, the test for the files that it
// leaves to their own tools: all if the tools agree with it on some file, and else those outside the main language.
func (s *sheet) catchAllExceptions(census scopes.Census) map[*claim]func(scopes.Sample) bool {
	confirmed := map[*claim]bool{}
	for _, claims := range s.byFile {
		for _, c := range claims {
			if c.catchAll && !confirmed[c] && len(claims) > 1 {
				confirmed[c] = !slices.ContainsFunc(claims, c.differs)
			}
		}
	}
	exceptions := map[*claim]func(scopes.Sample) bool{}
	for _, c := range s.claims {
		if !c.catchAll {
			continue
		}
		var main []normalize.Language
		for _, sample := range census.Under(c.Scope.Dir).Major() {
			if !slices.Contains(main, sample.Language) {
				main = append(main, sample.Language.Related()...)
			}
		}
		alone := len(main) > 0 && len(main) == len(main[0].Related())
		exceptions[c] = func(sample scopes.Sample) bool {
			return confirmed[c] || !alone || !slices.Contains(main, sample.Language)
		}
	}
	return exceptions
}

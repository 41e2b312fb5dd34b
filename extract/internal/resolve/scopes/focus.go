package scopes

import (
	"fmt"
	"slices"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/normalize"
)

// majorShare is the part of the code that a language must make up, in percent, for a rule that
// names no language to mean it.
const majorShare = 20

// Major returns the samples of the languages that, with those related to them, make up a good part of the code.
func (c Census) Major() Census {
	counts, total := map[normalize.Language]int{}, 0
	for _, sample := range c {
		if sample.Language.IsCode() {
			counts[sample.Language] += sample.Count
			total += sample.Count
		}
	}
	major := map[normalize.Language]bool{}
	for language := range counts {
		count := 0
		for _, member := range language.Related() {
			count += counts[member]
		}
		major[language] = count*100 >= total*majorShare
	}
	return xslices.Filter(c, func(s Sample) bool { return major[s.Language] })
}

// isMostlyData reports whether the few scripts among the files only serve the rest, as in a folder of manifests.
func (c Census) isMostlyData() bool {
	code, manifests := 0, 0
	for _, sample := range c {
		if sample.Language.IsCode() {
			code += sample.Count
		} else if sample.Language == normalize.YAML {
			manifests += sample.Count
		}
	}
	return code*100 < (code+manifests)*majorShare
}

// Focus settles which files each statement in prose means, for a rule that tools apply file by
// file. People leave the exceptions unsaid, so a statement is taken to mean the files for which
// a setting agrees with it. Only one that no setting agrees with is held against the settings.
//
// A statement that agrees with one of tolerated is compared with nothing there.
// One that means no file gets an excuse.
func Focus(census Census, statements, settings, tolerated []*intent.Record) {
	// Many rule files repeat one statement, and each meaning costs a pass over the census.
	known := map[string]*meaning{}
	nearSettings, nearTolerated := Near(settings), Near(tolerated)
	meant := make([]*meaning, len(statements))
	for i, statement := range statements {
		key := fmt.Sprintf("%#v %#v", statement.Value, statement.Scope)
		if known[key] == nil {
			known[key] = meaningOf(statement, census, nearSettings(statement.Scope), nearTolerated(statement.Scope))
		}
		meant[i] = known[key]
	}
	kept := make([][]string, len(statements))
	nearStatements, position := Near(statements), map[*intent.Record]int{}
	for i, statement := range statements {
		position[statement] = i
	}
	for i, statement := range statements {
		kept[i] = meant[i].paths
		for _, other := range nearStatements(statement.Scope) {
			if j := position[other]; !meant[i].confirmed && !Agree(statement, other) && givesWay(statement, other, meant[i].files, meant[j].files) {
				kept[i] = xslices.Without(kept[i], meant[j].files.has)
			}
		}
	}
	for i, statement := range statements {
		statement.Scope.Samples = kept[i]
		// Where there is no code yet, or the rule is a user's own, the scope stays as it was stated.
		open := !meant[i].confirmed && len(meant[i].files) == 0 && (statement.Owner == intent.User || len(census.Major()) == 0)
		if len(kept[i]) == 0 && !open {
			statement.Excuse = meant[i].excuse()
		}
	}
}

// A meaning is the files that a statement is about, before any other statement takes some of them.
type meaning struct {
	files     Census
	paths     []string
	confirmed bool
}

// excuse says why a statement is left with no files.
func (m *meaning) excuse() intent.Excuse {
	switch {
	case len(m.files) > 0:
		return topics.NarrowerRule
	case m.confirmed:
		return topics.RepeatsSideLimit
	}
	return topics.NoSuchFiles
}

func meaningOf(statement *intent.Record, census Census, settings, tolerated []*intent.Record) *meaning {
	files := census.In(statement.Scope)
	if !isSpecific(statement) && !files.isMostlyData() {
		files = xslices.Filter(files, func(s Sample) bool { return s.Language.IsCode() })
	}
	agreed, excused := files.reachedBy(agreeing(settings, statement)), files.reachedBy(agreeing(tolerated, statement))
	confirmed := len(agreed)+len(excused) > 0
	switch {
	case confirmed:
		files = agreed
	case len(statement.Scope.Languages) == 0:
		files = files.presumed(settings)
	}
	return &meaning{files, files.Paths(), confirmed}
}

func isSpecific(statement *intent.Record) bool {
	return len(statement.Scope.Languages) > 0
}

// givesWay reports whether a statement leaves the files of another to it. It does where the other
// is an exception for some of its files. Two values in one document have a distinction that was
// not understood, far more often than a mistake.
func givesWay(statement, other *intent.Record, files, otherFiles Census) bool {
	if statement.Place.Path == other.Place.Path {
		return !isSpecific(statement) || isSpecific(other)
	}
	narrower := len(other.Scope.Globs) > len(statement.Scope.Globs) || isSpecific(other) && !isSpecific(statement)
	return narrower && len(otherFiles) < len(files)
}

// presumed returns the files that a statement without a language means, when no setting agrees
// with it: those of the main languages or, if no tool speaks for one of these, those of that one.
func (c Census) presumed(settings []*intent.Record) Census {
	major := c.Major()
	governed := map[normalize.Language]bool{}
	for _, sample := range major.reachedBy(settings) {
		if !governed[sample.Language] {
			for _, member := range sample.Language.Related() {
				governed[member] = true
			}
		}
	}
	if free := xslices.Filter(major, func(s Sample) bool { return !governed[s.Language] }); len(free) > 0 {
		return free
	}
	return major
}

// Near returns a function that picks the records which may govern a file of a scope.
func Near(records []*intent.Record) func(normalize.Scope) []*intent.Record {
	return normalize.Near(records, func(record *intent.Record) normalize.Scope { return record.Scope })
}

func agreeing(records []*intent.Record, with *intent.Record) []*intent.Record {
	return xslices.Filter(records, func(record *intent.Record) bool { return Agree(record, with) })
}

func (c Census) reachedBy(records []*intent.Record) Census {
	return xslices.Filter(c, func(s Sample) bool {
		return slices.ContainsFunc(records, func(record *intent.Record) bool { return record.Scope.Reaches(s.Path) })
	})
}

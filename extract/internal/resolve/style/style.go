// Package style works out what formatters, linters and EditorConfig come to for each file, and
// states that as records. So two settings are only twins where a real file gets both.
package style

import (
	"maps"
	"slices"

	"twins/extract/internal/resolve/pass"
	"twins/extract/internal/resolve/scopes"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/tool"
	"twins/internal/topics"
	"twins/normalize"
)

// Pass states the settings, and says which files the prose on layout means.
var Pass = pass.Pass{Name: "layout", Needs: pass.Calls | pass.Scopes, Gives: pass.LayoutRules, Amends: true, Run: resolve}

// A claim is one tool's value for one topic, with the files that get it.
type claim struct {
	intent.Record
	by    *usage
	basis basis
	// catchAll is set for what EditorConfig says about all files.
	catchAll bool
	// setAside is why the claim was last left out for some file.
	setAside intent.Excuse
}

// A sheet holds, for one topic, the claims on each sample.
type sheet struct {
	question
	claims []*claim
	byFile [][]*claim
	known  map[claimKey]*claim
}

type claimKey struct {
	by      *usage
	config  *facts.Style
	place   intent.Place
	value   normalize.Value
	lenient bool
}

func resolve(files *source.Files, found *facts.Set, _ pass.Options) {
	used := slices.DeleteFunc(usages(files, found), func(u *usage) bool { return len(u.configs)+len(u.runs) == 0 })
	census := xslices.Filter(withStandIns(scopes.Take(files), used), func(s scopes.Sample) bool { return s.Language != "" })
	for _, u := range used {
		u.runsWithWidth = xslices.Filter(u.runs, func(r run) bool { _, ok := u.flagWidth(r); return ok })
	}
	var sheets []*sheet
	for _, q := range questions() {
		sheets = append(sheets, &sheet{question: q, byFile: make([][]*claim, len(census)), known: map[claimKey]*claim{}})
	}
	for i, sample := range census {
		var editor choices
		for _, u := range used {
			if u.Languages != nil && !slices.Contains(u.Languages, sample.Language) {
				continue
			}
			won := u.effective(sample.Path, &editor)
			if u.Tool == tool.EditorConfig {
				editor = won
			}
			for _, s := range sheets {
				s.enter(i, u, s.answer(&won), intent.Config)
				if s.topic == topics.FormatLineLength {
					s.enterFlags(i, sample.Path, u)
				}
			}
		}
	}
	for _, s := range sheets {
		s.state(census, found)
	}
	for _, u := range used {
		u.noteChecks(found)
	}
}

// withStandIns lets the rules of a project count before its first file is written.
func withStandIns(census scopes.Census, used []*usage) scopes.Census {
	if slices.ContainsFunc(census, func(s scopes.Sample) bool { return s.Language.IsCode() && !isConfig(s.Path, used) }) {
		return census
	}
	for _, u := range used {
		for _, dir := range slices.Sorted(maps.Keys(u.configs)) {
			if u.Languages != nil {
				census = census.With(source.Join(dir, "main"+u.Languages[0].Extension()))
			}
		}
	}
	return census
}

func isConfig(path string, used []*usage) bool {
	return slices.ContainsFunc(used, func(u *usage) bool {
		config := u.configs[source.Dir(path)]
		return config != nil && config.Place.Path == path
	})
}

func (s *sheet) enterFlags(file int, path string, u *usage) {
	for _, r := range u.runsWithWidth {
		if set, _ := u.flagWidth(r); r.reaches(path) {
			s.enter(file, u, choice{StyleSetting: set, basis: stated}, r.Layer())
		}
	}
}

func (s *sheet) enter(file int, u *usage, won choice, layer intent.Layer) {
	if won.Value == nil {
		return
	}
	key := claimKey{u, won.config, won.Place, won.Value, won.Lenient}
	c := s.known[key]
	if c == nil {
		c = newClaim(u, won)
		c.Topic, c.Layer = s.topic.Name, layer
		s.known[key], s.claims = c, append(s.claims, c)
	}
	s.byFile[file] = xslices.AppendNew(s.byFile[file], c)
}

func newClaim(u *usage, won choice) *claim {
	c := &claim{by: u, basis: won.basis, Record: intent.Record{
		Value: won.Value, Place: won.Place, Tokens: won.Tokens, Origin: won.Origin,
		Scope: normalize.Scope{Languages: u.Languages}, Tool: u.Name, Strength: u.Layout.Strength,
	}}
	if won.config != nil {
		c.Scope.Dir = won.config.Dir
	}
	if won.section != nil {
		c.Scope.Globs = won.section.Globs
		c.catchAll = u.Tool == tool.EditorConfig && won.section.Applies == nil
	}
	if won.basis == byDefault {
		c.Origin = "the defaults of " + string(u.Name)
	}
	if won.Lenient {
		c.Strength = intent.Advises
	}
	return c
}

// state adds the claims that stand, and settles which files the prose means.
func (s *sheet) state(census scopes.Census, found *facts.Set) {
	tolerated := s.weigh(census)
	var settings, statements []*intent.Record
	for _, c := range s.claims {
		if len(c.Scope.Samples) > 0 {
			settings = append(settings, &c.Record)
		}
	}
	for i := range found.Records {
		if record := &found.Records[i]; record.Topic == s.topic.Name && record.Layer == intent.Prose && record.Excuse == "" {
			if quotesIdleLinter(record, settings, found) {
				record.Excuse = topics.RepeatsSideLimit
				continue
			}
			statements = append(statements, record)
		}
	}
	scopes.Focus(census, statements, settings, tolerated)
	for _, c := range s.claims {
		if len(c.Scope.Samples) == 0 {
			c.Excuse = c.setAside
		}
		if len(c.Scope.Samples) > 0 || c.Excuse != "" {
			found.State(c.Record)
		}
	}
}

// quotesIdleLinter reports whether prose gives the setting of a linter that is configured, and whose
// limit is switched off or a mere ceiling. That says nothing about the width of the code.
func quotesIdleLinter(statement *intent.Record, settings []*intent.Record, found *facts.Set) bool {
	return statement.Tool != "" &&
		slices.ContainsFunc(facts.All[*facts.Style](found), func(config *facts.Style) bool { return config.Tool == statement.Tool }) &&
		!slices.ContainsFunc(settings, func(setting *intent.Record) bool { return setting.Tool == statement.Tool })
}

// Package coverage adds the thresholds that commands give as flags, and settles which code each
// threshold is about.
package coverage

import (
	"math"
	"path"
	"slices"
	"strings"

	"twins/extract/internal/resolve/pass"
	"twins/extract/internal/resolve/scopes"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
	"twins/normalize"
)

// Pass states the thresholds of flags, and narrows the scopes of all.
var Pass = pass.Pass{Name: "coverage", Needs: pass.Calls | pass.Scopes, Gives: pass.CoverageRules, Amends: true, Run: run}

// A flag sets a threshold when it is given to one of some programs.
type flag struct {
	programs  []string
	language  normalize.Language
	facet     intent.Facet
	spellings []string
}

var flags = []flag{
	{[]string{"pytest", "py.test"}, normalize.Python, topics.LineCoverage, []string{"--cov-fail-under"}},
	{[]string{"coverage"}, normalize.Python, topics.LineCoverage, []string{"--fail-under"}},
	{[]string{"cargo", "cargo-llvm-cov", "cargo-tarpaulin"}, normalize.Rust, topics.LineCoverage, []string{"--fail-under-lines", "--fail-under"}},
	{[]string{"cargo", "cargo-llvm-cov"}, normalize.Rust, topics.FunctionCoverage, []string{"--fail-under-functions"}},
	{[]string{"nyc", "c8"}, normalize.JavaScript, topics.LineCoverage, []string{"--lines"}},
	{[]string{"nyc", "c8"}, normalize.JavaScript, topics.BranchCoverage, []string{"--branches"}},
	{[]string{"nyc", "c8"}, normalize.JavaScript, topics.FunctionCoverage, []string{"--functions"}},
	{[]string{"vitest"}, normalize.JavaScript, topics.LineCoverage, []string{"--coverage.thresholds.lines"}},
	{[]string{"jest"}, normalize.JavaScript, topics.LineCoverage, []string{"--coverageThreshold", "--coverage-threshold"}},
	{[]string{"node"}, normalize.JavaScript, topics.LineCoverage, []string{"--test-coverage-lines"}},
}

// selectors are the flags that pick a part of the tests or of the code.
var selectors = []string{"-m", "-k", "--include", "--omit", "--package", "--cov-config", "--rcfile", "--project"}

// variants name a task that departs from the usual threshold on purpose.
var variants = []string{"strict", "quick", "fast"}

func run(files *source.Files, found *facts.Set, _ pass.Options) {
	partial := stateFlags(files, found)
	if !slices.ContainsFunc(found.Records, func(r intent.Record) bool { return r.Topic == topics.TestCoverage.Name }) {
		return
	}
	census := scopes.Take(files)
	settleAims(found.Records)
	for _, rule := range intent.Rules(found.Records) {
		if rule[0].Topic != topics.TestCoverage.Name {
			continue
		}
		var thresholds, services, statements []*intent.Record
		for _, record := range rule {
			switch {
			case record.Excuse != "":
			case record.Layer == intent.Prose:
				statements = append(statements, record)
			case len(record.Scope.Languages) == 0:
				services = append(services, record)
			default:
				thresholds = append(thresholds, record)
			}
		}
		// A service sees the sum of all packages, which no one package's threshold is about.
		for _, service := range services {
			for _, threshold := range thresholds {
				if threshold.Scope.Dir != "" {
					service.Scope.Except = append(service.Scope.Except, threshold.Scope.Dir)
				}
			}
		}
		leaveToPackages(thresholds)
		tolerated := slices.Concat(partial, rounded(thresholds))
		thresholds, tolerated = setAsideRivals(thresholds, tolerated)
		scopes.Focus(census, services, thresholds, tolerated)
		services = slices.DeleteFunc(services, func(r *intent.Record) bool { return r.Excuse != "" })
		scopes.Focus(census, statements, slices.Concat(thresholds, services), tolerated)
	}
}

// leaveToPackages keeps a threshold out of the folders below that set their own, as they have a run of their own.
func leaveToPackages(thresholds []*intent.Record) {
	for _, outer := range thresholds {
		for _, own := range thresholds {
			if len(own.Scope.Dir) > len(outer.Scope.Dir) && own.Layer == intent.Config && own.Scope.Overlaps(outer.Scope) {
				outer.Scope.Except = append(slices.Clip(outer.Scope.Except), own.Scope.Dir)
			}
		}
	}
}

// runners each have a suite of their own, where one project has several.
var runners = []string{"jest", "vitest", "nyc", "c8", "node"}

// setAsideRivals moves to tolerated the differing thresholds of two runners, as each measures only its own suite.
func setAsideRivals(thresholds, tolerated []*intent.Record) (kept, aside []*intent.Record) {
	runner := func(threshold *intent.Record) int {
		return slices.Index(runners, strings.ToLower(string(threshold.Tool)))
	}
	var rivals []*intent.Record
	near := scopes.Near(thresholds)
	for _, threshold := range thresholds {
		if runner(threshold) >= 0 && slices.ContainsFunc(near(threshold.Scope), func(other *intent.Record) bool {
			return runner(other) >= 0 && runner(other) != runner(threshold) && other.Scope.Overlaps(threshold.Scope) && !scopes.Agree(threshold, other)
		}) {
			rivals = append(rivals, threshold)
		} else {
			kept = append(kept, threshold)
		}
	}
	for _, rival := range rivals {
		tolerated = append(tolerated, &intent.Record{Value: rival.Value, Scope: rival.Scope})
		rival.Excuse = topics.SeparateSuites
	}
	return kept, tolerated
}

// rounded returns what people call the thresholds that have decimals: 99.8 is "100%".
func rounded(thresholds []*intent.Record) []*intent.Record {
	var all []*intent.Record
	for _, threshold := range thresholds {
		exact, _ := threshold.Value.(normalize.Min)
		if whole := normalize.Min(math.Round(float64(exact))); whole != exact {
			all = append(all, &intent.Record{Value: whole, Scope: threshold.Scope})
		}
	}
	return all
}

// settleAims lets an aim count only where a threshold demands more, so that reaching it is not enough.
func settleAims(records []intent.Record) {
	for i := range records {
		aim := &records[i]
		if aim.Topic != topics.TestCoverage.Name || aim.Facet != topics.CoverageAim {
			continue
		}
		hoped, _ := aim.Value.(normalize.Min)
		above, met := false, false
		for _, threshold := range records {
			demanded, _ := threshold.Value.(normalize.Min)
			if threshold.Topic == aim.Topic && threshold.Facet == topics.LineCoverage && threshold.Strength == intent.Blocks && threshold.Excuse == "" && threshold.Scope.Overlaps(aim.Scope) {
				above, met = above || demanded > hoped, met || demanded <= hoped
			}
		}
		if aim.Facet = topics.LineCoverage; !above || met {
			aim.Excuse = topics.CoverageGoal
		}
	}
}

// stateFlags adds the thresholds of commands that measure everything, and returns those of the others.
func stateFlags(files *source.Files, found *facts.Set) (partial []*intent.Record) {
	var whole []*intent.Record
	for _, call := range facts.All[*facts.Invocation](found) {
		for _, f := range flags {
			record, ok := f.read(call)
			switch {
			case !ok:
			case isPartial(files, call):
				partial = append(partial, record)
			default:
				whole = append(whole, record)
			}
		}
	}
	for _, record := range whole {
		// One file that gives two thresholds has its reasons, such as a quick run and a full one.
		if slices.ContainsFunc(whole, func(other *intent.Record) bool {
			return other.Place.Path == record.Place.Path && other.Facet == record.Facet &&
				other.Scope.Overlaps(record.Scope) && !scopes.Agree(record, other)
		}) {
			partial = append(partial, record)
		} else {
			found.State(*record)
		}
	}
	return partial
}

func (f flag) read(call *facts.Invocation) (*intent.Record, bool) {
	if !slices.Contains(f.programs, call.Program) || call.Dir == facts.UnknownDir {
		return nil, false
	}
	given, ok := call.LastFlag(f.spellings...)
	if !ok {
		return nil, false
	}
	text := given.Value
	if table, err := tree.Parse(tree.JSON, text); err == nil && table.Is(tree.Object) {
		// Jest takes its whole table as JSON.
		if lines := table.Get("global").First("lines", "statements"); lines.Scalar() {
			text = lines.Text
		}
	}
	value, length := topics.Percentage(text)
	record := &intent.Record{
		Topic: topics.TestCoverage.Name, Facet: f.facet, Value: value, Place: given.Place(),
		Scope: normalize.Scope{Dir: call.Dir, Languages: f.language.Related()},
		Layer: call.Layer(), Tool: intent.Tool(call.Program), Strength: intent.Blocks,
	}
	if text == given.Value {
		record.Tokens = []intent.Token{{Part: value.String(), Span: given.Place().Span}}
	}
	if call.Optional {
		record.Strength = intent.Advises
	}
	return record, given.Known && length > 0
}

// isPartial reports whether a command runs only some of the tests, or measures only some of the code.
func isPartial(files *source.Files, call *facts.Invocation) bool {
	selects := len(call.Flag(selectors...)) > 0 || call.Program == "cargo" && call.Has("-p")
	if selects || call.Task != nil && xstrings.Mentions(call.Task.Name, variants...) {
		return true
	}
	measured := call.Flag("--cov")
	return slices.ContainsFunc(call.Operands(), func(operand string) bool {
		name := path.Clean(operand)
		isMeasured := slices.ContainsFunc(measured, func(word facts.Word) bool { return word.Value == operand })
		info, exists := files.Stat(source.Join(call.Dir, name))
		isCode := exists && (info.Dir || normalize.LanguageOf(name).IsCode())
		return isCode && !isMeasured && !slices.Contains([]string{".", "test", "tests", "src"}, name)
	})
}

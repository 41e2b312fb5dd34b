// Package coverage reads the thresholds in the configs of test runners and coverage services.
package coverage

import (
	"strings"

	"twins/extract/internal/configs"
	"twins/extract/internal/reader"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/tree"
	"twins/internal/tool"
	"twins/internal/topics"
	"twins/normalize"
)

// Readers returns one reader for each tool.
func Readers() []reader.Reader {
	with := func(t *tool.Tool, search tool.Search, read func(suite, configs.Config)) reader.Reader {
		return configs.Reader(t.Name, search, func(config configs.Config, out *facts.Set) {
			read(suite{t.Name, config.File, normalize.Scope{Dir: config.Dir(), Languages: t.Language().Related()}, out}, config)
		})
	}
	// nyc and c8 add their key of the manifest to their file, so neither hides the other.
	inManifest := func(t *tool.Tool) reader.Reader {
		return with(t, tool.Search{Order: []string{"package.json#" + t.Program}}, readNyc)
	}
	return []reader.Reader{
		with(tool.Jest, tool.Jest.Config, readJest), with(tool.Vitest, tool.Vitest.Config, readVitest),
		with(tool.Nyc, tool.Nyc.Config, readNyc), inManifest(tool.Nyc), with(tool.C8, tool.C8.Config, readNyc), inManifest(tool.C8),
		with(tool.CoveragePy, tool.CoveragePy.Config, readCoveragePy), with(tool.Pytest, tool.Pytest.Config, readPytest),
		{Name: "Codecov", Files: []string{"codecov.{yml,yaml}", ".codecov.{yml,yaml}", ".github/{,.}codecov.{yml,yaml}"}, Read: readCodecov},
	}
}

// A suite is the tests that one config is for. It states their thresholds.
type suite struct {
	tool  intent.Tool
	file  *source.File
	scope normalize.Scope
	out   *facts.Set
}

// measures states a table of thresholds by measure.
func (s suite) measures(table *tree.Node) {
	s.threshold(topics.LineCoverage, table.First("lines", "statements"))
	s.threshold(topics.BranchCoverage, table.Get("branches"))
	s.threshold(topics.FunctionCoverage, table.Get("functions"))
}

func (s suite) threshold(facet intent.Facet, node *tree.Node) {
	if node.Is(tree.Unknown) {
		if text := strings.ToLower(s.file.Text); strings.Contains(text, "threshold") {
			s.file.Unknown(node.Statement, "the coverage threshold is computed at run time")
		}
		return
	}
	if node.Scalar() {
		s.state(facet, node, 0, s.file.Place(node.Statement))
	}
}

// state adds the percentage that starts at an offset of a scalar.
func (s suite) state(facet intent.Facet, node *tree.Node, offset int, place intent.Place) {
	value, length := topics.Percentage(node.Text[offset:])
	if length == 0 {
		return
	}
	s.out.State(intent.Record{
		Topic: topics.TestCoverage.Name, Facet: facet, Value: value, Scope: s.scope, Place: place,
		Tokens: configs.Token(s.file, node, offset, offset+length, value),
		Layer:  intent.Config, Tool: s.tool, Strength: intent.Blocks,
	})
}

func readJest(s suite, config configs.Config) {
	s.reportMisplaced(tool.Jest, config.Root)
	s.measures(config.Root.Get("coverageThreshold", "global"))
}

func readVitest(s suite, config configs.Config) {
	test := config.Root
	if !config.Shared {
		test = test.Get("test")
	}
	if s.reportMisplaced(tool.Vitest, test) {
		return
	}
	// Before version 1 the measures stood right in the table for coverage.
	table := test.Get("coverage")
	if thresholds := table.Get("thresholds"); thresholds != nil {
		table = thresholds
	}
	// Thresholds that follow today's coverage are nobody's rule.
	if !table.Get("autoUpdate").True() {
		s.measures(table)
	}
}

func readNyc(s suite, config configs.Config) {
	if !config.Root.First("check-coverage", "checkCoverage").False() {
		s.measures(config.Root)
	}
}

func readCoveragePy(s suite, config configs.Config) {
	s.reportMisplaced(tool.CoveragePy, config.Root)
	s.threshold(topics.LineCoverage, config.Root.First("report", "coverage:report").Get("fail_under"))
}

func readPytest(s suite, config configs.Config) {
	const flag = "--cov-fail-under"
	table := config.Root
	if inner := table.First("ini_options", "pytest"); inner != nil {
		table = inner
	}
	words := table.Get("addopts").OneOrMany()
	for i, node := range words {
		at := strings.LastIndex(node.Str(), flag)
		if at < 0 || strings.Contains(node.Text[xstrings.LineStart(node.Text, at):at], "#") {
			continue
		}
		place := s.file.Place(node.SpanOf(at, at+len(flag)))
		rest := strings.TrimLeft(node.Text[at+len(flag):], "= ")
		if rest == "" && i+1 < len(words) {
			s.state(topics.LineCoverage, words[i+1], 0, place)
		} else {
			s.state(topics.LineCoverage, node, len(node.Text)-len(rest), place)
		}
	}
}

// readCodecov reads the status of the whole project. The one for a patch is about changed lines.
func readCodecov(file *source.File, out *facts.Set) {
	project := file.Tree().Get("coverage", "status", "project")
	status := project
	if named := project.Get("default"); named != nil {
		status = named
	}
	if status.First("paths", "flags") == nil && !status.Get("informational").True() && !status.Get("enabled").False() {
		suite{tool: "Codecov", file: file, out: out}.threshold(topics.LineCoverage, status.Get("target"))
	}
}

package tool

import (
	"slices"
)

// The tools whose configs hold thresholds for coverage.
var (
	Jest = declare(Tool{
		Name: "Jest", HasThresholds: true, Checks: Test, Languages: scripts,
		Config:    Search{Refuses: true, Order: append(named("jest.config", "js", "ts", "mjs", "cjs", "cts", "json"), "package.json#jest")},
		Misplaced: []Misplaced{{Key: "coverageThresholds", Meant: "coverageThreshold"}},
	})
	Vitest = declare(Tool{
		Name: "Vitest", HasThresholds: true, Checks: Test, Languages: scripts, ConfigFlags: []string{"--config", "-c"},
		Config: Search{Order: slices.Concat(
			named("vitest.config", "ts", "mts", "cts", "js", "mjs", "cjs"),
			named("vite.config", "ts#test", "mts#test", "cts#test", "js#test", "mjs#test", "cjs#test"))},
		Misplaced: []Misplaced{
			{Key: "coverage.thresholds.global", Meant: "coverage.thresholds"},
			{Key: "coverage.threshold", Meant: "coverage.thresholds"},
			{Key: "coverage.lines", Meant: "coverage.thresholds.lines", Since: 1},
		},
	})
	Nyc = declare(Tool{
		Name: "nyc", HasThresholds: true, Languages: scripts,
		Config: Search{Order: slices.Concat([]string{".nycrc"}, named(".nycrc", "json", "yml", "yaml"), named("nyc.config", "js", "cjs", "mjs"))},
	})
	C8         = declare(Tool{Name: "c8", HasThresholds: true, Languages: scripts, Config: Search{Order: []string{".c8rc", ".c8rc.json"}}})
	CoveragePy = declare(Tool{
		Name: "coverage.py", HasThresholds: true, Program: "coverage", Languages: python,
		SingleFlags: []string{"--fail-under", "--rcfile", "--include", "--omit", "--source"},
		Config:      Search{Order: []string{".coveragerc", "setup.cfg#coverage:*", "tox.ini#coverage:*", "pyproject.toml#tool.coverage"}},
		Misplaced:   []Misplaced{{Key: "run.fail_under", Meant: "report.fail_under"}},
	})
	Pytest = declare(Tool{
		Name: "pytest", HasThresholds: true, Checks: Test, Languages: python,
		SingleFlags: []string{"-m", "-k", "--cov-fail-under", "--cov-config", "--maxfail", "--junitxml,--junit-xml", "--timeout", "-n,--numprocesses"},
		Config: Search{Order: []string{
			"pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml#tool.pytest", "tox.ini#pytest", "setup.cfg#tool:pytest",
		}},
	})
)

package source

import "strings"

// Foreign reports whether the files of a folder speak of something other than this repository:
// vendored code, fixtures, examples, or templates for generating other projects.
func Foreign(dir string) bool {
	inTests := false
	for name := range strings.SplitSeq(strings.ToLower(dir), "/") {
		// A test folder may have rules of its own; the projects nested in it are fixtures.
		if inTests || isForeignName(name) {
			return true
		}
		inTests = isTestName(name)
	}
	return false
}

func isForeignName(name string) bool {
	switch strings.Trim(name, "_.") {
	case "node_modules", "bower_components", "vendor", "vendors", "vendored", "third_party", "third-party",
		"thirdparty", "3rdparty", "external", "site-packages", "venv", "pods", "yarn",
		"testdata", "test-data", "test_data", "snapshots", "mocks", "golden", "corpus",
		"example", "sample", "samples", "demo", "demos", "playground", "playgrounds",
		"template", "boilerplate", "boilerplates", "scaffold", "scaffolds", "skeleton", "starters", "cookiecutter", "stubs",
		"archive", "archived", "archives", "deprecated", "backup", "backups", "attic", "obsolete":
		return true
	}
	return strings.Contains(name, "fixture") || strings.Contains(name, "{{") ||
		strings.HasPrefix(name, "template-") || strings.HasSuffix(name, "-template") ||
		strings.HasSuffix(name, "templates") || strings.HasSuffix(name, "examples") ||
		strings.HasSuffix(name, "-backup") || strings.HasSuffix(name, "_backup") || strings.HasSuffix(name, ".backup") || strings.HasSuffix(name, ".bak")
}

func isTestName(name string) bool {
	switch strings.Trim(name, "_") {
	case "test", "tests", "spec", "e2e-tests", "integration-tests", "testsuite", "evals":
		return true
	}
	return false
}

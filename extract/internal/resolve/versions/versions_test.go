package versions_test

import (
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/extract"
	"twins/internal/source/sourcetest"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// stated returns each record on versions and package managers as "place value @folder -exceptions excuse".
func stated(t *testing.T, archive string) []string {
	t.Helper()
	var lines []string
	for _, r := range extract.Facts(sourcetest.Files(t, archive), extract.Options{}).Records {
		if r.Topic == topics.RuntimeNode.Name || r.Topic == topics.PackageManager.Name {
			words := append([]string{r.Place.String(), r.Value.String(), "@" + r.Scope.Dir}, xslices.Map(r.Scope.Except, func(dir string) string { return "-" + dir })...)
			if r.Tied {
				words = append(words, "tied")
			}
			lines = append(lines, strings.TrimSpace(strings.Join(words, " ")+" "+string(r.Excuse)))
		}
	}
	return lines
}

func file(name, text string) string { return "-- repo/" + name + " --\n" + text + "\n" }

func project(dir, node string) string {
	return file(dir+"package.json", `{"name": "`+path.Base(dir)+`", "engines": {"node": "`+node+`"}}`)
}

func TestWhichProjectASentenceIsAbout(t *testing.T) {
	t.Parallel()
	const guide = "-- repo/AGENTS.md --\nRequires Node.js 20 or later.\n"
	for name, c := range map[string]struct{ archive, want string }{
		"its own, without the separate ones below": {guide + project("", ">=22") + project("web/", ">=18"), "AGENTS.md:1 >=20 @ -web"},
		"one below that says the same":             {guide + project("", ">=22") + project("web/", ">=20"), "AGENTS.md:1 >=20 @web"},
		"not the manual's, though that agrees":     {guide + project("", ">=22") + project("docs/", ">=20"), "AGENTS.md:1 >=20 @ -docs"},
		"of several below, the one that agrees":    {guide + project("api/", ">=22") + project("web/", ">=20"), "AGENTS.md:1 >=20 @web"},
		"else the first that is no side project":   {guide + project("docs/", ">=22") + project("web/", ">=22"), "AGENTS.md:1 >=20 @web"},
		"the package that users are told to install": {
			file("README.md", "## Install\n\nRequires Node.js 20 or later.\n\n```sh\nnpm install lib\n```") + project("", ">=22") + project("libs/lib/", ">=18"),
			"README.md:3 >=20 @libs/lib",
		},
		"none, for the README of a mere folder": {
			file("src/README.md", "Requires Node.js 20 or later.") + project("", ">=22"), "src/README.md:1 >=20 @src another-project",
		},
	} {
		assert.Contains(t, stated(t, c.archive), c.want, name)
	}
}

func TestAJobKeepsItsPinAndNamesItsExcuse(t *testing.T) {
	t.Parallel()
	for job, want := range map[string]string{"test": "22 @", "publish": "22 @ trial-job", "oldest": "22 @ trial-job", "docs": "22 @ side-job"} {
		archive := file("package.json", "{}") + file(".github/workflows/ci.yml", "on: push\njobs:\n  "+job+":\n    steps:\n      - uses: actions/checkout@v4\n"+
			"      - uses: actions/setup-node@v4\n        with: {node-version: 22}\n      - run: npm ci")
		assert.Contains(t, stated(t, archive), ".github/workflows/ci.yml:7 "+want, job)
	}
}

func TestAFileNamesThePrevailingManagerOnce(t *testing.T) {
	t.Parallel()
	archive := file("package.json", `{"scripts": {"a": "x", "b": "y"}}`) + file("pnpm-lock.yaml", "") + file("AGENTS.md", "Run `pnpm run a`.\nRun `pnpm run b`.")
	assert.ElementsMatch(t, []string{"AGENTS.md:1 pnpm @", "pnpm-lock.yaml:1 pnpm @"}, stated(t, archive))
}

func TestTies(t *testing.T) {
	t.Parallel()
	pins := file("package.json", "{}") + file("Dockerfile", "FROM node:24\nCOPY . .")
	for archive, want := range map[string]string{
		file(".nvmrc", "22"): ".nvmrc:1 22 @",
		file(".tool-versions", "nodejs 22 # must match the image"):                            ".tool-versions:1 22 @ tied",
		file(".tool-versions", "# Keep in sync with CI.\nruby 3.3\nnodejs 22"):                ".tool-versions:3 22 @",
		file(".nvmrc", "22") + file("AGENTS.md", "Keep the image in sync with `.nvmrc`."):     ".nvmrc:1 22 @ tied",
		file(".nvmrc", "22") + file("AGENTS.md", "The image was kept in sync with `.nvmrc`."): ".nvmrc:1 22 @",
	} {
		assert.Contains(t, stated(t, pins+archive), want, archive)
	}
}

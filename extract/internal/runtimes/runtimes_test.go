package runtimes

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/source/sourcetest"
)

// read returns "path:line tool value [folder] <token>" for each claim.
func read(t *testing.T, archive string) []string {
	t.Helper()
	files := sourcetest.Files(t, archive)
	var found facts.Set
	for _, r := range Readers() {
		r.Run(files, &found)
	}
	var lines []string
	for _, claim := range facts.All[*facts.Claim](&found) {
		line := fmt.Sprint(claim.Place, " ", strings.TrimPrefix(string(claim.Topic), "runtime."), " ", claim.Value)
		if claim.Facet != "" {
			line = fmt.Sprint(claim.Place, " ", claim.Facet, " ", claim.Value)
		}
		if claim.Scope.Dir != "" {
			line += " [" + claim.Scope.Dir + "]"
		}
		for _, token := range claim.Tokens {
			file, _ := files.Open(claim.Place.Path)
			line += " <" + file.Text[token.Start:token.End] + ">"
		}
		lines = append(lines, line)
	}
	return lines
}

func TestManifests(t *testing.T) {
	t.Parallel()
	assert.ElementsMatch(t, []string{
		"package.json:2 node >=20.1 <20.1>",
		"package.json:3 js.package-manager pnpm",
		"package.json:3 pnpm 10.4.1",
		"package.json:4 node 22.2.0 <22.2.0>",
		"package.json:5 node ^22",
		"package.json:6 js.package-manager pnpm <pnpm>",
		"package.json:7 biome 2.1.0 <2.1.0>",
		"yarn.lock:1 js.package-manager yarn",
		"api/pyproject.toml:2 python >=3.11 [api] <3.11>",
		"api/pyproject.toml:4 ruff 0.8.1 [api] <0.8.1>",
		"old/setup.cfg:2 python >=3.7 [old] <3.7>",
		"older/setup.py:3 python >=3.6, <4 [older]",
		"go.mod:3 go >=1.24.1 <1.24.1>",
	}, read(t, `
-- repo/package.json --
{
  "engines": {"node": ">=20.1", "vscode": "^1.90.0", "npm": "please-use-pnpm"},
  "packageManager": "pnpm@10.4.1+sha512.abc",
  "volta": {"node": "22.2.0"},
  "devEngines": {"runtime": {"name": "node", "version": "^22"}},
  "scripts": {"preinstall": "npx only-allow pnpm"},
  "devDependencies": {"@biomejs/biome": "2.1.0", "@types/node": "24.0.0", "npm": "10.0.0"}
}
-- repo/yarn.lock --
-- repo/stray/package-lock.json --
-- repo/api/pyproject.toml --
[project]
requires-python = ">=3.11"
[dependency-groups]
dev = ["ruff==0.8.1", "mypy>=1.0", {include-group = "test"}]
-- repo/old/setup.cfg --
[options]
python_requires = >=3.7
-- repo/older/setup.py --
from setuptools import setup
setup(
    python_requires=">=3.6, <4",
)
-- repo/go.mod --
module tide

go 1.24.1 // for iterators
`))
}

func TestVersionManagers(t *testing.T) {
	t.Parallel()
	assert.ElementsMatch(t, []string{
		".nvmrc:2 node 20",
		"web/.node-version:1 node 22.1.0 [web] <22.1.0>",
		".tool-versions:1 go 1.24.2 <1.24.2>",
		".config/mise/config.toml:2 golangci-lint 2.1.0 <2.1.0>",
		".config/mise/config.toml:3 python 3.12 <3.12>",
	}, read(t, `
-- repo/.nvmrc --
# the current line
lts/iron
-- repo/web/.node-version --
v22.1.0
-- repo/.python-version --
3.12
3.11
-- repo/.tool-versions --
golang 1.24.2 # pinned
python 3.12.1 3.11.9
-- repo/.config/mise/config.toml --
[tools]
"aqua:golangci/golangci-lint" = "2.1.0"
python = {version = "3.12"}
node = "lts"
`))
}

func TestImagesCountWhereTheyBuildAProject(t *testing.T) {
	t.Parallel()
	assert.ElementsMatch(t, []string{
		"Dockerfile:1 node 22 [web] <22>",
		"Dockerfile:5 go 1.24 <1.24>",
		"docker/Dockerfile:1 go 1.23 <1.23>",
		".devcontainer/devcontainer.json:1 node 20 <20>",
	}, read(t, `
-- repo/go.mod --
-- repo/web/package.json --
{}
-- repo/Dockerfile --
ARG NODE="22"
FROM node:${NODE}-alpine AS base
FROM base AS assets
COPY web/package*.json ./
FROM --platform=$BUILDPLATFORM docker.io/library/golang:1.24@sha256:abc
COPY . .
FROM python:3.9
COPY --from=assets . .
-- repo/docker/Dockerfile --
FROM golang:1.23
COPY . /src
-- repo/proto/Dockerfile --
FROM golang:1.19
COPY . /src
-- repo/.devcontainer/devcontainer.json --
{"image": "registry.test/devcontainers/typescript-node:1-20-bookworm"}
`))
}

func FuzzLineFormats(f *testing.F) {
	files := sourcetest.Files(f, "-- repo/package.json --\n{}\n")
	f.Add("ARG A=2\nARG B=${A}$A\nFROM node:$B AS a\nFROM a\nCOPY . .\n")
	f.Add("go 1.24\nuse ./a\nsetuptools\npython_requires='>=3.9',\n")
	f.Fuzz(func(t *testing.T, text string) {
		var found facts.Set
		for name, read := range map[string]func(*source.File, *facts.Set){
			"Dockerfile": readDockerfile, "go.work": readGoMod, "setup.py": readSetuptools, ".tool-versions": readToolVersions, ".nvmrc": readVersionFile,
		} {
			read(&source.File{Path: name, Text: text, Files: files}, &found)
		}
		for _, claim := range facts.All[*facts.Claim](&found) {
			assert.LessOrEqual(t, claim.Place.End, len(text))
		}
	})
}

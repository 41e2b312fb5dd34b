package runtimes

import (
	"testing"

	"github.com/stretchr/testify/require"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/source/sourcetest"
)

func FuzzManifests(f *testing.F) {
	files := sourcetest.Files(f, "")
	for _, text := range []string{
		"<project><properties><v>17</v><maven.compiler.release>${v}</maven.compiler.release></properties><release/></project>",
		"java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }\nsourceCompatibility = JavaVersion.VERSION_1_8\n",
		"ruby '~> 3.2'\ns.required_ruby_version = \">= 3.1\"\n",
		"[package]\nrust-version = '1.80'\n[toolchain]\nchannel = '1.81'\n[versions]\nkotlin = '2.0.0'\n",
		`{"sdk": {"version": "8.0.100", "rollForward": "major"}, "require": {"php": "^8.1 | 7.*"}}`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := func(name string) *source.File { return &source.File{Path: name, Text: text, Files: files} }
		var found facts.Set
		for name, read := range map[string]func(*source.File, *facts.Set){
			"Gemfile": readRubyManifest, "a.gemspec": readRubyManifest, "Cargo.toml": readCargo, "rust-toolchain": readRustToolchain,
			"libs.versions.toml": readVersionCatalog, "global.json": readGlobalJSON, "composer.json": readComposer,
		} {
			read(file(name), &found)
		}
		for _, claim := range append(facts.All[*facts.Claim](&found), mavenTarget(file("pom.xml")), gradleTarget(file("build.gradle"))) {
			if claim != nil {
				require.LessOrEqual(t, claim.Place.End, len(text))
			}
		}
		for _, content := range elements(file("a.csproj")) {
			require.Contains(t, text, content.Value)
		}
	})
}

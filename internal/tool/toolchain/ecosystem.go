package toolchain

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/normalize"
)

// traits are what the projects of one ecosystem have in common.
type traits struct {
	language normalize.Language
	// manifests are the files at the top of a project.
	manifests []string
	// builders are the programs that work on the project in whose folder they run.
	builders []string
	syntax   normalize.RangeSyntax
}

var ecosystems = [...]traits{
	facts.JavaScript: {language: normalize.JavaScript, manifests: []string{"package.json"}},
	facts.Python: {
		language: normalize.Python, manifests: []string{"pyproject.toml", "setup.py", "requirements.txt", "Pipfile"}, syntax: normalize.PEP440,
	},
	facts.Go:   {language: normalize.Go, manifests: []string{"go.mod", "go.work"}},
	facts.Rust: {language: normalize.Rust, manifests: []string{"Cargo.toml"}, builders: []string{"cargo"}},
	facts.JVM: {
		language: "java", manifests: []string{"pom.xml", "build.gradle", "build.gradle.kts"}, builders: []string{"mvn", "mvnw", "gradle", "gradlew"},
	},
	facts.Ruby: {
		language: "ruby", manifests: []string{"Gemfile"}, builders: []string{"bundle", "rake", "rails", "rspec"}, syntax: normalize.Pessimistic,
	},
	facts.DotNet: {language: "c#", manifests: []string{"global.json"}},
	facts.PHP: {
		language: "php", manifests: []string{"composer.json"}, builders: []string{"composer", "phpunit", "pest"}, syntax: normalize.Pessimistic,
	},
}

// EcosystemOf returns the ecosystem of a language, or 0.
func EcosystemOf(language normalize.Language) facts.Ecosystem {
	for ecosystem, f := range ecosystems {
		if f.language == language {
			return facts.Ecosystem(ecosystem)
		}
	}
	return 0
}

// Manifests names the files at the top of an ecosystem's projects.
func Manifests(ecosystem facts.Ecosystem) []string { return ecosystems[ecosystem].manifests }

// Builds reports whether a command works on the project in whose folder it runs, and on all of it.
func Builds(ecosystem facts.Ecosystem, call *facts.Invocation) bool {
	return slices.Contains(ecosystems[ecosystem].builders, call.Program) && !call.Has("global") &&
		len(call.Flag("-p", "--package", "--manifest-path", "-pl", "--projects", "--project-dir", "-f", "--file", "-d", "--working-dir")) == 0
}

// PackagePin reads a package with its version, as in "ruff==0.8.1" and "example.com/cmd/linter@v2.1.0". It returns nil for any other word.
func PackagePin(word facts.Text) *facts.Claim {
	end := strings.LastIndexAny(word.Value, "@=")
	if end < 0 || word.Value[end] == '=' && !strings.HasSuffix(word.Value[:end], "=") {
		return nil
	}
	name, _, _ := strings.Cut(strings.TrimSuffix(word.Value[:end], "="), "[")
	if strings.HasPrefix(name, "@") && !strings.HasPrefix(name, "@"+lastElement(name)) {
		return nil // "@types/node" is no Node.js, while "@biomejs/biome" is Biome.
	}
	tool := Named(strings.ToLower(strings.TrimSpace(lastElement(name))))
	if tool == nil {
		return nil
	}
	return tool.Pin(word.Slice(end+1, len(word.Value)))
}

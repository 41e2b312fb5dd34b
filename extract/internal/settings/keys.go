package settings

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"twins/internal/support/xstrings"
)

// A Key is the name of a setting without its spelling: "Next.js" and "next" have one key, and so have "NODE_VERSION" and "Node".
type Key string

// The keys of what a project says about itself.
const (
	OwnVersion Key = "own version"
	Repository Key = "own repository"
	port       Key = "port"
)

// synonyms lead from what configs and people call a thing to its key.
var synonyms = map[string]Key{
	"golang": "go", "requirespython": "python", "pythonrequires": "python", "msrv": "rust", "rustc": "rust", "postgresql": "postgres",
	"jdk": "java", "openjdk": "java", "temurin": "java", "eclipsetemurin": "java", "jvmtoolchain": "java", "sourcecompatibility": "java",
	"javalanguageversionof": "java", "mavencompilerrelease": "java", "mavencompilersource": "java", "requiredruby": "ruby",
	"requirespoetry": "poetry", "net": "dotnet", "tailwindcss": "tailwind", "localhost": port, "mongodb": "mongo", "k8s": "kubernetes",
}

// fileKeys name the files whose version needs no name.
var fileKeys = map[string]Key{
	".nvmrc": "node", ".node-version": "node", ".python-version": "python", ".go-version": "go", ".ruby-version": "ruby",
	".java-version": "java", ".bun-version": "bun", "rust-toolchain": "rust", "rust-toolchain.toml": "rust", "global.json": "dotnet",
	"VERSION": OwnVersion, "version.txt": OwnVersion,
}

// majorParts says how many parts of a version name a release of a language, where that is more than one.
var majorParts = map[Key]int{"go": 2, "python": 2, "rust": 2, "ruby": 2, "php": 2, "elixir": 2, "zig": 2, "kotlin": 2, "swift": 2, "dart": 2}

// tools must be installed before a project can be built, so a lower bound on one matters.
var tools = []Key{"node", "java", "dotnet", "bun", "deno", "pnpm", "yarn", "npm", "uv", "poetry"}

// KeyOf returns the key of a name.
func KeyOf(name string) Key {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	if key, ok := synonyms[plain]; ok {
		return key
	}
	for _, ending := range [...]string{"version", "js"} {
		if rest, ok := strings.CutSuffix(plain, ending); ok && rest != "" {
			return KeyOf(rest)
		}
	}
	return Key(plain)
}

// MajorParts returns how many parts of a version must stay the same for an update to be routine.
func (k Key) MajorParts() int { return max(1, majorParts[k]) }

// IsTool reports whether the key is that of a language or a package manager.
func (k Key) IsTool() bool { return majorParts[k] > 0 || slices.Contains(tools, k) }

// mainPackages are the packages that stand for their vendor, as "@angular/core" does for Angular.
var mainPackages = []Key{"core", "framework", "frameworkbundle", "cli", "test", "client", "kit"}

// keysOf returns the keys by which prose may call a setting or a package.
func keysOf(name string) []Key {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '@' })
	if last := len(parts) - 1; last > 0 && strings.Trim(parts[last], "v0123456789") == "" {
		parts = parts[:last] // a Go module's major version
	}
	if len(parts) == 0 || parts[0] == "types" {
		return nil
	}
	last := parts[len(parts)-1]
	keys := []Key{KeyOf(last)}
	if len(parts) > 1 {
		vendor := parts[len(parts)-2]
		if slices.Contains(mainPackages, keys[0]) {
			keys[0] = KeyOf(vendor)
		}
		keys = append(keys, KeyOf(vendor+last))
	}
	if xstrings.Mentions(name+" ", "_PORT ", "Port ", "_port ", "-port ", ".port ") {
		keys = append(keys, port)
	}
	if strings.HasPrefix(name, "spring-boot") || name == "org.springframework.boot" {
		keys = append(keys, "springboot")
	}
	return keys
}

// manifests say what a project needs. Other configs only say what one job or one machine uses.
var manifests = []string{
	"package.json", "pnpm-workspace.yaml", "deno.json", "pyproject.toml", "setup.py", "setup.cfg", "requirements*.txt", "go.mod", "Cargo.toml",
	"rust-toolchain*", "pom.xml", "*.gradle", "*.gradle.kts", "gradle.properties", "*.versions.toml", "Gemfile", "*.gemspec", "composer.json",
	"*.csproj", "Directory.*.props", "global.json", "mix.exs", "pubspec.yaml", "ext_emconf.php", "version.rb", "_version.py",
	"application.properties",
}

// configs count near the top only. Further down, such files are the product's data.
var configs = []string{
	"*.toml", "*.yaml", "*.yml", "*.json", "*.jsonc", "*.ini", "*.cfg", "*.properties", "*.neon", "*.config.js", "*.config.ts", "*.config.mjs", "*.config.mts", ".env.*", ".tool-versions",
	"Dockerfile*", "*.Dockerfile", "Makefile", "*.mk", "justfile",
}

func isManifest(name string) bool { return fitsAny(manifests, name) }

// IsConfig reports whether a file, by its name, holds settings.
func IsConfig(name string) bool {
	const deepest = 2
	base := path.Base(name)
	if _, isPin := fileKeys[base]; isPin {
		return true
	}
	if ending := path.Ext(base); len(ending) > 0 && !configEndings()[ending] && !strings.HasPrefix(base, ".env") && !strings.HasPrefix(base, "Dockerfile") {
		return false
	}
	return !xstrings.Mentions(base, "-lock.", "schema") && (strings.Count(name, "/") <= deepest && fitsAny(configs, name) || isManifest(name))
}

// configEndings spares most of a repository's files the patterns.
var configEndings = sync.OnceValue(func() map[string]bool {
	endings := map[string]bool{}
	for _, pattern := range slices.Concat(manifests, configs) {
		endings[path.Ext(pattern)] = true
	}
	return endings
})

// fitsAny takes patterns with at most one star.
func fitsAny(patterns []string, name string) bool {
	base := path.Base(name)
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		start, end, hasStar := strings.Cut(pattern, "*")
		return base == pattern || hasStar && strings.HasPrefix(base, start) && strings.HasSuffix(base, end)
	})
}

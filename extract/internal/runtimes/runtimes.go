// Package runtimes reads which versions of runtimes and tools a project names in its manifests,
// in the files of version managers and in its images, and which package manager it uses.
package runtimes

import (
	"iter"
	"strings"

	"twins/extract/internal/reader"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/tree"
)

// Readers returns the readers of this package.
func Readers() []reader.Reader {
	return []reader.Reader{
		{Name: "package.json", Files: []string{"**/package.json"}, Read: readPackageJSON},
		{Name: "pnpm workspaces", Files: []string{"**/pnpm-workspace.yaml"}, Read: readPnpmWorkspace},
		{Name: "Nx", Files: []string{"nx.json", ".nx/workflows/agents.y*ml"}, Read: readNx},
		{Name: "lock files", Files: markerPatterns(), ReadAll: readMarkers},
		{Name: "pyproject.toml", Files: []string{"**/pyproject.toml"}, Read: readPyproject},
		{Name: "setup.cfg and setup.py", Files: []string{"**/setup.cfg", "**/setup.py"}, Read: readSetuptools},
		{Name: "pre-commit's interpreter", Files: []string{".pre-commit-config.yaml"}, Read: readHookInterpreter},
		{Name: "go.mod", Files: []string{"**/go.mod", "**/go.work"}, Read: readGoMod},
		{Name: "Cargo.toml", Files: []string{"**/Cargo.toml"}, Read: readCargo},
		{Name: "rustup", Files: []string{"**/rust-toolchain", "**/rust-toolchain.toml"}, Read: readRustToolchain},
		{Name: "Maven and Gradle", Files: []string{"**/pom.xml", "**/build.gradle", "**/build.gradle.kts"}, ReadAll: readJVMBuilds},
		{Name: "Gradle's version catalog", Files: []string{"**/gradle/libs.versions.toml"}, Read: readVersionCatalog},
		{Name: "Bundler and RubyGems", Files: []string{"**/Gemfile", "**/*.gemspec"}, Read: readRubyManifest},
		{Name: "composer.json", Files: []string{"**/composer.json"}, Read: readComposer},
		{Name: "global.json", Files: []string{"**/global.json"}, Read: readGlobalJSON},
		{Name: ".NET projects", Files: []string{"**/*.csproj", "**/*.fsproj", "**/Directory.Build.props"}, ReadAll: readTargetFrameworks},
		{Name: ".nvmrc and its kin", Files: []string{"**/.nvmrc", "**/.node-version", "**/.python-version", "**/.go-version", "**/.ruby-version", "**/.java-version", "**/.php-version"}, Read: readVersionFile},
		{Name: "asdf", Files: []string{"**/.tool-versions"}, Read: readToolVersions},
		{Name: "SDKMAN", Files: []string{"**/.sdkmanrc"}, Read: readSDKMAN},
		{Name: "mise", Files: []string{"**/mise.toml", "**/.mise.toml", "{.config/,.,}mise/config.toml", "{.config/,.,}mise/conf.d/*.toml"}, ReadAll: readMiseConfigs},
		{Name: "Devbox", Files: []string{"**/devbox.json"}, Read: readDevbox},
		{Name: "Dockerfile", Files: []string{"**/Dockerfile*", "**/Containerfile", "**/*.Dockerfile"}, Read: readDockerfile},
		{Name: "dev containers", Files: []string{".devcontainer/devcontainer.json", ".devcontainer.json"}, Read: readDevContainer},
	}
}

// A claimant adds the claims of one file.
type claimant struct {
	file   *source.File
	out    *facts.Set
	source facts.ClaimSource
	dir    string
}

// add takes a claim, which may be nil, with the span of its whole statement.
func (c claimant) add(claim *facts.Claim, statement intent.Span) {
	if claim != nil {
		claim.Source, claim.Scope.Dir, claim.Place = c.source, c.dir, c.file.Place(statement)
		c.out.Add(claim)
	}
}

// setting adds what read makes of a scalar, if there is one.
func (c claimant) setting(node *tree.Node, read func(facts.Text) *facts.Claim) {
	if node.Scalar() {
		c.add(read(c.file.TextOf(node)), node.Statement)
	}
}

// enforced marks a claim, which may be nil, as one that an installer holds people to.
func enforced(claim *facts.Claim) *facts.Claim {
	if claim != nil {
		claim.Strength = intent.Blocks
	}
	return claim
}

// lines yields the words of each line that has any, up to a comment.
func lines(file *source.File) iter.Seq[[]facts.Text] {
	return func(yield func([]facts.Text) bool) {
		whole := file.Whole()
		for at, line := range xstrings.Lines(file.Text) {
			var words []facts.Text
			for word := range strings.FieldsSeq(line) {
				if strings.HasPrefix(word, "#") {
					break
				}
				at += strings.Index(file.Text[at:], word)
				words = append(words, whole.Slice(at, at+len(word)))
				at += len(word)
			}
			if len(words) > 0 && !yield(words) {
				return
			}
		}
	}
}

func spanOf(words []facts.Text) intent.Span {
	return intent.Span{Start: words[0].Place().Start, End: words[len(words)-1].Place().End}
}

// cut is like [strings.Cut] for a text that knows its place.
func cut(text facts.Text, separator string) (before, after facts.Text) {
	head, tail, _ := strings.Cut(text.Value, separator)
	return text.Slice(0, len(head)), text.Slice(len(text.Value)-len(tail), len(text.Value))
}

// unquote returns a text without the quotes around it, and whether it had any.
func unquote(text facts.Text) (facts.Text, bool) {
	last := len(text.Value) - 1
	if last > 0 && text.Value[0] == text.Value[last] && strings.ContainsAny(text.Value[:1], `"'`) {
		return text.Slice(1, last), true
	}
	return text, false
}

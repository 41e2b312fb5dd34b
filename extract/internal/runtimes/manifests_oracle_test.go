package runtimes_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/extract"
	"twins/extract/internal/reader"
	"twins/extract/internal/runtimes"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source/sourcetest"
	"twins/internal/support/testenv"
	"twins/match"
)

// A builder is a real tool that holds its runtime to a manifest.
type builder struct {
	program, runtime string
	// version prints the runtime's version first. Build fails with refusal in its output where the manifest excludes that.
	version, build, refusal string
	// files has a SETTING for each case to fill in.
	files string
}

var (
	cargo = builder{
		"twins-test-cargo", "rust", "twins-test-cargo --version", "twins-test-cargo check --offline", "requires rustc",
		"-- repo/src/lib.rs --\n-- repo/Cargo.toml --\n[package]\nname = 'a'\nSETTING\n",
	}
	bundler = builder{
		"bundle", "ruby", "ruby --version", "bundle install --local", "Your Ruby version is",
		"-- repo/Gemfile --\nSETTING\n",
	}
	rubyGems = builder{
		"gem", "ruby", "ruby --version", "gem build a.gemspec && gem install --local --install-dir gems a-1.gem", "requires Ruby version",
		"-- repo/a.gemspec --\nGem::Specification.new do |s|\n  s.name, s.version, s.summary, s.authors = 'a', '1', 'a', ['a']\n" +
			"  s.required_ruby_version = SETTING\nend\n",
	}
	composer = builder{
		"composer", "php", "php --version", "COMPOSER_ALLOW_SUPERUSER=1 COMPOSER_DISABLE_NETWORK=1 composer update --no-audit", "does not satisfy",
		"-- repo/composer.json --\n" + `{"repositories": [{"packagist.org": false}], "require": {"php": "SETTING"}}` + "\n",
	}
	maven = builder{
		"twins-test-mvn-compile", "java", "java --version", "twins-test-mvn-compile", "release",
		"-- repo/src/main/java/A.java --\nclass A {}\n-- repo/pom.xml --\n<project><modelVersion>4.0.0</modelVersion>\n" +
			"<groupId>a</groupId><artifactId>a</artifactId><version>1</version>\nSETTING</project>\n",
	}
	gradle = builder{
		"gradle", "java", "java --version", `gradle --gradle-user-home "$HOME/gradle" --offline --no-daemon compileJava`, "release",
		"-- repo/src/main/java/A.java --\nclass A {}\n-- repo/build.gradle --\nplugins { id 'java' }\nSETTING\n",
	}
)

// In a setting, THIS is the release that is installed, such as 3.1 or 17. LAST and NEXT are its neighbours.
func TestAVersionConflictsExactlyWhereTheBuildRefusesIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		builder
		setting string
		refused bool
	}{
		{cargo, "rust-version = 'LAST'", false},
		{cargo, "rust-version = 'THIS'", false},
		{cargo, "rust-version   = 'NEXT'", true},
		{cargo, "rust-version.workspace = true\n[workspace.package]\nrust-version = 'NEXT'", true},
		{bundler, "ruby 'NEXT.0'", true},
		{bundler, "ruby '~> LAST'", false},
		{bundler, "ruby '~> LAST.0'", true},
		{bundler, "ruby '>= LAST', '< NEXT'", false},
		{bundler, "ruby '>= LAST', '< THIS'", true},
		{rubyGems, "'>= THIS'", false},
		{rubyGems, "['>= LAST', '< THIS']", true},
		{rubyGems, "Gem::Requirement.new('>= NEXT')", true},
		{composer, "^LAST", false},
		{composer, "^NEXT", true},
		{composer, "~LAST", false},
		{composer, "~LAST.0", true},
		{composer, "LAST.*", true},
		{composer, "^5.6|^THIS", false},
		{composer, ">=LAST <THIS", true},
		{composer, "LAST - THIS", false},
		{composer, "5.6 - LAST", true},
		{maven, "<properties><maven.compiler.release>LAST</maven.compiler.release></properties>", false},
		{maven, "<properties><jdk>NEXT</jdk><maven.compiler.release>${jdk}</maven.compiler.release></properties>", true},
		{maven, "<profiles><profile><id>a</id><properties><maven.compiler.release>NEXT</maven.compiler.release></properties></profile></profiles>", false},
		{gradle, "java.sourceCompatibility = JavaVersion.VERSION_NEXT", true},
		{gradle, "/*\njava.sourceCompatibility = JavaVersion.VERSION_NEXT\n*/", false},
	} {
		t.Run(c.program+": "+c.setting, func(t *testing.T) {
			t.Parallel()
			if testing.Short() && c.runtime == "java" {
				t.Skip("a build on the JVM takes many seconds")
			}
			testenv.Need(t, c.program)
			world := testenv.NewWorld(t, strings.Replace(c.files, "SETTING", c.fill(t, c.setting), 1))
			world.Write("repo/.tool-versions", c.runtime+" "+c.installed(t)+"\n")
			snapshot, err := corpus.Open(corpus.Options{Dir: world.Commit().Repo})
			require.NoError(t, err)
			records, _ := extract.Records(snapshot)
			assert.Equal(t, c.refused, slices.ContainsFunc(match.Findings(records), func(finding intent.Finding) bool {
				return finding.Kind == intent.Conflict
			}), "twins")

			output, err := world.Command("sh", "-c", c.build).CombinedOutput()
			assert.Equal(t, c.refused, err != nil, "%s", output)
			if c.refused {
				assert.Contains(t, string(output), c.refusal)
			}
		})
	}
}

func (b builder) installed(t *testing.T) string {
	t.Helper()
	return regexp.MustCompile(`\d+(\.\d+)*`).FindString(testenv.NewWorld(t, "").Sh(b.version))
}

func (b builder) fill(t *testing.T, setting string) string {
	t.Helper()
	parts := strings.Split(b.installed(t), ".")
	prefix, last := "", parts[0]
	if b.runtime != "java" {
		prefix, last = parts[0]+".", parts[1]
	}
	release, err := strconv.Atoi(last)
	require.NoError(t, err)
	if release == 0 {
		t.Skip("the first release of a major version has none before it")
	}
	return strings.NewReplacer("LAST", fmt.Sprint(prefix, release-1), "THIS", fmt.Sprint(prefix, release), "NEXT", fmt.Sprint(prefix, release+1)).Replace(setting)
}

func TestThePinIsTheToolchainThatRustupTakes(t *testing.T) {
	t.Parallel()
	const plain, table = "-- repo/rust-toolchain --\n1.70.0\n", "[toolchain]\nchannel = '1.71.0'\n"
	for _, files := range []string{
		plain, "-- repo/rust-toolchain --\n" + table, "-- repo/rust-toolchain.toml --\n" + table, plain + "-- repo/rust-toolchain.toml --\n" + table,
	} {
		world := testenv.NewWorld(t, files).Commit()
		claims := facts.All[*facts.Claim](reader.RunAll(sourcetest.Of(t, world), runtimes.Readers()))
		require.Len(t, claims, 1, files)

		// No toolchain is installed in the world, so rustup names the one that it lacks.
		world.Env = append(world.Env, "RUSTUP_AUTO_INSTALL=0", "RUSTUP_DIST_SERVER=file://"+world.Home)
		output, _ := world.Command(testenv.Need(t, "twins-test-rustup"), "which", "cargo").CombinedOutput()
		assert.Contains(t, string(output), fmt.Sprintf("'%s-", claims[0].Value), files)
	}
}

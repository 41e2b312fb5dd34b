package runtimes

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/tool/toolchain"
)

// readJVMBuilds reads the oldest Java that each build compiles for. A module only counts where the top of
// its build names a version too, since the other modules may get theirs from a plugin or a parent.
func readJVMBuilds(files *source.Files, selected []string, out *facts.Set) {
	// known says for the top of each build whether it names a version.
	known := map[string]bool{}
	slices.SortStableFunc(selected, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	for _, name := range selected {
		dir, top := source.Dir(name), source.Dir(name)
		for _, isTop := known[top]; !isTop && top != ""; _, isTop = known[top] {
			top = source.Dir(top)
		}
		named, isModule := known[top]
		if isModule && !named {
			continue
		}
		file, ok := files.Open(name)
		if !ok {
			continue
		}
		target := gradleTarget
		if file.Name() == "pom.xml" {
			target = mavenTarget
		}
		claim := target(file)
		if !isModule {
			known[dir] = claim != nil
			readKotlinPlugin(file, out)
			out.Add(&facts.Project{Ecosystem: facts.JVM, Dir: dir})
		}
		if claim != nil {
			out.Add(&facts.Project{Ecosystem: facts.JVM, Dir: dir, Members: []string{"**"}})
			claimant{file, out, facts.FromManifest, dir}.add(claim, claim.Place.Span)
		}
	}
}

// mavenTarget reads the lowest target. A profile may be off, so one that only profiles name is unknown.
func mavenTarget(file *source.File) *facts.Claim {
	profilesStart, profilesEnd := strings.Index(file.Text, "<profiles>"), strings.LastIndex(file.Text, "</profiles>")
	isForAll := func(text facts.Text) bool {
		return text.Place().Start < profilesStart || text.Place().Start > profilesEnd
	}
	properties := map[string][]facts.Text{}
	var values []facts.Text
	for name, text := range elements(file) {
		properties[name] = append(properties[name], text)
		switch name {
		case "maven.compiler.release", "maven.compiler.target", "java.version", "jvmTarget":
			values = append(values, text)
		case "release", "target": // These also name things of other plugins.
			if javaFloor(text) != nil || strings.HasPrefix(text.Value, "${") {
				values = append(values, text)
			}
		}
	}
	if !slices.ContainsFunc(values, isForAll) {
		return nil
	}
	var claims []*facts.Claim
	for _, text := range values {
		meanings := []facts.Text{text}
		if name, ok := strings.CutPrefix(text.Value, "${"); ok {
			if meanings = properties[strings.TrimSuffix(name, "}")]; meanings == nil {
				return nil
			}
		}
		claims = append(claims, xslices.Map(meanings, javaFloor)...)
	}
	return lowest(claims)
}

// gradleSetting captures what a line sets a target or a toolchain to. It also fits a block comment, and then captures nothing.
var gradleSetting = xstrings.LazyRegexp(`(?m)^[ \t]*/\*(?s:.*?)\*/|^[^/\n]*?\b(?:(?:target|source)Compatibility|jvmTarget|options\.release|jvmToolchain\(|JavaLanguageVersion\.of)` +
	`(?:[ =("']|\.set|JavaVersion\.VERSION_|JvmTarget\.JVM_)*([\d._]*)`)

func gradleTarget(file *source.File) *facts.Claim {
	// Plugins of the build's own may set a lower target.
	if file.Files.Exists(file.Resolve("buildSrc")) || file.Files.Exists(file.Resolve("build-logic")) ||
		!xstrings.Mentions(file.Text, "Compatibility", "jvmT", ".release", "JavaLanguageVersion") {
		return nil
	}
	if xstrings.Mentions(file.Text, "jvmToolchain", "JavaLanguageVersion") && fetchesToolchains(file) {
		return nil
	}
	var claims []*facts.Claim
	for _, at := range gradleSetting().FindAllStringSubmatchIndex(file.Text, -1) {
		if at[2] < 0 {
			continue
		}
		number := file.Whole().Slice(at[2], at[3])
		claims = append(claims, javaFloor(number.Slice(0, len(strings.TrimSuffix(number.Value, ".")))))
	}
	return lowest(claims)
}

// fetchesToolchains reports whether a build downloads the JDK that it compiles with, so that an older one may start it.
func fetchesToolchains(build *source.File) bool {
	for dir := range source.Upward(build.Dir()) {
		for _, name := range []string{"settings.gradle", "settings.gradle.kts"} {
			if name = source.Join(dir, name); build.Files.Exists(name) {
				return xstrings.Mentions(build.Files.Text(name), "foojay", "toolchainManagement")
			}
		}
	}
	return false
}

// javaFloor reads a release, which up to 8 is also spelt "1.8" or "1_8".
func javaFloor(text facts.Text) *facts.Claim {
	if strings.HasPrefix(text.Value, "1.") || strings.HasPrefix(text.Value, "1_") {
		return untouchable(toolchain.Java.Floor(text.Slice(len("1."), len(text.Value))))
	}
	return toolchain.Java.Floor(text)
}

// kotlinPlugin captures the version in `kotlin("jvm") version "2.1.0"` and its other spellings.
var kotlinPlugin = xstrings.LazyRegexp(`(?m)^[^/\n]*?\b(?:kotlin\("|org\.jetbrains\.kotlin\.)(?:jvm|android|multiplatform)["')]+ version ["']([\d.]+)["']`)

func readKotlinPlugin(file *source.File, out *facts.Set) {
	if !strings.Contains(file.Text, "kotlin") {
		return
	}
	if at := kotlinPlugin().FindStringSubmatchIndex(file.Text); at != nil {
		version := file.Whole().Slice(at[2], at[3])
		claimant{file, out, facts.FromManifest, file.Dir()}.add(toolchain.Kotlin.Pin(version), version.Place().Span)
	}
}

func readVersionCatalog(file *source.File, out *facts.Set) {
	dir := source.Dir(file.Dir())
	claimant{file, out, facts.FromManifest, dir}.setting(file.Tree().Get("versions", "kotlin"), toolchain.Kotlin.Pin)
}

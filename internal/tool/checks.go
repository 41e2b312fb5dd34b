package tool

import (
	"slices"
	"strings"

	"twins/internal/support/xstrings"
)

// A Kind is a set of sorts of check.
type Kind uint8

// The sorts of check.
const (
	Lint Kind = 1 << iota
	Format
	Test
	Types
	Message
	Secrets
)

var kinds = []struct {
	kind Kind
	name string
	// stems give the sort away in the name of a task, a subcommand or a hook.
	stems []string
}{
	{Lint, "a linter", []string{"lint", "clippy", "vet", "analy", "credo"}},
	{Format, "a formatter", []string{"format", "fmt", "prettier", "spotless"}},
	{Test, "tests", []string{"test", "spec", "coverage", "e2e"}},
	{Types, "a type check", []string{"type", "tsc", "build", "compile"}},
	{Message, "a check of the message", []string{"commit", "conventional"}},
	{Secrets, "a scan for secrets", []string{"secret", "leak", "private-key", "credential"}},
}

// String names the sorts, as in "a linter".
func (k Kind) String() string {
	var names []string
	for _, sort := range kinds {
		if k&sort.kind != 0 {
			names = append(names, sort.name)
		}
	}
	return strings.Join(names, " or ")
}

// Hinted returns every sort that a lower-case text hints at, by a stem or by a tool's name. It errs towards more.
func Hinted(text string) Kind {
	var hinted Kind
	for _, sort := range kinds {
		if xstrings.Mentions(text, sort.stems...) {
			hinted |= sort.kind
		}
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') && (r < '0' || r > '9') }) {
		first, _, _ := strings.Cut(word, "-")
		hinted |= Of(word).Checks | Of(first).Checks
	}
	return hinted
}

// IsToolchain reports whether a program's subcommand says all that it does, as with "go test".
func IsToolchain(program, subcommand string) bool {
	switch program {
	case "go", "cargo", "deno", "bun", "dotnet", "dart", "flutter", "mix", "swift", "zig", "terraform", "tofu", "next", "ng", "expo", "buf", "helm":
		return slices.Contains([]string{"test", "nextest", "vet", "clippy", "lint", "fmt", "format", "check", "build", "analyze", "credo",
			"validate", "mod", "deny", "audit", "doc", "list"}, subcommand)
	}
	return false
}

// Judges reports whether a command's exit status is a verdict on the code, as a linter's is and a rewriting formatter's is not.
func Judges(program string, args []string) bool {
	has := func(words ...string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(words, arg) })
	}
	switch {
	case has("--version", "--help", "version", "install", "--exit-zero", "--write", "-w", "--fix-only"):
		return false
	case program == "lint-staged" || program == "nano-staged":
		return true
	case has("format", "fmt") || Of(program).Checks == Format:
		layout := Of(program).Layout
		return has("--check", "--verify-no-changes", "--set-exit-if-changed") || layout != nil && has(layout.CheckFlags...)
	case slices.Contains([]string{"mvn", "mvnw", "gradle", "gradlew"}, program):
		return has("test", "verify", "check")
	case len(args) > 0 && IsToolchain(program, args[0]):
		return slices.Contains([]string{"test", "nextest", "vet", "clippy", "lint", "check", "analyze", "credo"}, args[0])
	default:
		return Of(program).Checks != 0
	}
}

// Package toolchain holds what twins knows about runtimes, package managers and linters:
// what files call them, how their versions are spelt, and what their commands mean.
package toolchain

import (
	"slices"
	"strconv"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/tool"
	"twins/internal/topics"
	"twins/normalize"
)

// A Tool is a program whose version a project can state.
type Tool struct {
	// Name is what its command, its package and version managers call it. Aliases are other such names.
	Name      string
	Aliases   []string
	Ecosystem facts.Ecosystem
	// Runtime is the topic of a runtime. Every other tool is a facet of tool.version.
	Runtime *topics.Definition
	// Linter is set for a tool that a project pins among its dependencies.
	Linter bool

	// Images are the last elements of the names of images whose tag is the tool's version.
	Images []string
	// Actions are the GitHub actions that set the tool up, and Input is their input for its version.
	Actions []string
	Input   string
	// RefAction is an action whose own version is the tool's, unless it is given one.
	RefAction string
	// HookRepos are the names of pre-commit repositories whose rev is the tool's version.
	HookRepos []string

	// Cues are the aliases that prose is searched for beside the name, and Floors those that name a minimum by themselves.
	Cues, Floors []string
	// Kit is the tool that is meant where "SDK" stands beside the name.
	Kit *Tool
	// Backward is set where a manifest names the oldest release that is built for, and any newer one can build it.
	// Whatever else names a version is then only wrong below that.
	Backward bool
	// SelfSelecting is set where the tool fetches the version that a project pins, whichever was installed.
	SelfSelecting bool
	// A number is only taken for a version where its first part lies within majors and it has enough parts.
	majors     [2]int
	leastParts int
}

// The tools that readers name.
var (
	Node = &Tool{
		Name: "node", Aliases: []string{"nodejs", "node.js"}, Ecosystem: facts.JavaScript, Runtime: topics.RuntimeNode,
		Images:  []string{"node", "javascript-node", "typescript-node"},
		Actions: []string{"actions/setup-node", "buildjet/setup-node", "useblacksmith/setup-node", "volta-cli/action"},
		Input:   "node-version", majors: [2]int{4, 40},
	}
	Python = &Tool{
		Name: "python", Aliases: []string{"python3", "cpython"}, Ecosystem: facts.Python, Runtime: topics.RuntimePython,
		Images:  []string{"python"},
		Actions: []string{"actions/setup-python", "useblacksmith/setup-python", "astral-sh/setup-uv", "pdm-project/setup-pdm"},
		Input:   "python-version", majors: [2]int{2, 3}, leastParts: 2,
	}
	Go = &Tool{
		Name: "go", Aliases: []string{"golang"}, Ecosystem: facts.Go, Runtime: topics.RuntimeGo,
		Images:  []string{"golang", "go"},
		Actions: []string{"actions/setup-go", "buildjet/setup-go", "useblacksmith/setup-go"},
		Input:   "go-version", majors: [2]int{1, 1}, leastParts: 2,
	}
	Rust = &Tool{
		Name: "rust", Aliases: []string{"rustc", "msrv"}, Cues: []string{"rustc", "msrv"}, Floors: []string{"msrv"},
		Ecosystem: facts.Rust, Runtime: topics.RuntimeRust, SelfSelecting: true,
		Images:  []string{"rust"},
		Actions: []string{"dtolnay/rust-toolchain", "actions-rust-lang/setup-rust-toolchain", "actions-rs/toolchain"},
		Input:   "toolchain", RefAction: "dtolnay/rust-toolchain", majors: [2]int{1, 1}, leastParts: 2,
	}
	Java = &Tool{
		Name: "java", Aliases: []string{"jdk", "openjdk"}, Cues: []string{"jdk", "openjdk"},
		Ecosystem: facts.JVM, Runtime: topics.RuntimeJava, Backward: true,
		Images:  []string{"java", "openjdk", "eclipse-temurin", "amazoncorretto"},
		Actions: []string{"actions/setup-java"}, Input: "java-version", majors: [2]int{6, 40},
	}
	Ruby = &Tool{
		Name: "ruby", Ecosystem: facts.Ruby, Runtime: topics.RuntimeRuby, Images: []string{"ruby"},
		Actions: []string{"ruby/setup-ruby"}, Input: "ruby-version", majors: [2]int{2, 5}, leastParts: 2,
	}
	PHP = &Tool{
		Name: "php", Ecosystem: facts.PHP, Runtime: topics.RuntimePHP, Images: []string{"php"},
		Actions: []string{"shivammathur/setup-php"}, Input: "php-version", majors: [2]int{5, 10}, leastParts: 2,
	}
	// CI's setup-dotnet is left out, since it adds to the SDKs that a runner has.
	DotNet = &Tool{
		Name: ".net", Ecosystem: facts.DotNet, Runtime: topics.RuntimeDotNet, Kit: DotNetSDK, Backward: true, majors: [2]int{5, 30},
	}
	DotNetSDK = &Tool{Name: "dotnet", Ecosystem: facts.DotNet, Images: []string{"dotnet/sdk"}, Backward: true, majors: [2]int{5, 30}}
	Kotlin    = &Tool{Name: "kotlin", Ecosystem: facts.JVM, majors: [2]int{1, 3}, leastParts: 2}
)

// Tools lists every tool.
var Tools = append([]*Tool{
	Node, Python, Go, Rust, Java, Ruby, PHP, DotNet, DotNetSDK, Kotlin,
	{Name: "npm", Ecosystem: facts.JavaScript, majors: [2]int{2, 20}},
	{Name: "pnpm", Ecosystem: facts.JavaScript, Actions: []string{"pnpm/action-setup"}, Input: "version", majors: [2]int{3, 20}},
	{Name: "yarn", Ecosystem: facts.JavaScript, majors: [2]int{1, 9}},
	{
		Name: "bun", Ecosystem: facts.JavaScript, Images: []string{"bun"},
		Actions: []string{"oven-sh/setup-bun"}, Input: "bun-version", majors: [2]int{1, 3}, leastParts: 2,
	},
	{
		Name: "uv", Ecosystem: facts.Python, Actions: []string{"astral-sh/setup-uv"}, Input: "version",
		HookRepos: []string{"uv-pre-commit"}, majors: [2]int{0, 2}, leastParts: 2,
	},
	{
		Name: "poetry", Ecosystem: facts.Python, Actions: []string{"snok/install-poetry"}, Input: "version",
		HookRepos: []string{"poetry"}, majors: [2]int{1, 4}, leastParts: 2,
	},
}, linters()...)

// linters returns the described tools whose versions are compared.
func linters() []*Tool {
	const latestYear = 99 // Black's versions start with the year.
	var pinned []*Tool
	for _, t := range tool.All() {
		if t.Pin != nil {
			pinned = append(pinned, &Tool{
				Name: t.Program, Ecosystem: EcosystemOf(t.Language()), Linter: true,
				HookRepos: t.Pin.HookRepos, Actions: t.Pin.Actions, Images: t.Pin.Images, Input: "version", majors: [2]int{0, latestYear},
			})
		}
	}
	return pinned
}

// Named returns the tool of a lower-case name, or nil.
func Named(name string) *Tool {
	return find(func(t *Tool) bool { return t.Name == name || slices.Contains(t.Aliases, name) })
}

// OfRule returns the tool whose version a topic and a facet are about, or nil.
func OfRule(topic intent.Topic, facet intent.Facet) *Tool {
	return find(func(t *Tool) bool {
		ownTopic, ownFacet := t.rule()
		return ownTopic == topic && ownFacet == facet
	})
}

// OfVersionFile returns the tool whose version is all that a file of this name holds, or nil.
func OfVersionFile(name string) *Tool {
	if name == ".nvmrc" {
		return Node
	}
	return find(func(t *Tool) bool { return t.Runtime != nil && name == "."+t.Name+"-version" })
}

// OfHookRepo returns the tool that a pre-commit repository provides, or nil.
func OfHookRepo(url string) *Tool {
	name := lastElement(strings.TrimSuffix(strings.TrimSuffix(url, "/"), ".git"))
	return find(func(t *Tool) bool { return slices.Contains(t.HookRepos, name) })
}

func find(fits func(*Tool) bool) *Tool {
	if i := slices.IndexFunc(Tools, fits); i >= 0 {
		return Tools[i]
	}
	return nil
}

func lastElement(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

// Plausible reports whether the tool has versions like these.
func (t *Tool) Plausible(versions normalize.Versions) bool {
	lowest := versions.Lowest()
	first, _, _ := strings.Cut(lowest, ".")
	major, err := strconv.Atoi(first)
	return err == nil && t.majors[0] <= major && major <= t.majors[1] && strings.Count(lowest, ".")+1 >= t.leastParts
}

// nodeLines are the names that nvm and images give to the long-term releases of Node.js.
var nodeLines = [...]struct{ name, major string }{
	{"erbium", "12"}, {"fermium", "14"}, {"gallium", "16"}, {"hydrogen", "18"}, {"iron", "20"}, {"jod", "22"}, {"krypton", "24"},
}

// Pin returns the claim that the tool has the version that text spells, or nil where it spells none.
func (t *Tool) Pin(text facts.Text) *facts.Claim {
	text = text.TrimSpace()
	spelt := strings.TrimPrefix(text.Value, t.Name+"-") // as in "ruby-3.3.6"
	for _, line := range nodeLines {
		if t == Node && strings.EqualFold(strings.TrimPrefix(spelt, "lts/"), line.name) {
			spelt = line.major
		}
	}
	pin, ok := normalize.Pin(spelt)
	if !ok {
		return nil
	}
	return t.Claim(pin, text)
}

// Range is like [Tool.Pin] for a range in the syntax of the tool's ecosystem.
func (t *Tool) Range(text facts.Text, role normalize.Role) *facts.Claim {
	versions, ok := normalize.ParseRange(text.Value, ecosystems[t.Ecosystem].syntax)
	if !ok {
		return nil
	}
	return t.Claim(versions.As(role), text.TrimSpace())
}

// Used is like [Tool.Pin] for the version that an image or a job brings along.
func (t *Tool) Used(text facts.Text) *facts.Claim {
	claim := t.Pin(text)
	if claim != nil && t.SelfSelecting {
		claim.Loosen()
	}
	return claim
}

// Floor returns the claim of a manifest that nothing older than the version in text will do, or nil.
func (t *Tool) Floor(text facts.Text) *facts.Claim {
	minimum, ok := normalize.Minimum(text.Value)
	if !ok {
		return nil
	}
	claim := t.claim(minimum, text)
	if claim != nil {
		claim.Strength = intent.Blocks
	}
	return claim
}

// Claim returns the claim that text makes, or nil where the tool has no such versions.
func (t *Tool) Claim(versions normalize.Versions, text facts.Text) *facts.Claim {
	if t.Backward {
		if versions.IsMinimum() {
			versions, _ = normalize.Pin(versions.Lowest())
		}
		versions = versions.As(normalize.Tested)
	}
	return t.claim(versions, text)
}

func (t *Tool) claim(versions normalize.Versions, text facts.Text) *facts.Claim {
	if !t.Plausible(versions) {
		return nil
	}
	record := intent.Record{Value: versions, Place: text.Place(), Layer: intent.Config}
	record.Topic, record.Facet = t.rule()
	if at := strings.Index(text.Value, versions.Lowest()); at >= 0 && (!versions.IsRange() || versions.IsMinimum()) {
		// A number that is only implied stands for a whole statement, which no fix may overwrite.
		if span := text.PlaceOf(at, at+len(versions.Lowest())).Span; span.End-span.Start == len(versions.Lowest()) {
			record.Tokens = []intent.Token{{Part: versions.String(), Span: span}}
		}
	}
	return &facts.Claim{Record: record, Ecosystem: t.Ecosystem}
}

// Is reports whether a claim is about the tool.
func (t *Tool) Is(claim *facts.Claim) bool {
	topic, facet := t.rule()
	return claim.Topic == topic && claim.Facet == facet
}

func (t *Tool) rule() (intent.Topic, intent.Facet) {
	if t.Runtime != nil {
		return t.Runtime.Name, ""
	}
	return topics.ToolVersion.Name, intent.Facet(t.Name)
}

package tool

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/syntax/tree"
	"twins/normalize"
)

const commitAndPush = "pre-commit pre-push"

var configFlag, configFlags = []string{"--config"}, []string{"--config", "-c"}

// Tools whose configs state no rule. It still matters which of two configs is read, and how the tool is started.
var _ = []*Tool{
	declare(Tool{
		Name: "markdownlint", Checks: Lint, ConfigFlags: configFlag, Hooks: []Hook{{IDs: "markdownlint markdownlint-fix markdownlint-cli2", Types: "markdown"}},
		Config: Search{Order: slices.Concat(
			named(".markdownlint", "jsonc", "json", "yaml", "yml", "cjs", "mjs"),
			named(".markdownlint-cli2", "jsonc#config", "yaml#config", "cjs#config", "mjs#config"))},
	}),
	declare(Tool{
		Name: "mypy", Checks: Types, Languages: python, Hooks: []Hook{{IDs: "mypy", AnyTypes: "python pyi"}},
		SingleFlags: []string{"--python-version", "--config-file"}, Pin: &Pin{HookRepos: []string{"mirrors-mypy"}},
		TargetKey: "python_version", Quoted: []Quoted{{Word: "strict", Keys: []string{"strict"}, On: "true"}},
		Config: Search{Order: []string{"mypy.ini", ".mypy.ini", "pyproject.toml#tool.mypy", "setup.cfg#mypy"}},
	}),
	declare(Tool{
		Name: "Pyright", Checks: Types, Languages: python, TargetKey: "pythonVersion",
		Quoted: []Quoted{{Word: "strict", Keys: []string{"typeCheckingMode"}, On: "strict"}},
		Config: Search{Order: []string{"pyrightconfig.json", "pyproject.toml#tool.pyright"}},
	}),
	declare(Tool{
		Name: "clippy", Checks: Lint, Languages: only(normalize.Rust), TargetKey: "msrv",
		Config: Search{Order: []string{".clippy.toml", "clippy.toml"}, Layered: true},
	}),
	declare(Tool{
		Name: "rubocop", Checks: Lint, Languages: only("ruby"), TargetKey: "AllCops.TargetRubyVersion",
		Config: Search{Order: []string{".rubocop.yml"}, Layered: true},
	}),
	declare(Tool{
		Name: "yamllint", Checks: Lint, ConfigFlags: configFlags, Hooks: []Hook{{IDs: "yamllint", Types: "yaml"}},
		Config: Search{Order: []string{".yamllint", ".yamllint.yaml", ".yamllint.yml"}, Format: tree.YAML},
	}),
	declare(Tool{
		Name: "Stylelint", Checks: Lint, ConfigFlags: configFlag,
		Config: Search{Order: slices.Concat(
			[]string{"package.json#stylelint", ".stylelintrc"},
			named(".stylelintrc", "json", "yaml", "yml", "js", "cjs", "mjs"), named("stylelint.config", "js", "cjs", "mjs"))},
	}),
	declare(Tool{Name: "Vite", Config: Search{Order: named("vite.config", "js", "mjs", "ts", "cjs", "mts", "cts")}}),
	declare(Tool{Name: "Next.js", Config: Search{Order: named("next.config", "js", "mjs", "ts")}}),
	declare(Tool{Name: "Tailwind", Config: Search{Order: named("tailwind.config", "js", "cjs", "mjs", "ts")}}),

	declare(Tool{
		Name: "tsc", Called: "typescript", Checks: Types, SingleFlags: []string{"--project,-p", "--target"},
		Config: Search{Order: []string{"tsconfig.app.json", "tsconfig.json"}, Layered: true},
		Quoted: []Quoted{{Word: "strict", Keys: []string{"compilerOptions.strict"}, On: "true"}},
	}),
	declare(Tool{
		Name: "Cargo", Called: "rust", Config: Search{Order: []string{"Cargo.toml"}, Layered: true},
		Quoted: []Quoted{{Word: "edition", Keys: []string{"package.edition", "workspace.package.edition"}}},
	}),
	declare(Tool{
		Name: "PHPStan", Checks: Lint | Types, Config: Search{Order: []string{"phpstan.neon", "phpstan.neon.dist", "phpstan.dist.neon"}, Layered: true},
		Quoted: []Quoted{{Word: "level", Keys: []string{"parameters.level"}}},
	}),
	declare(Tool{Name: "go", SingleFlags: []string{"-tags", "-run", "-timeout", "-coverprofile", "-covermode", "-ldflags", "-count"}}),
	declare(Tool{Name: "commitlint", Checks: Message, ConfigFlags: []string{"--config", "-g"}, Hooks: []Hook{{IDs: "commitlint", Types: "file"}}}),
	declare(Tool{Name: "actionlint", Checks: Lint, Hooks: []Hook{{IDs: "actionlint", Types: "yaml", Pattern: `^\.github/workflows/`}}}),
	declare(Tool{Name: "hadolint", Checks: Lint, Hooks: []Hook{{IDs: "hadolint hadolint-docker", Types: "dockerfile"}}}),
	declare(Tool{
		Name: "pre-commit", ConfigFlags: configFlags, SingleFlags: []string{"--hook-stage", "--config,-c", "--from-ref,--source", "--to-ref,--origin"},
		Hooks: []Hook{
			{IDs: "trailing-whitespace end-of-file-fixer check-shebang-scripts-are-executable", Types: "text", Stages: commitAndPush},
			{IDs: "check-added-large-files", Types: "file", Stages: commitAndPush},
			{IDs: "check-executables-have-shebangs", Types: "text executable", Stages: commitAndPush},
			{IDs: "check-merge-conflict detect-private-key mixed-line-ending fix-byte-order-marker", Types: "text"},
			{IDs: "check-case-conflict", Types: "file"},
			{IDs: "no-commit-to-branch", Types: "file", Always: true},
			{IDs: "check-symlinks", Types: "symlink"},
			{IDs: "check-yaml", Types: "yaml"},
			{IDs: "check-json pretty-format-json", Types: "json"},
			{IDs: "check-toml", Types: "toml"},
			{IDs: "check-xml", Types: "xml"},
			{IDs: "check-ast check-docstring-first check-builtin-literals debug-statements", Types: "python"},
		},
	}),
}

// Tools that one line describes. A name that is also an everyday word has no language, since prose would imply it.
var _ = slices.Concat(
	alike("tslint xo standard tflint sqlfluff luacheck cspell knip depcruise", Tool{Checks: Lint}),
	alike("oxlint", Tool{Checks: Lint, RunBy: []string{"ultracite"}}),
	alike("markdownlint-cli2", Tool{Checks: Lint, ConfigFlags: configFlag}),
	alike("phpcs", Tool{Checks: Lint, Languages: only("php")}),
	alike("ultracite", Tool{Checks: Lint | Format}),
	alike("psalm", Tool{Checks: Lint | Types}),
	alike("staticcheck revive", Tool{Checks: Lint, RunBy: goBundlers}),
	alike("swiftlint", Tool{Checks: Lint, Languages: only("swift")}),
	alike("ktlint detekt", Tool{Checks: Lint, Languages: only("kotlin")}),
	alike("bandit", Tool{Checks: Lint, RunBy: []string{"ruff"}, Hooks: onTypes("python")}),
	alike("shellcheck", Tool{Checks: Lint, Hooks: onTypes("shell")}),
	alike("codespell typos", Tool{Checks: Lint, Hooks: onTypes("text")}),

	alike("pretty-quick dprint taplo php-cs-fixer", Tool{Checks: Format}),
	alike("yapf autopep8", Tool{Checks: Format, Languages: python}),
	alike("gofmt gofumpt goimports", Tool{Checks: Format, Languages: golang, RunBy: goBundlers}),
	alike("shfmt", Tool{Checks: Format, Languages: only("shell"), Hooks: onTypes("shell")}),
	alike("mdformat", Tool{Checks: Format, Hooks: onTypes("markdown")}),
	alike("swiftformat", Tool{Checks: Format, Languages: only("swift")}),
	alike("pint", Tool{Checks: Format, Languages: only("php")}),
	alike("pyupgrade", Tool{Hooks: onTypes("python")}),

	alike("mocha ava playwright cypress karma unittest gotestsum ginkgo nextest rspec phpunit pest bats ctest", Tool{Checks: Test}),
	alike("tsgo vue-tsc tsc-files svelte-check basedpyright ty pyrefly", Tool{Checks: Types}),

	alike("cz cog convco commitlint-rs", Tool{Checks: Message}),
	alike("commitizen committed conventional-pre-commit", Tool{Checks: Message, Hooks: onTypes("file")}),
	alike("gitlint", Tool{Checks: Message, ConfigFlags: configFlag, Hooks: onTypes("file")}),

	alike("trufflehog detect-secrets-hook secretlint git-secrets ggshield talisman", Tool{Checks: Secrets}),
	alike("detect-secrets", Tool{Checks: Secrets, Hooks: onTypes("file")}),
	alike("gitleaks", Tool{Checks: Secrets, ConfigFlags: configFlags, Hooks: onTypes("file")}),
	alike("lint-staged nano-staged prek", Tool{ConfigFlags: configFlags}),
)

var goBundlers = []string{"golangci", "fmt", "fumpt", "imports"}

func only(language normalize.Language) []normalize.Language { return []normalize.Language{language} }

// onTypes returns a hook that [alike] names after its tool.
func onTypes(types string) []Hook { return []Hook{{Types: types}} }

// alike declares tools that differ only in their names.
func alike(names string, model Tool) []*Tool {
	var tools []*Tool
	for name := range strings.FieldsSeq(names) {
		t := model
		if t.Name = intent.Tool(name); t.Hooks != nil {
			t.Hooks = []Hook{{IDs: name, Types: model.Hooks[0].Types}}
		}
		tools = append(tools, declare(t))
	}
	return tools
}

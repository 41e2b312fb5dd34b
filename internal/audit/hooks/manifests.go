package hooks

import (
	"cmp"
	"slices"
	"strings"

	"twins/internal/facts"
)

// A manifest is the filter that a hook's own repository gives it. Lists have spaces between their items.
type manifest struct {
	// ids is empty for a hook that is not known.
	ids                     string
	pattern                 string
	types, anyTypes, stages string
	always                  bool
}

const onFiles = "pre-commit pre-push"

// manifests holds widely used hooks. Reading the others would take the network.
var manifests = []manifest{
	{ids: "trailing-whitespace end-of-file-fixer", types: "text", stages: onFiles},
	{ids: "check-added-large-files", stages: onFiles},
	{ids: "check-executables-have-shebangs", types: "text executable", stages: onFiles},
	{ids: "check-shebang-scripts-are-executable", types: "text", stages: onFiles},
	{ids: "check-merge-conflict detect-private-key mixed-line-ending fix-byte-order-marker codespell typos prettier", types: "text"},
	{ids: "check-case-conflict gitleaks detect-secrets conventional-pre-commit commitizen commitlint gitlint committed"},
	{ids: "no-commit-to-branch", always: true},
	{ids: "check-symlinks", types: "symlink"},
	{ids: "check-yaml yamllint", types: "yaml"},
	{ids: "check-json pretty-format-json", types: "json"},
	{ids: "check-toml", types: "toml"},
	{ids: "check-xml", types: "xml"},
	{ids: "check-ast check-docstring-first check-builtin-literals debug-statements flake8 pyupgrade bandit pylint", types: "python"},
	{ids: "black mypy", anyTypes: "python pyi"},
	{ids: "isort", anyTypes: "cython pyi python"},
	{ids: "ruff ruff-check ruff-format", anyTypes: "python pyi jupyter"},
	{ids: "shellcheck shfmt", types: "shell"},
	{ids: "markdownlint markdownlint-fix markdownlint-cli2 mdformat", types: "markdown"},
	{ids: "hadolint hadolint-docker", types: "dockerfile"},
	{ids: "golangci-lint golangci-lint-full", types: "go"},
	{ids: "actionlint", types: "yaml", pattern: `^\.github/workflows/`},
	{ids: "eslint", pattern: `\.js$`},
}

func manifestOf(hook *facts.GitHook) manifest {
	if hook.Repo == "" {
		return manifest{ids: cmp.Or(hook.Name, "local")}
	}
	if at := slices.IndexFunc(manifests, func(m manifest) bool { return among(hook.Name, m.ids) }); at >= 0 {
		return manifests[at]
	}
	return manifest{}
}

func (m manifest) allows(stage facts.Stage) bool {
	return m.stages == "" || among(string(stage), m.stages)
}

// under lays a config's filter over the manifest, key by key.
func (m manifest) under(filter facts.FileFilter) (merged facts.FileFilter, known bool) {
	if m.pattern != "" && !filter.OwnPattern {
		filter.Patterns = append(slices.Clip(filter.Patterns), m.pattern)
	}
	if len(filter.Types) == 0 {
		filter.Types = strings.Fields(cmp.Or(m.types, "file"))
	}
	if len(filter.AnyTypes) == 0 {
		filter.AnyTypes = strings.Fields(m.anyTypes)
	}
	filter.Always = filter.Always || m.always
	return filter, m.ids != ""
}

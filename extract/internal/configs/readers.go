package configs

import (
	"slices"

	"twins/extract/internal/reader"
	"twins/internal/syntax/tree"
)

// Readers returns the readers of the tools of whose configs only the search order matters.
func Readers() []reader.Reader {
	searches := []Search{
		{Tool: "markdownlint", Order: slices.Concat(
			Named(".markdownlint", "jsonc", "json", "yaml", "yml", "cjs", "mjs"),
			Named(".markdownlint-cli2", "jsonc#config", "yaml#config", "cjs#config", "mjs#config"))},
		{Tool: "mypy", Order: []string{"mypy.ini", ".mypy.ini", "pyproject.toml#tool.mypy", "setup.cfg#mypy"}},
		{Tool: "Pyright", Order: []string{"pyrightconfig.json", "pyproject.toml#tool.pyright"}},
		{Tool: "yamllint", Order: []string{".yamllint", ".yamllint.yaml", ".yamllint.yml"}, Format: tree.YAML},
		{Tool: "Stylelint", Order: slices.Concat(
			[]string{"package.json#stylelint", ".stylelintrc"},
			Named(".stylelintrc", "json", "yaml", "yml", "js", "cjs", "mjs"), Named("stylelint.config", "js", "cjs", "mjs"))},
		{Tool: "Vite", Order: Named("vite.config", "js", "mjs", "ts", "cjs", "mts", "cts")},
		{Tool: "Next.js", Order: Named("next.config", "js", "mjs", "ts")},
		{Tool: "Tailwind", Order: Named("tailwind.config", "js", "cjs", "mjs", "ts")},
	}
	readers := make([]reader.Reader, len(searches))
	for i, search := range searches {
		readers[i] = search.Reader(nil)
	}
	return readers
}

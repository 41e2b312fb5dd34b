package topics

import (
	"strings"

	"twins/intent"
)

// ToolVersion is the version of a package manager or a linter. Its facet is the tool.
var ToolVersion = declare(Definition{
	Name:     "tool.version",
	Portable: true,
	Title:    "versions of a tool",
	FacetTitle: func(tool intent.Facet) string {
		return strings.Replace(string(tool), "dotnet", ".NET SDK", 1) + " versions"
	},
	Explanation: "The version of a package manager or a linter that prose, package.json, pyproject.toml, mise, Devbox, CI, " +
		"pre-commit's rev and commands such as `go install` or `uvx` name. Kotlin and the .NET SDK count as tools. Versions compare as those of the runtimes do.",
})

// LockedLinter excuses the version of a linter in a lock file.
const LockedLinter intent.Excuse = "locked-linter"

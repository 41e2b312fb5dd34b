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
	Explanation: "The version of a package manager, a linter, Kotlin or the .NET SDK. It is read from prose, manifests, mise, Devbox, CI, " +
		"pre-commit's rev, and commands such as `go install` or `uvx`. These versions are compared like those of the runtimes.",
})

// LockedLinter excuses the version of a linter in a lock file.
const LockedLinter intent.Excuse = "locked-linter"

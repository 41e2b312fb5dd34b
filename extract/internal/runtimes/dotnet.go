package runtimes

import (
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/internal/tool/toolchain"
)

// readGlobalJSON reads the SDK's release. No policy for rolling forward accepts an older one.
func readGlobalJSON(file *source.File, out *facts.Set) {
	if !strings.Contains(file.Text, `"sdk"`) {
		return
	}
	out.Add(&facts.Project{Ecosystem: facts.DotNet, Dir: file.Dir()})
	claimant{file, out, facts.FromManifest, file.Dir()}.setting(file.TreeAs(tree.JSON5).Get("sdk", "version"), func(text facts.Text) *facts.Claim {
		return untouchable(toolchain.DotNetSDK.Floor(text.Slice(0, max(0, min(len(text.Value), strings.IndexByte(text.Value, '.')+len(".0"))))))
	})
}

// readTargetFrameworks states the oldest .NET that any project is built for. A target that is computed, or
// one such as netstandard2.0 that runs on many releases, leaves that open.
func readTargetFrameworks(files *source.Files, selected []string, out *facts.Set) {
	var claims []*facts.Claim
	for _, name := range selected {
		file, ok := files.Open(name)
		if !ok || !strings.Contains(file.Text, "<TargetFramework") {
			continue
		}
		for element, list := range elements(file) {
			for list.Value != "" && (element == "TargetFramework" || element == "TargetFrameworks") {
				var framework facts.Text
				framework, list = cut(list, ";")
				framework, _ = cut(framework, "-")
				_, version := cut(framework, "net")
				claim := toolchain.DotNet.Floor(version)
				if claim == nil {
					return
				}
				claims = append(claims, claim)
			}
		}
	}
	if claim := lowest(claims); claim != nil {
		out.Add(&facts.Project{Ecosystem: facts.DotNet})
		out.Add(claim)
	}
}

package runtimes

import (
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/tool/toolchain"
	"twins/normalize"
)

// readRubyManifest reads `ruby "3.3.6"` in a Gemfile, and `spec.required_ruby_version = ">= 3.1"` in a gemspec.
func readRubyManifest(file *source.File, out *facts.Set) {
	out.Add(&facts.Project{Ecosystem: facts.Ruby, Dir: file.Dir()})
	c := claimant{file, out, facts.FromManifest, file.Dir()}
	isGemfile := file.Name() == "Gemfile"
	for words := range lines(file) {
		statement := spanOf(words)
		// An indented line of a Gemfile stands under some condition.
		isTop := statement.Start == 0 || file.Text[statement.Start-1] == '\n'
		isStated := strings.HasSuffix(words[0].Value, ".required_ruby_version")
		if isGemfile {
			isStated = words[0].Value == "ruby" && isTop
		}
		if !isStated {
			continue
		}
		requirement, ok := requirementIn(file.Whole().Slice(statement.Start, statement.End))
		if !ok || xstrings.Mentions(file.Text[statement.Start:statement.End], "file:", "File.", "ENV", " if ", " unless ") {
			continue
		}
		claim := toolchain.Ruby.Pin(requirement)
		if claim == nil {
			claim = toolchain.Ruby.Range(requirement, normalize.Supported)
		}
		c.add(enforced(claim), statement)
		c.targets(toolchain.Ruby)
	}
}

// requirementIn returns the quoted strings of a line as one, if only commas stand between them, as in `">= 3.1", "< 4"`.
func requirementIn(line facts.Text) (facts.Text, bool) {
	start, end := strings.IndexAny(line.Value, `"'`), strings.LastIndexAny(line.Value, `"'`)
	if start >= end {
		return facts.Text{}, false
	}
	inner := line.Slice(start+1, end)
	var joints []facts.Substitution
	for _, at := range betweenStrings().FindAllStringIndex(inner.Value, -1) {
		joints = append(joints, facts.Substitution{Start: at[0], End: at[1], With: facts.Text{Value: ", "}})
	}
	inner = inner.Substitute(joints)
	return inner, !strings.ContainsAny(inner.Value, `"'`)
}

var betweenStrings = xstrings.LazyRegexp(`["'], *["']`)

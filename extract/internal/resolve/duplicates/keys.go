// Package duplicates finds the settings that one file gives twice, so that the first has no effect.
package duplicates

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
)

// handWritten are the configs that no reader needs, and that grow by pasting.
var handWritten = []string{".vscode/settings.json", ".mcp.json", "tsconfig.json"}

// Pass looks at the configs that were read for any reason, so it comes after the passes that read some.
var Pass = pass.Pass{Name: "duplicate keys", Run: func(files *source.Files, found *facts.Set, _ pass.Options) {
	for _, name := range files.Select(handWritten...) {
		files.Tree(name)
	}
	for _, name := range files.Opened() {
		if file, ok := files.Open(name); ok && !source.Foreign(file.Dir()) {
			reportKeys(file, found)
		}
	}
	reportGitConfig(files, found)
}}

func reportKeys(file *source.File, found *facts.Set) {
	overrides := file.Parsed().Overrides()
	if len(overrides) == 0 {
		return
	}
	detail := "The values differ, and the later one wins."
	strict := false
	switch tree.FormatOf(file.Path, file.Text) {
	case tree.INI, tree.EditorConfig:
		// Sections that are opened twice add up.
		return
	case tree.YAML, tree.TOML:
		detail = "The values differ. A tool either takes the later one or refuses the whole file."
		strict = true
	}
	var faults []intent.Fault
	var keys []string
	for _, override := range overrides {
		if isComment(override.Loser.Key) || override.Loser.Imported || override.Loser.Statement == override.Winner.Statement {
			continue
		}
		key := strings.Join(override.Path, ".")
		fault := twice(topics.Config.Name, key, detail, file.Place(override.Loser.Statement), file.Place(override.Winner.Statement))
		fault.Minor = file.Name() == "package.json" && slices.Contains(descriptiveKeys, override.Path[0])
		if strict {
			// A file that may be refused as a whole is one fault, however many keys it repeats.
			fault.Subject, fault.Reasons[0].Cause = "keys", "overridden "+key
		}
		faults, keys = append(faults, fault), xslices.AppendNew(keys, key)
	}
	for _, fault := range faults {
		if strict && len(keys) > 1 {
			fault.Title = fmt.Sprintf("%s are each set twice in %s", phrase.Some(keys), file.Name())
			fault.Help = "give each key once"
		}
		found.Report(fault)
	}
}

// descriptiveKeys tell people about a package, and steer no tool.
var descriptiveKeys = []string{"author", "bugs", "contributors", "description", "funding", "homepage", "keywords", "repository"}

// isComment recognises the keys that stand in for comments, which JSON lacks.
func isComment(key string) bool {
	switch word := strings.ToLower(strings.Trim(key, "_$@#/*-= ")); word {
	case "":
		return key != "*"
	case "comment", "comments", "note":
		return true
	}
	return strings.HasPrefix(key, "//") || strings.HasPrefix(key, "# ")
}

func twice(topic intent.Topic, key, detail string, loser, winner intent.Place) intent.Fault {
	return intent.Fault{
		Kind: intent.Shadowed, Topic: topic, Subject: "key " + key,
		Title:  fmt.Sprintf("%s is set twice in %s", key, path.Base(loser.Path)),
		Detail: detail,
		Help:   fmt.Sprintf("merge line %d into line %d, or remove it", loser.Line, winner.Line),
		Reasons: []intent.Reason{
			{Cause: "overridden", Text: "has no effect", Place: loser, Layer: intent.Config, Remedy: intent.Remedy{Remove: topic == topics.Command.Name}},
			{Text: "wins", Place: winner, Layer: intent.Config},
		},
	}
}

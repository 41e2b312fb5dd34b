package choices

import (
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"

	"twins/extract/internal/configs"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/tree"
	"twins/normalize"
)

// stateOptions states each option that prose gives, with the nearest config of its tool.
// Where only some of the configs agree with it, the prose may be about those, and nothing is stated.
func stateOptions(files *source.Files, found *facts.Set) {
	for _, claim := range facts.All[*facts.OptionClaim](found) {
		settings := settingsFor(files, claim)
		if len(settings) > 0 && !slices.ContainsFunc(settings, func(set intent.Record) bool { return set.Value != claim.Value }) {
			found.State(claim.Record, settings[0])
			continue
		}
		var nearest *intent.Record
		for _, set := range settings {
			if set.Value == nil || set.Value == claim.Value {
				nearest = nil
				break
			}
			// Prose at the top may well speak of the only project, wherever that lies.
			if dir := set.Scope.Dir; (normalize.Within(claim.Scope.Dir, dir) || nearest == nil && normalize.Within(dir, claim.Scope.Dir)) && !source.Foreign(dir) {
				nearest = &set
			}
		}
		if nearest != nil && !isSetByFlag(found, claim) {
			found.State(claim.Record, *nearest)
		}
	}
}

func isSetByFlag(found *facts.Set, claim *facts.OptionClaim) bool {
	return slices.ContainsFunc(facts.All[*facts.Invocation](found), func(call *facts.Invocation) bool {
		return call.Program == claim.Of.Program && xstrings.Mentions(call.String(), "-"+claim.Option.Word, " -l", " -c ", "--config")
	})
}

// settingsFor returns what each config of a tool sets an option to, the outer ones first. A value that cannot be known is nil.
func settingsFor(files *source.Files, claim *facts.OptionClaim) []intent.Record {
	var dirs []string
	for _, name := range claim.Of.Config.Files() {
		dirs = append(dirs, xslices.Map(files.Select("**/"+name), source.Dir)...)
	}
	var settings []intent.Record
	for _, dir := range xslices.Set(dirs) {
		config, ok := configs.In(files, claim.Of, dir)
		if !ok {
			continue
		}
		set := intent.Record{
			Topic: claim.Topic, Facet: claim.Facet, Scope: normalize.Scope{Dir: dir}, Layer: intent.Config, Tool: claim.Of.Name, Strength: intent.Blocks,
		}
		if claim.Option.On != "" {
			set.Tool, set.Strength = "", intent.Advises // What is switched off refuses nothing.
		}
		for node, value := range valuesIn(config, claim) {
			set.Value, set.Place = value, config.Place(node.Statement)
			settings = append(settings, set)
		}
	}
	return settings
}

func valuesIn(config configs.Config, claim *facts.OptionClaim) iter.Seq2[*tree.Node, normalize.Value] {
	return func(yield func(*tree.Node, normalize.Value) bool) {
		if claim.Option.Keys == nil {
			walkRules(config.Root, claim.Option.Word, yield)
		}
		for _, key := range claim.Option.Keys {
			node := config.Option(claim.Of, key)
			if !node.Scalar() {
				continue
			}
			var value normalize.Value
			// A number may also be spelt as a word, such as "max", whose meaning changes between releases.
			if _, err := strconv.Atoi(node.Text); err == nil || claim.Option.On != "" {
				value = normalize.Choice(strings.ToLower(node.Text))
			}
			if !yield(node, value) {
				return
			}
		}
	}
}

// walkRules yields each setting of a linter's rule. One that is off for some files only says nothing of the others.
func walkRules(node *tree.Node, rule string, yield func(*tree.Node, normalize.Value) bool) bool {
	for _, child := range node.Children {
		if path.Base(child.Key) != rule {
			isPartial := child.First("files", "includes", "include") != nil && child.Key == ""
			if !walkRules(child, rule, func(found *tree.Node, value normalize.Value) bool {
				return isPartial && value != nil || yield(found, value)
			}) {
				return false
			}
			continue
		}
		var value normalize.Value
		if severity := child.Str() + child.At(0).Str() + child.Get("level").Str(); severity == "off" || severity == "0" {
			value = normalize.Choice("off")
		}
		if !yield(child, value) {
			return false
		}
	}
	return true
}

package configs

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/support/phrase"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
)

// passOver notes a config that is not read, if it says something that the one in effect does not.
func (s search) passOver(winner, loser Config, out *facts.Set) {
	if winner.Root == nil || loser.Root == nil || refersTo(winner, loser) || refersTo(loser, winner) {
		return
	}
	lost := lostSettings(loser.Root, winner)
	if len(lost) == 0 {
		return
	}
	fault := intent.Fault{
		Kind: intent.Shadowed, Topic: topics.Config.Name, Subject: string(s.Tool),
		Title: fmt.Sprintf("%s has two configs in one folder", s.Tool),
		Detail: fmt.Sprintf("It reads %s and stops there, so what %s says about %s has no effect.",
			winner.Name(), loser.Name(), phrase.Some(lost)),
		Help: fmt.Sprintf("move what is still wanted from %s to %s, and remove the rest", loser.Path, winner.Path),
		Reasons: []intent.Reason{
			{Cause: "second-config", Text: "is not read", Place: loser.Start(), Layer: intent.Config},
			{Text: "is found first", Place: winner.Start(), Layer: intent.Config},
		},
	}
	if s.Refuses {
		fault.Detail = fmt.Sprintf("%s and %s differ in %s. Older versions read only the first, and newer ones refuse to start.",
			winner.Name(), loser.Name(), phrase.Some(lost))
	}
	out.Add(&facts.UnreadConfig{Program: strings.ToLower(string(s.Tool)), Path: loser.Path, Shared: loser.Shared, Fault: fault})
}

// refersTo reports whether one config imports, extends or links to the other.
func refersTo(from, to Config) bool {
	a, _ := from.Files.Stat(from.Path)
	b, _ := to.Files.Stat(to.Path)
	if a.Real == b.Real {
		return true
	}
	if tree.FormatOf(from.Path, from.Text) != tree.JavaScript {
		named := slices.Concat(from.Root.Strings(), from.Root.First("extend", "extends").Strings())
		return slices.ContainsFunc(named, func(name string) bool { return from.Resolve(name) == to.Path })
	}
	// An import may leave out the extension.
	bare := "/" + strings.TrimSuffix(to.Name(), path.Ext(to.Name()))
	return slices.ContainsFunc([]string{`'`, `"`}, func(quote string) bool {
		return strings.Contains(from.Text, to.Name()+quote) || bare != "/" && strings.Contains(from.Text, bare+quote)
	})
}

// lostSettings names the settings under root that the winner lacks or gives another value.
// Formats nest and spell keys differently, so a setting goes by its own key alone.
func lostSettings(root *tree.Node, winner Config) []string {
	kept := map[string][]string{}
	eachSetting(winner.Root, "", func(key string, words []string) {
		kept[foldKey(key)] = append(kept[foldKey(key)], words...)
	})
	computed := !winner.Root.Known()
	var lost []string
	eachSetting(root, "", func(key string, words []string) {
		differs := slices.ContainsFunc(words, func(word string) bool {
			values, set := kept[foldKey(key)]
			if computed && !set {
				return !strings.Contains(strings.ToLower(winner.Text), word)
			}
			return !slices.Contains(values, word)
		})
		if differs && key != "" && key != "$schema" && key != "root" && !slices.Contains(lost, key) {
			lost = append(lost, key)
		}
	})
	return lost
}

// eachSetting visits each scalar with its nearest key, as words: a list and a line of an INI file then look alike.
func eachSetting(node *tree.Node, key string, visit func(key string, words []string)) {
	if node.Key != "" {
		key = node.Key
	}
	if node.Scalar() {
		visit(key, xstrings.Split(strings.ToLower(node.Text), ", \t\n"))
	}
	for _, child := range node.Children {
		eachSetting(child, key, visit)
	}
}

func foldKey(key string) string {
	return strings.ToLower(strings.ReplaceAll(key, "_", "-"))
}

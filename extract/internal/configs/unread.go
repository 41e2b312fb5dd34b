package configs

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/phrase"
	"twins/internal/topics"
	"twins/internal/tree"
)

// passOver notes a config that is not read, if it says something that the one in effect does not.
func (s Search) passOver(winner, loser Config, out *facts.Set) {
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
			winner.Name(), loser.Name(), phrase.List(lost)),
		Help: fmt.Sprintf("move what is still wanted from %s to %s, and remove the rest", loser.Path, winner.Path),
		Reasons: []intent.Reason{
			{Cause: "second-config", Text: "is not read", Place: loser.Start(), Layer: intent.Config},
			{Text: "is found first", Place: winner.Start(), Layer: intent.Config},
		},
	}
	if s.Refuses {
		fault.Detail = fmt.Sprintf("%s and %s differ in %s. Older versions read only the first, and newer ones refuse to start.",
			winner.Name(), loser.Name(), phrase.List(lost))
	}
	out.Add(&facts.UnreadConfig{Program: strings.ToLower(string(s.Tool)), Path: loser.Path, Shared: loser.Shared, Fault: fault})
}

// refersTo reports whether one config imports, extends or links to the other, or speaks of it.
func refersTo(from, to Config) bool {
	a, _ := from.Files.Stat(from.Path)
	b, _ := to.Files.Stat(to.Path)
	text := from.Text
	if from.Shared && tree.FormatOf(from.Path, text) != tree.JavaScript {
		text = text[from.Root.Span.Start:from.Root.Span.End]
	}
	stem := "./" + strings.TrimSuffix(to.Name(), path.Ext(to.Name()))
	named := strings.Contains(text, to.Name()) && !strings.HasPrefix(from.Name(), to.Name()) &&
		(!to.Shared || from.Root.Get("extend").Str() != "" || !from.Root.Known())
	return a.Real == b.Real || named || len(stem) > len("./") && (strings.Contains(text, stem+`'`) || strings.Contains(text, stem+`"`))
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
		visit(key, strings.FieldsFunc(strings.ToLower(node.Text), func(r rune) bool { return strings.ContainsRune(", \t\n", r) }))
	}
	for _, child := range node.Children {
		eachSetting(child, key, visit)
	}
}

func foldKey(key string) string {
	return strings.ToLower(strings.ReplaceAll(key, "_", "-"))
}

// Package committools knows the tools that check or build commit messages: how each is
// configured, what it does by default, and which records follow from that.
//
// The readers in extract use it for tools whose config file alone states a rule. Resolve uses it for
// those whose rules depend on how they are run.
package committools

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
	"twins/normalize"
)

// The checkers.
const (
	Commitlint            intent.Tool = "commitlint"
	Commitizen            intent.Tool = "commitizen"
	Committed             intent.Tool = "committed"
	Gitlint               intent.Tool = "gitlint"
	Cocogitto             intent.Tool = "cocogitto"
	ConventionalPreCommit intent.Tool = "conventional-pre-commit"
)

// conventionalTypes are the types that most tools start from.
var conventionalTypes = []string{"build", "chore", "ci", "docs", "feat", "fix", "perf", "refactor", "revert", "style", "test"}

// A draft is a record that still lacks its topic and value. Each method gives the finished
// record, or none where the value cannot be worked out.
type draft intent.Record

// configured starts the records of a config file. One in a hidden folder such as .github speaks for the folder above.
func configured(file *source.File, tool intent.Tool, layer intent.Layer, strength intent.Strength) draft {
	scope := file.Scope()
	if above, _, hidden := strings.Cut("/"+scope.Dir, "/."); hidden {
		scope.Dir = strings.TrimPrefix(above, "/")
	}
	return draft{Tool: tool, Layer: layer, Strength: strength, Owner: file.Owner(), Scope: scope, Place: file.Top()}
}

func (d draft) at(place intent.Place) draft {
	d.Place = place
	return d
}

// byDefault marks the value as the tool's own default.
func (d draft) byDefault() draft {
	d.Origin = "the defaults of " + string(d.Tool)
	return d
}

func (d draft) state(topic *topics.Definition, value normalize.Value, written ...facts.Text) []intent.Record {
	record := intent.Record(d)
	record.Topic, record.Value = topic.Name, value
	for _, word := range written {
		place := word.Place()
		if d.Origin != "" || place.Path != d.Place.Path || place.End-place.Start != len(word.Value) {
			record.Tokens = nil
			break
		}
		record.Tokens = append(record.Tokens, intent.Token{Part: strings.ToLower(word.Value), Span: place.Span})
	}
	return []intent.Record{record}
}

// A setMaker says how a list is meant: [normalize.Closed], [normalize.Examples] or banned.
type setMaker func(items ...string) normalize.Set

func banned(items ...string) normalize.Set { return normalize.Examples().Without(items...) }

// list states types or scopes. A list with an item that is no word, such as a lone emoji, cannot be compared.
func (d draft) list(topic *topics.Definition, set setMaker, items []facts.Text) []intent.Record {
	var words []facts.Text
	var names []string
	for _, item := range items {
		word := item.TrimSpace()
		if topic == topics.CommitTypes {
			word = withoutEmoji(word)
		}
		if word.Value != "" {
			words, names = append(words, word), append(names, strings.ToLower(word.Value))
		} else if item.TrimSpace().Value != "" {
			return nil
		}
	}
	if len(words) == 0 {
		return nil
	}
	return d.state(topic, set(names...), words...)
}

// withoutEmoji cuts the decoration off a type such as "✨ feat" or ":bug: fix".
func withoutEmoji(item facts.Text) facts.Text {
	if strings.HasPrefix(item.Value, ":") {
		item = item.Slice(strings.Index(item.Value[1:], ":")+1, len(item.Value))
	}
	word := strings.TrimFunc(item.Value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	start := strings.Index(item.Value, word)
	return item.Slice(start, start+len(word))
}

// headerLimit states a limit. Tools take 0 and below for none.
func (d draft) headerLimit(number facts.Text) []intent.Record {
	limit, err := strconv.Atoi(number.Value)
	if err != nil || limit <= 0 {
		return nil
	}
	return d.state(topics.CommitHeaderLength, normalize.Max(limit), number)
}

func (d draft) format(facet intent.Facet, choice normalize.Choice) []intent.Record {
	d.Facet = facet
	return d.state(topics.CommitFormat, choice)
}

// unwritten turns a tool's defaults into texts, which stand nowhere.
func unwritten(values ...string) []facts.Text {
	return xslices.Map(values, func(value string) facts.Text { return facts.Text{Value: value} })
}

// namesOf returns the items of a list, each a string or an object with one of the given keys.
// It returns none, and says so under the setting's name, unless all are known.
func namesOf(file *source.File, setting string, list *tree.Node, keys ...string) []facts.Text {
	var names []facts.Text
	known := !list.Is(tree.Unknown) && (list == nil || !list.Open)
	for _, item := range list.OneOrMany() {
		if item.Is(tree.Object) {
			item = item.First(keys...)
		}
		known = known && !item.Is(tree.Unknown)
		if item.Is(tree.String) {
			names = append(names, file.TextOf(item))
		}
	}
	if !known {
		file.Unknown(list.Statement, setting+" is computed at run time")
		return nil
	}
	return names
}

// keysOf returns the keys of an object, if all are known.
func keysOf(object *tree.Node) []facts.Text {
	var keys []string
	for key := range object.Entries() {
		keys = append(keys, key)
	}
	if object == nil || object.Open {
		return nil
	}
	return unwritten(keys...)
}

// split cuts a text at each of the separators, and drops the parts that are blank.
func split(text facts.Text, separators string) []facts.Text {
	var parts []facts.Text
	for start := 0; start <= len(text.Value); {
		end := len(text.Value)
		if i := strings.IndexAny(text.Value[start:], separators); i >= 0 {
			end = start + i
		}
		if part := text.Slice(start, end).TrimSpace(); part.Value != "" {
			parts = append(parts, part)
		}
		start = end + 1
	}
	return parts
}

func mentions(texts []facts.Text, values ...string) bool {
	return slices.ContainsFunc(texts, func(text facts.Text) bool { return slices.Contains(values, text.Value) })
}

// firstFile opens the first of the named files that is in the folder and that wanted accepts.
func firstFile(files *source.Files, dir string, wanted func(*source.File) bool, names ...string) (*source.File, bool) {
	for _, name := range names {
		if file, ok := files.Open(source.Join(dir, name)); ok && (wanted == nil || wanted(file)) {
			return file, true
		}
	}
	return nil, false
}

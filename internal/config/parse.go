package config

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"twins/intent"
	"twins/internal/git"
	"twins/internal/support/phrase"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
)

var topKeys = []string{"version", "extends", "exclude", "include", "severity", "truth", "caps", "twins"}

// Parse reads the text of a configuration, and leaves out what it extends. Its error names the line of the first fault.
func Parse(text string) (*Config, error) { return Merge(Source{Path, text}) }

// Merge reads the files of a configuration. What a later one sets replaces what an earlier one has set, and patterns add up.
func Merge(sources ...Source) (*Config, error) {
	config := &Config{Truth: map[intent.Topic]Truth{}, Sources: sources, levels: map[selector]Level{}, caps: map[string]int{}}
	for _, source := range sources {
		p, root := parse(source)
		config.Exclude = append(config.Exclude, p.patterns(root.Get("exclude"))...)
		config.Include = append(config.Include, p.patterns(root.Get("include"))...)
		levels := p.levels(root.Get("severity"))
		// Else an inherited level for one kind would outweigh the project's own for the whole topic.
		maps.DeleteFunc(config.levels, func(s selector, _ Level) bool { return levels[selector{topic: s.topic}] != "" })
		maps.Copy(config.levels, levels)
		maps.Copy(config.Truth, p.truth(root.Get("truth")))
		maps.Copy(config.caps, p.caps(root.Get("caps")))
		for _, twin := range p.twins(root.Get("twins")) {
			config.Twins = append(slices.DeleteFunc(config.Twins, func(other Twin) bool { return other.Name == twin.Name }), twin)
		}
		if p.err != nil {
			return nil, p.err
		}
	}
	return config, nil
}

// parse checks a file's syntax, its version and its top keys.
func parse(source Source) (*parser, *tree.Node) {
	p := &parser{path: source.Path}
	root, err := tree.Parse(tree.YAML, source.Text)
	if syntax, ok := errors.AsType[*tree.Error](err); ok {
		p.err = fmt.Errorf("%s:%d: %s", p.path, max(syntax.Line, 1), syntax.Cause)
		if strings.Contains(syntax.Cause, "cannot start any token") {
			p.err = fmt.Errorf("%w; indent with spaces, and put a name that starts with @ in quotes", p.err)
		}
		return p, nil
	}
	// The version comes first: a newer format has keys that this one lacks.
	if node := root.Get("version"); node != nil {
		if number, _ := node.Int(); number != version {
			p.fail(node, "this twins reads version %d of the format, not %q", version, node.Str())
		}
	}
	p.members(root, "key", topKeys)
	return p, root
}

// A parser keeps the first fault, so that its methods can carry on without checks.
type parser struct {
	path string
	err  error
}

func (p *parser) fail(node *tree.Node, format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("%s:%d: %s", p.path, node.Line(), fmt.Sprintf(format, args...))
	}
}

func absent(node *tree.Node) bool { return node == nil || node.Is(tree.Null) }

// members returns the members of a mapping, whose keys must be known and differ.
func (p *parser) members(node *tree.Node, what string, known []string) []*tree.Node {
	if absent(node) {
		return nil
	}
	if !node.Is(tree.Object) {
		p.fail(node, "expected a mapping from %s to value", what)
		return nil
	}
	seen := map[string]bool{}
	for _, member := range node.Children {
		switch {
		case !slices.Contains(known, member.Key):
			p.fail(member, "unknown %s %q; %s", what, member.Key, phrase.Suggest(member.Key, known))
		case seen[member.Key]:
			p.fail(member, "%q is set twice", member.Key)
		}
		seen[member.Key] = !member.Merged
	}
	return node.Children
}

func (p *parser) items(node *tree.Node) []*tree.Node {
	if !absent(node) && !node.Is(tree.List) {
		p.fail(node, "%s must be a list", node.Key)
	}
	return node.Items()
}

func (p *parser) text(node *tree.Node, what string) string {
	if node.Str() == "" {
		p.fail(node, "expected %s", what)
	}
	return node.Str()
}

// required returns the text of a member that must be there.
func (p *parser) required(node *tree.Node, key string) string {
	if node.Get(key) == nil {
		p.fail(node, "%q is missing", key)
	}
	return p.text(node.Get(key), "a text for "+key)
}

func (p *parser) patterns(node *tree.Node) git.Patterns {
	var lines []string
	for _, item := range p.items(node) {
		line := p.text(item, "a pattern as in .gitignore, in quotes if it starts with ! or *")
		if rest, ok := strings.CutPrefix(line, "./"); ok {
			line = "/" + rest
		}
		lines = append(lines, line)
	}
	return git.ParsePatterns(strings.Join(lines, "\n"))
}

func (p *parser) levels(node *tree.Node) map[selector]Level {
	kinds := topics.KindNames()
	levels := map[selector]Level{}
	for _, member := range p.members(node, "kind or topic", slices.Concat(kinds, topics.Names())) {
		switch {
		case slices.Contains(kinds, member.Key):
			levels[selector{kind: intent.Kind(member.Key)}] = p.level(member)
		case member.Is(tree.Object):
			for _, kind := range p.members(member, "kind", kinds) {
				levels[selector{intent.Topic(member.Key), intent.Kind(kind.Key)}] = p.level(kind)
			}
		default:
			levels[selector{topic: intent.Topic(member.Key)}] = p.level(member)
		}
	}
	return levels
}

func (p *parser) level(node *tree.Node) Level {
	known := []string{string(Error), string(Warning), string(Note), string(Off)}
	if !slices.Contains(known, node.Str()) {
		p.fail(node, "unknown severity %q; %s", node.Str(), phrase.Suggest(node.Str(), known))
	}
	return Level(node.Str())
}

func (p *parser) truth(node *tree.Node) map[intent.Topic]Truth {
	truth := map[intent.Topic]Truth{}
	for _, member := range p.members(node, "topic", topics.Names()) {
		truth[intent.Topic(member.Key)] = Truth{path.Clean(p.text(member, "the path of a file")), member.Place(p.path)}
	}
	return truth
}

func (p *parser) caps(node *tree.Node) map[string]int {
	var names []string
	for _, limit := range caps {
		names = append(names, limit.Name)
	}
	values := map[string]int{}
	for _, member := range p.members(node, "cap", names) {
		if values[member.Key], _ = member.Int(); values[member.Key] <= 0 {
			p.fail(member, "%s must be a whole number above 0", member.Key)
		}
	}
	return values
}

func (p *parser) twins(node *tree.Node) []Twin {
	var twins []Twin
	for _, item := range p.items(node) {
		p.members(item, "key", []string{"name", "places"})
		twin := Twin{Name: p.required(item, "name")}
		if slices.ContainsFunc(twins, func(other Twin) bool { return other.Name == twin.Name }) {
			p.fail(item, "two twins are named %q", twin.Name)
		}
		for _, place := range p.items(item.Get("places")) {
			twin.Places = append(twin.Places, p.place(place))
		}
		if len(twin.Places) == 0 {
			p.fail(item, "%q has no places", twin.Name)
		}
		twins = append(twins, twin)
	}
	return twins
}

func (p *parser) place(node *tree.Node) TwinPlace {
	p.members(node, "key", []string{"file", "pattern"})
	place := TwinPlace{File: path.Clean(p.required(node, "file")), Place: node.Place(p.path)}
	if !doublestar.ValidatePattern(place.File) {
		p.fail(node.Get("file"), "%q is no valid path or glob", place.File)
	}
	pattern, err := regexp.Compile("(?m)" + p.required(node, "pattern"))
	switch {
	case err != nil:
		p.fail(node.Get("pattern"), "%s", strings.Replace(err.Error(), "(?m)", "", 1))
	case pattern.NumSubexp() != 1:
		p.fail(node.Get("pattern"), "the pattern needs one group around the value, and has %d; (?:…) groups without capturing",
			pattern.NumSubexp())
	}
	place.Pattern = pattern
	return place
}

// Package configs finds the config that a tool reads in each folder, and those that it passes over.
package configs

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"twins/extract/internal/reader"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/tree"
	"twins/internal/tool"
	"twins/normalize"
)

// A search looks for one tool's configs.
type search struct {
	tool.Search

	Tool intent.Tool
}

// A Config is a tool's part of one file.
type Config struct {
	*source.File
	// Root is nil where the file does not parse.
	Root *tree.Node
	// Shared is set where the file holds more than this config.
	Shared bool
}

// Start returns the place of the config's first line.
func (c Config) Start() intent.Place {
	if c.Root == nil || c.Root.Statement.Start >= len(c.Text) {
		return c.Top()
	}
	start := c.Root.Statement.Start
	line, _, _ := strings.Cut(c.Text[start:], "\n")
	return c.Place(intent.Span{Start: start, End: start + len(line)})
}

// Token returns the token for the range of a scalar's text that spells a value, unless that is written in another file.
func Token(file *source.File, node *tree.Node, start, end int, value normalize.Value) []intent.Token {
	span := node.SpanOf(start, end)
	if span.Start > span.End || span.End > len(file.Text) || file.Text[span.Start:span.End] != node.Text[start:end] {
		return nil
	}
	return []intent.Token{{Part: value.String(), Span: span}}
}

// Readers returns the readers of the tools of whose configs only the search order matters.
func Readers() []reader.Reader {
	var readers []reader.Reader
	for _, t := range tool.All() {
		if t.Config.Order != nil && t.Layout == nil && !t.HasThresholds && !t.Config.Layered {
			readers = append(readers, Reader(t.Name, t.Config, nil))
		}
	}
	return readers
}

// Reader returns the reader that hands each config in effect to read, which may be nil,
// and notes those that are passed over.
func Reader(name intent.Tool, order tool.Search, read func(config Config, out *facts.Set)) reader.Reader {
	s := search{order, name}
	patterns := xslices.Map(s.Files(), func(name string) string { return "**/" + name })
	readAll := func(files *source.Files, selected []string, out *facts.Set) {
		byDir := map[string][]string{}
		for _, name := range selected {
			byDir[source.Dir(name)] = append(byDir[source.Dir(name)], path.Base(name))
		}
		for _, dir := range slices.Sorted(maps.Keys(byDir)) {
			if read != nil || len(byDir[dir]) > 1 {
				s.readFolder(files, dir, byDir[dir], read, out)
			}
		}
	}
	return reader.Reader{Name: string(s.Tool), Files: patterns, ReadAll: readAll}
}

// In returns the config that a tool reads in a folder, if it has one there that parses.
func In(files *source.Files, t *tool.Tool, dir string) (Config, bool) {
	s := search{t.Config, t.Name}
	for _, entry := range s.Order {
		name, key, _ := strings.Cut(entry, "#")
		if name = source.Join(dir, name); !files.Exists(name) {
			continue
		}
		if strings.Contains(files.Text(name), "<%") {
			return Config{}, false // RuboCop's config may be a template.
		}
		if config, ok := s.open(files, name, key); ok {
			return config, config.Root != nil
		}
	}
	return Config{}, false
}

// Option returns the value of a dotted key, or nil. An INI file of the tool's own repeats its name as a section.
func (c Config) Option(t *tool.Tool, key string) *tree.Node {
	keys := strings.Split(key, ".")
	return cmp.Or(c.Root.Get(keys...), c.Root.Get(t.Program).Get(keys...))
}

func (s search) readFolder(files *source.Files, dir string, names []string, read func(Config, *facts.Set), out *facts.Set) {
	var found []Config
	for _, entry := range s.Order {
		name, key, _ := strings.Cut(entry, "#")
		if !slices.Contains(names, name) || len(found) > 0 && found[len(found)-1].Name() == name {
			continue
		}
		if config, ok := s.open(files, source.Join(dir, name), key); ok {
			found = append(found, config)
		}
	}
	if len(found) == 0 {
		return
	}
	if read != nil {
		files.Guard(found[0].Path, func() { read(found[0], out) })
	}
	for _, loser := range found[1:] {
		s.passOver(found[0], loser, out)
	}
}

func (s search) open(files *source.Files, name, key string) (Config, bool) {
	file, ok := files.Open(name)
	if !ok {
		return Config{}, false
	}
	if strings.Contains(file.Name(), ".neon") {
		return Config{File: file, Root: neonKeys(file.Text)}, true
	}
	if key == "" {
		return Config{File: file, Root: s.parse(file)}, true
	}
	if !mayHold(file, key) {
		return Config{}, false
	}
	root := s.parse(file)
	part := partOf(root, key)
	return Config{File: file, Root: part, Shared: true}, root == nil || part != nil && !part.Is(tree.Unknown)
}

func (s search) parse(file *source.File) *tree.Node {
	if _, told := tree.FormatByName(file.Path); !told && s.Format != 0 {
		return file.TreeAs(s.Format)
	}
	return file.Module(nil)
}

// mayHold reports whether a file spells the last word of a key. Most manifests do not, and are not parsed.
func mayHold(file *source.File, key string) bool {
	word := strings.TrimRight(key, ".*")
	word = word[strings.LastIndexByte(word, '.')+1:]
	if strings.HasSuffix(file.Path, ".json") {
		word = `"` + word + `"`
	}
	return strings.Contains(file.Text, word)
}

func partOf(root *tree.Node, key string) *tree.Node {
	prefix, several := strings.CutSuffix(key, "*")
	if !several {
		return root.Get(strings.Split(key, ".")...)
	}
	var part *tree.Node
	for name, section := range root.Entries() {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			if part == nil {
				part = &tree.Node{Kind: tree.Object, Span: section.Span, Statement: section.Statement}
			}
			renamed := *section
			renamed.Key = rest
			part.Children = append(part.Children, &renamed)
		}
	}
	return part
}

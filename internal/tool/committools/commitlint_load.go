package committools

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// maxExtends bounds the configs that one commitlint config may draw on.
const maxExtends = 32

// A lintConfig is a commitlint config with all that it extends merged in.
type lintConfig struct {
	rules map[string]setting
	// replaced names the rules that a plugin implements in its own way.
	replaced []string
	// open is set where there may be rules that are not known.
	open bool

	parserPreset, headerPattern, headerCorrespondence setting
	ignores, defaultIgnores                           setting

	// chain holds the files that are being merged, and merged counts all so far.
	chain  []string
	merged int
	files  *source.Files
	// seeded is set where a preset has been merged in the stead of the config's first `extends` entry.
	seeded bool
}

// A setting is a value of a config, with the way that it came in.
type setting struct {
	*tree.Node
	provenance
}

// A provenance says where a config's settings are cited. Those of a package are cited at the entry that names it.
type provenance struct {
	// file is nil for a preset that is built into twins.
	file   *source.File
	origin string
	entry  intent.Place
}

func (s setting) place() intent.Place {
	if s.origin != "" {
		return s.entry
	}
	return s.file.Place(s.Statement)
}

// lintRoot returns the config that a file holds, which in a manifest is one key.
func lintRoot(file *source.File) *tree.Node {
	if strings.HasPrefix(file.Name(), "package.") {
		return file.Tree().Get("commitlint")
	}
	return file.Module(preset)
}

func newLintConfig() *lintConfig {
	return &lintConfig{rules: map[string]setting{}}
}

// forget drops the rules so far, since any of them may be overridden.
func (c *lintConfig) forget() {
	clear(c.rules)
	c.open = true
}

func (c *lintConfig) mergeFile(file *source.File, from provenance) {
	if slices.Contains(c.chain, file.Path) {
		file.Files.Skip(intent.Skip{Path: file.Path, Reason: "the config extends itself", Broken: true})
		c.forget()
		return
	}
	c.files, c.chain = file.Files, append(c.chain, file.Path)
	from.file = file
	c.merge(lintRoot(file), from)
	c.chain = c.chain[:len(c.chain)-1]
}

// merge follows commitlint: depth first, left to right, with a config's own keys last.
func (c *lintConfig) merge(root *tree.Node, from provenance) {
	if c.merged++; c.merged == maxExtends+1 && len(c.chain) > 0 {
		c.files.Skip(intent.Skip{Path: c.chain[0], Reason: fmt.Sprintf("extends more than %d configs", maxExtends)})
	}
	if !root.Is(tree.Object) || c.merged > maxExtends {
		if root.Is(tree.Unknown) {
			from.file.Unknown(root.Statement, "the commitlint config is computed at run time")
		}
		c.forget()
		return
	}
	extends := setting{root.Get("extends"), from}
	entries := extends.OneOrMany()
	if c.seeded && len(c.chain) == 1 && from.file != nil && len(entries) > 0 {
		entries = entries[1:]
	}
	for _, entry := range entries {
		c.extend(entry, extends)
	}

	rules := root.Get("rules")
	if rules.Is(tree.Unknown) || rules != nil && rules.Open {
		from.file.Unknown(rules.Statement, "some of commitlint's rules are computed at run time")
		c.forget()
	}
	for name, rule := range rules.Entries() {
		c.rules[name] = setting{rule.Result(), from}
	}

	for _, plugin := range root.Get("plugins").Items() {
		for name := range plugin.Get("rules").Entries() {
			c.replaced = append(c.replaced, name)
		}
	}
	c.mergeOptions(root, from)
}

func (c *lintConfig) mergeOptions(root *tree.Node, from provenance) {
	parser := root.Get("parserPreset")
	if parser.Is(tree.String) {
		c.headerPattern, c.headerCorrespondence = setting{}, setting{}
		c.mergeParserFile(parser.Str(), from)
	}
	for target, value := range map[*setting]*tree.Node{
		&c.parserPreset:         parser,
		&c.headerPattern:        parser.Get("parserOpts", "headerPattern"),
		&c.headerCorrespondence: parser.Get("parserOpts", "headerCorrespondence"),
		&c.ignores:              root.Get("ignores"),
		&c.defaultIgnores:       root.Get("defaultIgnores"),
	} {
		if value != nil {
			*target = setting{value, from}
		}
	}
}

// mergeParserFile reads a parserPreset that names a file of the project.
func (c *lintConfig) mergeParserFile(name string, from provenance) {
	if !strings.HasPrefix(name, ".") {
		return
	}
	if from.file = localModule(from.file, name); from.file != nil {
		options := from.file.Module(nil).Get("parserOpts")
		c.headerPattern = setting{options.Get("headerPattern"), from}
		c.headerCorrespondence = setting{options.Get("headerCorrespondence"), from}
	}
}

// localModule returns the file that a relative name in a config leads to, or nil.
func localModule(config *source.File, name string) *source.File {
	name = config.Resolve(name)
	file, _ := firstFile(config.Files, "", nil, append(tree.ModuleFiles(name), name)...)
	return file
}

func (c *lintConfig) extend(entry *tree.Node, extends setting) {
	file, name := extends.file, entry.Str()
	if !entry.Is(tree.String) {
		file.Unknown(entry.Statement, "what the commitlint config extends is computed at run time")
		c.forget()
		return
	}
	from := extends.provenance
	var target *source.File
	if _, installed, ok := strings.Cut(name, "node_modules/"); ok {
		name = installed
	}
	if strings.HasPrefix(name, ".") {
		target = localModule(file, name)
	} else {
		name = presetPackage(name)
		if from.origin == "" {
			from = provenance{origin: name, entry: extends.place()}
		}
		if c.mergePreset(name, from) {
			return
		}
		target = installedPackage(file, name)
	}
	if target == nil {
		file.Unknown(entry.Statement, "the commitlint config extends "+name+", which is not here")
		c.forget()
		return
	}
	c.mergeFile(target, from)
}

// mergePreset reports false for a package that twins does not know.
func (c *lintConfig) mergePreset(name string, from provenance) bool {
	from.file = nil
	if rules := computedRules(name); rules != nil {
		for _, rule := range rules {
			c.rules[rule] = setting{&tree.Node{}, from}
		}
		return true
	}
	text, known := preset(name)
	if known {
		// The presets are constants, and a test parses each.
		root, _ := tree.Parse(tree.JSON, text)
		c.merge(root, from)
	}
	return known
}

// installedPackage finds a package's entry point as Node does, or among the repository's own packages.
func installedPackage(from *source.File, name string) *source.File {
	for dir := range source.Upward(from.Dir()) {
		if entry := packageEntry(from.Files, path.Join(dir, "node_modules", name)); entry != nil {
			return entry
		}
	}
	for _, manifest := range from.Files.Select("**/*commitlint*/package.json") {
		if from.Files.Tree(manifest).Get("name").Str() == name {
			return packageEntry(from.Files, source.Dir(manifest))
		}
	}
	return nil
}

func packageEntry(files *source.Files, dir string) *source.File {
	target, root := dir, files.Tree(dir+"/package.json")
	for _, main := range []*tree.Node{root.Get("main"), root.Get("exports"), root.Get("exports", "."), root.Get("exports", ".", "default")} {
		if main.Is(tree.String) {
			target = path.Join(dir, main.Str())
		}
	}
	entry, _ := firstFile(files, "", nil, tree.ModuleFiles(target)...)
	return entry
}

// RulesDiffer reports whether the gates of two commitlint configs are known to have different rules.
func RulesDiffer(a, b intent.Gate) bool {
	first, _ := a.(*lintConfig)
	second, _ := b.(*lintConfig)
	return first != nil && second != nil && (first.departsFrom(second) || second.departsFrom(first))
}

func (c *lintConfig) departsFrom(other *lintConfig) bool {
	for name, rule := range c.rules {
		theirs, shared := other.rules[name]
		isExtra := !shared && !other.open && c.rule(name).on()
		if isExtra || rule.Known() && theirs.Known() && !rule.Equal(theirs.Node) {
			return true
		}
	}
	return false
}

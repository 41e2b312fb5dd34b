package style

import (
	"slices"
	"strings"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/internal/tool"
)

// eslintPlugins are the prefixes under which the rules on layout exist.
var eslintPlugins = []string{"", "@stylistic/", "@stylistic/js/", "@stylistic/ts/", "@typescript-eslint/", "style/"}

func readESLint(t *tool.Tool, config configs.Config, out *facts.Set) {
	style := newStyle(t, config)
	if strings.HasPrefix(config.Name(), "eslint.config.") {
		style.Sections = append(style.Sections, flatSections(config)...)
	} else {
		style.Sections = append(style.Sections, legacySections(config)...)
		// What the config extends comes between it and the one above.
		style.Cascades = !config.Root.Get("root").True() && config.Root.Get("extends") == nil
	}
	out.Add(style)
}

func flatSections(config configs.Config) []facts.StyleSection {
	// Somewhere in an open list may be the preset that switches off all that Prettier decides.
	if config.Root == nil || config.Root.Is(tree.Unknown) || config.Root.Open && strings.Contains(config.Text, "-prettier") {
		return nil
	}
	in := filter{dir: config.Dir(), anchored: true}
	var sections, skipped []facts.StyleSection
	for _, block := range config.Root.OneOrMany() {
		in, keys := in, len(block.Children)
		base := block.Get("basePath")
		if base != nil {
			in.dir, keys = source.Join(in.dir, base.Str()), keys-1
		}
		switch {
		case block.Is(tree.Unknown), base != nil && !base.Is(tree.String):
			sections = append(sections, facts.Silence(nil))
		case keys == 1 && block.Get("ignores") != nil:
			skipped = append(skipped, below(in.dir, in.ignoring(block.Get("ignores").Strings()...)))
		default:
			sections = append(sections, below(in.dir, in.only(ruleSection(config.File, block), block.Get("files"), block.Get("ignores"))))
		}
	}
	return append(sections, skipped...)
}

// below confines a section to a folder.
func below(dir string, section facts.StyleSection) facts.StyleSection {
	if applies := section.Applies; dir != "" {
		section.Applies = func(path string) bool { return strings.HasPrefix(path, dir+"/") && (applies == nil || applies(path)) }
	}
	return section
}

func legacySections(config configs.Config) []facts.StyleSection {
	in := filter{dir: config.Dir()}
	sections := []facts.StyleSection{ruleSection(config.File, config.Root)}
	for _, block := range config.Root.Get("overrides").Items() {
		sections = append(sections, in.only(ruleSection(config.File, block), block.Get("files"), block.Get("excludedFiles")))
	}
	return append(sections, ignored(tool.ESLint, config, config.Root))
}

// ruleSection reads the rules of one block, which win over the presets that it extends.
func ruleSection(file *source.File, block *tree.Node) facts.StyleSection {
	var section facts.StyleSection
	rules := block.Get("rules")
	if block.Get("extends") != nil || rules.Is(tree.Unknown) || rules.Is(tree.Object) && rules.Open {
		section = facts.Silence(nil)
	}
	var on []facts.StyleSetting
	for name, rule := range rules.Entries() {
		severity := word(rule) + word(rule.At(0))
		var set []facts.StyleSetting
		if name == "prettier/prettier" && rule.At(1).Known() {
			set = readOptions(file, rule.At(1), tool.Prettier.Layout.Options...).Settings
		}
		for _, known := range tool.ESLint.Layout.Options {
			if plugin, ok := strings.CutSuffix(name, known.Key); ok && slices.Contains(eslintPlugins, plugin) {
				set = append(set, ruleSetting(file, known, rule))
			}
		}
		for _, one := range set {
			one.Lenient = severity == "warn" || severity == "1"
			if one.Lenient || severity == "error" || severity == "2" {
				on = append(on, one)
			} else {
				section.Settings = append(section.Settings, facts.StyleSetting{Key: one.Key})
			}
		}
	}
	// The core rule is switched off to make room for a plugin's, in whichever order.
	section.Settings = append(section.Settings, on...)
	return section
}

// ruleSetting reads a rule's value. A bare severity keeps the options that the rule had.
func ruleSetting(file *source.File, known tool.Option, rule *tree.Node) facts.StyleSetting {
	value := rule.At(1)
	if value.Is(tree.Object) {
		value = value.Get("code")
	}
	if value == nil {
		return facts.StyleSetting{Key: known.Setting, Keeps: rule.At(1) == nil}
	}
	set := setting(file, known, value)
	set.Place = file.Place(rule.Statement)
	return set
}

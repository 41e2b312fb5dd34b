package committools

import (
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
	"twins/normalize"
)

// A gitlintRule has a name and an id, and a config may use either.
type gitlintRule struct{ name, id string }

var (
	titleMaxLength      = gitlintRule{"title-max-length", "T1"}
	trailingPunctuation = gitlintRule{"title-trailing-punctuation", "T3"}
	titleMatchRegex     = gitlintRule{"title-match-regex", "T7"}
	conventionalTitle   = gitlintRule{"contrib-title-conventional-commits", "CT1"}
	requiresSignOff     = gitlintRule{"contrib-body-requires-signed-off-by", "CC1"}
)

const defaultTitleLength = "72"

// A gitlintConfig holds the options by "section.key" in lower case.
type gitlintConfig map[string]gitlintOption

type gitlintOption struct {
	facts.Text

	statement intent.Place
}

// GitlintFile returns the records of a .gitlint file.
func GitlintFile(file *source.File) []intent.Record {
	config := gitlintConfig{}
	if !config.read(file) {
		return nil
	}
	return config.records(configured(file, Gitlint, intent.Config, intent.Blocks))
}

// GitlintUse returns what one run of gitlint enforces, with its flags laid over its config file.
func GitlintUse(use Use) []intent.Record {
	config, base := gitlintConfig{}, use.draft(Gitlint)
	file, known := use.Config([]string{"-C", "--config"}, nil, ".gitlint")
	if !known || file != nil && !config.read(file) {
		return nil
	}
	if file != nil {
		base = configured(file, Gitlint, intent.Config, intent.Blocks)
	}
	for _, word := range use.Flag("-c") {
		if key, _, ok := strings.Cut(word.Value, "="); ok {
			config[strings.ToLower(key)] = gitlintOption{word.Slice(len(key)+1, len(word.Value)), use.Place}
		}
	}
	for _, name := range []string{"ignore", "contrib"} {
		if word, ok := use.LastFlag("--" + name); ok {
			config["general."+name] = gitlintOption{word.Text, use.Place}
		}
	}
	return config.records(base)
}

func (c gitlintConfig) read(file *source.File) bool {
	root := file.TreeAs(tree.INI)
	for name, section := range root.Entries() {
		for key, value := range section.Entries() {
			c[strings.ToLower(name)+"."+key] = gitlintOption{file.TextOf(value), value.Place(file.Path)}
		}
	}
	return root != nil
}

func (c gitlintConfig) option(rule gitlintRule, key string) (gitlintOption, bool) {
	if option, ok := c[rule.name+"."+key]; ok {
		return option, true
	}
	option, ok := c[strings.ToLower(rule.id)+"."+key]
	return option, ok
}

func (c gitlintConfig) lists(key string, rule gitlintRule) bool {
	return mentions(split(c["general."+key].Text, ",\n"), rule.name, rule.id, "all")
}

func (c gitlintConfig) records(base draft) []intent.Record {
	var records []intent.Record
	state := func(rule gitlintRule, stated []intent.Record) {
		if !c.lists("ignore", rule) && (!strings.HasPrefix(rule.name, "contrib-") || c.lists("contrib", rule)) {
			records = append(records, stated...)
		}
	}
	if limit, ok := c.option(titleMaxLength, "line-length"); ok {
		state(titleMaxLength, base.at(limit.statement).headerLimit(limit.Text))
	} else {
		state(titleMaxLength, base.byDefault().headerLimit(facts.Text{Value: defaultTitleLength}))
	}
	contrib := base.at(c["general.contrib"].statement)
	if types, ok := c.option(conventionalTitle, "types"); ok {
		state(conventionalTitle, base.at(types.statement).list(topics.CommitTypes, normalize.Closed, split(types.Text, ",\n")))
	} else {
		state(conventionalTitle, contrib.byDefault().list(topics.CommitTypes, normalize.Closed, unwritten(conventionalTypes...)))
	}
	if pattern, ok := c.option(titleMatchRegex, "regex"); ok {
		state(titleMatchRegex, base.at(pattern.statement).typesInPattern(pattern.Text))
	}
	state(trailingPunctuation, base.byDefault().format(topics.FullStop, topics.Forbidden))
	state(requiresSignOff, contrib.format(topics.SignOff, topics.Required))
	return records
}

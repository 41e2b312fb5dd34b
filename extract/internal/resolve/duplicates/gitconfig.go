package duplicates

import (
	"fmt"
	"strings"

	"twins/internal/agents/commands"
	"twins/internal/facts"
	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/topics"
)

// reportGitConfig looks at each file by itself: overriding is what scopes and includes are for.
func reportGitConfig(files *source.Files, found *facts.Set) {
	_, withHome := files.Stat("~")
	inEffect := map[string]bool{}
	var settings git.Config
	for _, setting := range files.Git().Config() {
		if inEffect[setting.File] || setting.Scope != git.Local && (setting.Scope != git.Global || !withHome) {
			continue
		}
		inEffect[setting.File] = true
		// The snapshot's text may be a draft that git has not seen.
		if text, err := files.Read(setting.File); err == nil {
			own, _ := git.ParseConfig(setting.File, text) // git has accepted the file
			settings = append(settings, own...)
		}
	}
	for _, name := range files.Select("**/.gitconfig", "**/gitconfig") {
		// In a file that a dotfile manager fills in, the branches exclude each other.
		if file, ok := files.Open(name); ok && !inEffect[name] && !xstrings.Mentions(file.Text, "{{", "{%", "<%") {
			if tracked, err := git.ParseConfig(name, file.Text); err == nil {
				settings = append(settings, tracked...)
			}
		}
	}

	type slot struct{ file, key string }
	last := map[slot]git.Setting{}
	for _, setting := range settings {
		last[slot{setting.File, setting.Key}] = setting
	}
	for _, setting := range settings {
		winner := last[slot{setting.File, setting.Key}]
		if !singleValued(setting.Key) || canonical(setting) == canonical(winner) {
			continue
		}
		topic := topics.Config.Name
		if strings.HasPrefix(setting.Key, "alias.") {
			topic = topics.Command.Name
		}
		detail := fmt.Sprintf("Git takes the last value, %q.", commands.Outline(winner.Value))
		found.Report(twice(topic, setting.Key, detail, setting.Place(), winner.Place()))
	}
}

// singleValued knows the sections whose keys hold one value. Other tools keep lists in git's config.
func singleValued(key string) bool {
	switch key {
	case "core.gitproxy", "push.pushoption", "merge.suppressdest", "fetch.hiderefs":
		return false
	}
	switch section, _, _ := strings.Cut(key, "."); section {
	case "alias", "core", "user", "init", "commit", "tag", "pull", "push", "fetch", "merge", "rebase", "rerere",
		"diff", "difftool", "mergetool", "color", "column", "pager", "status", "help", "interactive", "gpg", "delta":
		return true
	}
	return false
}

func canonical(setting git.Setting) string {
	switch strings.ToLower(setting.Value) {
	case "auto":
		if strings.HasPrefix(setting.Key, "color.") {
			return "true"
		}
	case "true", "yes", "on", "1":
		return "true"
	case "false", "no", "off", "0":
		return "false"
	}
	return setting.Value
}

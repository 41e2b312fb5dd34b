package committools

import (
	"strings"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
)

// ClaudeAttribution returns whether Claude Code's settings have it add a co-author trailer, if they say.
func ClaudeAttribution(file *source.File) []intent.Record {
	if !strings.Contains(file.Text, `"attribution"`) && !strings.Contains(file.Text, `"includeCoAuthoredBy"`) {
		return nil
	}
	setting := file.Tree().Get("attribution", "commit")
	adds := strings.Contains(strings.ToLower(setting.Str()), "co-authored-by:")
	if !setting.Is(tree.String) {
		var given bool
		setting = file.Tree().Get("includeCoAuthoredBy")
		if adds, given = setting.Bool(); !given {
			return nil
		}
	}
	stated := configured(file, "Claude Code", intent.Config, intent.Advises).at(setting.Place(file.Path))
	if file.Name() == "settings.local.json" {
		stated.Owner = intent.User
	}
	if adds {
		return stated.format(topics.CoAuthor, topics.Required)
	}
	return stated.format(topics.CoAuthor, topics.Forbidden)
}

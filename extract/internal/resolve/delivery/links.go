package delivery

import (
	"path"
	"strings"

	"twins/intent"
	"twins/internal/git"
	"twins/internal/source"
)

// oftenLinked are the places that projects link to one shared set of rules.
var oftenLinked = []string{"CLAUDE.md", "AGENTS.md", "GEMINI.md", ".claude/CLAUDE.md", ".claude/skills", ".github/copilot-instructions.md"}

// longestLink keeps real rule files from being searched.
const longestLink = 200

// checkLinks reports a link that has become a file which holds the link's target, as a checkout without links writes it.
func (s *survey) checkLinks() {
	for _, name := range oftenLinked {
		if info, ok := s.files.Stat(name); !ok || info.Dir || info.Size > longestLink || info.Real != name {
			continue
		}
		text := strings.TrimSpace(s.files.Text(name))
		target := source.Join(source.Dir(name), text)
		// Where git holds a link, only this checkout lacks it.
		if stored, _ := s.files.Tracked().Find(name); text == "" || target == name || !s.files.Exists(target) || stored.Mode == git.Link {
			continue
		}
		help := "make it a link again: ln -sf " + text + " " + name
		if path.Base(name) == "CLAUDE.md" || name == "GEMINI.md" {
			help = "write @" + text + ", or " + help
		}
		s.report(intent.Fault{
			Subject: "link " + name, Title: name + " holds only the name of " + target,
			Detail: "It is a plain file where a link was meant, so the agent gets that name and none of the text.", Help: help,
			Reasons: []intent.Reason{{Cause: "link-as-text", Text: "is no link", Place: s.files.Top(name)}},
		})
	}
}

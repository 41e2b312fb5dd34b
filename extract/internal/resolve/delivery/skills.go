package delivery

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xstrings"
)

// isSkillOfClaude reports whether a file lies where Claude Code looks for a skill: one folder deep, under the exact name.
func isSkillOfClaude(name string) bool {
	return path.Base(name) == "SKILL.md" && strings.HasSuffix("/"+source.Dir(source.Dir(name)), "/.claude/skills")
}

// checkSkills reports the skills that lie a folder too deep, or whose file is named in another case.
func (s *survey) checkSkills() {
	fault := intent.Fault{
		Subject: "skills", Detail: "It reads a skill only from .claude/skills/NAME/SKILL.md, and on Linux only in that case.",
		Help: "move each to .claude/skills/NAME/SKILL.md",
	}
	for _, doc := range s.docs {
		if doc.Role != facts.Skill || doc.Agent != claude || doc.Referrer != nil || !atRoot(doc) || slices.ContainsFunc(namesOf(doc), isSkillOfClaude) {
			continue
		}
		if hasKey(doc.Markup, "description") && !s.isPartOfMore(doc.Path) {
			fault.Reasons = append(fault.Reasons, intent.Reason{Cause: "place " + path.Base(path.Dir(doc.Path)), Text: "is never listed", Place: s.files.Top(doc.Path)})
		}
	}
	if fault.Reasons != nil {
		fault.Title = "Claude Code passes over " + phrase.Count(len(fault.Reasons), "skills")
		s.report(fault)
	}
}

// isPartOfMore reports whether a skill's file belongs to an outer skill or a plugin, is put aside, is linked to, or is pointed to.
func (s *survey) isPartOfMore(name string) bool {
	folder := source.Dir(name)
	for dir := folder; path.Base(dir) != "skills" || path.Base(source.Dir(dir)) != ".claude"; dir = source.Dir(dir) {
		aside := strings.ContainsAny(path.Base(dir)[:1], "._") || xstrings.Mentions(path.Base(dir), "archive", "disabled", "deprecated")
		isOuterSkill := dir != folder && s.files.Exists(dir+"/SKILL.md")
		if dir == "" || aside || isOuterSkill || s.files.Exists(dir+"/.claude-plugin") {
			return true
		}
	}
	top, below, _ := strings.Cut(folder, "skills/")
	return s.files.Exists(top+"skills/"+path.Base(folder)+"/SKILL.md") || slices.ContainsFunc(s.docs, func(doc *facts.Document) bool {
		return doc.Role == facts.AgentRules && strings.Contains(doc.Markup.Text, below+"/"+path.Base(name))
	})
}

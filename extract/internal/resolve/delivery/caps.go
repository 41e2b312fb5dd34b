package delivery

import (
	"fmt"
	"path"
	"strings"

	"twins/extract/internal/agentsettings"
	"twins/intent"
	"twins/internal/config"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/markup"
	"twins/internal/syntax/tree"
)

func (s *survey) checkFileCaps() {
	for _, doc := range s.docs {
		switch {
		case doc.Agent == windsurf && doc.Role == facts.AgentRules && doc.Referrer == nil && path.Ext(doc.Path) == ".md":
			s.weighWindsurfRule(doc)
		case doc.Role == facts.Skill && doc.Referrer == nil && doc.Loading == facts.LoadedOnDemand && s.isFor(claude, doc):
			s.weighDescription(doc)
		}
	}
	// A file of this size is too large to be among the documents.
	limit := s.files.Config.Cap(config.ClaudeFileBytes)
	for _, name := range s.files.Select("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "~/.claude/CLAUDE.md") {
		if info, _ := s.files.Stat(name); info.Size > int64(limit) {
			s.report(intent.Fault{
				Subject: config.ClaudeFileBytes.Name, Title: name + " is too large to be loaded",
				Detail: fmt.Sprintf("Claude Code skips a rule file of more than %s bytes.", grouped(limit)), Help: "shorten it",
				Reasons: []intent.Reason{{Cause: "over", Text: grouped(int(info.Size)) + " bytes", Place: s.files.Top(name)}},
			})
		}
	}
}

func (s *survey) weighWindsurfRule(doc *facts.Document) {
	limit := config.WindsurfRule
	if path.Base(doc.Path) == "global_rules.md" && strings.Contains(doc.Path, ".codeium/") {
		limit = config.WindsurfGlobal
	}
	text := doc.Markup.Text
	budget := s.budget(limit, inCharacters, text)
	arrives := inCharacters.head(text, budget.Limit)
	s.capped[windsurf] = append(s.capped[windsurf], facts.Load{
		Kind: facts.RuleFile, Place: s.files.Top(doc.Path), Loading: doc.Loading, Text: arrives, Budgets: []facts.Budget{budget},
	})
	s.judge(cut{
		what: path.Base(doc.Path), rule: fmt.Sprintf("Windsurf takes %s characters of this file.", grouped(budget.Limit)),
		help: "shorten it, or split it into several rule files", budget: budget, text: text, arrives: arrives, place: s.placeIn(doc.Path, 0),
	})
}

// description returns the text by which the model chooses a document.
func description(doc *markup.Document) string {
	front, err := tree.Parse(tree.YAML, doc.Slice(doc.Frontmatter))
	if err != nil {
		_, span, _ := keyIn(doc, "description")
		return strings.TrimSpace(strings.TrimPrefix(doc.Slice(span), "description:"))
	}
	return strings.Join(strings.Fields(front.Get("description").Str()+" "+front.Get("when_to_use").Str()), " ")
}

func readDescriptionCap(files *source.Files) int {
	for _, setting := range agentsettings.ClaudeSetting(files, "skillListingMaxDescChars") {
		if limit, ok := setting.Int(); ok {
			return limit
		}
	}
	return files.Config.Cap(config.SkillDescription)
}

func (s *survey) weighDescription(doc *facts.Document) {
	if front := doc.Markup.Frontmatter; !s.notes && front.End-front.Start <= s.descriptionCap() {
		return
	}
	text := description(doc.Markup)
	budget := s.budget(config.SkillDescription, inCharacters, text)
	budget.Limit = s.descriptionCap()
	arrives := inCharacters.head(text, budget.Limit)
	s.capped[claude] = append(s.capped[claude], facts.Load{
		Kind: facts.Listing, Place: s.files.Top(doc.Path), Loading: listed(doc), Text: arrives, Budgets: []facts.Budget{budget},
	})
	_, span, _ := keyIn(doc.Markup, "description")
	s.judge(cut{
		what: "the description of the skill " + path.Base(path.Dir(doc.Path)),
		rule: fmt.Sprintf("Claude Code lists a skill with the first %s characters of its description.", grouped(budget.Limit)),
		help: "move the details into the skill's body", budget: budget, text: text, arrives: arrives,
		place: func(int) intent.Place { return s.placeIn(doc.Path, span.Start)(0) },
	})
}

package delivery

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twins/extract/internal/agentsettings"
	"twins/intent"
	"twins/internal/config"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// introBytes is how much of a rule file says whom it is for.
const introBytes = 600

// usesCodex reports whether the project shows signs of Codex. Many agents read AGENTS.md, so that alone is none.
func (s *survey) usesCodex() bool {
	if s.files.Exists(".codex") || s.named["AGENTS.override.md"] != nil || len(s.files.Select(".github/workflows/*codex*.{yml,yaml}")) > 0 {
		return true
	}
	doc := s.named["AGENTS.md"]
	return doc != nil && strings.Contains(inBytes.head(doc.Markup.Text, introBytes), "Codex")
}

// codexFile returns the one file that Codex reads in a folder, or "".
func (s *survey) codexFile(dir string) string {
	for _, base := range s.codexNames() {
		if name := source.Join(dir, base); s.named[name] != nil {
			return name
		}
	}
	return ""
}

func (s *survey) codexSetting(key string) *tree.Node {
	return cmp.Or(agentsettings.Setting(s.files, key, ".codex/config.toml", "~/.codex/config.toml")...)
}

func (s *survey) codexLimit() int {
	if limit, ok := s.codexSetting("project_doc_max_bytes").Int(); ok {
		return limit
	}
	return s.files.Config.Cap(config.CodexBytes)
}

// codexReads reports whether Codex takes a file for its rules.
func (s *survey) codexReads(name string) bool {
	if source.InHome(name) {
		return name == s.codexFile("~/.codex")
	}
	return source.Dir(name) != ".codex" && name == s.codexFile(source.Dir(name)) && s.codexLimit() > 0
}

// checkCodex weighs each AGENTS.md with those above it, which share its budget and are served first.
func (s *survey) checkCodex() {
	if !s.usesCodex() {
		return
	}
	limit := s.codexLimit()
	if limit <= 0 {
		return // rule files are switched off on purpose
	}
	for _, doc := range s.docs {
		for _, name := range namesOf(doc) {
			if (source.Dir(name) == "" || s.notes) && !source.InHome(name) && s.codexReads(name) {
				s.weighCodexFile(name, limit)
			}
		}
	}
}

func (s *survey) weighCodexFile(name string, limit int) {
	var above []intent.Reason
	taken := 0
	for dir := source.Dir(name); dir != ""; {
		dir = source.Dir(dir)
		if outer := s.codexFile(dir); outer != "" {
			size := len(s.named[outer].Markup.Text)
			taken += size
			above = slices.Insert(above, 0, intent.Reason{Text: "takes " + grouped(size) + " bytes first", Place: s.files.Top(outer)})
		}
	}
	text, nested := s.named[name].Markup.Text, source.Dir(name) != ""
	budget := facts.Budget{Name: config.CodexBytes.Name, Unit: string(inBytes), Limit: limit, Used: taken + len(text)}
	load := facts.Load{
		Kind: facts.RuleFile, Place: s.files.Top(name), Loading: facts.LoadedAlways, Text: inBytes.head(text, limit-taken), Budgets: []facts.Budget{budget},
	}
	rule := fmt.Sprintf("Codex reads %s bytes of a project's rule files and drops the rest.", grouped(limit))
	if nested {
		load.Loading = facts.LoadedOnPath
		rule += " This one counts when Codex is started in its folder."
	}
	s.capped[codex] = append(s.capped[codex], load)
	// Where the files above are at the cap by themselves, that has been said of them.
	if taken < limit && (!nested || budget.Room() < 0) {
		// A guide or a launcher that names the setting may raise it for each person.
		raised := budget.Room() < 0 && limit == s.files.Config.Cap(config.CodexBytes) && s.setUp.Says(nil, "project_doc_max_bytes")
		s.judge(cut{
			what: name, rule: rule, help: "shorten it, or raise project_doc_max_bytes in .codex/config.toml",
			budget: budget, text: text, arrives: load.Text, place: s.placeIn(name, 0), minor: nested || raised, context: above,
		})
	}
}

package delivery

import (
	"path"
	"slices"
	"strings"

	"twins/extract/internal/resolve/search"
	"twins/intent"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
)

// A misnaming is a kind of file that lies where an agent looks, under a name that it passes over.
type misnaming struct {
	folder, glob string
	// suffix takes the place of the extension in a name that the agent reads.
	suffix string
	rule   string
	// keys show in the frontmatter that the file is meant to be loaded. Without any, the place alone shows it.
	keys []string
}

var misnamings = []misnaming{
	{".cursor/rules", "*.md", ".mdc", "Cursor reads only the .mdc files in .cursor/rules", nil},
	{".cursor/rules", "*/**/*.md", ".mdc", "Cursor reads only the .mdc files in .cursor/rules", []string{"alwaysApply", "globs"}},
	{".claude/rules", "**/*.mdc", ".md", "Claude Code reads only the .md files in .claude/rules", nil},
	{".claude/skills", "*.md", "/SKILL.md", "Claude Code reads a skill only from NAME/SKILL.md", []string{"description"}},
	{".github/instructions", "**/*.md", ".instructions.md", "Copilot reads only the .instructions.md files in .github/instructions", []string{"applyTo"}},
	{".windsurf/rules", "**/*.mdc", ".md", "Windsurf reads only the .md files in .windsurf/rules", nil},
}

func (m misnaming) proper(name string) string {
	return strings.TrimSuffix(name, path.Ext(name)) + m.suffix
}

func (s *survey) checkNames() {
	for _, m := range misnamings {
		for _, root := range [...]string{"", "~/"} {
			var reasons []intent.Reason
			for _, name := range s.files.Select(root + m.folder + "/" + m.glob) {
				if s.isMisnamed(name, m) {
					reasons = append(reasons, intent.Reason{Cause: "name " + path.Base(name), Text: "is never loaded", Place: s.files.Top(name)})
				}
			}
			if len(reasons) == 0 {
				continue
			}
			first := reasons[0].Place.Path
			help := "rename " + first + " to " + m.proper(first)
			if len(reasons) > 1 {
				help += ", and the others likewise"
			}
			s.report(intent.Fault{
				Subject: m.folder, Title: "the agent passes over " + phrase.Count(len(reasons), "files") + " in " + root + m.folder,
				Detail: m.rule + ".", Help: help, Reasons: reasons,
			})
		}
	}
}

// exactNames are the rule files at a project's top that agents open by name.
var exactNames = []string{"CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md"}

// checkCase reports a rule file whose name is right but for its case.
func (s *survey) checkCase() {
	for _, dir := range [...]string{"", ".claude"} {
		names := s.files.List(dir)
		for _, name := range names {
			at := slices.IndexFunc(exactNames, func(exact string) bool { return strings.EqualFold(exact, path.Base(name)) })
			if at < 0 || dir != "" && at > 0 {
				continue
			}
			proper := source.Join(dir, exactNames[at])
			if slices.Contains(names, proper) || strings.TrimSpace(s.files.Text(name)) == "" || s.isReachedOtherwise(name) {
				continue
			}
			s.report(intent.Fault{
				Subject: proper, Title: "agents look for " + proper + ", and the file is called " + name,
				Detail: "It is loaded only where the file system ignores case, as on a usual Mac or Windows machine, and not on Linux.",
				Help:   "git mv " + name + " " + proper, Reasons: []intent.Reason{{Cause: "case", Text: "is not loaded on Linux", Place: s.files.Top(name)}},
			})
		}
	}
}

// isReachedOtherwise reports whether a rule file links to a file, or points to it.
func (s *survey) isReachedOtherwise(name string) bool {
	return s.isPointedTo(name) || slices.ContainsFunc(s.docs, func(doc *facts.Document) bool {
		info, _ := s.files.Stat(doc.Path)
		return info.Real == name && doc.Loading != facts.NotLoaded
	})
}

func (s *survey) isMisnamed(name string, m misnaming) bool {
	// Some versions of Cursor read a rule from NAME/RULE.md.
	if strings.HasSuffix(name, m.suffix) || describesFolder(name) || path.Base(name) == "RULE.md" || s.files.Exists(m.proper(name)) {
		return false
	}
	file, ok := s.files.Open(name)
	if !ok || strings.TrimSpace(file.Text) == "" {
		return false
	}
	doc := markup.New(file.Text, markup.Markdown)
	if m.keys != nil && !hasKey(doc, m.keys...) {
		return false
	}
	// Frontmatter shows that the author counts on the agent to load the file, whoever else is sent to its folder.
	return !s.isPointedTo(name) && (doc.Frontmatter.End > 0 || !s.isSentTo(m.folder)) && !s.isLoadedByTool(name, m.folder)
}

// isLoadedByTool reports whether a script or another tool's settings take in a file, by its path or with all its like.
func (s *survey) isLoadedByTool(name, folder string) bool {
	all := "*" + path.Ext(name)
	return !source.InHome(name) && s.setUp.Says(func(found search.Hit) bool {
		return !found.InProse() && !strings.HasPrefix(found.After(), "c") // ".mdc" is another name
	}, strings.ToLower(name), folder+"/"+all, folder+"/**/"+all)
}

// isSentTo reports whether loaded text tells the model to read a whole folder.
func (s *survey) isSentTo(folder string) bool {
	for _, doc := range s.docs {
		if doc.Loading == facts.NotLoaded || !strings.Contains(doc.Markup.Text, folder) {
			continue
		}
		for line := range strings.Lines(doc.Markup.Text) {
			_, rest, found := strings.Cut(line, folder)
			wholeFolder := strings.IndexAny(strings.TrimPrefix(rest, "/")+" ", "*` \n).,") == 0
			if found && wholeFolder && xstrings.Mentions(" "+strings.ToLower(line), " read ", " consult ", " follow ", " refer to ", " see ") {
				return true
			}
		}
	}
	return false
}

// describesFolder reports whether a file is about the rules beside it, or is a blank for new ones.
func describesFolder(name string) bool {
	base := strings.ToLower(path.Base(name))
	return strings.HasPrefix(base, "_") || xstrings.Mentions(base, "readme", "index", "summary", "changelog", "license", "template", "agents.md", "claude.md")
}

// isPointedTo reports whether a hook, or text that agents load, names a file, so that it reaches the model in another way.
func (s *survey) isPointedTo(name string) bool {
	base := path.Base(name)
	return slices.ContainsFunc(s.docs, func(doc *facts.Document) bool {
		return doc.Path != name && doc.Loading != facts.NotLoaded && strings.Contains(doc.Markup.Text, base)
	}) || slices.ContainsFunc(facts.All[*facts.AgentHook](s.found), func(hook *facts.AgentHook) bool {
		return hook.Live() && strings.Contains(launch.Source(s.files, hook), base)
	})
}

// keyIn finds the first line of the frontmatter that gives one of the keys a value, or opens a list for it.
// It reads lines, since the frontmatter of rule files is often no valid YAML.
func keyIn(doc *markup.Document, keys ...string) (string, intent.Span, bool) {
	at := doc.Frontmatter.Start
	for line := range strings.Lines(doc.Slice(doc.Frontmatter)) {
		key, value, _ := strings.Cut(line, ":")
		span := intent.Span{Start: at, End: at + len(line)}
		at = span.End
		continued := at < doc.Frontmatter.End && (strings.HasPrefix(doc.Text[at:], " ") || strings.HasPrefix(doc.Text[at:], "- "))
		if value = strings.Trim(value, " \t\n\"'[]"); slices.Contains(keys, strings.Trim(key, `"'`)) && (value != "" || continued) && value != "false" {
			return key, span, true
		}
	}
	return "", intent.Span{}, false
}

func hasKey(doc *markup.Document, keys ...string) bool {
	_, _, given := keyIn(doc, keys...)
	return given
}

// atRoot reports whether a document lies in the agent's folder of the project or the user, and not in a copy further down.
func atRoot(doc *facts.Document) bool {
	return strings.HasPrefix(doc.Path, ".") || source.InHome(doc.Path)
}

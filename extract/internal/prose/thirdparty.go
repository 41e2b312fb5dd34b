package prose

import (
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/markup"
)

// packPrefixes start the names of the skills, commands and agents that frameworks install by the dozen.
var packPrefixes = []string{
	"bmad", "speckit", "openspec", "opsx", "gsd", "sparc", "claude-flow", "hive-mind", "swarm", "superpowers", "moai", "taskmaster", "gstack",
	"trellis", "omc-", "ecc-", "sp.", "spec-kit", "kiro-", "agent-os", "ruflo",
}

// packFolders hold a framework's own files, which agents' rules link to.
var packFolders = []string{"_bmad", ".bmad", ".bmad-core", "bmad", ".trellis", ".taskmaster", ".moai", ".claude-flow", "get-shit-done"}

// publishedKeys are the keys of frontmatter that tell where a skill came from, or on what terms it is passed on.
var publishedKeys = []string{"license:", "source:", "origin:", "upstream", "homepage:", "repository:", "  generatedBy:", "  github-repo:"}

// installedSkills returns the folders' names that the lock files of skill installers list.
func installedSkills(files *source.Files) map[string]bool {
	installed := map[string]bool{}
	locks := files.Select("**/skills-lock.json", "**/.skill-lock.json")
	if len(files.Select("~/.*/skills/*/SKILL.md")) > 0 {
		locks = append(locks, "~/.agents/.skill-lock.json")
	}
	for _, name := range locks {
		for skill, entry := range files.Tree(name).Get("skills").Entries() {
			installed[skill] = entry.Get("sourceType").Str() != "local"
		}
	}
	return installed
}

// isThirdParty reports whether a path lies in a skill or a pack that was written for any project, not for this one.
func (f *finder) isThirdParty(name string) bool {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if slices.Contains(packFolders, part) && !slices.Contains(parts, "spec") { // There, the project writes down its own standards.
			return true
		}
		// A pack's single rule file is loaded like any other, and often edited; its folder of rules is not.
		isPackHome := slices.Contains([]string{"skills", "commands", "command", "agents", "prompts"}, part) || part == "rules" && i+2 < len(parts)
		if !isPackHome || i+1 == len(parts) {
			continue
		}
		entry := parts[i+1]
		if slices.ContainsFunc(packPrefixes, func(prefix string) bool { return strings.HasPrefix(entry, prefix) }) {
			return true
		}
		if part == "skills" && (f.installed()[entry] || f.hasOwnLicense(strings.Join(parts[:i+2], "/"))) {
			return true
		}
	}
	return false
}

func (f *finder) hasOwnLicense(dir string) bool {
	paths := f.files.Paths()
	i, _ := slices.BinarySearch(paths, path.Join(dir, "LICENSE"))
	return i < len(paths) && strings.HasPrefix(paths[i], path.Join(dir, "LICENSE"))
}

// isPublished reports whether a skill's frontmatter has what only skills meant for distribution have.
func isPublished(doc *document) bool {
	return doc.Role.ForOneTask() && hasPublishedKey(doc.Markup)
}

// isInPublishedSkill reports whether a rule file came with such a skill, as the AGENTS.md beside its SKILL.md does.
func (f *finder) isInPublishedSkill(name string) bool {
	above, below, found := strings.Cut(name, "/skills/")
	skill, _, inFolder := strings.Cut(below, "/")
	if !found || !inFolder {
		return false
	}
	return hasPublishedKey(markup.New(f.files.Text(path.Join(above, "skills", skill, "SKILL.md")), markup.Markdown))
}

func hasPublishedKey(text *markup.Document) bool {
	front := "\n" + text.Slice(text.Frontmatter)
	return slices.ContainsFunc(publishedKeys, func(key string) bool { return strings.Contains(front, "\n"+key) })
}

// longestOwnRule is the most bytes that a project writes into a rule for some of its files.
const longestOwnRule = 100 << 10

// isPastedManual recognises a library's docs that were put among the rules for an agent to look things up in.
func isPastedManual(doc *document) bool {
	return doc.Role == facts.AgentRules && len(doc.Markup.Text) > longestOwnRule && strings.Contains(doc.Path, "/rules/")
}

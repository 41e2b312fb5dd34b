package corpus

// The patterns in this file are paths in which "*" stands for any part of one name, and "**" for any folders.

// personalFiles are meant to stay out of git, and take effect in whatever folder they are.
var personalFiles = []string{
	"CLAUDE.local.md", "AGENTS.local.md", "AGENTS.override.md", ".claude/settings.local.json",
	"lefthook-local.*", ".lefthook-local.*", ".config/lefthook-local.*",
	"mise.local.toml", ".mise.local.toml",
}

// agentFiles are read by coding agents whether or not git ignores them: in a project's folders, and in the home directory.
var agentFiles = []string{
	"CLAUDE.md", "AGENTS.md", "GEMINI.md", ".mcp.json",
	".claude/CLAUDE.md", ".claude/settings.json", ".claude/rules/**/*.md", ".claude/commands/**/*.md",
	".claude/agents/**/*.md", ".claude/skills/*/SKILL.md", ".claude/output-styles/*.md", ".claude/hooks/*",
	".agents/skills/*/SKILL.md",
	".codex/AGENTS.md", ".codex/AGENTS.override.md", ".codex/config.toml", ".codex/hooks.json", ".codex/rules/*.rules",
	".codex/prompts/*.md", ".codex/skills/*/SKILL.md",
	".gemini/GEMINI.md", ".gemini/settings.json",
	".cursorrules", ".cursor/rules/**/*.md*", ".cursor/commands/*.md", ".cursor/hooks.json", ".cursor/cli.json",
	".windsurfrules", ".windsurf/rules/**/*.md", ".clinerules", ".clinerules/**/*.md", ".roo/rules/**/*.md",
	".kiro/steering/*.md", ".aider.conf.yml",
}

// homeFiles are the other rule files of a home directory. What they source or import is read on demand.
var homeFiles = []string{
	".cursor/cli-config.json", ".copilot/copilot-instructions.md", ".copilot/hooks/*.json", ".codeium/windsurf/memories/global_rules.md",
	".config/opencode/AGENTS.md", ".config/opencode/opencode.json", ".config/opencode/opencode.jsonc",

	".profile", ".bashrc", ".bash_profile", ".bash_login", ".bash_aliases",
	".zshenv", ".zprofile", ".zshrc", ".zlogin",
	".config/zsh/.zshenv", ".config/zsh/.zprofile", ".config/zsh/.zshrc", ".config/zsh/.zlogin",
	".config/fish/config.fish", ".config/fish/conf.d/*.fish", ".config/fish/functions/*.fish",

	".gitconfig", ".config/git/config", ".gitmessage", ".gitmessage.txt", ".config/git/message",
	".huskyrc", ".config/husky/init.sh", ".czrc",
}

package config

// A Cap is a limit on how much text an agent takes in. Agents change theirs, so a project can set each.
type Cap struct {
	Name    string
	Default int
}

// The caps. Each is also named in the schema and in docs/configuration.md.
var (
	HookOutput       = Cap{"hook-output-characters", 10_000}
	MemoryLines      = Cap{"memory-lines", 200}
	MemoryBytes      = Cap{"memory-bytes", 25_000}
	CodexBytes       = Cap{"codex-bytes", 32 << 10}
	ClaudeFileBytes  = Cap{"claude-file-bytes", 4 << 20}
	SkillDescription = Cap{"skill-description-characters", 1536}
	WindsurfRule     = Cap{"windsurf-rule-characters", 12_000}
	WindsurfGlobal   = Cap{"windsurf-global-characters", 6000}

	caps = []Cap{HookOutput, MemoryLines, MemoryBytes, CodexBytes, ClaudeFileBytes, SkillDescription, WindsurfRule, WindsurfGlobal}
)

// Cap returns the limit that holds in this project.
func (c *Config) Cap(limit Cap) int {
	if value, ok := c.caps[limit.Name]; ok {
		return value
	}
	return limit.Default
}

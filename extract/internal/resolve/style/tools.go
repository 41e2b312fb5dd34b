package style

import (
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/topics"
	"twins/normalize"
)

// A tool is what twins knows about one program beyond the syntax of its config.
type tool struct {
	name     intent.Tool
	strength intent.Strength
	// languages are those whose layout the tool decides; none means all.
	languages []normalize.Language
	defaults  defaults

	// commands start the tool: a program, perhaps with a subcommand. hooks are its ids in pre-commit.
	commands, hooks []string
	// widthFlags set the line length, and tuning lists the other flags that change what the tool does about layout.
	widthFlags, tuning []string
	// standalone is set where the tool is commonly run without any config.
	standalone bool
	// broad is set where the tool serves so many kinds of file that it is often run on some only.
	broad bool
}

type defaults [facts.StyleKeys]normalize.Value

func layout(width normalize.Max, style, size normalize.Indent, quotes, semicolons normalize.Value) defaults {
	return defaults{facts.LineWidth: width, facts.IndentStyle: style, facts.IndentSize: size, facts.QuoteStyle: quotes, facts.Semicolons: semicolons}
}

func widthOnly(width normalize.Max) defaults { return defaults{facts.LineWidth: width} }

// tools lists EditorConfig first, for others build on it.
func tools() []*tool {
	scripts := []normalize.Language{normalize.TypeScript, normalize.JavaScript}
	components := []normalize.Language{normalize.TypeScript, normalize.JavaScript, normalize.Vue}
	python, golang := []normalize.Language{normalize.Python}, []normalize.Language{normalize.Go}
	black := layout(88, normalize.Spaces, 4, topics.DoubleQuotes, nil)
	return []*tool{
		{name: facts.EditorConfig},
		{
			name: facts.Prettier, strength: intent.Rewrites, languages: components, broad: true,
			defaults: layout(80, normalize.Spaces, 2, topics.DoubleQuotes, topics.Semicolons),
			commands: []string{"prettier"}, hooks: []string{"prettier"}, widthFlags: []string{"--print-width"},
			tuning: []string{"--config", "--no-config", "--single-quote", "--no-semi", "--use-tabs", "--tab-width", "--no-editorconfig"},
		},
		{
			name: facts.Oxfmt, strength: intent.Rewrites, languages: scripts,
			defaults: layout(100, normalize.Spaces, 2, topics.DoubleQuotes, topics.Semicolons),
			commands: []string{"oxfmt"}, tuning: []string{"--config", "-c"},
		},
		{
			name: facts.Biome, strength: intent.Rewrites, languages: scripts,
			defaults: layout(80, normalize.Tab, 2, topics.DoubleQuotes, topics.Semicolons),
			commands: []string{"biome format", "biome check", "biome ci"}, hooks: []string{"biome-format", "biome-check", "biome-ci"},
			widthFlags: []string{"--line-width"}, tuning: []string{"--config-path", "--formatter-enabled", "--indent-style", "--indent-width"},
		},
		{name: facts.ESLint, strength: intent.Blocks, languages: scripts, commands: []string{"eslint"}, hooks: []string{"eslint"}},
		{
			name: facts.Black, strength: intent.Rewrites, languages: python, defaults: black, standalone: true,
			commands: []string{"black"}, hooks: []string{"black", "black-jupyter"},
			widthFlags: []string{"--line-length", "-l"}, tuning: []string{"--config", "--skip-string-normalization", "-S"},
		},
		{
			name: facts.RuffFormat, strength: intent.Rewrites, languages: python, defaults: black, standalone: true,
			commands: []string{"ruff format"}, hooks: []string{"ruff-format"},
			widthFlags: []string{"--line-length"}, tuning: []string{"--config", "--isolated"},
		},
		{
			name: facts.Isort, strength: intent.Rewrites, languages: python,
			commands: []string{"isort"}, hooks: []string{"isort"}, widthFlags: []string{"--line-length", "--line-width", "-l", "-w"},
		},
		{
			name: facts.RuffLint, strength: intent.Blocks, languages: python, defaults: widthOnly(88),
			commands: []string{"ruff check"}, hooks: []string{"ruff", "ruff-check"},
			tuning: []string{"--config", "--isolated", "--select", "--ignore", "--exit-zero", "--line-length"},
		},
		{
			name: facts.Flake8, strength: intent.Blocks, languages: python, defaults: widthOnly(79),
			commands: []string{"flake8"}, hooks: []string{"flake8"}, widthFlags: []string{"--max-line-length"},
			tuning: []string{"--config", "--append-config", "--toml-config", "--isolated", "--select", "--ignore", "--extend-ignore", "--exit-zero"},
		},
		{
			name: facts.Pylint, strength: intent.Blocks, languages: python,
			commands: []string{"pylint"}, hooks: []string{"pylint"}, widthFlags: []string{"--max-line-length"},
			tuning: []string{"--disable", "-d", "--errors-only", "-E", "--exit-zero"},
		},
		{
			name: facts.Rustfmt, strength: intent.Rewrites, languages: []normalize.Language{normalize.Rust},
			defaults: layout(100, normalize.Spaces, 4, nil, nil),
			commands: []string{"rustfmt", "cargo fmt"}, tuning: []string{"--config", "--config-path"},
		},
		{name: facts.Golines, strength: intent.Rewrites, languages: golang, defaults: widthOnly(100)},
		{
			name: facts.GolangciLint, strength: intent.Blocks, languages: golang, defaults: widthOnly(120),
			commands: []string{"golangci-lint run"}, hooks: []string{"golangci-lint"}, tuning: []string{"--config", "-c"},
		},
	}
}

// standIns are the files that a folder without any code is expected to get.
var standIns = map[normalize.Language]string{
	normalize.TypeScript: "index.ts", normalize.Python: "main.py", normalize.Go: "main.go", normalize.Rust: "main.rs",
}

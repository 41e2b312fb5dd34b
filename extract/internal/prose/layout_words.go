package prose

import (
	"strings"

	"twins/internal/statement/lexicon"
	"twins/internal/tool"
	"twins/normalize"
)

// layoutSetting marks a section about how this project's code is written.
var layoutSetting = &lexicon.Words{
	English: "code style, coding style, style guide*, coding, convention*, standard*, guideline*, contribut*, development, " +
		"code quality, code formatting, linting, tooling",
	German:     "codestil, code-stil, konvention*, richtlinie*, formatierung, entwicklung, mitwirk*",
	Spanish:    "estilo, convenciones, estándares",
	Portuguese: "convenções, padrões",
	Russian:    "стиль, соглашени*",
	Japanese:   "規約, スタイル",
	Chinese:    "规范, 风格",
	Korean:     "컨벤션, 스타일, 규칙",
}

// layoutOtherText names text other than code, which has widths, quotes and indents of its own.
var layoutOtherText = &lexicon.Words{
	English: "commit message*, commits, commit format, commit body, commit convention*, commit guideline*, git commit, subject, " +
		"title*, body*, header, headers, footer, summary, description*, changelog*, release note*, docstring*, comment*, jsdoc, tsdoc, " +
		"javadoc, rustdoc, doc-comment*, prose, paragraph*, typograph*, readable text, writing, copywriting, translation*, i18n, " +
		"mermaid, diagram*, csv, regex*, query, queries, terminal, output, log, logs, error message*, help text, frontmatter, " +
		"front matter, attribute*, template*, generated, continuation, hanging, label*, url*, path, paths, escap*, password*, " +
		"markdownlint, yamllint, md013, shellcheck, list item*, nested list*, bullet*, prompt*, email*, ui",
	German:     "commit-nachricht*, betreff*, kommentar*, beschreibung*, titel*, überschrift*, ausgabe*",
	Spanish:    "comentario*, mensaje*, título*",
	Portuguese: "comentário*, mensage*",
	Russian:    "коммит*, комментари*, заголов*",
	Japanese:   "コミット, コメント, 件名, 本文",
	Chinese:    "提交, 注释, 标题, 正文",
	Korean:     "커밋, 주석, 제목, 본문",
}

// layoutOtherFiles are the words in the name of a guide to writing something else than code.
var layoutOtherFiles = []string{"docs", "documentation", "writing", "comments", "docstrings", "changelog"}

// layoutAspect heads a side of style that holds for all code.
var layoutAspect = &lexicon.Words{
	English: "general, basic*, common, core, key, rule*, principle*, practice*, overview, summary, quick, checklist, layout, structure, " +
		"organization, whitespace, spacing, line, lines, limit*, size, naming, import*, code, quality, editor*, setting*, configuration, tool*, enforce*, mandatory",
	German: "allgemein*, regeln", Spanish: "reglas", Portuguese: "geral, regras, formatação",
}

// layoutHedge marks a value that is a taste or a guess, and no rule.
var layoutHedge = &lexicon.Words{
	With:    []*lexicon.Words{lexicon.Hedge, lexicon.Example},
	English: "or, either, if, when, whenever, some", German: "oder, wenn, falls",
}

var layoutRejection = &lexicon.Words{English: "over, vs, versus, from, omit*, drop, skip", German: "weglassen"}

var layoutOff = &lexicon.Words{English: "off, no, false, disable, disabled, uncheck, unchecked", German: "aus, nein, deaktiviert"}

// layoutFor comes before the thing that a value is for, and layoutWhole are the things that do not narrow it.
var (
	layoutFor   = &lexicon.Words{English: "for, in, inside, within, around, on, between, before, after", German: "für, in, bei, vor, nach"}
	layoutWhole = &lexicon.Words{
		English: "code, source, sources, all, every*, this, most, both, file*, project*, repo*, codebase, general, string*, literal*, " +
			"indent*, block*, level*, line*, length, width, statement*, end, consistency, readability, formatt*, lint*, style, " +
			"config*, editorconfig, pyproject.toml, frontend, new",
		German: "quellcode, alle*, datei*, projekt*, zeichenkette*, einrückung*, zeile*, anweisung*",
	}
	layoutArticle = &lexicon.Words{Any: ".", English: "the, a, an, our, your, each", German: "der, die, das, den, dem"}
)

// layoutUnnamedPart is a part of a project whose language the word does not give away.
var layoutUnnamedPart = &lexicon.Words{English: "backend, back-end, server, native, mobile, other, others, else, elsewhere, otherwise"}

// layoutToolLanguage returns the language that naming a tool, a guide or a framework implies.
func layoutToolLanguage(name string) normalize.Language {
	if language := tool.Of(strings.TrimSuffix(name, "rc")).Language(); language != "" && name != tool.CoveragePy.Program {
		return language
	}
	switch name {
	case "airbnb", "react", "angular", "node", "nextjs", "frontend", "front-end":
		return normalize.JavaScript
	case "pep", "pep8", "pep-8", "django", "fastapi", "pytest-cov":
		return normalize.Python
	case "cargo", "tarpaulin", "llvm-cov":
		return normalize.Rust
	case "kover":
		return "kotlin"
	case "checkstyle", "google-java-format", "jacoco":
		return "java"
	case "psr-12", "psr-2", "laravel":
		return "php"
	}
	return ""
}

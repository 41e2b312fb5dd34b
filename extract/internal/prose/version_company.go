package prose

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
	"twins/internal/tool/toolchain"
)

// Versions are named for countless reasons, and demanded in few ways. So the words next to a
// mention must be known ones, and what labels or heads it must stand for the whole project.

// versionOpener may come right before a tool's name.
var versionOpener = &lexicon.Words{
	With: []*lexicon.Words{versionDemand, lexicon.AtLeast, lexicon.Conjunction},
	English: "a, an, the, is, are, be, of, on, in, to, with, plus, via, using, requiring, supporting, targeting, target, have, install, " +
		"installed, download, get, only, modern, latest, min, minimum supported",
	German: "mit, ein, auf, du, sie, wird, installiere*", Spanish: "con, usa, usar, tener, instalar, instalado, de",
	Portuguese: "com, ter, do, instale", French: "avec, installer, utilise*",
}

// versionCloser may come right after a version.
var versionCloser = &lexicon.Words{
	English: "is required, is needed, is used, is installed, is recommended, is pinned, is the, are required, are needed, are supported, " +
		"is supported, required, needed, installed, recommended, preferred, pinned, minimum, must, only, exactly, lts, stable, " +
		"for, with, via, to, on, in, as, at, from, per, through, using, managed, locally, before, everywhere, throughout, across, " +
		"monorepo, workspace, workspaces, project, application, app, library, package, cli, service, backend, runtime, toolchain, environment",
	German: "für, mit, zum, wird, ist, installiert, erforderlich, benötigt, vorausgesetzt, empfohlen", Spanish: "para, con, instalado*, requerido*",
	Portuguese: "com, obrigatório", French: "pour, avec, installé*, requis",
}

// versionWhole are the labels and headings that stand for the project or one of its main halves.
var versionWhole = &lexicon.Words{
	English: "backend, back-end, frontend, front-end, server, client, api, web, app, core, service*, framework*, runtime*, language*, " +
		"platform, engine*, version*, package, manager, lint*, format*, build*, develop*, dev, contribut*, local*, source, run*, " +
		"usage, start*, project, architecture, about, general, note, important, tech*, manual*, system requirements",
	Spanish: "lenguaje, desarrollo, inicio", Portuguese: "linguagem, desenvolvimento, começando, executar, rodar", French: "langage, démarrage",
}

// versionOfLanguage comes before a version that is named for the way of writing that it allows.
var versionOfLanguage = &lexicon.Words{English: "syntax, feature*, idiom*, type hints"}

// versionOfHost names a machine or a platform, which has the version that it has.
var versionOfHost = &lexicon.Words{English: "system, host, sandbox, lambda, cloud functions, edge functions, bundled, embedded, preinstalled"}

// wholeGuideWords may be in the name of a guide to the whole project, beside the words that make it a guide.
var wholeGuideWords = []string{
	"readme", "index", "guide", "guides", "local", "tech", "technology", "stack", "project", "overview", "getting", "started", "and", "how",
	"build", "from", "source", "install", "installation", "environment", "env", "quickstart", "quick", "start", "requirements",
	"prerequisites", "windows", "linux", "macos", "backend", "frontend", "rules", "code", "general",
}

// isSideGuide reports whether a guide's name gives it a subject of its own, as "payments-setup.md" does.
func isSideGuide(doc *document) bool {
	words := stemWords(doc.Path)
	return doc.Role == facts.Guide && !sharesWord(words, contributorWords) && slices.ContainsFunc(words, func(word string) bool {
		return len(word) > len("en") && word[0] < 0x80 &&
			!slices.Contains(guideWords, word) && !slices.Contains(taskWords, word) && !slices.Contains(wholeGuideWords, word)
	})
}

// isLatinWord reports whether a token is a word that blanks set apart, so that a list of known words can judge it.
func isLatinWord(t markup.Token) bool { return t.Kind == markup.Word && t.Text[0] < 0x80 }

// standsAlone tells "Node 22 with pnpm" from "Node 18 streams" and "the system Node 18".
func (m *versionMention) standsAlone() bool {
	if m.end < len(m.tokens) && isLatinWord(m.tokens[m.end]) && versionCloser.At(m.tokens, m.end)+lexicon.Conjunction.At(m.tokens, m.end) == 0 {
		return false
	}
	return m.name == 0 || !isLatinWord(m.tokens[m.name-1]) || versionOpener.Before(m.tokens, m.name) > 0
}

// label returns the words before the first colon or in the first cell, if the mention comes after them.
func (m *versionMention) label() []markup.Token {
	before := m.tokens[:m.name]
	if len(before) > 0 && before[0].Is("|") {
		before = before[1:]
	}
	return before[:max(0, markup.Index(before, ":", "|"))]
}

// isUnderOnePart reports whether a heading above the nearest names something less than the project.
func (m *versionMention) isUnderOnePart(p *markup.Passage) bool {
	for heading := range p.Headings() {
		if heading != p.Section.Heading && heading.Section.Level > 1 && m.namesPart(heading.FlatTokens()) {
			return true
		}
	}
	return false
}

func (m *versionMention) namesPart(words []markup.Token) bool {
	return slices.ContainsFunc(words, isLatinWord) && !versionWhole.In(words) && !versionSetting.In(words) && !versionDemand.In(words) &&
		!slices.ContainsFunc(words, func(t markup.Token) bool { return t.Text == m.tokens[m.name].Text })
}

// versionIsAdvised reports whether the nearest table header, lead-in or heading only recommends.
func versionIsAdvised(p *markup.Passage) bool {
	nearest := p.Nearest()
	return lexicon.Advice.InPassage(nearest) && !lexicon.Minimum.InPassage(nearest) && !nearest.Mentions("(")
}

// laterNumbers returns the numbers that follow the mention, up to the name of another tool.
func (m *versionMention) laterNumbers() []string {
	var numbers []string
	for _, t := range m.tokens[m.end:] {
		if t.Kind == markup.Word && t.Text != m.tokens[m.name].Text && toolchain.Named(t.Text) != nil {
			break
		}
		if t.Kind == markup.Number {
			numbers = append(numbers, t.Text)
		}
	}
	return numbers
}

// packagesInstalledNear returns what a README's users are told to install in the chapter that holds a passage.
func packagesInstalledNear(doc *document, p *markup.Passage) []string {
	if doc.Role != facts.Readme || statement.AddressesContributors(p.Section) {
		return nil
	}
	chapter := p.Section
	for chapter.Parent != nil && chapter.Parent.Level > 1 {
		chapter = chapter.Parent
	}
	var packages []string
	for _, section := range append([]*markup.Section{chapter}, chapter.Children...) {
		for line := range strings.Lines(section.Lower()) {
			words := strings.Fields(strings.Trim(line, "$` \n"))
			if len(words) > 2 && toolchain.IsManager(words[0]) && slices.Contains([]string{"install", "i", "add"}, words[1]) {
				packages = append(packages, words[2:]...)
			}
		}
	}
	return packages
}

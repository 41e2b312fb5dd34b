package prose

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
)

// openingLines is how many lines with text, from a page's start, say what kind of page it is.
const openingLines = 6

var (
	// retired says that a page no longer holds, or does not hold yet.
	retired = &lexicon.Words{
		English: "deprecated, archived, obsolete, outdated, out of date, superseded, historical, no longer maintained, proposed, proposal",
		German:  "veraltet, archiviert, überholt", Spanish: "obsolet*, archivado", Portuguese: "arquivado", French: "obsolète, archivé",
		Russian: "устарел*, архив", Japanese: "廃止, アーカイブ", Chinese: "已废弃, 已过时, 已归档", Korean: "폐기",
	}
	// thisPage comes before what a page says of itself.
	thisPage = &lexicon.Words{
		English: "status:, this document is, this doc is, this guide is, this page is, this file is, this document has been, " +
			"this guide has been, this page has been, this file has been",
		German: "dieses dokument ist, diese seite ist, diese datei ist", Spanish: "estado:", Russian: "статус:", Chinese: "状态:, 本文档",
	}
	// recordTitles end the title of a page that tells of one piece of work.
	recordTitles = &lexicon.Words{
		English: "report, summary, plan, proposal, audit, analysis, assessment, roadmap, retrospective, release notes, complete, completed",
		German:  "bericht, zusammenfassung, abgeschlossen", Spanish: "resumen, completado", Portuguese: "resumo, concluído",
		Russian: "отчет, отчёт, план", Japanese: "報告, 報告書, 計画, 計画書", Chinese: "报告, 总结, 计划", Korean: "보고서, 계획",
	}
	// scaffolded opens the README that a project generator leaves behind, whose commands are for any project of its kind.
	scaffolded = &lexicon.Words{
		English: "bootstrapped with, this website is built using, this template provides, this template should help, this project was generated",
	}
	// dateLabels mark what was written once, unlike "last updated".
	dateLabels = &lexicon.Words{
		English: "date:, release date:, completed:, completion date:", German: "datum:", Spanish: "fecha:", Russian: "дата:",
		Japanese: "日付:", Chinese: "日期:", Korean: "날짜:",
	}
)

// opensAsNoRule reports whether the first lines of a guide show it to be generated, retired, the record of
// one piece of work, or a page for the product's users. A name that is plainly a guide's outweighs the last two.
func opensAsNoRule(doc *document) bool {
	if doc.Role == facts.Readme && strings.Contains(doc.Path, "/") && scaffolded.In(lineWords(doc.file.Text)) {
		return true
	}
	// A folder's own README speaks to users too, and its readers allow for that.
	if doc.Role != facts.Guide && (doc.Role != facts.Readme || len(stemWords(doc.Path)) == 1) {
		return false
	}
	doubtful := !isNamedForContributors(doc.Path)
	if slices.ContainsFunc(strings.Split(doc.Markup.Slice(doc.Markup.Frontmatter), "\n"), func(line string) bool {
		return strings.HasPrefix(line, "status:") && isNotice(lineWords(line))
	}) {
		return true
	}
	seen := 0
	for line := range strings.Lines(doc.file.Text[doc.Markup.Frontmatter.End:]) {
		words := lineWords(line)
		if len(words) == 0 {
			continue
		}
		isHeading := strings.HasPrefix(line, "#")
		if seen++; seen > openingLines || seen > 1 && isHeading {
			break
		}
		isRecord := isHeading && isRecordTitle(words) || dateLabels.At(words, 0) > 0
		isManual := doc.Role == facts.Guide && lexicon.ReadersProject.In(words)
		if isNotice(words) || doubtful && (isRecord || isManual) {
			return true
		}
	}
	return false
}

// lineWords returns a line's tokens from its first word on, without emphasis and emoji.
func lineWords(line string) []markup.Token {
	const longest = 300 // bytes
	tokens := markup.Tokenize(strings.ToLower(strings.ReplaceAll(line[:min(len(line), longest)], "*", "")))
	tokens = slices.DeleteFunc(tokens, func(t markup.Token) bool { return t.Kind == markup.Symbol })
	if first := slices.IndexFunc(tokens, func(t markup.Token) bool { return t.Kind == markup.Word }); first >= 0 {
		return tokens[first:]
	}
	return nil
}

// isNotice recognises "Deprecated: see …", "Set-up (archived)" and "This guide is outdated".
func isNotice(words []markup.Token) bool {
	return slices.ContainsFunc(retired.FindAll(words), func(m lexicon.Match) bool {
		alone := m.End == len(words) || words[m.End].Kind == markup.Punct || words[m.End].Is("by")
		bracketed := markup.IsAt(words, m.Start-1, "(", "[") && m.End == len(words)-1
		return thisPage.Before(words, m.Start) > 0 || alone && (m.Start == 0 || bracketed)
	})
}

// isRecordTitle looks at the last word of each part of a title, since a "Complete guide" is no record.
func isRecordTitle(words []markup.Token) bool {
	return slices.ContainsFunc(recordTitles.FindAll(words), func(m lexicon.Match) bool {
		return m.End == len(words) || words[m.End].Kind == markup.Punct && !words[m.End].Is(",")
	})
}

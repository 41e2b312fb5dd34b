package prose

import (
	"slices"

	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
	"twins/normalize"
)

var (
	indentName = &lexicon.Words{
		English: "indent*, unindent*", German: "einrück*, eingerückt", Spanish: "sangría", Portuguese: "recuo",
		Russian: "отступ*", Japanese: "インデント", Chinese: "缩进, 縮排", Korean: "들여쓰기*",
	}
	indentSpaces = &lexicon.Words{
		English: "space, spaces, space-indent*", German: "leerzeichen", Spanish: "espacios", Portuguese: "espaços", French: "espaces",
		Russian: "пробел*", Japanese: "スペース", Chinese: "空格, 个空格", Korean: "칸, 스페이스",
	}
	indentTabs = &lexicon.Words{
		English: "tab, tabs, tab-indent*, tab-based", German: "tabulator*", Spanish: "tabulaci*", Russian: "табуляци*",
		Japanese: "タブ", Chinese: "制表符", Korean: "탭",
	}
	// indentTabWidth is about how a tab is shown, which a number of spaces beside it then gives too.
	indentTabWidth = &lexicon.Words{
		English: "tab width, tab size, tab stop*, tab-width, tab-size, width, wide, tab key, soft tab*, equivalent, displayed, rendered",
		German:  "tabbreite, breite",
	}
	indentCompany   = lexicon.AnyOf(indentTabs, quoteName, semicolonName, lineLengthName)
	indentAlignment = &lexicon.Words{English: "align*, trailing, extra, additional, more, deeper, double indent*", German: "ausricht*"}
)

var indentPattern = &statement.Pattern{Topic: topics.FormatIndent.Name, Sample: "indent with 2 spaces", Provisos: true}

func readIndent(doc *document, out *facts.Set) {
	passages := doc.Markup.Find("indent", " spaces", "-space", "tabs", "einrück", "leerzeichen", "sangría", "отступ", "インデント", "缩进", "들여쓰기")
	for _, c := range layoutStatements(doc, passages) {
		if indentAlignment.In(c.tokens) {
			continue
		}
		named := indentName.In(c.all) || indentName.InPassage(c.passage.Nearest())
		tabs := indentTabsAt(c, named)
		if tabs >= 0 {
			c.state(topics.FormatIndent.Name, normalize.Tab, nil, out)
			continue
		}
		for i := range c.tokens {
			size, end, number := indentSizeAt(c.tokens, i)
			isIndent := size > 0 && (named || indentIsImplied(c)) && !indentIsTabWidth(c)
			if isIndent && c.states(indentPattern, i, end) && !c.isSwitchedOff(end) {
				c.state(topics.FormatIndent.Name, size, number, out)
			}
		}
	}
}

// indentNearness is the most tokens between tabs and the spaces that they replace.
const indentNearness = 4

// indentNameReach is the most tokens between tabs and a later word for indenting that is still about them.
const indentNameReach = 6

// indentTabsAt returns where the clause asks for tabs, or -1.
func indentTabsAt(c layoutClause, named bool) int {
	tabs, ok := indentTabs.Find(c.tokens)
	if !ok || indentTabWidth.At(c.tokens, tabs.Start) > 0 || c.isSwitchedOff(tabs.End) {
		return -1
	}
	// In "2-space tabs" and "tab = 4 spaces", a tab is a level. Other languages put the negation last.
	isLevel := indentSpaces.In(c.tokens[:tabs.Start]) || c.tokens[tabs.Start].Is("tab") && indentSpaces.In(c.tokens)
	isNegated := lexicon.Negation.In(c.tokens) && !indentSpaces.In(c.tokens[tabs.End:])
	namesBoth := markup.IsAt(c.tokens, tabs.End, "/") && indentSpaces.At(c.tokens, tabs.End+1) > 0
	if isLevel || isNegated || namesBoth || indentTabWidth.Before(c.tokens, tabs.End) > 0 {
		return -1
	}
	// Tabs are also a part of a screen, so spaces must be what they are set against.
	opposed := slices.ContainsFunc(indentSpaces.FindAll(c.all), func(spaces lexicon.Match) bool {
		return max(spaces.Start-c.offset-tabs.End, c.offset+tabs.Start-spaces.End) <= indentNearness
	})
	if name, ok := indentName.Find(c.all); ok && name.Start-c.offset-tabs.End > indentNameReach && !opposed {
		return -1
	}
	isSetting := opposed || len(c.tokens) <= 2 && quoteName.In(c.all)
	if (named || isSetting && c.tokens[tabs.Start].Is("tabs")) && c.states(indentPattern, tabs.Start, tabs.End) {
		return tabs.Start
	}
	return -1
}

// indentIsTabWidth is for "tabs, 4 spaces wide".
func indentIsTabWidth(c layoutClause) bool {
	for _, other := range layoutClauses(c.doc, c.passage) {
		if indentTabsAt(other, true) >= 0 && languagesIn(c.doc, c.tokens) == nil {
			return true
		}
	}
	return indentTabWidth.In(c.tokens) && !lineLengthName.In(c.tokens)
}

// indentIsImplied reports whether a number of spaces is an indent by its company.
func indentIsImplied(c layoutClause) bool {
	return indentCompany.In(c.all) || languagesIn(c.doc, c.all) != nil && layoutSetting.InContext(c.passage)
}

// indentSizeAt reads "2 spaces", "four-space" and their like.
func indentSizeAt(tokens []markup.Token, i int) (size normalize.Indent, end int, number *markup.Token) {
	switch tokens[i].Text {
	case "two-space":
		return 2, i + 1, nil
	case "four-space":
		return 4, i + 1, nil
	case "two", "zwei":
		size = 2
	case "four", "vier":
		size = 4
	case "2", "3", "4", "8":
		size, number = normalize.Indent(tokens[i].Text[0]-'0'), &tokens[i]
	default:
		return 0, 0, nil
	}
	unit := markup.Skip(tokens, i+1, "-")
	if isInRange(tokens, i) {
		return 0, 0, nil
	}
	if indentSpaces.At(tokens, unit) > 0 {
		return size, unit + indentSpaces.At(tokens, unit), number
	}
	if markup.IsAt(tokens, i-1, "ス") && indentSpaces.Before(tokens, i) > 0 {
		return size, i + 1, number
	}
	return 0, 0, nil
}

package prose

import (
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/topics"
	"twins/normalize"
)

var (
	quoteName = &lexicon.Words{
		English: "quote*, single-quote*, double-quote*, singlequote, quotation", German: "anführungszeichen", Spanish: "comillas",
		Portuguese: "aspas", Russian: "кавычк*", Japanese: "クォート", Chinese: "引号", Korean: "따옴표",
	}
	quoteSingle = &lexicon.Words{
		Any:     `singlequote: true, singlequote": true`,
		English: "single quote, single quotes, single-quote, single-quotes, single-quoted strings, single quotation, quotes: single, quote style: single",
		German:  "einfache anführungszeichen, einfachen anführungszeichen, hochkommas",
		Spanish: "comillas simples", Portuguese: "aspas simples", Russian: "одинарные кавычки",
		Japanese: "シングルクォート", Chinese: "单引号", Korean: "작은따옴표, 작은 따옴표",
	}
	quoteDouble = &lexicon.Words{
		Any:     `singlequote: false, singlequote": false`,
		English: "double quote, double quotes, double-quote, double-quotes, double-quoted strings, double quotation, quotes: double, quote style: double",
		German:  "doppelte anführungszeichen, doppelten anführungszeichen",
		Spanish: "comillas dobles", Portuguese: "aspas duplas", Russian: "двойные кавычки",
		Japanese: "ダブルクォート", Chinese: "双引号", Korean: "큰따옴표, 큰 따옴표",
	}
	// quoteOtherUse marks quotes that have a meaning, as opposed to a style.
	quoteOtherUse = &lexicon.Words{
		English: "jsx, triple, wrap*, enclos*, contain*, interpolat*, variable*, expan*, argument*, command*, value*, key, keys, " +
			"name*, identifier*, character*, heredoc*, f-string*, nested, inner, inside, curly, smart, straight, import, imports, include*",
	}
)

var quotesPattern = &statement.Pattern{Topic: topics.FormatQuotes.Name, Sample: "use single quotes for strings", Provisos: true}

func readQuotes(doc *document, out *facts.Set) {
	passages := doc.Markup.Find("quot", "anführungsz", "hochkomma", "comillas", "aspas", "кавычк", "クォート", "引号", "따옴표")
	for _, c := range layoutStatements(doc, passages) {
		for _, style := range []struct {
			words *lexicon.Words
			value normalize.Choice
		}{{quoteSingle, topics.SingleQuotes}, {quoteDouble, topics.DoubleQuotes}} {
			at, ok := style.words.Find(c.tokens)
			if !ok || layoutFor.Before(c.tokens, at.Start) > 0 || quoteOtherUse.In(c.outsideLaterBrackets(at.End)) || quoteOtherUse.In(c.label()) {
				continue
			}
			if layoutIsStyle(c) && c.states(quotesPattern, at.Start, at.End) && !c.isSwitchedOff(at.End) {
				c.state(topics.FormatQuotes.Name, style.value, nil, out)
			}
		}
	}
}

var layoutStyleWord = &lexicon.Words{
	English: "style*, styling, format*, lint*, string*, syntax", German: "stil, formatierung, zeichenkette*",
	Japanese: "フォーマット", Chinese: "格式", Korean: "포맷",
}

// layoutIsStyle reports whether a mention of quotes or semicolons is about style, for both also come up in advice on syntax.
func layoutIsStyle(c layoutClause) bool {
	// In a rule file, a heading such as "Rules" sets no other scene.
	nearest := c.passage.Nearest()
	if c.doc.Role == facts.AgentRules && (nearest == nil || len(nearest.Tokens()) <= 2 && layoutAspect.InPassage(nearest)) {
		return true
	}
	if layoutStyleWord.InContext(c.passage) || layoutSetting.InContext(c.passage) {
		return true
	}
	return layoutCompany.In(c.all) || languagesIn(c.doc, c.all) != nil || quoteName.In(c.all) && semicolonName.In(c.all)
}

// layoutCompany shows a passage to be a list of settings for layout.
var layoutCompany = lexicon.AnyOf(layoutStyleWord, indentName, lineLengthName, lineLengthSubject)

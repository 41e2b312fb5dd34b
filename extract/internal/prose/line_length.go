package prose

import (
	"slices"
	"strconv"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
	"twins/internal/tool"
	"twins/internal/topics"
	"twins/normalize"
)

// A number outside these bounds is the width of something else than code.
const (
	lineLengthLeast = 70
	lineLengthMost  = 240
)

// lineLengthName is the rule's name, next to which a bare number is its value.
var lineLengthName = &lexicon.Words{
	Any: "line-length, line_length, linelength, max-line-length, max_line_length, max-len, max_width, printwidth, print-width, " +
		"linewidth, line-width, columnlimit",
	English:    "line length*, line width, line limit, print width, column limit, column width, max width, max line",
	German:     "zeilenlänge, zeilenbreite",
	Spanish:    "longitud de línea, longitud máxima de línea, ancho de línea",
	Portuguese: "comprimento de linha, comprimento da linha, tamanho da linha, largura de linha",
	French:     "longueur de ligne, longueur des lignes",
	Russian:    "длина строк*",
	Japanese:   "行の長さ, 行長, 行幅",
	Chinese:    "行宽, 行长",
	Korean:     "줄 길이, 라인 길이",
}

// lineLengthSubject makes a number of characters the width of a line.
var lineLengthSubject = &lexicon.Words{
	English: "line, lines, wrap*, column, columns, col, cols, width", German: "zeile, zeilen",
	Spanish: "línea*", Portuguese: "linha*", French: "ligne*", Russian: "строк*", Japanese: "行", Korean: "줄, 라인",
}

var (
	lineLengthLink = &lexicon.Words{
		Any:     ":, =, |, (, \", -, –, —, <, ≤, <=",
		English: "of, is, to, at, set, max, maximum, limit, limited, under, up, be, should, must, hard",
		German:  "von, ist, beträgt, maximal, höchstens",
	}
	lineLengthHard  = &lexicon.Words{English: "hard, absolute", German: "hart*"}
	lineLengthSoft  = &lexicon.Words{With: []*lexicon.Words{lexicon.Aim}, English: "ideal*"}
	lineLengthUnit  = &lexicon.Words{Any: "-", English: "char*, col, cols, column*, wide, width"}
	lineLengthOther = &lexicon.Words{
		English: "first line, one line, single line, one-line*, single-line, command line, name*, identifier*, literal*, " +
			"signature*, example*, snippet*, defaults to, value*, message*, input*, field*, truncat*",
		German: "erste zeile",
		With:   []*lexicon.Words{lineLengthSoft, lexicon.Roughly, lexicon.Minimum},
	}
)

var lineLengthPattern = &statement.Pattern{
	Topic: topics.FormatLineLength.Name, Sample: "keep lines under 100 characters", Forces: []statement.Force{statement.Forbids}, Provisos: true,
}

func readLineLength(doc *document, out *facts.Set) {
	fits := func(digits, _ string) bool {
		if len(digits) < 2 || len(digits) > 3 {
			return false
		}
		n, _ := strconv.Atoi(digits)
		return n >= lineLengthLeast && n <= lineLengthMost
	}
	passages := passagesAround(doc, fits, "char", "column", "cols", "0 col", "0-col", "8 col", "8-col", "length", "width", "max-len", "line limit",
		"zeile", "zeichen", "carac", "línea", "linha", "ligne", "строк", "行", "줄", "라인")
	for _, c := range layoutStatements(doc, passages) {
		if lineLengthIsCeiling(c) {
			continue
		}
		for i := range c.tokens {
			width, ok := c.tokens[i].Int()
			if ok && fits(c.tokens[i].Text, "") && lineLengthIsAt(c, i) && !lineLengthHasRival(c, i) &&
				!lineLengthOther.In(c.outsideLaterBrackets(i+1)) && lineLengthHolds(c, i) {
				if record, ok := c.record(topics.FormatLineLength.Name, normalize.Max(width), &c.tokens[i]); ok {
					record.Tool = lineLengthLinter(c)
					out.State(record)
				}
			}
		}
	}
}

// lineLengthHasRival reports whether the passage weighs the width against another, as in "79 columns, but we use 100".
// The one that follows the rule's name then stands, and so does each that has its own language or tool.
func lineLengthHasRival(c layoutClause, i int) bool {
	if lineLengthIsNamed(c.tokens, i) || lineLengthHard.In(c.all) || lineLengthSoft.In(c.all) {
		return false
	}
	for _, other := range layoutClauses(c.doc, c.passage) {
		for j, t := range other.tokens {
			width, ok := t.Int()
			if !ok || width < lineLengthLeast || width > lineLengthMost || t.Text == c.tokens[i].Text {
				continue
			}
			isGeneral := languagesIn(c.doc, other.tokens) == nil
			isWidth := lineLengthIsNamed(other.tokens, j) || isGeneral && other.offset != c.offset && j+1 == len(other.tokens)
			if isWidth && (isGeneral || languagesIn(c.doc, c.tokens) == nil || len(c.passage.Cells) > 1) {
				return true
			}
		}
	}
	return false
}

// lineLengthLinter returns the linter whose setting a clause gives, if its label or heading names one and no formatter.
func lineLengthLinter(c layoutClause) intent.Tool {
	text := c.passage.Lower()
	if nearest := c.passage.Nearest(); nearest != nil {
		text += nearest.Lower()
	}
	named := xslices.Filter(tool.All(), func(t *tool.Tool) bool {
		return t.Layout != nil && t.Language() == normalize.Python && strings.Contains(text, t.Program)
	})
	if len(named) == 1 && named[0].Layout.Strength == intent.Blocks {
		return named[0].Name
	}
	return ""
}

// lineLengthIsCeiling reports whether the clause gives a hard limit over a soft one, which is what a formatter would write.
func lineLengthIsCeiling(c layoutClause) bool {
	return lineLengthHard.In(c.tokens) && slices.ContainsFunc(c.passage.Group.Passages, lineLengthSoft.InPassage)
}

// lineLengthHolds reports whether the number at i is laid down. A ban on longer lines also states their limit.
func lineLengthHolds(c layoutClause, i int) bool {
	if markup.IsAt(c.tokens, i-1, "not", "nicht") || isInRange(c.tokens, i) || !c.states(lineLengthPattern, i, i+1) {
		return false
	}
	return !c.forbids(i, i+1) || lexicon.AtMost.In(c.tokens) || lexicon.Ban.In(c.tokens[:i])
}

// isInRange reports whether the number at i is one of two, as in "80-100" and "50/72".
func isInRange(tokens []markup.Token, i int) bool {
	joins := func(mark, other int) bool {
		return other >= 0 && other < len(tokens) && tokens[mark].Is("-", "–", "/") && tokens[other].Kind == markup.Number
	}
	return joins(i-1, i-2) || joins(i+1, i+2)
}

func lineLengthIsAt(c layoutClause, i int) bool {
	next := markup.Skip(c.tokens, i+1, "-")
	if lexicon.Characters.At(c.tokens, next) > 0 || lineLengthUnit.At(c.tokens, next) > 0 {
		return lineLengthName.In(c.all) || lineLengthSubject.In(c.tokens) || lineLengthName.InPassage(c.passage.Nearest()) ||
			lineLengthFollowsFormatter(c, i)
	}
	if markup.IsAt(c.tokens, next, "lines", "%", "px", "zeilen", "行") {
		return false
	}
	return lineLengthName.At(c.tokens, next) > 0 || lineLengthIsNamed(c.tokens, i)
}

// lineLengthIsNamed reports whether a number follows the rule's name.
func lineLengthIsNamed(tokens []markup.Token, at int) bool {
	for at > 0 && lineLengthName.Before(tokens, at) == 0 && lineLengthLink.Before(tokens, at) > 0 {
		at -= lineLengthLink.Before(tokens, at)
	}
	return lineLengthName.Before(tokens, at) > 0
}

// lineLengthFollowsFormatter is for "Black (88 chars)".
func lineLengthFollowsFormatter(c layoutClause, i int) bool {
	return slices.ContainsFunc(c.all[:c.offset+i], func(token markup.Token) bool {
		layout := tool.Of(token.Text).Layout
		return layout != nil && layout.Defaults[tool.LineWidth] != nil
	})
}

package prose

import (
	"slices"

	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/topics"
	"twins/normalize"
)

var (
	semicolonName = &lexicon.Words{
		Any:     `semi:, semi":`,
		English: "semicolon, semicolons, semi-colon, semi-colons, semis, no-semicolon*, semicolon-free, semicolon-less",
		German:  "semikolon*, semikola, strichpunkt*", Spanish: "punto y coma", Portuguese: "ponto e vírgula", French: "point-virgule*",
		Russian: "точки с запятой, точка с запятой", Japanese: "セミコロン", Chinese: "分号", Korean: "세미콜론",
	}
	semicolonOff = &lexicon.Words{
		English: "omit*, false, off, disabled, drop, skip, as needed, as-needed, asneeded, no-semicolon*, semicolon-free, semicolon-less",
		German:  "weglassen, nein", Spanish: "sin", Japanese: "なし, 無し, 省略", Chinese: "无, 省略", Korean: "없음, 생략",
	}
	semicolonOn = &lexicon.Words{
		With:    []*lexicon.Words{lexicon.Use, lexicon.Must, lexicon.Always},
		English: "uses, with, yes, true, on, enabled, explicit", German: "mit, ja, setze*", Spanish: "con", Portuguese: "com", Japanese: "あり",
	}
	semicolonOtherUse = &lexicon.Words{
		English: "missing, forget, separat*, delimit*, split*, chain*, join*, command*, unnecessary, extra, redundant, empty, multiple, " +
			"etc, dash*, em, colon, colons, sentence*, interface*, member*, only, consistent*, rely*, insertion, asi",
		German: "fehlende*, getrennt",
	}
)

var semicolonsPattern = &statement.Pattern{
	Topic: topics.FormatSemicolons.Name, Sample: "always use semicolons", Forces: []statement.Force{statement.Forbids}, Provisos: true,
}

func readSemicolons(doc *document, out *facts.Set) {
	passages := doc.Markup.Find("semi", "strichpunkt", "punto y coma", "ponto e vírgula", "с запятой", "セミコロン", "分号", "세미콜론")
	for _, c := range layoutStatements(doc, passages) {
		at, ok := semicolonName.Find(c.tokens)
		if !ok || semicolonOtherUse.In(c.outsideLaterBrackets(at.End)) || !layoutIsStyle(c) {
			continue
		}
		value, ok := semicolonValue(c, at)
		if !ok || !c.states(semicolonsPattern, at.Start, at.End) {
			continue
		}
		record, ok := c.record(topics.FormatSemicolons.Name, value, nil)
		scripts := normalize.JavaScript.Related()
		if named := record.Scope.Languages; named != nil {
			scripts = slices.DeleteFunc(scripts, func(l normalize.Language) bool { return !slices.Contains(named, l) })
		}
		if record.Scope.Languages = scripts; ok && len(scripts) > 0 {
			out.State(record)
		}
	}
}

// semicolonValue reads the words next to the name, for the clause may also hold "no tabs and".
func semicolonValue(c layoutClause, at lexicon.Match) (normalize.Choice, bool) {
	tokens := c.outsideLaterBrackets(at.End)
	start, end := 0, len(tokens)
	for _, joint := range lexicon.Conjunction.FindAll(tokens) {
		if joint.End <= at.Start {
			start = joint.End
		} else if joint.Start >= at.End {
			end = min(end, joint.Start)
		}
	}
	near := tokens[start:end]
	negated, off := lexicon.Negation.In(near), semicolonOff.In(near)
	switch {
	case negated && off, !negated && c.forbids(at.Start, at.End):
		return "", false
	case negated || off:
		return topics.NoSemicolons, true
	default:
		// A bare mention counts in a list of settings.
		return topics.Semicolons, semicolonOn.In(near) || len(near) == at.End-at.Start && (quoteSingle.In(c.all) || quoteDouble.In(c.all))
	}
}

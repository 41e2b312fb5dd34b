package messages

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/regex"
	"twins/internal/topics"
	"twins/normalize"
)

// leastListed is the shortest list of strings that is taken for all the types.
const leastListed = 4

var (
	// fails finds a way for Python, JavaScript or Ruby to refuse.
	fails = xstrings.LazyRegexp(`(?i)exit ?\(? ?[1-9"'f]|exitCode *= *[1-9]|return [1-9]|SystemExit|setFailed|throw |abort`)
	// literal finds a pattern between slashes, and strings with one or three quotes.
	literal = xstrings.LazyRegexp(`(?m)^\s*(?:#|//|/?\*).*$|[=(,!&|]\s*/((?:[^/\\\n*]|\\.)(?:[^/\\\n]|\\.)*)/` +
		`|"""((?s:.*?))"""|"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|` + "`([^`]*)`")
	// stringList finds brackets that hold only quoted words, and comments.
	stringList = xstrings.LazyRegexp(`[\[({](?:\s*["'][\w-]+["']\s*,?(?:\s*(?:#|//).*)?)+\s*[\])}]`)
	quotedWord = xstrings.LazyRegexp(`(?m)(?:#|//).*$|["']([\w-]+)["']`)
)

// literalRecords reads the types and scopes from a program that is not shell. Nothing can be
// probed, so it takes only a program that can fail and holds exactly one list of types.
func (c checker) literalRecords() []intent.Record {
	code := c.code.Value
	if !namesTypes(code) || !fails().MatchString(code) {
		return nil
	}
	if c.path == "" && !strings.Contains(code, ".title") && !strings.Contains(code, ".message") {
		return nil
	}
	lists := slices.Concat(c.patternLists(), c.stringLists())
	if len(lists) != 1 {
		return nil
	}
	return lists[0]
}

func isTypeList(words []string) bool {
	return slices.Contains(words, "fix") && (slices.Contains(words, "feat") || slices.Contains(words, "feature"))
}

func (c checker) listRecord(topic intent.Topic, text facts.Text, words []string) intent.Record {
	record := c.base
	set := normalize.Closed(lowered(words)...)
	if topic == topics.CommitTypes.Name && strings.Contains(strings.ToLower(c.code.Value), "revert") {
		set = set.Tolerating("revert") // It may be exempt, or a prefix.
	}
	record.Topic, record.Value = topic, set
	record.Place, record.Tokens = locate(text, words, topic == topics.CommitScopes.Name)
	return record
}

// patternLists returns the records of each regular expression that spells out types.
func (c checker) patternLists() [][]intent.Record {
	var lists [][]intent.Record
	for _, match := range literal().FindAllStringSubmatchIndex(c.code.Value, -1) {
		group := 2 + slices.IndexFunc(match[2:], func(offset int) bool { return offset >= 0 })
		if group < 2 {
			continue
		}
		text := c.code.Slice(match[group], match[group+1])
		// A help text may show "feat|fix" too, and has no anchor.
		start := strings.TrimPrefix(strings.TrimSpace(text.Value), "(?i)")
		if !namesTypes(start) || !strings.ContainsRune(`^(\`, rune(start[0])) {
			continue
		}
		dialect, flags, pattern := regex.Python, regex.Flags(0), text.Value
		if group == 2 {
			dialect = regex.JavaScript
		} else if !strings.HasSuffix(c.code.Value[:match[0]], "r") {
			pattern = strings.ReplaceAll(pattern, `\\`, `\`)
		}
		if strings.Contains(pattern, "\n") {
			flags = regex.Verbose
		}
		if re, err := regex.Compile(dialect, pattern, flags); err == nil {
			if records := c.patternRecords(re, text); records != nil {
				lists = append(lists, records)
			}
		}
	}
	return lists
}

func (c checker) patternRecords(re *regex.Pattern, text facts.Text) []intent.Record {
	leading, _ := re.Leading()
	types := slices.DeleteFunc(wordsIn(strings.Join(leading.Texts(), " ")), func(word string) bool { return !isLower(word) })
	scopes := scopesIn(re)
	good := header{"fix", append(scopes, "core")[0], subjects[0]}
	matches := func(h header) bool {
		matched, _ := re.Match(h.String())
		return matched
	}
	if !isTypeList(types) || len(types) < leastListed || matches(good.withKind(nonsense)) {
		return nil
	}
	records := []intent.Record{c.listRecord(topics.CommitTypes.Name, text, types)}
	if len(scopes) > 1 && matches(good) && !matches(good.withScope(nonsense)) {
		records = append(records, c.listRecord(topics.CommitScopes.Name, text, scopes))
	}
	return records
}

// stringLists returns the record of each list of strings that holds types.
func (c checker) stringLists() [][]intent.Record {
	var lists [][]intent.Record
	for _, match := range stringList().FindAllStringIndex(c.code.Value, -1) {
		text := c.code.Slice(match[0], match[1])
		var words []string
		for _, quoted := range quotedWord().FindAllStringSubmatch(text.Value, -1) {
			words = append(words, wordsIn(quoted[1])...)
		}
		if isTypeList(words) && len(words) >= leastListed {
			lists = append(lists, []intent.Record{c.listRecord(topics.CommitTypes.Name, text, words)})
		}
	}
	return lists
}

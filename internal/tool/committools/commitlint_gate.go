package committools

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"twins/intent"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/regex"
	"twins/internal/syntax/tree"
)

var errUnknownParser = errors.New("the header pattern is not known")

// pattern returns the expression that takes a header apart.
func (c *lintConfig) pattern() (*regex.Pattern, error) {
	switch name := c.parserPreset.Str(); {
	case c.headerPattern.Is(tree.Regexp), c.headerPattern.Is(tree.String):
		return regex.Compile(regex.JavaScript, c.headerPattern.Text, regex.ParseFlags(c.headerPattern.Flags))
	case c.headerPattern.Node != nil:
		return nil, errUnknownParser
	case c.parserPreset.Node == nil, name == "conventional-changelog-angular":
		return regex.Compile(regex.JavaScript, `^(\w*)(?:\((.*)\))?: (.*)$`, 0)
	case name == "conventional-changelog-conventionalcommits":
		return regex.Compile(regex.JavaScript, `^(\w*)(?:\((.*)\))?!?: (.*)$`, 0)
	}
	return nil, errUnknownParser
}

// parts names the groups of the pattern. There is at least one.
func (c *lintConfig) parts() []string {
	if names := c.headerCorrespondence.Strings(); len(names) > 0 {
		return names
	}
	return []string{"type", "scope", "subject"}
}

// fills reports whether the parser gives the rules a part of the header to look at.
func (c *lintConfig) fills(part string) bool { return slices.Contains(c.parts(), part) }

// Judge implements [intent.Gate] for the rules on the header and on trailers.
func (c *lintConfig) Judge(message string) intent.Verdict {
	message = strings.TrimRight(message, "\n")
	if !c.defaultIgnores.False() && Ignored(message) {
		return intent.Pass
	}
	parts, err := c.parse(message)
	if err != nil {
		return intent.Unknown
	}
	verdict := intent.Pass
	if c.open {
		verdict = intent.Unknown
	}
	for name := range c.rules {
		switch rule := c.rule(name); {
		case !rule.known || rule.level == levelError && rule.value != nil && !rule.value.Known():
			verdict = intent.Unknown
		case rule.level != levelError:
		default:
			if outcome := rule.check(name, parts); outcome == intent.Refuse && c.ignores.Node == nil {
				return intent.Refuse
			} else if outcome != intent.Pass {
				verdict = intent.Unknown
			}
		}
	}
	return verdict
}

// parse returns the parts of a message by the names that rules use. Body and footer are not told apart.
func (c *lintConfig) parse(message string) (map[string]string, error) {
	pattern, err := c.pattern()
	if err != nil || c.headerCorrespondence.Node != nil && !c.headerCorrespondence.Known() {
		return nil, errUnknownParser
	}
	header, rest, _ := strings.Cut(message, "\n")
	parts := map[string]string{"header": header, "body": rest, "footer": rest}
	matches, err := pattern.Find(header, 1)
	for _, groups := range matches {
		for i, name := range c.parts() {
			if at := 2 * (i + 1); at < len(groups) && groups[at] >= 0 {
				parts[name] = header[groups[at]:groups[at+1]]
			}
		}
	}
	return parts, err
}

func verdictOf(holds bool) intent.Verdict {
	if holds {
		return intent.Pass
	}
	return intent.Refuse
}

func (r lintRule) check(name string, parts map[string]string) intent.Verdict {
	part, test, _ := strings.Cut(name, "-")
	text, present := parts[part]
	limit, isNumber := r.value.Int()
	switch {
	case strings.HasSuffix(test, "-length") && !isNumber:
		return intent.Unknown
	case name == "signed-off-by":
		last := parts["header"] + "\n" + parts["footer"]
		last = last[strings.LastIndexByte(strings.TrimRight(last, "\n"), '\n')+1:]
		return verdictOf(strings.HasPrefix(last, r.value.Str()) != r.never)
	case part == "body" || part == "footer":
		return r.checkBelowHeader(test, text, limit)
	case !present && !slices.Contains([]string{"type", "scope", "subject"}, part):
		return intent.Unknown
	case test == "empty":
		return verdictOf((text == "") != r.never)
	case test == "full-stop":
		header, stop := parts["header"], "."
		if r.value != nil {
			stop = r.value.Str()
		}
		ellipsis := part == "subject" && strings.HasSuffix(header, "...")
		return verdictOf((len(stop) == 1 && strings.HasSuffix(header, stop) && !ellipsis) != r.never)
	case test == "exclamation-mark":
		return verdictOf(strings.Contains(parts["header"], "!:") != r.never)
	case text == "":
		return intent.Pass
	}
	return r.checkText(part, test, text, limit)
}

func (r lintRule) checkText(part, test, text string, limit int) intent.Verdict {
	switch test {
	case "trim":
		return verdictOf(text == strings.TrimSpace(text))
	case "max-length":
		return verdictOf(lengthOf(text) <= limit)
	case "min-length":
		return verdictOf(lengthOf(text) >= limit)
	case "case":
		if first, _ := utf8.DecodeRuneInString(text); part == "subject" && !unicode.In(first, unicode.Ll, unicode.Lu, unicode.Lt) {
			return intent.Pass
		}
		return r.checkCase(text)
	case "enum":
		return r.checkEnum(part, text)
	}
	return intent.Unknown
}

func (r lintRule) checkBelowHeader(test, text string, limit int) intent.Verdict {
	switch {
	case text == "" && test == "empty":
		return verdictOf(!r.never)
	case text == "":
		return intent.Pass
	case test == "max-line-length" && !slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return lengthOf(line) > limit }):
		return intent.Pass
	}
	return intent.Unknown
}

func (r lintRule) checkEnum(part, text string) intent.Verdict {
	if !r.value.Is(tree.List) {
		return intent.Unknown
	}
	names := r.value.Strings()
	listed := func(name string) bool { return slices.Contains(names, strings.TrimPrefix(name, " ")) }
	if part != "scope" {
		return verdictOf(listed(text) != r.never)
	}
	scopes := xstrings.Split(text, `/\,`)
	if r.never {
		return verdictOf(!listed(text) && !slices.ContainsFunc(scopes, listed))
	}
	return verdictOf(len(names) == 0 || listed(text) || len(slices.DeleteFunc(scopes, listed)) == 0)
}

func (r lintRule) checkCase(text string) intent.Verdict {
	// Quoted names are left out of the test, in a way that is not modelled.
	if strings.ContainsAny(text, "`\"'") {
		return intent.Unknown
	}
	verdict := verdictOf(r.never)
	for _, name := range r.value.OneOrMany() {
		if fits, known := inCase(strings.TrimSpace(text), name.Str()); !known {
			verdict = intent.Unknown
		} else if fits {
			return verdictOf(!r.never)
		}
	}
	return verdict
}

// inCase reports whether converting a text to the named case would leave it as it is.
func inCase(text, name string) (fits, known bool) {
	first, _ := utf8.DecodeRuneInString(text)
	lower, oneWord := text == strings.ToLower(text), !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	if !unicode.IsLetter(first) {
		return false, false
	}
	switch strings.ToLower(strings.ReplaceAll(name, "-", "")) {
	case "lowercase":
		return lower, true
	case "uppercase":
		return text == strings.ToUpper(text), true
	case "sentencecase":
		return !unicode.IsLower(first), true
	case "startcase":
		return false, slices.ContainsFunc(strings.Fields(text), func(word string) bool { return 'a' <= word[0] && word[0] <= 'z' })
	case "pascalcase":
		return false, unicode.IsLower(first) || strings.Contains(text, " ")
	case "camelcase", "kebabcase", "snakecase":
		return lower && oneWord, lower && oneWord || unicode.IsUpper(first) || strings.Contains(text, " ")
	}
	return false, false
}

// lengthOf counts as JavaScript does, in UTF-16 units.
func lengthOf(text string) int {
	return len(utf16.Encode([]rune(text)))
}

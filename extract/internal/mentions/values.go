package mentions

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"twins/extract/internal/settings"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
)

// A Value is a number or an address, beside words that may be the key of a setting.
type Value struct {
	Word
	// Keys are what the words before it may be called in a config, the longest first.
	Keys []settings.Key
	// Labels give each key as it is written.
	Labels []string
	// Floor is set for "18+" and "at least 18".
	Floor bool
	// Alternatives are the numbers of a list on its line, as in "20, 22 or 24".
	Alternatives []string
}

// A Count is a number of things, as in "12 packages".
type Count struct {
	Word
	Noun string
	// Qualified is set where it may count some of many: a word stands before the noun, or the line adds others with a plus.
	Qualified bool
	// Folders are the paths on the same line.
	Folders []Path
	// Ending is that of the files which a wildcard on the line selects, as ".test.ts" in "tests/*.test.ts".
	Ending string
}

// fillers stand between a name and its value.
var fillers = &lexicon.Words{
	English: "version, versions, v, is, of, at, least, to, on, set, currently, current, pinned, minimum, min, sdk, toolchain, runtime, framework, lts",
}

// numbers reads the values and the counts of a line of prose.
func (r *reader) numbers(line Word, paths []Path) {
	if !strings.ContainsAny(line.Text[min(len(line.Text), len("1. ")):], "0123456789") {
		return
	}
	tokens := markup.Tokenize(line.Text)
	for i, token := range tokens {
		if token.Kind != markup.Number || isPartOfName(line.Text, token) {
			continue
		}
		value := Value{Word: line.slice(token.End-len(token.Text), token.End)}
		label := labelBefore(tokens[:i])
		for start := range label {
			written := strings.TrimPrefix(line.Text[label[start].Start:label[len(label)-1].End], ". ")
			if settings.KeyOf(written) != "" {
				value.Keys, value.Labels = append(value.Keys, settings.KeyOf(written)), append(value.Labels, written)
			}
		}
		if isOwnVersion(tokens[:i], label) {
			value.Keys, value.Labels = append(value.Keys, settings.OwnVersion), append(value.Labels, "version")
		}
		const reach = 3
		value.Floor = strings.HasPrefix(line.Text[token.End:], "+") || lexicon.AtLeast.In(tokens[max(0, i-reach):min(len(tokens), i+1+reach)])
		if len(value.Keys) > 0 {
			value.Alternatives = append(numbersAfter(tokens[i+1:]), numbersListed(tokens[:i])...)
			r.Values = append(r.Values, value)
		}
	}
	r.counts(line, paths)
}

func numbersAfter(tokens []markup.Token) []string {
	var numbers []string
	for i, token := range tokens {
		if token.Kind == markup.Number {
			numbers = append(numbers, token.Text)
		} else if token.Kind != markup.Punct && lexicon.Conjunction.At(tokens, i) == 0 {
			break
		}
	}
	return numbers
}

// numbersListed returns the numbers that stand side by side in a list, as in "runs on 22, 24 and not on Node 20".
func numbersListed(tokens []markup.Token) []string {
	var numbers []string
	for i, token := range tokens {
		if token.Kind == markup.Number && markup.IsAt(tokens, i+1, ",") {
			if more := numbersAfter(tokens[i:]); len(more) > 1 {
				numbers = append(numbers, more...)
			}
		}
	}
	return numbers
}

// isPartOfName recognises the numbers in "docs/01-intro", "3rd" and "2024-01-05".
func isPartOfName(line string, number markup.Token) bool {
	before, after := line[:number.Start], line[number.End:]
	return strings.HasSuffix(before, "/") || strings.HasSuffix(before, "#") || strings.HasSuffix(before, "-") && !strings.HasSuffix(before, " -") ||
		len(after) > 1 && after[0] == '-' && xstrings.IsDigit(after[1]) || strings.HasPrefix(after, "%")
}

// labelBefore returns the last words before a number, without the marks and fillers that lead up to it.
func labelBefore(tokens []markup.Token) []markup.Token {
	const longest = 3
	end := len(tokens)
	for end > 0 && (isLeadingMark(tokens[end-1]) || fillers.In(tokens[end-1:end])) {
		if end--; end > 0 && tokens[end].Is("(") && tokens[end-1].Is("]") {
			return nil
		}
	}
	// In "[Go](https://go.dev) 1.24" the words are those of the link.
	if link := slices.IndexFunc(tokens[:end], func(t markup.Token) bool { return t.Is("]") }); link >= 0 && tokens[end-1].Is(")") {
		for end--; !tokens[end].Is("]"); {
			end--
		}
	}
	start := end
	for words := 0; start > 0 && words < longest && (tokens[start-1].Kind == markup.Word || words > 0 && tokens[start-1].Is("/", ".")); start-- {
		if tokens[start-1].Kind == markup.Word {
			words++
		}
	}
	return tokens[start:end]
}

func isLeadingMark(token markup.Token) bool {
	return token.Is("*", "`", ":", "|", "(", "@", "=", ">", "^", "~", "≥", `"`, "-", "–", "]")
}

// isOwnVersion reports whether a number follows the word "version" with no name before that, or one for the project itself.
func isOwnVersion(before, label []markup.Token) bool {
	if len(label) > 0 && !label[len(label)-1].Is("project", "package", "app", "release", "latest") {
		return false
	}
	const reach = 2 // words
	words := xslices.Filter(before, func(token markup.Token) bool { return token.Kind == markup.Word })
	return markup.Has(words[max(0, len(words)-reach):], "version")
}

// counts reads each whole number that a plural noun follows.
func (r *reader) counts(line Word, paths []Path) {
	const longest = 3
	words := slices.Collect(line.split(" \t"))
	for i, word := range words {
		number := word.trim("(*", "*")
		if number.Text == "" || strings.Trim(number.Text, "0123456789") != "" || number.Text[0] == '0' || number.Text == "1" {
			continue
		}
		for skipped, next := range words[i+1 : min(len(words), i+1+longest)] {
			noun := next.trim("*`", "*`).,:;")
			if len(noun.Text) > 3 && strings.HasSuffix(noun.Text, "s") && !strings.HasSuffix(noun.Text, "ss") {
				r.Counts = append(r.Counts, Count{
					Word: number, Noun: strings.ToLower(noun.Text), Folders: slices.Clone(paths), Ending: endingIn(line.Text),
					Qualified: skipped > 0 || strings.Contains(line.Text, " + "),
				})
				break
			}
			if noun.End != next.End || noun.Text == "" || !unicode.IsLetter(rune(noun.Text[0])) || noun.Text[0] >= utf8.RuneSelf {
				break
			}
		}
	}
}

func endingIn(line string) string {
	_, rest, found := strings.Cut(line, "/*.")
	if end := strings.IndexAny(rest, "` "); found && end > 0 && !strings.ContainsAny(rest[:end], "{*") {
		return "." + rest[:end]
	}
	return ""
}

// repository reads the owner and the name in the address of a repository.
func (r *reader) repository(address Word) {
	if start, end := settings.RepositoryIn(address.Text); start < end {
		r.Values = append(r.Values, Value{Word: address.slice(start, end), Keys: []settings.Key{settings.Repository}, Labels: []string{"repository"}})
	}
}

package messages

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
	"twins/internal/topics"
	"twins/normalize"
)

const (
	// leastHelpWords is the shortest run of words that is taken for a list.
	leastHelpWords = 4
	maxHelpBytes   = 4096
)

var (
	colour = xstrings.LazyRegexp(`(\x1b|\\033|\\e)\[[0-9;]*m|\x00`)
	// helpEntry is a line such as "  - feat: a new feature" or "feat   A new feature".
	helpEntry = xstrings.LazyRegexp(`^[^\pL]*([a-z][a-z0-9-]*)(:| +[-–—:→] |  )`)
)

// helpRecords reads the list that a script prints when it refuses a message, which is a twin of the one that it checks.
func (p *prober) helpRecords(checked intent.Record, refusal shell.Path) []intent.Record {
	cue := "type"
	if checked.Topic == topics.CommitScopes.Name {
		cue = "scope"
	}
	lines := strings.Split(colour().ReplaceAllString(string(refusal.Stdout+refusal.Stderr), ""), "\n")
	for i, line := range lines {
		lead, rest, _ := strings.Cut(line, ":")
		if lead = strings.ToLower(lead); !strings.Contains(lead, cue) || strings.Contains(lead, "type") && strings.Contains(lead, "scope") {
			continue
		}
		words, open := helpList(append([]string{rest}, lines[i+1:]...))
		shared := xslices.Filter(words, func(word string) bool { return slices.Contains(checked.Value.Parts(), word) })
		if len(words) < leastHelpWords || 2*len(shared) <= len(words) {
			continue
		}
		text, ok := p.spelling(words, refusal.Writes, checked.Place)
		if !ok {
			return nil
		}
		set := normalize.Closed(words...)
		set.Open = open || xstrings.Mentions(lead, "example", "common", "e.g", "include", "including")
		record := intent.Record{Topic: checked.Topic, Value: set, Layer: intent.Prose, Owner: checked.Owner}
		record.Place, record.Tokens = locate(text, words, false)
		return []intent.Record{record}
	}
	return nil
}

// helpList reads the list that lines start with: words in a row, or one entry a line.
func helpList(lines []string) (words []string, open bool) {
	for len(lines) > 1 && strings.TrimSpace(lines[0]) == "" {
		lines = lines[1:]
	}
	if row, _ := wordRow(lines[0]); len(row) < 2 || helpEntry().MatchString(lines[0]) {
		for _, line := range lines {
			entry := helpEntry().FindStringSubmatch(line)
			if entry == nil {
				return words, strings.Contains(line, "...")
			}
			words = append(words, entry[1])
		}
		return words, false
	}
	for _, line := range lines {
		row, ends := wordRow(line)
		if words = append(words, row...); len(row) == 0 || ends {
			return words, ends
		}
	}
	return words, false
}

// wordRow returns the words of a line that holds nothing else, and whether it ends with "etc." or dots.
func wordRow(line string) (words []string, open bool) {
	open = strings.Contains(line, "...") || strings.Contains(line, "…")
	for _, word := range xstrings.Split(line, " \t,|.…'`") {
		switch {
		case word == "etc":
			open = true
		case word == "or" || word == "and":
		case !isLower(word) || strings.TrimFunc(word, isWordRune) != "" || len(wordsIn(word)) != 1:
			return nil, false
		default:
			words = append(words, word)
		}
	}
	return words, open
}

// spelling returns the source of a printed list, unless it is printed from the list that is checked.
func (p *prober) spelling(words []string, writes []shell.Write, checked intent.Place) (facts.Text, bool) {
	first := slices.IndexFunc(writes, func(write shell.Write) bool {
		return len(occurrences(string(write.Text), words[0])) > 0 && !strings.Contains(p.textAt(write.Place).Value, "(scope")
	})
	if first < 0 {
		return facts.Text{}, false
	}
	// A here-document lies after its command, so the search goes on to the end of the file.
	from := writes[first].Place
	from.End = from.Start + maxHelpBytes
	text := p.textAt(from)
	start, end := -1, 0
	for _, word := range words {
		offsets := occurrences(text.Value[end:], word)
		if len(offsets) == 0 {
			return facts.Text{}, false
		}
		if start < 0 {
			start = xstrings.LineStart(text.Value, offsets[0])
		}
		end += offsets[0] + len(word)
	}
	text = text.Slice(start, end)
	place := text.Place()
	return text, place.Path != checked.Path || place.End <= checked.Start || place.Start >= checked.End
}

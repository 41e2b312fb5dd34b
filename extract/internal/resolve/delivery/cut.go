package delivery

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"twins/intent"
	"twins/internal/config"
	"twins/internal/facts"
	"twins/internal/support/phrase"
)

// A unit is what a cap counts.
type unit string

const (
	inBytes unit = "bytes"
	// inCharacters counts as JavaScript does, in which the agents with such caps are written.
	inCharacters unit = "characters"
	inLines      unit = "lines"
)

func (u unit) weigh(r rune, size int) int {
	switch {
	case u == inBytes:
		return size
	case u == inCharacters:
		return utf16.RuneLen(r)
	case r == '\n':
		return 1
	}
	return 0
}

func (u unit) count(text string) int {
	switch u {
	case inBytes:
		return len(text)
	case inLines:
		return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + min(1, len(text))
	}
	return len(utf16.Encode([]rune(text)))
}

// head returns the longest start of text that stays within a limit.
func (u unit) head(text string, limit int) string {
	for at, r := range text {
		if limit <= 0 {
			return text[:at]
		}
		if limit -= u.weigh(r, len(string(r))); limit < 0 {
			return text[:at]
		}
	}
	return text
}

func (s *survey) budget(limit config.Cap, u unit, text string) facts.Budget {
	return facts.Budget{Name: limit.Name, Unit: string(u), Limit: s.files.Config.Cap(limit), Used: u.count(text)}
}

// nearShare is the part of a cap, as a divisor, that must be left for the cap to be far.
const nearShare = 10

// A cut is a text under a cap.
type cut struct {
	// what is the text, as the subject of a sentence, and rule says what the agent does at the cap.
	what, rule string
	help       string
	budget     facts.Budget
	text       string
	// arrives is the start of text that gets through, and place tells where an offset of text is written.
	// Where the middle is cut out, tail is the end that gets through too.
	arrives, tail string
	place         func(offset int) intent.Place
	// minor is set where the cap is only reached in some sessions.
	minor bool
	// partial is set where text is only the least that comes.
	partial bool
	context []intent.Reason
}

// judge reports a text that is over its cap, and notes one that is near it.
func (s *survey) judge(c cut) {
	b := c.budget
	amount := func(n int) string { return strings.Replace(phrase.Count(n, b.Unit), strconv.Itoa(n), grouped(n), 1) }
	fault := intent.Fault{Subject: b.Name + " " + c.what, Help: c.help, Minor: c.minor}
	reason := intent.Reason{Text: grouped(b.Used) + " of " + amount(b.Limit)}
	switch {
	case b.Room() < 0 && strings.TrimSpace(c.text[len(c.arrives):]) != "":
		fault.Title = fmt.Sprintf("%s is %s over the cap", c.what, amount(-b.Room()))
		fault.Detail = c.rule + " " + loss(c.text, c.arrives, c.tail)
		reason.Cause, reason.Place = "over", c.place(len(c.arrives))
		reason.Text += "; cut off from here"
	case b.Room() < b.Limit/nearShare && s.notes:
		fault.Minor = true
		fault.Title = fmt.Sprintf("%s has room for only %s more", c.what, amount(max(0, b.Room())))
		if c.partial {
			fault.Title = c.what + " is near the cap, or past it"
		}
		fault.Detail = c.rule
		reason.Cause, reason.Place = "near", c.place(0)
	default:
		return
	}
	fault.Reasons = append([]intent.Reason{reason}, c.context...)
	s.report(fault)
}

// loss says how much of a text arrives, and which entries do not.
func loss(text, arrives, tail string) string {
	whole, total := strings.Count(arrives+tail, "\n"), inLines.count(text)
	if total == 1 {
		return "The loss starts at " + excerpt(text[len(arrives):]) + "."
	}
	lost := lostEntries(text, arrives, tail)
	const named = 3
	if n := len(lost); n > named+1 {
		lost = append(lost[:named], fmt.Sprintf("%d more, down to %s", n-named, lost[n-1]))
	}
	return fmt.Sprintf("What arrives is %d of %d lines. Lost: %s.", whole, total, phrase.List(lost))
}

// lostEntries names what lies between the start and the end of a text that arrive.
func lostEntries(text, arrives, tail string) []string {
	return entriesOf(text[strings.LastIndexByte(arrives, '\n')+1:len(text)-len(tail)], strings.Count("\n"+arrives, "\n```")%2 == 1)
}

// entriesOf names the headings of a text or, if it has none, its lines. The text may start within a fenced block.
func entriesOf(text string, fenced bool) []string {
	var headings, lines []string
	for line := range strings.Lines(text) {
		switch title := strings.TrimLeft(line, "#"); {
		case strings.HasPrefix(line, "```"):
			fenced = !fenced
		case !fenced && strings.HasPrefix(line, "##") && strings.HasPrefix(title, " "):
			headings = append(headings, excerpt(title))
		case strings.TrimSpace(line) != "":
			lines = append(lines, excerpt(line))
		}
	}
	if len(headings) > 0 {
		return headings
	}
	return lines
}

func excerpt(line string) string {
	const longest = 40
	line = strings.Trim(line, " \t\n-*|")
	if start := inCharacters.head(line, longest); start != line {
		line = start + "…"
	}
	return "“" + line + "”"
}

// grouped writes a number with commas between its thousands.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// placeIn returns a function that gives the line of a file at an offset from start.
func (s *survey) placeIn(name string, start int) func(int) intent.Place {
	return func(offset int) intent.Place {
		file, ok := s.files.Open(name)
		if !ok {
			return s.files.Top(name)
		}
		at := min(start+offset, len(file.Text))
		before, after := lineAround(file.Text, intent.Span{Start: at, End: at})
		return file.Place(intent.Span{Start: at - len(before), End: at + len(after)})
	}
}

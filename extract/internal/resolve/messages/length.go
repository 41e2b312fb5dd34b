package messages

import (
	"slices"
	"strconv"
	"strings"

	"twins/intent"
	"twins/internal/syntax/regex"
	"twins/internal/syntax/shell"
	"twins/internal/topics"
	"twins/normalize"
)

// The range in which a number can be a limit on the header.
const (
	leastLimit    = 30
	greatestLimit = 500
)

// lengthRecords tries headers around each number that a good one is checked against. A bound on the
// part after the colon, as in ": .{1,50}$", does not show at its own number, and is no limit on the header.
func (p *prober) lengthRecords(good header) []intent.Record {
	short := p.run(good.String())
	if len(short) == 0 {
		return nil
	}
	refuses := func(length int) bool {
		line := good.String()
		long := p.run((line + strings.Repeat("x", max(0, length-len(line))))[:length])
		// What is printed does not count, since a lower number may only bring a warning.
		return long.refused() && (!short.refused() || !sameExit(short[0], long[0]))
	}
	for _, check := range short[0].Checks {
		for _, n := range numbersIn(check) {
			if n < leastLimit || n > greatestLimit || !refuses(n+1) || refuses(n-1) {
				continue
			}
			// "Less than 73" means 72, and "less than 72" is how people say 72 too.
			limit := n
			if isRound(n-1) && refuses(n) {
				limit--
			}
			return []intent.Record{p.lengthRecord(check, n, limit)}
		}
	}
	return nil
}

func isRound(n int) bool { return n%10 == 0 || n == 72 }

func numbersIn(check shell.Check) []int {
	var numbers []int
	if check.Kind == shell.Compare {
		for _, side := range []shell.Text{check.Pattern, check.Subject} {
			n, _ := strconv.Atoi(string(side))
			numbers = append(numbers, n)
		}
	} else if check.Kind == shell.Regexp && strings.Contains(string(check.Pattern), "{") {
		if re, err := regex.Compile(check.Dialect, string(check.Pattern), 0); err == nil {
			for _, bound := range re.Bounds() {
				numbers = append(numbers, max(bound.Min, bound.Max))
			}
		}
	}
	return numbers
}

func (p *prober) lengthRecord(check shell.Check, written, limit int) intent.Record {
	record := p.base
	record.Topic, record.Value, record.Gate = topics.CommitHeaderLength.Name, normalize.Max(limit), p
	record.Place = p.textAt(check.Place).Place()
	digits := strconv.Itoa(written)
	for _, place := range slices.Concat([]intent.Place{check.Place}, check.Sources) {
		if text := p.textAt(place); len(occurrences(text.Value, digits)) > 0 {
			if record.Place, record.Tokens = locate(text, []string{digits}, false); written != limit {
				record.Tokens = nil
			}
			break
		}
	}
	return record
}

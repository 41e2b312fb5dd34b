package relist

import (
	"slices"
	"strings"

	"twins/internal/support/xslices"
)

// cells splits a line at the bars that are not escaped.
func cells(line string) []string {
	all := strings.Split(strings.ReplaceAll(line, `\|`, "\x00"), "|")
	for i := range all {
		all[i] = strings.ReplaceAll(all[i], "\x00", `\|`)
	}
	return all
}

func (e entry) cell(column int) string { return cells(e.line())[column] }

// column returns the index of the cell that holds the word.
func (e entry) column() int { return len(cells(e.head)) - 1 }

func (b block) isTable() bool {
	n := len(cells(b[0].line()))
	return n > 1 && b.all(func(e entry) bool { return len(cells(e.line())) == n && e.column() == b[0].column() })
}

// descriptionColumn returns the column that says the most in words that are neither code nor examples, or -1.
func (b block) descriptionColumn() int {
	best, most := -1, 0
	for column := range cells(b[0].line()) {
		wordy := 0
		for _, e := range b {
			cell := strings.TrimSpace(e.cell(column))
			isExample := strings.HasPrefix(cell, "`") || strings.HasPrefix(cell, e.word+":") || strings.HasPrefix(cell, e.word+"(")
			if !isExample && strings.ContainsFunc(withoutEmoji(cell), isWordRune) {
				wordy++
			}
		}
		texts := b.texts(column)
		said := len(strings.Join(xslices.Set(slices.Clone(texts)), ""))
		if column != b[0].column() && 2*wordy > len(b) && languageOf(texts) != nil && said > most {
			best, most = column, said
		}
	}
	return best
}

func (b block) texts(column int) []string {
	texts := make([]string, len(b))
	for i, e := range b {
		texts[i] = strings.TrimSpace(e.cell(column))
	}
	return texts
}

// newRow fills in the word, its description, and what all rows have in common. It invents nothing for the other cells.
func (b block) newRow(word, description string) string {
	model, described := b[len(b)-1], b.descriptionColumn()
	row := cells(model.line())
	for column, old := range row {
		var text string
		switch texts := b.texts(column); {
		case column == model.column():
			lead := cells(model.head)[column]
			text = strings.TrimSpace(withoutEmoji(lead) + word + layoutOf(model).closing)
		case column == described:
			text = description
		case len(slices.Compact(texts)) == 1:
			continue
		}
		margin, _ := split(old, " ")
		margin = margin[:min(1, len(margin))]
		row[column] = margin + text
		if b.all(func(e entry) bool { return columns(e.cell(column)) == columns(old) }) {
			row[column] += strings.Repeat(" ", max(columns(old)-columns(row[column]), len(margin)))
		} else if text != "" && strings.HasSuffix(old, " ") {
			row[column] += " "
		}
	}
	return strings.Join(row, "|")
}

package topics

import "twins/normalize"

// FormatQuotes is the mark around string literals.
var FormatQuotes = declare(Definition{
	Name:     "format.quotes",
	Portable: true,
	Title:    "quote styles",
	Explanation: "Single or double quotes around strings, compared file by file. A configured formatter counts with " +
		"its default. Quotes in JSX and around docstrings are left out.",
})

// The values of [FormatQuotes].
const (
	SingleQuotes normalize.Choice = "single quotes"
	DoubleQuotes normalize.Choice = "double quotes"
)

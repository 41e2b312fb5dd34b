package topics

// FormatLineLength is the width at which lines of code end.
var FormatLineLength = declare(Definition{
	Name:     "format.line-length",
	Portable: true,
	Title:    "line lengths",
	Unit:     "characters",
	Explanation: "The most characters that a line of code may have, compared file by file. A configured formatter " +
		"counts with its default. A linter that allows more than the formatter writes is a deliberate ceiling, and agrees.",
})

package topics

import "twins/normalize"

// FormatSemicolons is whether statements end in a semicolon.
var FormatSemicolons = declare(Definition{
	Name:     "format.semicolons",
	Portable: true,
	Title:    "rules on semicolons",
	Explanation: "Whether statements in JavaScript and TypeScript end in a semicolon, compared file by file. " +
		"A configured formatter counts with its default.",
})

// The values of [FormatSemicolons].
const (
	Semicolons   normalize.Choice = "semicolons"
	NoSemicolons normalize.Choice = "no semicolons"
)

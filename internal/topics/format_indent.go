package topics

// FormatIndent is what one level of indentation is made of.
var FormatIndent = declare(Definition{
	Name:     "format.indent",
	Portable: true,
	Title:    "rules on indentation",
	Unit:     "spaces",
	Explanation: "Tabs, or a number of spaces, compared file by file. A configured formatter counts with its default " +
		"and with what it takes from EditorConfig. The width at which a tab is shown states nothing.",
})

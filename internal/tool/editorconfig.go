package tool

// EditorConfig is no program, and has its options in each section.
var EditorConfig = declare(Tool{
	Name: "EditorConfig", Commands: []string{},
	Config: Search{Order: []string{".editorconfig"}},
	Layout: &Layout{Options: []Option{
		{Setting: LineWidth, Key: "max_line_length"},
		{Setting: IndentStyle, Key: "indent_style"},
		{Setting: IndentSize, Key: "indent_size"},
		{Setting: QuoteStyle, Key: "quote_type"},
	}},
})

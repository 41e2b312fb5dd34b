package style

import (
	"twins/extract/internal/configs"
	"twins/internal/facts"
)

var rustfmtSearch = configs.Search{Tool: facts.Rustfmt, Order: []string{".rustfmt.toml", "rustfmt.toml"}}

var rustfmtOptions = options{
	{facts.LineWidth, "max_width", width},
	{facts.IndentStyle, "hard_tabs", indentStyle},
	{facts.IndentSize, "tab_spaces", indentSize},
}

func readRustfmt(config configs.Config, out *facts.Set) {
	section := rustfmtOptions.section(config.File, config.Root)
	if config.Root.Get("disable_all_formatting").True() {
		section = facts.Silence(nil)
	}
	ignored := filter{dir: config.Dir()}.ignoring(config.Root.Get("ignore").Strings()...)
	out.Add(newStyle(facts.Rustfmt, config, section, ignored))
}

package style

import (
	"slices"

	"twins/extract/internal/configs"
	"twins/internal/facts"
)

var golangciSearch = configs.Search{Tool: facts.GolangciLint, Order: configs.Named(".golangci", "json", "toml", "yaml", "yml")}

// The paths are those of version 1 and of version 2.
var (
	lllOptions = options{
		{facts.LineWidth, "linters-settings.lll.line-length", width},
		{facts.LineWidth, "linters.settings.lll.line-length", width},
	}
	golinesOptions = options{{facts.LineWidth, "formatters.settings.golines.max-len", width}}
)

func readGolangci(config configs.Config, out *facts.Set) {
	linters := config.Root.Get("linters")
	all := linters.Get("enable-all").True() || linters.Get("default").Str() == "all"
	lll, golines := facts.Silence(nil), facts.Silence(nil)
	if (all || slices.Contains(linters.Get("enable").Strings(), "lll")) && !slices.Contains(linters.Get("disable").Strings(), "lll") {
		lll = lllOptions.section(config.File, config.Root)
	}
	if slices.Contains(config.Root.Get("formatters", "enable").Strings(), "golines") {
		golines = golinesOptions.section(config.File, config.Root)
	}
	out.Add(newStyle(facts.GolangciLint, config, lll))
	out.Add(newStyle(facts.Golines, config, golines))
}

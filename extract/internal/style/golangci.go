package style

import (
	"slices"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/tool"
)

func readGolangci(t *tool.Tool, config configs.Config, out *facts.Set) {
	linters := config.Root.Get("linters")
	all := linters.Get("enable-all").True() || linters.Get("default").Str() == "all"
	lll, golines := facts.Silence(nil), facts.Silence(nil)
	if (all || slices.Contains(linters.Get("enable").Strings(), "lll")) && !slices.Contains(linters.Get("disable").Strings(), "lll") {
		lll = table(t, config.File, config.Root)
	}
	if slices.Contains(config.Root.Get("formatters", "enable").Strings(), "golines") {
		golines = table(tool.Golines, config.File, config.Root)
	}
	out.Add(newStyle(t, config, lll))
	out.Add(newStyle(tool.Golines, config, golines))
}

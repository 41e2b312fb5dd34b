package runtimes

import (
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/tool/toolchain"
	"twins/normalize"
)

func readComposer(file *source.File, out *facts.Set) {
	out.Add(&facts.Project{Ecosystem: facts.PHP, Dir: file.Dir()})
	if !strings.Contains(file.Text, `"php"`) {
		return
	}
	c := claimant{file, out, facts.FromManifest, file.Dir()}
	c.setting(file.Tree().Get("require", "php"), func(text facts.Text) *facts.Claim {
		return enforced(toolchain.PHP.Range(text, normalize.Supported))
	})
	c.setting(file.Tree().Get("config", "platform", "php"), func(text facts.Text) *facts.Claim { return copied(toolchain.PHP.Pin(text)) })
}

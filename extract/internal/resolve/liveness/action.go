package liveness

import (
	"strings"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/tool/toolchain"
)

// actionWithoutJS is the version from which commitlint's action refuses a config that is named *.js.
const actionWithoutJS = 6

// checkActions reports steps of commitlint's action that stop before they look at a message.
func (p *project) checkActions() {
	for _, step := range p.found.Steps() {
		if step.Uses != "wagoid/commitlint-github-action" || toolchain.Major(step.Version) < actionWithoutJS {
			continue
		}
		config, _ := step.Input("configFile")
		if len(config.Values) != 1 || !strings.HasSuffix(config.Values[0].Value, ".js") {
			continue
		}
		if file, ok := p.files.Open(source.Join("", config.Values[0].Value)); ok {
			p.report(intent.Fault{
				Subject: "commitlint action", Title: "commitlint's action refuses its config, and checks no message",
				Help: "rename the config to .mjs or .cjs",
				Reasons: []intent.Reason{
					{Cause: "js-config", Text: "from version 6 on, configFile must not end in .js", Place: config.Place, Layer: intent.CI},
					becauseOf(file.Top(), "", "is never read there"),
				},
			})
		}
	}
}

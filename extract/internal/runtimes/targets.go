package runtimes

import (
	"strings"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/tool"
	"twins/internal/tool/toolchain"
)

// targets adds the versions of a runtime that the checkers of the claimant's folder are told to aim at.
func (c claimant) targets(runtime *toolchain.Tool) {
	for _, t := range tool.All() {
		if t.TargetKey == "" || toolchain.EcosystemOf(t.Language()) != runtime.Ecosystem {
			continue
		}
		config, ok := configs.In(c.file.Files, t, c.dir)
		if !ok {
			continue
		}
		for _, target := range config.Option(t, t.TargetKey).OneOrMany() {
			claimant{config.File, c.out, c.source, c.dir}.setting(target, func(text facts.Text) *facts.Claim {
				if minor, isTag := strings.CutPrefix(text.Value, "py3"); isTag {
					return copied(runtime.Pin(facts.Implied("3."+minor, text.Place())))
				}
				return copied(runtime.Pin(text))
			})
		}
	}
}

// copied marks a claim, which may be nil, as one that only repeats a supported version.
func copied(claim *facts.Claim) *facts.Claim {
	if claim != nil {
		claim.Copy = true
		claim.Loosen()
		untouchable(claim) // Raising one item of a list would repeat the next.
	}
	return claim
}

// untouchable marks a claim, which may be nil, as one whose number cannot simply be replaced.
func untouchable(claim *facts.Claim) *facts.Claim {
	if claim != nil {
		claim.Tokens = nil
	}
	return claim
}

package repair

import (
	"cmp"
	"slices"
	"strings"

	"twins/corpus"
	"twins/intent"
	"twins/internal/config"
	"twins/internal/config/baseline"
	"twins/internal/git"
	"twins/internal/report"
	"twins/internal/secret"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
)

// forbidden objects to a change of the terms on which it is judged.
func forbidden(diff git.Diff) string {
	if touched := diff.Touched(config.Path, ".twins.yml", baseline.Path); len(touched) > 0 {
		return "The change edits " + phrase.List(touched) + ", which does not count as mending."
	}
	return ""
}

// copiedInertAt objects to the prompt's stand-in for "@" in a file that had none.
func copiedInertAt(diff git.Diff) string {
	for _, file := range diff {
		var had, has bool
		for _, line := range file.Lines {
			if strings.Contains(line.Text, secret.InertAt) {
				had, has = had || line.Sign != '+', true
			}
		}
		if has && !had {
			return "The change writes " + secret.InertAt + " into " + report.Plain(file.Path) + ", where the ordinary at sign belongs."
		}
	}
	return ""
}

// ratchet objects unless the finding is gone, none is new, and every rule is still there.
func (c *candidate) ratchet(before *state, finding intent.Finding, work *corpus.Snapshot) error {
	earlier, err := work.Commit(before.commit)
	if err != nil {
		return err
	}
	progress, err := before.mark.Compare(earlier, work)
	if err != nil {
		return err
	}
	if progress.Unheeded > 0 {
		c.objection = "The change adds a twins:ignore comment, which does not count as mending."
		return nil
	}
	if left := remnants(finding, before.findings, progress.Findings); len(left) > 0 {
		c.objection = "The finding is still there:\n\n" + report.Describe(left...)
		return nil
	}
	rules := inventoryOf(progress.Facts)
	c.objection = cmp.Or(
		report.Regressions(progress.New, progress.Broken),
		deletion(before.rules.lostIn(rules, finding)),
		deletion(before.struckIn(rules, c.diff, finding)),
		deletion(before.erasedIn(work, c.diff, finding)),
		deletion(before.bystanderLostIn(work, c.diff, finding)),
	)
	if c.objection == "" {
		c.state, err = stateOf(c.commit, work)
	}
	return err
}

func deletion(what string) string {
	if what == "" {
		return ""
	}
	return "The change removes or weakens " + report.Plain(what) + ", which does not count as mending."
}

// remnants returns the findings of a later state that hold some of a finding's differences, even if narrowed or moved.
// A finding that was there before and merely shares a difference is none.
func remnants(finding intent.Finding, before, after []intent.Finding) []intent.Finding {
	differences := baseline.Of([]intent.Finding{finding})
	return xslices.Without(after, func(later intent.Finding) bool {
		isOther := later.ID() != finding.ID() && slices.ContainsFunc(before, func(f intent.Finding) bool { return f.ID() == later.ID() })
		return isOther || !slices.ContainsFunc(later.Keys, differences.Covers)
	})
}

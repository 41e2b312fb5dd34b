package delivery

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
)

// A dialect holds the keys by which an agent attaches a rule file, and the keys of other agents that people write by mistake.
type dialect struct {
	title, own string
	foreign    []string
}

var dialects = map[intent.Tool]dialect{
	cursor:  {"Cursor", "globs or alwaysApply", []string{"paths", "applyTo", "glob", "always_apply", "always-apply", "fileMatchPattern"}},
	copilot: {"Copilot", "applyTo", []string{"paths", "globs", "alwaysApply", "apply_to", "appliesTo", "applies_to", "fileMatchPattern"}},
}

func (s *survey) checkFrontmatter() {
	var headless []intent.Reason
	var lacking bool
	var unattached []intent.Fault
	for _, doc := range s.docs {
		switch {
		case !atRoot(doc) || doc.Referrer != nil:
		case doc.Role == facts.AgentRules:
			unattached = append(unattached, s.checkTrigger(doc)...)
		case doc.Role == facts.Subagent && doc.Agent == claude:
			if reason, ok := s.unlisted(doc); ok {
				headless = append(headless, reason)
				lacking = lacking || xstrings.Mentions(doc.Markup.Slice(doc.Markup.Frontmatter), "name", "description", "tools", "model")
			}
		}
	}
	for _, fault := range byCause(unattached) {
		s.report(fault)
	}
	if len(headless) > 0 {
		s.report(intent.Fault{
			// A file with none of a subagent's keys may be a page that people hand to the model.
			Subject: "subagents", Minor: !lacking,
			Title:   "Claude Code passes over " + phrase.Count(len(headless), "subagents"),
			Detail:  "It offers a subagent only if the file starts with frontmatter that has a name and a description.",
			Help:    "add name and description to the frontmatter",
			Reasons: headless,
		})
	}
}

// byCause joins the faults that take the same remedy, as the files of one template do.
func byCause(faults []intent.Fault) []intent.Fault {
	var joined []intent.Fault
	for _, fault := range faults {
		i := slices.IndexFunc(joined, func(known intent.Fault) bool { return known.Help == fault.Help })
		if i < 0 {
			joined = append(joined, fault)
			continue
		}
		joined[i].Reasons = append(joined[i].Reasons, fault.Reasons...)
		joined[i].Title = phrase.Count(len(joined[i].Reasons), "rule files") + " are never attached by themselves"
	}
	return joined
}

// lackedKeys returns the keys without which Claude Code does not offer a subagent, as far as they are missing.
func lackedKeys(doc *facts.Document) []string {
	return xslices.Without([]string{"name", "description"}, func(key string) bool { return hasKey(doc.Markup, key) })
}

// unlisted says why Claude Code does not offer a subagent.
func (s *survey) unlisted(doc *facts.Document) (intent.Reason, bool) {
	lacks := lackedKeys(doc)
	if len(lacks) == 0 || path.Base(source.Dir(doc.Path)) != "agents" || describesFolder(doc.Path) || s.isPointedTo(doc.Path) {
		return intent.Reason{}, false
	}
	return intent.Reason{Cause: "frontmatter " + path.Base(doc.Path), Text: "has no " + strings.Join(lacks, " and no "), Place: s.files.Top(doc.Path)}, true
}

// checkTrigger returns the faults of a rule file whose frontmatter means to attach it, and does not.
func (s *survey) checkTrigger(doc *facts.Document) (faults []intent.Fault) {
	file, ok := s.files.Open(doc.Path)
	if !ok {
		return nil
	}
	report := func(cause, text string, place intent.Place, detail, help string) {
		faults = append(faults, intent.Fault{
			Subject: "frontmatter", Title: path.Base(doc.Path) + " is never attached by itself",
			Detail: detail, Help: help, Reasons: []intent.Reason{{Cause: cause + " " + path.Base(doc.Path), Text: text, Place: place}},
		})
	}
	if key, span, ok := keyIn(doc.Markup, "trigger", "inclusion"); ok && doc.Loading == facts.LoadedOnPath && doc.Scope.Dir == "" && doc.Agent != cursor {
		pattern, byPattern := map[string]string{"glob": "globs", "fileMatch": "fileMatchPattern"}[doc.Frontmatter.Get(key).Str()]
		if byPattern && !hasKey(doc.Markup, pattern) {
			report("no-pattern", "has no "+pattern, file.Place(span), "It is to be loaded for the files that match a pattern, and gives none.", "add "+pattern)
		}
	}
	d, ok := dialects[doc.Agent]
	if !ok || doc.Loading != facts.LoadedManually && doc.Loading != facts.LoadedOnDemand || len(doc.Aliases) > 0 {
		return faults
	}
	if key, span, ok := keyIn(doc.Markup, d.foreign...); ok && !s.isPointedTo(doc.Path) {
		report("wrong-key", d.title+" does not know "+key, file.Place(span),
			d.title+" attaches a rule file by "+d.own+", and by no other key.", "replace "+key+" with "+d.own)
	} else if span, ok := lateFrontmatter(doc); ok {
		report("late-frontmatter", "is read as text", file.Place(span),
			"Frontmatter counts only at the very top of a file.", "move the frontmatter to line 1")
	}
	return faults
}

// maxPreamble is how far down a block of settings is still taken for misplaced frontmatter.
const maxPreamble = 400

// lateFrontmatter finds a block that would attach the file if no text stood before it.
func lateFrontmatter(doc *facts.Document) (intent.Span, bool) {
	text := doc.Markup.Text
	at := strings.Index(text[:min(len(text), maxPreamble)], "\n---\n") + 1
	if at == 0 || doc.Markup.Frontmatter.End > 0 || strings.TrimSpace(text[:at]) == "" || doc.Markup.InCode(at) {
		return intent.Span{}, false
	}
	block, _, closed := strings.Cut(text[at+len("---"):], "\n---")
	meant := strings.Contains(block, "\nalwaysApply: true") || strings.Contains(block, "\napplyTo: ")
	return intent.Span{Start: at, End: at + len("---")}, closed && meant
}

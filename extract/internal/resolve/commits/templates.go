package commits

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/topics"
)

// Templates compares the commit templates with what commit.template names. Both are faults of one clone.
var Templates = pass.Pass{Name: "commit templates", Run: func(files *source.Files, found *facts.Set, options pass.Options) {
	if !options.Install || !files.Git().Exists() {
		return
	}
	active, setting := files.Git().Template()
	if active != "" && !strings.HasPrefix(setting.Value, ":(optional)") && (setting.Scope == git.Local || options.Notes) {
		if _, err := files.Read(active); errors.Is(err, fs.ErrNotExist) {
			found.Report(missingTemplate(active, setting))
		}
	}
	if options.Notes {
		reportUnused(files, found, active, setting)
	}
}}

// reportUnused notes the first tracked template, unless one of them is switched on.
func reportUnused(files *source.Files, found *facts.Set, active string, setting git.Setting) {
	used, _ := files.Stat(active)
	var unused []string
	for _, document := range facts.All[*facts.Document](found) {
		if info, _ := files.Stat(document.Path); document.Role == facts.CommitTemplate && info.Tracked {
			if active != "" && info.Real == used.Real {
				return
			}
			unused = append(unused, document.Path)
		}
	}
	if len(unused) == 0 {
		return
	}
	file, ok := files.Open(unused[0])
	if !ok {
		return
	}
	fault := intent.Fault{
		Kind: intent.Dead, Topic: topics.Install.Name, Subject: "commit template", Minor: true,
		Title:   "the commit template is not switched on",
		Detail:  fmt.Sprintf("Git shows %s only in clones where commit.template names it.", file.Path),
		Help:    "git config commit.template " + file.Path,
		Reasons: []intent.Reason{{Cause: "not-configured", Text: "not in use in this clone", Place: file.Top(), Layer: intent.CommitTemplate}},
	}
	if active != "" {
		fault.Reasons = append(fault.Reasons, intent.Reason{Text: "names " + active, Place: setting.Place(), Layer: intent.Config})
	}
	found.Report(fault)
}

func missingTemplate(name string, setting git.Setting) intent.Fault {
	return intent.Fault{
		Kind: intent.Dead, Topic: topics.Install.Name, Subject: "commit.template",
		Title:   "commit.template names a file that is missing",
		Detail:  "Git refuses every commit whose message would be written in the editor.",
		Help:    fmt.Sprintf("create %s, or run git config --%s --unset commit.template", name, setting.Scope),
		Reasons: []intent.Reason{{Cause: "template-missing", Text: name + " does not exist", Place: setting.Place(), Layer: intent.Config}},
	}
}

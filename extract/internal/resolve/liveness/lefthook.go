package liveness

import (
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/support/xslices"
	"twins/internal/syntax/regex"
)

// checkLefthookGlobs reports a command of lefthook whose globs fit no file, where some file was plainly meant.
func (p *project) checkLefthookGlobs(hook *facts.GitHook) {
	filter := hook.Filter
	getsFiles := hook.Stage == facts.PreCommit || hook.Stage == facts.PrePush
	if !getsFiles || filter.Undecided || hook.File != "" || slices.ContainsFunc(filter.Globs, func(glob string) bool {
		return firstFit(filter, glob, p.files.Paths()) != ""
	}) {
		return
	}
	for _, glob := range filter.Globs {
		if meant, help := p.meantBy(filter, glob); meant != "" {
			p.report(intent.Fault{
				Subject: "filter of " + hook.Name, Title: fmt.Sprintf("the hook %s never gets a file", hook.Name), Help: help,
				Reasons: []intent.Reason{because(hook, "filter "+hook.Name, fmt.Sprintf("`%s` fits no file, and seems to be meant for %s", glob, meant))},
			}, hook)
			return
		}
	}
}

// meantBy returns a file that a glob would fit but for a slip or a move, and how to mend that.
func (p *project) meantBy(filter facts.FileFilter, glob string) (name, help string) {
	mended := asMeant(strings.TrimPrefix(glob, "./"))
	spellings := []string{mended}
	if filter.Root != "" { // A glob counts from the top, whatever the root.
		spellings = append(spellings, filter.Root+"/"+mended)
	}
	if !filter.Doublestar { // There, "**/" needs at least one folder.
		spellings = append(spellings, xslices.Map(spellings, func(glob string) string { return strings.ReplaceAll(glob, "**/", "") })...)
	}
	for _, spelling := range spellings {
		if name := firstFit(filter, spelling, p.files.Own()); name != "" {
			return name, fmt.Sprintf("write `%s`", spelling)
		}
	}
	return p.successorOf(func(names []string) string { return firstFit(filter, glob, names) }), "correct its `glob`"
}

// firstFit returns the first name below a filter's root that a glob fits, or "". One that cannot be read may fit any.
func firstFit(filter facts.FileFilter, glob string, names []string) string {
	fits := regex.Glob(strings.ToLower(glob), filter.Doublestar)
	return xslices.Find(names, func(name string) bool {
		return fits == nil || strings.HasPrefix(name, filter.Root) && fits(strings.ToLower(name))
	})
}

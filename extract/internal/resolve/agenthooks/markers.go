package agenthooks

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
)

// shortestMarker is the length below which a part of a file's name is too common to be searched for.
const shortestMarker = 6

// checkMarkers reports a hook that waits for a file which only a script that never runs would write.
func (r *review) checkMarkers(idle []idleScript) {
	for _, hook := range r.hooks {
		for _, script := range hook.Scripts {
			if !hook.Live() {
				idle = append(idle, idleScript{path: script.Path, text: r.files.Text(script.Path)})
			}
		}
	}
	writers := xslices.Filter(idle, func(script idleScript) bool { return xstrings.Mentions(script.text, "touch", ">", "write") })
	// Without a script that is meant to write it, the file may be anyone's to make, and is worth a note at most.
	if len(writers) == 0 && !r.options.Notes {
		return
	}
	for _, hook := range r.hooks {
		text := launch.Source(r.files, hook)
		if !hook.Live() || !signalsRefusal(text) || !xstrings.Mentions(text, "-f ", "-e ", "-s ") {
			continue
		}
		for _, marker := range r.testedFiles(hook) {
			r.checkMarker(hook, marker, writers)
		}
	}
}

// testedFiles returns the absent files that a hook tests for on a way to a refusal.
func (r *review) testedFiles(hook *facts.AgentHook) []shell.Access {
	result, _ := launch.Run(r.files, hook, shell.Hole)
	var tested []shell.Access
	var written []shell.Text
	for _, way := range result.Paths {
		for _, access := range way.Accesses {
			known := slices.ContainsFunc(tested, func(other shell.Access) bool { return other.Path == access.Path })
			if access.Kind == shell.Written {
				written = append(written, access.Path)
			} else if access.Kind == shell.Tested && !known && refuses(way) && !r.files.Exists(string(access.Path)) {
				tested = append(tested, access)
			}
		}
	}
	return slices.DeleteFunc(tested, func(access shell.Access) bool { return slices.Contains(written, access.Path) })
}

func refuses(way shell.Path) bool { return way.Status == 2 || signalsRefusal(string(way.Stdout)) }

func (r *review) checkMarker(hook *facts.AgentHook, marker shell.Access, writers []idleScript) {
	name := knownPart(marker.Path)
	at := slices.IndexFunc(writers, func(script idleScript) bool { return writes(script.text, name) })
	temporary := strings.HasPrefix(string(marker.Path), "/tmp/")
	isWorthReporting := at >= 0 || temporary && r.options.Notes && r.waitsFor(marker)
	if len(name) < shortestMarker || !isWorthReporting || r.othersKnow(hook, name) {
		return
	}
	fault := intent.Fault{
		Subject: "marker " + name, Minor: at < 0,
		Title:   "no live hook writes the file that " + hook.Name() + " waits for",
		Detail:  "The hook tests for " + marker.Path.String() + ", so that test always comes out the same way.",
		Help:    "write the file from a hook, or remove the test",
		Reasons: []intent.Reason{{Cause: "no-writer", Text: "waits for it", Place: marker.Place}},
	}
	if at >= 0 {
		writer := writers[at].path
		fault.Help = "have a hook run " + writer
		fault.Reasons = slices.Insert(fault.Reasons, 0, intent.Reason{Text: "would write it, and never runs", Place: r.placeOf(writer, name)})
	}
	r.report(fault)
}

// knownPart returns the longest stretch of a file's name that is the same in every session.
func knownPart(name shell.Text) string {
	return slices.MaxFunc(strings.Split(path.Base(string(name)), shell.Hole), func(a, b string) int { return len(a) - len(b) })
}

// writes reports whether a script writes a file of that name, directly or through the variable that holds it.
func writes(text, name string) bool {
	names := []string{name}
	for line := range strings.Lines(code(text)) {
		if !xstrings.Mentions(line, names...) {
			continue
		}
		if _, target, redirected := strings.Cut(line, ">"); redirected && xstrings.Mentions(target, names...) || xstrings.Mentions(line, "touch", "write") {
			return true
		}
		if variable, _, assigns := strings.Cut(strings.TrimSpace(line), "="); assigns && variable != "" {
			names = append(names, strings.TrimSpace(variable))
		}
	}
	return false
}

// othersKnow reports whether a live hook, a task or a page of rules speaks of a marker, and so may see to it.
func (r *review) othersKnow(waiter *facts.AgentHook, name string) bool {
	return r.files.Generated(name, "") || slices.ContainsFunc(r.hooks, func(hook *facts.AgentHook) bool {
		return hook.Live() && (writes(launch.Source(r.files, hook), name) || hook != waiter && r.sharesLibrary(hook, name))
	}) || slices.ContainsFunc(facts.All[*facts.Document](r.found), func(doc *facts.Document) bool {
		return strings.Contains(doc.Markup.Text, name)
	})
}

// sharesLibrary reports whether a hook writes the marker under a name that it gets from a sourced file.
func (r *review) sharesLibrary(hook *facts.AgentHook, name string) bool {
	result, _ := launch.Run(r.files, hook, shell.Hole)
	return slices.ContainsFunc(result.Paths, func(way shell.Path) bool {
		return slices.ContainsFunc(way.Accesses, func(access shell.Access) bool {
			return access.Kind == shell.Written && strings.Contains(string(access.Path), name)
		})
	})
}

// waitsFor tells a file that lifts a refusal from one that causes it, such as a lock.
func (r *review) waitsFor(marker shell.Access) bool {
	text := r.files.Text(marker.Place.Path)
	return marker.Place.End <= len(text) && xstrings.Mentions(xstrings.LineAt(text, marker.Place.Start), "! -f", "! -e", "! -s", "! [", "] ||")
}

package liveness

import (
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
	"twins/internal/tool"
)

const (
	// maxProbes bounds the checks of one hook that are made to fail.
	maxProbes = 12
	// remarkLines is how far from a command a comment or a message may speak of it.
	remarkLines = 4
)

// checkStatus reports checks whose failure does not reach git.
func (p *project) checkStatus(hook *facts.GitHook) {
	if !hook.Stage.CanRefuse() || hook.Assumed && hook.File != "" || !hook.Works() {
		return
	}
	commands := facts.Reach(hook.Calls, func(call *facts.Invocation) bool { return call.Task != nil })
	probes := xslices.Filter(commands, func(call *facts.Invocation) bool { return judgeBehind(call) != nil })
	own := slices.DeleteFunc(commands, func(call *facts.Invocation) bool { return call.Launcher != nil })
	if len(probes) == 0 || len(own) < 2 || slices.ContainsFunc(own, sourcesUnknown) {
		return
	}
	script, err := shell.Parse(hook.File, p.sourceOf(hook))
	if err != nil {
		return
	}
	fault := intent.Fault{
		Kind: intent.FailOpen, Subject: string(hook.Stage), Title: fmt.Sprintf("the %s hook passes when its check fails", hook.Stage),
		Help: "add `|| exit 1` to the command, or start the script with `set -e`",
	}
	for _, call := range probes[:min(len(probes), maxProbes)] {
		if !p.meansToBlock(hook, call) || !p.ignoresFailure(hook, script, call) {
			continue
		}
		if line := p.linesAround(call, 0, 0); handlesFailure(line) {
			fault.Help = "let the failure end the hook, as with `|| exit 1`"
		} else if strings.Contains(line, "|") {
			fault.Help = "keep the check out of the pipe, or use `set -eo pipefail`"
		} else if strings.Contains(line, "&&") {
			fault.Help = "add `|| exit 1`: not even `set -e` stops at a failure before `&&`"
		}
		fault.Reasons = append(fault.Reasons, intent.Reason{
			Cause: "status-lost " + judgeBehind(call).Program, Place: call.Place, Layer: hook.Stage.Layer(),
			Text: fmt.Sprintf("a failure of `%s` does not stop the hook", call),
		})
	}
	if len(fault.Reasons) > 0 {
		p.report(fault, hook)
	}
}

// sourcesUnknown reports whether a command loads a file that cannot be found, and that may well say "set -e".
func sourcesUnknown(call *facts.Invocation) bool {
	sources := call.Program == "." || call.Program == "source"
	return sources && len(call.Args()) > 0 && !call.Args()[0].Known && !strings.Contains(call.String(), "nvm.sh")
}

// judgeBehind returns the checker whose verdict a command passes on. Shell scripts are looked into instead.
func judgeBehind(call *facts.Invocation) *facts.Invocation {
	if call.Launcher != nil || call.File != "" || shell.IsShell(call.Program) {
		return nil
	}
	return verdictOf(call)
}

// ignoresFailure runs the hook once with the check passing and once with it failing, and compares how it can end.
func (p *project) ignoresFailure(hook *facts.GitHook, script *shell.Script, check *facts.Invocation) bool {
	passing, ok := p.endings(hook, script, check, shell.Outcome{})
	if !ok {
		return false
	}
	failing, ok := p.endings(hook, script, check, shell.Outcome{Status: 1, Stdout: "error" + shell.Hole, Stderr: "error" + shell.Hole})
	letsThrough := false
	for end := range failing {
		if !passing[end] {
			return false
		}
		letsThrough = letsThrough || end.mayPass
	}
	return ok && letsThrough
}

// An ending is how a hook ends. The line is 0 for success, since it does not matter where that happens.
type ending struct {
	status shell.Status
	line   int
	// mayPass is set for success, and for the status of a later program, which cannot depend on the check.
	mayPass bool
}

// endings returns the ends of all ways through the hook on which the check runs.
func (p *project) endings(hook *facts.GitHook, script *shell.Script, check *facts.Invocation, outcome shell.Outcome) (map[ending]bool, bool) {
	input := shell.Input{
		Args: []string{shell.Hole}, Stdin: shell.Hole, OpenEnv: true, Dir: hook.Script.Dir,
		// Husky starts its scripts with "sh -e". Up to version 8, the file that they source does.
		ErrExit: hook.Manager == facts.Husky,
		Files:   map[string]string{source.Join(source.Dir(hook.File), "_/husky.sh"): ""},
		Program: func(started shell.Invocation) (shell.Outcome, bool) { return outcome, isCall(started, check) },
	}
	ends := map[ending]bool{}
	for _, way := range p.files.Shell().Run(script, input).Paths {
		if way.GaveUp != "" {
			return nil, false
		}
		if !slices.ContainsFunc(way.Programs, func(started shell.Invocation) bool { return isCall(started, check) }) {
			continue
		}
		last := way.Programs[len(way.Programs)-1]
		end := ending{status: way.Status, mayPass: way.Status == 0 || way.Status == shell.Unknown && last.Place.Start == way.Exit.Start}
		if way.Status != 0 {
			end.line = way.Exit.Line
		}
		ends[end] = true
	}
	return ends, true
}

// isCall compares two commands up to the first word that is not known.
func isCall(started shell.Invocation, call *facts.Invocation) bool {
	for i, word := range call.Words {
		if !word.Known {
			return i > 0
		}
		if i >= len(started.Words) || string(started.Words[i]) != word.Value && !strings.Contains(word.Value, "*") {
			return false
		}
	}
	return true
}

// meansToBlock tells a check that is meant to stop git from one that only informs.
func (p *project) meansToBlock(hook *facts.GitHook, call *facts.Invocation) bool {
	near := p.linesAround(call, remarkLines, remarkLines) + strings.ToLower(hook.Name)
	if hook.File != "" {
		near += header(p.files.Text(call.Place.Path))
	}
	if xstrings.Mentions(near, "optional", "warn ", "warning:", "warn-", "warn:", "warns", "advisory", "informational", "non-blocking", "nonblocking", "non blocking",
		"not block", "n't block", "dont block", "never block", "without blocking", "not fail", "n't fail", "never fail", "best effort", "best-effort",
		"non-fatal", "anyway", "continuing", "regardless", "⚠", "set +e") {
		return false
	}
	line := p.linesAround(call, 0, 0)
	if isCaptured(line, call) || isRepeated(hook, call) {
		return false
	}
	if !handlesFailure(line) && !isFixer(call) {
		return true
	}
	// The failure is handled by hand, or the command is there to mend files, so it takes a sign that it was meant to count.
	if next := p.linesAround(call, 0, 1); strings.Contains(line, "|| true") && strings.Contains(next[len(line):], "$?") {
		return true
	}
	return isOnlyCheck(hook, call) && (xstrings.Mentions(remarksIn(near), "block", "refuse", "reject", "abort", "must pass", "enforce", "prevent") || p.isPromised(hook, call))
}

// isCaptured reports whether a command's output is kept, so that the script may judge by that.
func isCaptured(line string, call *facts.Invocation) bool {
	before, after, _ := strings.Cut(line, strings.ToLower(call.Program))
	return xstrings.Mentions(before, "$(", "`", "<(") || xstrings.Mentions(after, "| grep", "| wc", "| jq", "| awk", " -o ", "--output-file") || strings.HasSuffix(strings.TrimSpace(after), " &")
}

func handlesFailure(line string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	return strings.Contains(line, "||") || slices.Contains([]string{"if", "elif", "while", "until", "!"}, first)
}

func isFixer(call *facts.Invocation) bool {
	return strings.Contains(judgeBehind(call).String(), "--fix")
}

// isRepeated reports whether the hook runs the same checker again, as it does to check after fixing.
func isRepeated(hook *facts.GitHook, call *facts.Invocation) bool {
	return strings.Contains(judgeBehind(call).String(), "fix") && slices.ContainsFunc(hook.Calls, func(later *facts.Invocation) bool {
		judge := judgeBehind(later)
		return later.Place.Start > call.Place.Start && judge != nil && judge.Program == judgeBehind(call).Program && !strings.Contains(judge.String(), "fix")
	})
}

// isOnlyCheck reports whether nothing else in the hook could be what a remark about blocking speaks of.
func isOnlyCheck(hook *facts.GitHook, call *facts.Invocation) bool {
	return !slices.ContainsFunc(hook.Calls, func(other *facts.Invocation) bool {
		exits := other.Program == "exit" && !other.Has("0")
		refuses := exits || judgeBehind(other) != nil || other.File != "" || other.Opaque
		return other != call && refuses && !other.Optional
	})
}

// isPromised reports whether prose says that the check stops git.
func (p *project) isPromised(hook *facts.GitHook, call *facts.Invocation) bool {
	judge := judgeBehind(call)
	return slices.ContainsFunc(facts.All[*facts.HookClaim](p.found), func(claim *facts.HookClaim) bool {
		return claim.Blocks && (claim.Stage == "" || claim.Stage.Layer() == hook.Stage.Layer()) && claim.Check&tool.Hinted(judge.String()) != 0
	})
}

// linesAround returns the lines of a command with some before and after, in lower case.
func (p *project) linesAround(call *facts.Invocation, before, after int) string {
	lines := strings.Split(p.files.Text(call.Place.Path), "\n")
	end := min(call.Place.EndLine+after, len(lines))
	for end > 0 && end < len(lines) && strings.HasSuffix(lines[end-1], `\`) {
		end++
	}
	return strings.ToLower(strings.Join(lines[min(max(call.Place.Line-1-before, 0), end):end], "\n"))
}

// header returns the comments that a script opens with, in lower case.
func header(script string) string {
	end := 0
	for line := range strings.Lines(script) {
		if strings.IndexAny(line, "#\n") != 0 {
			break
		}
		end += len(line)
	}
	return "\n" + strings.ToLower(script[:end])
}

// remarksIn returns the comments and messages among some lines.
func remarksIn(lines string) string {
	var remarks strings.Builder
	for line := range strings.Lines(lines) {
		for _, opening := range []string{"#", "echo ", "printf "} {
			_, remark, _ := strings.Cut(line, opening)
			remarks.WriteString(remark)
		}
	}
	return remarks.String()
}

package messages

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/syntax/shell"
)

const (
	messageFile = ".git/COMMIT_EDITMSG"
	// nonsense is a type or scope that no list has.
	nonsense = "zqzq"
)

// A header is the first line of a message.
type header struct {
	kind, scope, subject string
}

func (h header) String() string {
	if h.scope == "" {
		return h.kind + ": " + h.subject
	}
	return fmt.Sprintf("%s(%s): %s", h.kind, h.scope, h.subject)
}

func (h header) withKind(kind string) header {
	h.kind = kind
	return h
}

func (h header) withScope(scope string) header {
	h.scope = scope
	return h
}

// A prober hands messages to a shell script.
type prober struct {
	checker

	script *shell.Script
	// asText is set where $1 is the message and not its file.
	asText bool
	// carriers are the variables that bring the message.
	carriers []string
}

// findWayIn learns how the script takes its message, and reports whether it tests one at all.
func (p *prober) findWayIn() bool {
	message := header{kind: nonsense, subject: subjects[0]}.String()
	first := p.run(message)
	if len(first) > 0 && p.base.Layer != intent.CI {
		return true
	}
	for _, path := range p.evaluate(message).Paths {
		for _, use := range path.Unset {
			if carriesMessage(use.Name) {
				p.carriers = append(p.carriers, use.Name)
			}
		}
	}
	if len(p.run(message)) > 0 {
		return true
	}
	p.asText = true
	return len(p.run(message)) > 0
}

func carriesMessage(variable string) bool {
	return slices.ContainsFunc([]string{"TITLE", "MESSAGE", "MSG", "SUBJECT"}, func(word string) bool { return strings.HasSuffix(variable, word) })
}

func (p *prober) evaluate(message string) shell.Result {
	file := shell.Absolute(messageFile)
	in := shell.Input{
		Args: []string{file}, Dir: p.dir, ErrExit: p.errExit, Program: gitLog(message),
		Env: map[string]string{"HUSKY_GIT_PARAMS": file, "GIT_PARAMS": file},
		// Husky writes its helper when it is installed, and all that matters here is "sh -e".
		Files: map[string]string{messageFile: message + "\n", path.Join(path.Dir(p.path), "_/husky.sh"): ""},
	}
	unknown := strings.Trim(facts.UnknownWord, "${}")
	if in.Env[unknown] = file; p.base.Layer == intent.CI {
		in.Env[unknown] = message
	}
	for _, name := range p.carriers {
		in.Env[name] = message
	}
	if p.asText {
		in.Args = []string{message}
	}
	return p.files.Shell().Run(p.script, in)
}

// gitLog answers for a branch with one commit, and a pull request with the same title.
func gitLog(message string) func(shell.Invocation) (shell.Outcome, bool) {
	const hash = "1234567"
	subject, body, _ := strings.Cut(message, "\n\n")
	placeholders := strings.NewReplacer("%s", subject, "%B", message, "%b", body, "%H", hash, "%h", hash, "%n", "\n")
	return func(call shell.Invocation) (shell.Outcome, bool) {
		prints := func(text string) (shell.Outcome, bool) { return shell.Outcome{Stdout: shell.Text(text + "\n")}, true }
		switch words := call.Words; {
		case words[0] == "gh" && slices.Contains(words, ".title"):
			return prints(subject)
		case words[0] != "git":
		case slices.Contains(words, "rev-list") && !slices.Contains(words, "--count"):
			return prints(hash)
		case slices.Contains(words, "log") || slices.Contains(words, "show"):
			for _, word := range words {
				if flag, format, _ := strings.Cut(string(word), "="); flag == "--format" || flag == "--pretty" {
					return prints(placeholders.Replace(strings.TrimPrefix(format, "format:")))
				}
			}
		}
		return shell.Outcome{}, false
	}
}

// A trial holds the ways through a script that come furthest in testing a message.
// The others leave early for reasons of their own, such as a merge in progress.
type trial []shell.Path

func (p *prober) run(message string) trial {
	var furthest trial
	most := 1
	for _, path := range p.evaluate(message).Paths {
		if path.GaveUp != "" && len(path.Checks) > 0 {
			return nil
		}
		// Only a check that was decided tells anything about the message.
		path.Checks = slices.DeleteFunc(path.Checks, func(check shell.Check) bool { return check.Matched == shell.Maybe })
		if n := len(path.Checks); n > most {
			furthest, most = trial{path}, n
		} else if n == most {
			furthest = append(furthest, path)
		}
	}
	return furthest
}

func (t trial) refused() bool {
	return len(t) > 0 && !slices.ContainsFunc(t, func(path shell.Path) bool { return path.Status.OK() != shell.No })
}

// getsPast reports whether a message escapes what a refused one was refused for,
// even if the script then objects to something else, such as a missing body.
func (t trial) getsPast(refusal trial) bool {
	return len(t) > 0 && (!t.refused() || !sameEnd(t[0], refusal[0]))
}

func sameExit(a, b shell.Path) bool {
	return a.Exit == b.Exit && a.Checks[len(a.Checks)-1].Place == b.Checks[len(b.Checks)-1].Place
}

func sameEnd(a, b shell.Path) bool {
	return sameExit(a, b) && slices.EqualFunc(a.Writes, b.Writes, func(x, y shell.Write) bool { return x.Place == y.Place })
}

// Judge implements [intent.Gate].
func (p *prober) Judge(message string) intent.Verdict {
	switch p.evaluate(message).Status().OK() {
	case shell.Yes:
		return intent.Pass
	case shell.No:
		return intent.Refuse
	default:
		return intent.Unknown
	}
}

// textAt returns the source at a place of the evaluator's.
func (p *prober) textAt(place intent.Place) facts.Text {
	text := p.code
	if place.Path != p.script.Path {
		file, ok := p.files.Open(place.Path)
		if !ok {
			return facts.Text{}
		}
		text = file.Whole()
	}
	end := min(place.End, len(text.Value))
	return text.Slice(min(place.Start, end), end)
}

package liveness

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/support/xstrings"
	"twins/internal/tool"
)

// work is what some hooks, jobs or tasks do.
type work struct {
	// text holds, in lower case, the words of their commands, and the source of what could not be followed.
	text string
	// tools are the checkers that they start.
	tools []string
	// commands holds each command as plainCommand gives it, also those that only start others.
	commands []string
	// unknown is set where they start something that could do anything.
	unknown bool
}

func (p *project) workOf(hooks []*facts.GitHook) work {
	var calls []*facts.Invocation
	var provided []*facts.GitHook
	for _, hook := range hooks {
		calls = append(calls, hook.Calls...)
		if hook.Repo != "" || hook.Provided && len(hook.Calls) == 0 {
			provided = append(provided, hook)
		}
	}
	done := p.workBehind(calls)
	for _, hook := range provided {
		done.text += strings.ToLower(fmt.Sprintln(hook.Name, path.Base(hook.Repo)))
		done.tools = append(done.tools, hook.Name)
	}
	return done
}

// workBehind returns what some commands do, with all that they start.
func (p *project) workBehind(calls []*facts.Invocation) work {
	var done work
	var text strings.Builder
	for _, call := range facts.Reach(calls, nil) {
		done.commands = append(done.commands, plainCommand(call.String()))
		unseen := call.Code
		if isUnfamiliar(call) {
			unseen = p.scriptBehind(call)
			done.unknown = done.unknown || unseen == ""
		}
		done.unknown = done.unknown || xstrings.Mentions(unseen, "npm ", "yarn ", "bun ", "make ", "just ", "subprocess", "child_process", "exec")
		fmt.Fprintln(&text, unseen)
		if name := call.Checker(); name != "" {
			done.tools = append(done.tools, name)
		}
		if len(call.Callees) == 0 && !runsNoProjectCheck(call) || call.Program == "grep" {
			fmt.Fprintln(&text, call)
		}
	}
	done.text = strings.ToLower(text.String())
	return done
}

// plainCommand makes "pnpm run test --silent" and "pnpm test" alike.
func plainCommand(command string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(strings.ToLower(command)), func(word string) bool {
		return word == "run" || strings.HasPrefix(word, "-")
	}), " ")
}

// scriptBehind returns the source of a script in another language that a command stands for.
func (p *project) scriptBehind(call *facts.Invocation) string {
	if call.Program != "" || call.Place.Path != call.Words[0].Value {
		return ""
	}
	return p.files.Text(call.Place.Path)
}

// covers reports whether the work may keep a claim. Where in doubt, it does.
func (w work) covers(claim *facts.HookClaim, p *project) bool {
	hinted := tool.Hinted(w.text)
	switch {
	case w.unknown:
		return true
	case claim.Command != "" && slices.Contains(w.commands, plainCommand(claim.Command)):
		return true // The prose quotes the hook, whatever the task behind that name does.
	case claim.Tool != "":
		return strings.Contains(w.text, claim.Tool) || w.bundles(claim, p)
	case claim.Check == tool.Lint && claim.Beside&tool.Format != 0:
		// Whoever names formatting as well does not call that linting.
		return hinted&(tool.Lint|tool.Types) != 0 || strings.Contains(strings.NewReplacer("--check", "", ":check", "").Replace(w.text), "check")
	case claim.Check == tool.Lint:
		return hinted&(tool.Lint|tool.Format|tool.Types) != 0 || strings.Contains(w.text, "check")
	case claim.Check == tool.Format:
		return hinted&tool.Format != 0 || xstrings.Mentions(w.text, "fix", "whitespace", "golangci-lint", "rubocop", "eslint")
	case claim.Check == tool.Types:
		return hinted&tool.Types != 0 || xstrings.Mentions(w.text, "cargo", "go ", "golangci-lint", "deno check", "analyze")
	case claim.Check == tool.Secrets:
		return hinted&tool.Secrets != 0 || xstrings.Mentions(w.text, "grep", "bandit", "semgrep")
	default:
		return hinted&claim.Check != 0
	}
}

// bundles reports whether the hooks run a tool through another, or under another name.
func (w work) bundles(claim *facts.HookClaim, p *project) bool {
	switch claim.Tool {
	case "tsc", "nextest", "unittest":
		return tool.Hinted(w.text)&claim.Check != 0
	case tool.Prettier.Program:
		if xstrings.Mentions(w.text, "eslint", "next lint") && p.mentionsInAutomation("eslint-plugin-prettier", "formatters:") {
			return true
		}
	}
	return xstrings.Mentions(w.text, tool.Of(claim.Tool).RunBy...)
}

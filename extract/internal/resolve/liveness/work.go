package liveness

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/support/xstrings"
	"twins/internal/tool/checks"
)

// work is what some hooks do.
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
	var done work
	var text strings.Builder
	for _, hook := range hooks {
		if hook.Repo != "" || hook.Provided && len(hook.Calls) == 0 {
			fmt.Fprintln(&text, hook.Name, path.Base(hook.Repo))
			done.tools = append(done.tools, hook.Name)
		}
		for _, call := range facts.Reach(hook.Calls, nil) {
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
	text, _ := p.files.Read(call.Place.Path)
	return text
}

// covers gives the hooks the benefit of every doubt.
func (w work) covers(claim *facts.HookClaim, p *project) bool {
	hinted := checks.Hinted(w.text)
	switch {
	case w.unknown:
		return true
	case claim.Command != "" && slices.Contains(w.commands, plainCommand(claim.Command)):
		return true // The prose quotes the hook, whatever the task behind that name does.
	case claim.Tool != "":
		return strings.Contains(w.text, claim.Tool) || w.bundles(claim, p)
	case claim.Check == checks.Lint:
		return hinted&(checks.Lint|checks.Format|checks.Types) != 0 || strings.Contains(w.text, "check")
	case claim.Check == checks.Format:
		return hinted&checks.Format != 0 || xstrings.Mentions(w.text, "fix", "whitespace", "golangci-lint", "rubocop", "eslint")
	case claim.Check == checks.Types:
		return hinted&checks.Types != 0 || xstrings.Mentions(w.text, "cargo", "go ", "golangci-lint", "deno check", "analyze")
	case claim.Check == checks.Secrets:
		return hinted&checks.Secrets != 0 || xstrings.Mentions(w.text, "grep", "bandit", "semgrep")
	default:
		return hinted&claim.Check != 0
	}
}

// bundles reports whether the hooks run a tool through another, or under another name.
func (w work) bundles(claim *facts.HookClaim, p *project) bool {
	switch claim.Tool {
	case "eslint":
		return xstrings.Mentions(w.text, "next lint", "ng lint", "expo lint", "xo", "standard", "ultracite")
	case "prettier":
		return xstrings.Mentions(w.text, "pretty-quick", "xo", "ultracite") ||
			xstrings.Mentions(w.text, "eslint", "next lint") && p.mentionsInAutomation("eslint-plugin-prettier", "formatters:")
	case "biome", "oxlint", "oxfmt":
		return strings.Contains(w.text, "ultracite")
	case "gofmt", "gofumpt", "goimports", "staticcheck", "revive":
		return xstrings.Mentions(w.text, "golangci", "fmt", "fumpt", "imports")
	case "rustfmt":
		return strings.Contains(w.text, "fmt")
	case "isort", "flake8", "bandit":
		return strings.Contains(w.text, "ruff")
	case "tsc", "nextest", "unittest":
		return checks.Hinted(w.text)&claim.Check != 0
	}
	return false
}

package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// redirect applies a redirection, and reports whether it succeeded.
func (sh *shell) redirect(r *syntax.Redirect) bool {
	fd := ""
	if r.N != nil {
		fd = r.N.Value
	}
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		sh.setInput(fd, sh.heredoc(r))
	case syntax.WordHdoc:
		sh.setInput(fd, sh.literal(r.Word)+"\n")
	case syntax.RdrIn:
		name := sh.literal(r.Word)
		if name == "/dev/stdin" {
			return true
		}
		text, opened := sh.readFile(name)
		sh.setInput(fd, text)
		return sh.settle("exists "+join(sh.dir, name), opened)
	case syntax.RdrOut, syntax.AppOut, syntax.RdrClob:
		sh.setOutput(fd, sh.create(sh.literal(r.Word), r.Op == syntax.AppOut))
	case syntax.RdrAll, syntax.AppAll:
		sh.stdout = sh.create(sh.literal(r.Word), r.Op == syntax.AppAll)
		sh.stderr = sh.stdout
	case syntax.DplOut:
		sh.duplicate(fd, sh.literal(r.Word))
	default:
		giveUp("uses a redirection that is not modelled")
	}
	return true
}

func (sh *shell) setInput(fd, text string) {
	if fd == "" || fd == "0" {
		sh.stdin = &input{text: text}
	}
}

func (sh *shell) setOutput(fd string, out *output) {
	switch fd {
	case "", "1":
		sh.stdout = out
	case "2":
		sh.stderr = out
	}
}

func (sh *shell) duplicate(fd, target string) {
	switch {
	case target == "1":
		sh.setOutput(fd, sh.stdout)
	case target == "2":
		sh.setOutput(fd, sh.stderr)
	case target == "-":
		sh.setOutput(fd, nil)
	case isDigits(target) || !known(target):
		giveUp("writes to a descriptor of its own")
	default:
		sh.stdout = sh.create(target, false)
		sh.stderr = sh.stdout
	}
}

func (sh *shell) heredoc(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	parts := r.Hdoc.Parts
	if r.Op == syntax.DashHdoc {
		parts = withoutTabs(parts)
	}
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return (&syntax.Word{Parts: parts}).Lit()
	}
	return joined(sh.pieces(parts, inHeredoc), nil)
}

// withoutTabs drops the tabs that start the lines of a <<- document.
func withoutTabs(parts []syntax.WordPart) []syntax.WordPart {
	out := make([]syntax.WordPart, len(parts))
	for i, part := range parts {
		out[i] = part
		if lit, ok := part.(*syntax.Lit); ok {
			lines := strings.Split(lit.Value, "\n")
			for n := min(i, 1); n < len(lines); n++ {
				lines[n] = strings.TrimLeft(lines[n], "\t")
			}
			out[i] = &syntax.Lit{Value: strings.Join(lines, "\n")}
		}
	}
	return out
}

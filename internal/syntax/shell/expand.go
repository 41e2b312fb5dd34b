package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const maxBraceWords = 4096

// A piece is a stretch of an expanded word.
type piece struct {
	text string
	// quoted text is neither split nor a pattern; text from an unquoted expansion is both.
	quoted, splits bool
	// boundary starts a new field, as between the items of "$@".
	boundary bool
	// vague marks an unknown number of items.
	vague bool
}

// A quoting is the kind of text that a word part stands in.
type quoting int

const (
	unquoted quoting = iota
	inQuotes
	inHeredoc
)

func (sh *shell) pieces(parts []syntax.WordPart, q quoting) []piece {
	out := make([]piece, 0, len(parts))
	size := 0
	for i, part := range parts {
		before := len(out)
		if lit, ok := part.(*syntax.Lit); ok {
			out = sh.appendLit(out, lit.Value, q, i == 0)
		} else {
			out = sh.appendPart(out, part, q)
		}
		for _, p := range out[before:] {
			size += len(p.text) + 1
		}
		sh.limit(size)
	}
	sh.spend(size)
	return out
}

func (sh *shell) appendPart(out []piece, part syntax.WordPart, q quoting) []piece {
	text := Hole
	switch part := part.(type) {
	case *syntax.SglQuoted:
		text = part.Value
		if part.Dollar {
			text, _ = unescape(text, dollarQuotes)
		} else if q != unquoted {
			text = "'" + text + "'"
		}
		return append(out, piece{text: text, quoted: true})
	case *syntax.DblQuoted:
		if len(part.Parts) == 0 {
			return append(out, piece{quoted: true})
		}
		return append(out, sh.pieces(part.Parts, inQuotes)...)
	case *syntax.ExtGlob:
		return append(out, piece{text: sh.script.source(part)})
	case *syntax.ParamExp:
		return append(out, sh.param(part, q)...)
	case *syntax.CmdSubst:
		text = strings.TrimRight(sh.capture(part.Stmts), "\n")
	case *syntax.ArithmExp:
		text = sh.arith(part.X).String()
	case *syntax.ProcSubst:
		return append(out, piece{text: sh.processFile(part), quoted: true})
	}
	return append(out, expansion(text, q))
}

func expansion(text string, q quoting) piece {
	return piece{text: text, quoted: q != unquoted, splits: q == unquoted}
}

// appendLit removes backslashes, and expands a tilde that starts a word.
func (sh *shell) appendLit(out []piece, text string, q quoting, first bool) []piece {
	if first && q == unquoted && (text == "~" || strings.HasPrefix(text, "~/")) {
		out, text = append(out, piece{text: sh.value("HOME"), quoted: true}), text[1:]
	}
	for {
		before, after, found := strings.Cut(text, `\`)
		if !found || after == "" {
			return append(out, piece{text: text, quoted: q != unquoted})
		}
		escaped := after[:1]
		switch {
		case escaped == "\n":
			escaped = ""
		case q != unquoted && !strings.ContainsAny(escaped, "$`\\") && (q == inHeredoc || escaped != `"`):
			escaped = `\` + escaped
		}
		out = append(out, piece{text: before, quoted: q != unquoted}, piece{text: escaped, quoted: true})
		text = after[1:]
	}
}

// capture returns what the statements of a command substitution print.
func (sh *shell) capture(stmts []*syntax.Stmt) string {
	out, at, outer := &output{}, sh.at, sh.sources
	defer func() {
		inner := sh.sources
		sh.at, sh.sources = at, slices.Clip(outer)
		sh.addSources(inner)
	}()
	run := func() {
		sh.substituted = sh.subshell(func(sub *shell) {
			sub.stdout = out
			sub.options.errexit = sh.options.errexit && (sh.options.inheritErrexit || sh.script.posix)
			if len(stmts) == 1 && stmts[0].Cmd == nil && len(stmts[0].Redirs) == 1 && stmts[0].Redirs[0].Op == syntax.RdrIn {
				sub.status = sub.cat([]string{sub.literal(stmts[0].Redirs[0].Word)})
				return
			}
			sub.stmts(stmts)
		})
	}
	if !sh.listing {
		run()
	} else if attempt(run) != "" {
		return Hole
	}
	return out.String()
}

// processFile returns the name of a file that holds the output of <(...).
func (sh *shell) processFile(subst *syntax.ProcSubst) string {
	if subst.Op == syntax.CmdOut {
		giveUp("writes to a process substitution")
	}
	status := sh.substituted
	file := &output{}
	file.WriteString(sh.capture(subst.Stmts))
	sh.substituted = status
	name := "/dev/fd/" + strconv.Itoa(63+len(sh.written))
	sh.written[name] = overlay{content: file}
	return name
}

// joined puts pieces together, with quoted text passed through quote.
func joined(pieces []piece, quote func(string) string) string {
	if len(pieces) == 1 && quote == nil {
		return pieces[0].text
	}
	var b strings.Builder
	for _, p := range pieces {
		if p.boundary {
			b.WriteByte(' ')
		}
		if p.quoted && quote != nil {
			p.text = quote(p.text)
		}
		b.WriteString(p.text)
	}
	return b.String()
}

// quotedWith expands a word that is neither split nor matched against files.
func (sh *shell) quotedWith(word *syntax.Word, quote func(string) string) string {
	if word == nil {
		return ""
	}
	return joined(sh.pieces(word.Parts, unquoted), quote)
}

func (sh *shell) literal(word *syntax.Word) string { return sh.quotedWith(word, nil) }

func (sh *shell) words(words ...*syntax.Word) []string {
	fields, _ := sh.fields(words...)
	return fields
}

// fields expands words fully. It also reports whether the number of fields is unknown.
func (sh *shell) fields(words ...*syntax.Word) (fields []string, vague bool) {
	s := splitter{sh: sh, fields: make([]string, 0, len(words))}
	for _, word := range words {
		if word == nil {
			continue
		}
		if text := plainWord(word); text != "" {
			sh.spend(len(text) + 1)
			s.fields = append(s.fields, text)
			continue
		}
		for _, parts := range sh.braces(word) {
			for _, p := range sh.pieces(parts, unquoted) {
				s.add(p)
			}
			s.flush()
		}
	}
	return s.fields, s.vague
}

// plainWord returns the text of a word in which nothing expands, as in most, and else "".
func plainWord(word *syntax.Word) string {
	if len(word.Parts) == 1 {
		if literal, ok := word.Parts[0].(*syntax.Lit); ok && !strings.ContainsAny(literal.Value, `\{~*?[`) {
			return literal.Value
		}
	}
	return ""
}

// braces expands {a,b}.
func (sh *shell) braces(word *syntax.Word) [][]syntax.WordPart {
	hasBrace := slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		lit, ok := part.(*syntax.Lit)
		return ok && strings.Contains(lit.Value, "{")
	})
	if !hasBrace {
		return [][]syntax.WordPart{word.Parts}
	}
	split := &syntax.Word{Parts: slices.Clone(word.Parts)}
	syntax.SplitBraces(split)
	return sh.braceProduct(split.Parts)
}

func (sh *shell) braceProduct(parts []syntax.WordPart) [][]syntax.WordPart {
	defer sh.descend()()
	all := [][]syntax.WordPart{nil}
	for _, part := range parts {
		endings := [][]syntax.WordPart{{part}}
		if brace, ok := part.(*syntax.BraceExp); ok {
			endings = sh.alternatives(brace)
		}
		if len(all)*len(endings) > maxBraceWords {
			giveUp("expands too many braces")
		}
		var longer [][]syntax.WordPart
		for _, start := range all {
			for _, ending := range endings {
				sh.spend(len(start) * 8)
				longer = append(longer, slices.Concat(start, ending))
			}
		}
		all = longer
	}
	return all
}

func (sh *shell) alternatives(brace *syntax.BraceExp) (all [][]syntax.WordPart) {
	if !brace.Sequence {
		for _, elem := range brace.Elems {
			all = append(all, sh.braceProduct(elem.Parts)...)
		}
		return all
	}
	from, _ := strconv.Atoi(brace.Elems[0].Lit())
	to, _ := strconv.Atoi(brace.Elems[1].Lit())
	if len(brace.Elems) > 2 || strconv.Itoa(from) != brace.Elems[0].Lit() || from < 0 || from > to || to-from > maxBraceWords {
		giveUp("expands an unusual sequence")
	}
	for n := range to - from + 1 {
		all = append(all, []syntax.WordPart{&syntax.Lit{Value: strconv.Itoa(from + n)}})
	}
	return all
}

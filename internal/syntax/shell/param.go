package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// param expands $name and ${...}.
func (sh *shell) param(pe *syntax.ParamExp, q quoting) []piece {
	if pe.Param == nil || pe.Flags != nil || pe.NestedParam != nil || pe.Names != 0 || pe.IsSet || pe.Width || len(pe.Subscripts) > 0 {
		return []piece{{text: Hole, quoted: q != unquoted, vague: true}}
	}
	v, all := sh.selected(pe)
	if pe.Exp != nil && pe.Exp.Op >= syntax.AlternateUnset && pe.Exp.Op <= syntax.AssignUnsetOrNull {
		if pieces, replaced := sh.fallback(pe, v, q); replaced {
			return pieces
		}
	} else if len(v.items) == 0 && all == "" {
		sh.noteUnset(pe)
		if sh.options.nounset && !sh.listing {
			sh.fatal()
		}
	}
	items := sh.transformed(pe, v, all != "")
	switch {
	case pe.Length || all == "":
		return []piece{expansion(strings.Join(items, ""), q)}
	case all == "*" && q != unquoted:
		ifs := sh.value("IFS")
		return []piece{expansion(strings.Join(items, ifs[:min(1, len(ifs))]), q)}
	}
	pieces := make([]piece, len(items))
	for i, item := range items {
		pieces[i] = expansion(item, q)
		pieces[i].boundary, pieces[i].vague = i > 0, v.vague
	}
	return pieces
}

// selected returns the items that an expansion names, and "@" or "*" if it names all.
func (sh *shell) selected(pe *syntax.ParamExp) (v variable, all string) {
	name := pe.Param.Value
	v = sh.lookup(name)
	if name == "@" || name == "*" {
		all = name
	} else if word, ok := pe.Index.(*syntax.Word); ok && (word.Lit() == "@" || word.Lit() == "*") {
		all = word.Lit()
	} else if sh.script.zsh && pe.Index == nil && len(v.items) > 1 {
		all = "@"
	}
	switch {
	case pe.Excl && all != "":
		return v.indices(), all
	case pe.Excl:
		return sh.lookup(sh.value(name)), ""
	case all != "":
		return v, all
	case pe.Index != nil:
		return sh.element(v, pe.Index), ""
	}
	return variable{items: v.items[:min(1, len(v.items))]}, ""
}

func (v variable) indices() variable {
	if v.vague {
		return unknownVariable()
	}
	keys := v.keys
	for i := len(keys); i < len(v.items); i++ {
		keys = append(keys, strconv.Itoa(i))
	}
	return variable{items: keys}
}

func (sh *shell) noteUnset(pe *syntax.ParamExp) {
	name := pe.Param.Value
	_, declared := sh.vars[name]
	if !declared && len(sh.trace.Unset) < maxEvents && !slices.ContainsFunc(sh.trace.Unset, func(u Use) bool { return u.Name == name }) {
		sh.trace.Unset = append(sh.trace.Unset, Use{name, sh.script.place(pe)})
	}
}

// fallback handles ${a:-b} and its kin. It returns false if the variable's own value stands.
func (sh *shell) fallback(pe *syntax.ParamExp, v variable, q quoting) ([]piece, bool) {
	op, value := pe.Exp.Op.String(), strings.Join(v.items, " ")
	if len(v.items) == 0 {
		sh.noteUnset(pe)
	}
	if value != "" && strings.Trim(value, Hole) == "" && value != nonZero {
		if strings.HasSuffix(op, "+") {
			return []piece{expansion(Hole, q)}, true
		}
		return nil, false
	}
	missing := len(v.items) == 0 || (op[0] == ':' && value == "")
	if missing == strings.HasSuffix(op, "+") {
		return []piece{expansion("", q)}, missing
	}
	pieces := []piece{expansion("", q)}
	if pe.Exp.Word != nil {
		pieces = sh.pieces(pe.Exp.Word.Parts, q)
	}
	for i := range pieces {
		pieces[i].splits = !pieces[i].quoted
	}
	if strings.HasSuffix(op, "=") {
		sh.set(pe.Param.Value, joined(pieces, nil))
	} else if strings.HasSuffix(op, "?") {
		sh.fatal()
	}
	return pieces, true
}

func (sh *shell) transformed(pe *syntax.ParamExp, v variable, all bool) []string {
	switch {
	case all && v.vague:
		return []string{Hole}
	case all && pe.Length:
		return []string{strconv.Itoa(len(v.items))}
	case all && pe.Slice != nil:
		items := v.items
		if pe.Index == nil {
			items = append([]string{sh.name}, items...)
		}
		from, to, ok := sh.sliceBounds(pe.Slice, len(items))
		if !ok {
			giveUp("slices an array at an unknown index")
		}
		return items[from:to]
	case !all && len(v.items) == 0:
		return []string{sh.transform(pe, "")}
	}
	items, size := make([]string, len(v.items)), 0
	for i, item := range v.items {
		items[i] = sh.transform(pe, item)
		size += len(items[i])
		sh.limit(size)
	}
	return items
}

func (sh *shell) transform(pe *syntax.ParamExp, value string) string {
	edits := pe.Exp != nil && pe.Exp.Op > syntax.AssignUnsetOrNull
	switch {
	case !edits && !pe.Length && pe.Slice == nil && pe.Repl == nil && len(pe.Modifiers) == 0:
		return value
	case !known(value):
		return Hole
	case pe.Length:
		return strconv.Itoa(utf8.RuneCountInString(value))
	case pe.Slice != nil:
		runes := []rune(value)
		if from, to, ok := sh.sliceBounds(pe.Slice, len(runes)); ok {
			return string(runes[from:to])
		}
		return Hole
	case pe.Repl != nil:
		return sh.replace(value, pe.Repl)
	case edits:
		return sh.edit(value, pe.Exp)
	}
	return modified(value, pe.Modifiers)
}

// modified applies zsh's modifiers for paths, as in ${0:A:h}.
func modified(value string, modifiers []*syntax.Lit) string {
	for _, modifier := range modifiers {
		switch modifier.Value {
		case "h":
			value = path.Dir(value)
		case "t":
			value = path.Base(value)
		case "a", "A":
		default:
			return Hole
		}
	}
	return value
}

func (sh *shell) sliceBounds(slice *syntax.Slice, length int) (from, to int, ok bool) {
	size := int64(length)
	offset, count := number{0, true}, number{size, true}
	if slice.Offset != nil {
		offset = sh.arith(slice.Offset)
	}
	if slice.Length != nil {
		count = sh.arith(slice.Length)
	}
	start := offset.value
	if start < 0 {
		start += size
	}
	if start < 0 || start > size {
		start = size
	}
	end := min(start+min(count.value, size), size)
	if count.value < 0 {
		end = size + count.value
	}
	return int(start), int(end), offset.known && count.known && start <= end
}

func (sh *shell) edit(value string, exp *syntax.Expansion) string {
	pattern := sh.quotedWith(exp.Word, quoteGlob)
	_, first := utf8.DecodeRuneInString(value)
	switch op := exp.Op.String(); {
	case !known(pattern):
	case op == "#" || op == "##" || op == "%" || op == "%%":
		return sh.trimmed(value, pattern, op[0] == '#', len(op) == 2)
	case pattern != "":
	case op == "^^":
		return strings.ToUpper(value)
	case op == ",,":
		return strings.ToLower(value)
	case op == "^":
		return strings.ToUpper(value[:first]) + value[first:]
	case op == ",":
		return strings.ToLower(value[:first]) + value[first:]
	}
	return Hole
}

func (sh *shell) trimmed(value, pattern string, prefix, longest bool) string {
	for step := range len(value) + 1 {
		cut := step
		if prefix == longest {
			cut = len(value) - step
		}
		if cut < len(value) && !utf8.RuneStart(value[cut]) {
			continue
		}
		dropped, kept := value[:cut], value[cut:]
		if !prefix {
			dropped, kept = kept, dropped
		}
		switch sh.globMatch(pattern, dropped) {
		case Yes:
			return kept
		case Maybe:
			return Hole
		case No:
		}
	}
	return value
}

func (sh *shell) replace(value string, repl *syntax.Replace) string {
	pattern := sh.quotedWith(repl.Orig, quoteGlob)
	with := sh.literal(repl.With)
	if pattern == "" {
		return value
	}
	start, end, count := "", "", -1
	if !repl.All {
		count = 1
		if rest, anchored := strings.CutPrefix(pattern, "#"); anchored {
			start, pattern = "^", rest
		} else if rest, anchored := strings.CutPrefix(pattern, "%"); anchored {
			end, pattern = "$", rest
		}
	}
	re, ok := sh.globRegexp(start, pattern, end)
	if !ok || strings.Contains(with, "&") { // What "&" means depends on the version of bash.
		return Hole
	}
	sh.spend(len(value))
	matches, err := re.Find(value, count)
	if err != nil {
		return Hole
	}
	return sh.splice(value, matches, func([]int) string { return with })
}

// splice replaces each match in text.
func (w *world) splice(text string, matches [][]int, with func(match []int) string) string {
	var b strings.Builder
	done := 0
	for _, match := range matches {
		w.spend(0)
		b.WriteString(text[done:match[0]])
		b.WriteString(with(match))
		w.limit(b.Len())
		done = match[1]
	}
	return b.String() + text[done:]
}

package shell

import (
	"fmt"
	"strconv"
	"strings"
)

// An escaping is a set of backslash escapes.
type escaping int

const (
	echoEscapes  escaping = iota // echo -e and %b
	formatString                 // the format of printf
	dollarQuotes                 // $'...'
)

// unescape replaces backslash escapes, and reports whether "\c" cut the text short.
func unescape(text string, style escaping) (string, bool) {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		if !found || after == "" {
			return b.String() + text, false
		}
		b.WriteString(before)
		c := after[0]
		text = after[1:]
		switch i := strings.IndexByte(`abeEfnrtv\`, c); {
		case i >= 0:
			b.WriteByte("\a\b\x1b\x1b\f\n\r\t\v\\"[i])
		case c == 'c' && style == echoEscapes:
			return b.String(), true
		case style != echoEscapes && strings.IndexByte(`'"?`, c) >= 0:
			b.WriteByte(c)
		case c == '0' && style == echoEscapes:
			text = writeCode(&b, text, 8, 3, false)
		case c >= '0' && c <= '7' && style != echoEscapes:
			text = writeCode(&b, after, 8, 3, false)
		case c == 'x':
			text = writeCode(&b, text, 16, 2, false)
		case c == 'u':
			text = writeCode(&b, text, 16, 4, true)
		case c == 'U':
			text = writeCode(&b, text, 16, 8, true)
		default:
			b.WriteString(`\` + after[:1])
		}
	}
}

// writeCode writes the byte or character whose code starts text, and returns the rest.
// A code of 0 becomes a hole, which is the best that can be said of it.
func writeCode(b *strings.Builder, text string, base, width int, character bool) string {
	code, used := uint64(0), 0
	for ; used < min(width, len(text)); used++ {
		longer, err := strconv.ParseUint(text[:used+1], base, 31)
		if err != nil {
			break
		}
		code = longer
	}
	if character {
		b.WriteRune(rune(code))
	} else {
		b.WriteByte(byte(code))
	}
	return text[used:]
}

func (sh *shell) echo(args []string) Status {
	end, escapes := "\n", false
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == "" {
		if strings.Contains(args[0], "n") {
			end = ""
		}
		if i := strings.LastIndexAny(args[0], "eE"); i >= 0 {
			escapes = args[0][i] == 'e'
		}
		args = args[1:]
	}
	text := strings.Join(args, " ")
	if escapes || sh.script.zsh {
		var cut bool
		if text, cut = unescape(text, echoEscapes); cut {
			end = ""
		}
	}
	sh.print(text + end)
	return 0
}

func (sh *shell) printf(args []string) Status {
	target := ""
	if len(args) > 2 && args[0] == "-v" {
		target, args = args[1], args[2:]
	}
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	} else if len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' {
		return sh.fail(2)
	}
	if len(args) == 0 {
		return sh.fail(2)
	}
	text, status := sh.format(args[0], args[1:])
	if target != "" {
		sh.set(target, text)
	} else {
		sh.print(text)
	}
	return status
}

// format applies a format as often as it takes to use up the arguments.
func (sh *shell) format(format string, args []string) (string, Status) {
	var b strings.Builder
	for {
		left := len(args)
		for rest := format; rest != ""; {
			before, after, found := strings.Cut(rest, "%")
			text, _ := unescape(before, formatString)
			if b.WriteString(text); !found {
				break
			}
			spec := after[:len(after)-len(strings.TrimLeft(after, "-+ 0123456789."))]
			if len(spec) == len(after) || len(spec) > 5 {
				return b.String() + Hole, Unknown
			}
			verb, arg := after[len(spec)], ""
			if rest = after[len(spec)+1:]; verb != '%' && len(args) > 0 {
				arg, args = args[0], args[1:]
			}
			text, ok := convert(spec, verb, arg)
			if !ok {
				return b.String() + Hole, Unknown
			}
			b.WriteString(text)
			sh.spend(len(text))
			sh.limit(b.Len())
		}
		sh.spend(len(format))
		if len(args) == 0 || len(args) == left {
			return b.String(), 0
		}
	}
}

func convert(spec string, verb byte, arg string) (string, bool) {
	switch {
	case verb == '%':
		return "%", true
	case verb == 's' && spec == "":
		return arg, true
	case verb == 'b' && spec == "":
		text, cut := unescape(arg, echoEscapes)
		return text, !cut
	case !known(arg) || verb == 'q' || verb == 'f' || len(arg) != len([]rune(arg)):
		return Hole, true
	case verb == 's':
		return fmt.Sprintf("%"+strings.TrimLeft(spec, "0")+"s", arg), true
	case verb == 'd' || verb == 'i':
		n, err := strconv.ParseInt(strings.TrimSpace(arg), 0, 64)
		return fmt.Sprintf("%"+spec+"d", n), err == nil || arg == ""
	}
	return "", false
}

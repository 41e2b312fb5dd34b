package guards

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/syntax/regex"
	"twins/internal/syntax/shell"
)

// An outline is a Python, JavaScript or TypeScript guard as statements that nest by their indentation.
// That is enough for the usual shape, a row of tests that each end in a refusal. Any other shape is unknown.
type outline struct {
	file       *source.File
	python     bool
	statements []*statement
	ways       []ending
	patterns   map[patternKey]*regex.Pattern
	// work counts the statements that were looked at, over all probes.
	work int
}

// A statement is one line, with the further lines that its brackets span.
type statement struct {
	text   string
	span   intent.Span
	indent int
	parent *statement
}

// forms holds the regular expressions that recognise statements of both languages.
var forms = sync.OnceValue(func() (f struct{ refusal, question, leave, function, assignment, neutral *regexp.Regexp }) {
	f.refusal = regexp.MustCompile(`(?:exit|SystemExit)\(2\)|exitCode = 2|^return 2\b|(?i:decision|permission)["']?\s*[:=]\s*["'](?:deny|block)["']`)
	f.question = regexp.MustCompile(`["']ask["']`)
	f.leave = regexp.MustCompile(`^(?:return|continue|break|raise|throw)\b|\bexit\(`)
	f.function = regexp.MustCompile(`^(?:export )?(?:async )?(?:def|function) (\w+)|^(?:export )?const (\w+) = (?:async )?\(.*=> \{$`)
	f.assignment = regexp.MustCompile(`(?s)^(?:(?:const|let|var) )?(\w+)(?:\s*:[^=]+)?\s*=\s*([^=].*?);?$`)
	f.neutral = regexp.MustCompile(`^(?:try\b|if __name__|if \(import\.meta\.main|if \(require\.main|process\.stdin\.on\(["']end)`)
	return f
})

func newOutline(file *source.File) *outline {
	o := &outline{file: file, python: strings.HasSuffix(file.Path, ".py") || strings.HasPrefix(shell.Interpreter(file.Text), "python")}
	var last *statement
	for at := 0; at < len(file.Text); {
		text, end := o.scan(at)
		s := &statement{text: strings.TrimSpace(text), span: intent.Span{Start: at, End: end}}
		s.indent = len(text) - len(strings.TrimLeft(text, " \t"))
		if at = end + 1; s.text == "" {
			continue
		}
		for s.parent = last; s.parent != nil && s.parent.indent >= s.indent; {
			s.parent = s.parent.parent
		}
		o.statements, last = append(o.statements, s), s
		// "if (x) return;" and "if x: return" become two statements.
		if head, body, ok := o.splitInline(s.text); ok {
			s.text = head
			o.statements = append(o.statements, &statement{text: body, span: s.span, indent: s.indent + 1, parent: s})
		}
	}
	o.ways, o.patterns = o.endings(), map[patternKey]*regex.Pattern{}
	return o
}

// scan returns the statement that starts at an offset, without comments, and where it ends.
func (o *outline) scan(start int) (string, int) {
	text := o.file.Text
	var out []byte
	depth, at := 0, start
	for at < len(text) && (text[at] != '\n' || depth > 0) {
		rest := text[at:]
		length := max(1, o.literalLength(text[start:], at-start))
		switch {
		case o.python && rest[0] == '#', !o.python && (strings.HasPrefix(rest, "//") || at == 0 && rest[0] == '#'):
			at += strings.IndexByte(rest+"\n", '\n')
			continue
		case !o.python && strings.HasPrefix(rest, "/*"):
			at += strings.Index(rest+"*/", "*/") + 2
			continue
		case rest[0] == '{' && !o.python && opensBlock(out, depth):
			if line, _, _ := strings.Cut(rest[1:], "\n"); strings.TrimSpace(line) == "" {
				depth = 0
			}
		case strings.IndexByte("([{", rest[0]) >= 0:
			depth++
		case strings.IndexByte(")]}", rest[0]) >= 0:
			depth = max(0, depth-1)
		}
		out = append(out, rest[:length]...)
		at += length
	}
	return string(out), min(at, len(text))
}

func opensBlock(before []byte, depth int) bool {
	text := strings.TrimSpace(string(before[max(0, len(before)-8):]))
	if depth > 0 {
		return depth == 1 && (strings.HasSuffix(text, "=>") || strings.HasSuffix(text, ")"))
	}
	return !strings.HasSuffix(text, "=") && !strings.HasSuffix(text, "return")
}

// literalLength returns the length of the string or regular expression at an offset, or 0.
func (o *outline) literalLength(text string, at int) int {
	quote := text[at : at+1]
	switch before := strings.TrimRight(text[:at], " \t\n"); {
	case o.python && (strings.HasPrefix(text[at:], `"""`) || strings.HasPrefix(text[at:], `'''`)):
		quote = text[at : at+3]
	case quote == `"`, quote == `'`, quote == "`" && !o.python:
	case quote == "/" && !o.python && (before == "" || strings.IndexByte("(,=:[!&|?", before[len(before)-1]) >= 0):
	default:
		return 0
	}
	inClass := false
	for i := at + len(quote); i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '\n' && len(quote) == 1 && quote != "`":
			return 0
		case quote == "/" && (c == '[' || c == ']'):
			inClass = c == '['
		case !inClass && strings.HasPrefix(text[i:], quote):
			return i + len(quote) - at
		}
	}
	return 0
}

// cut splits text at each separator that stands outside brackets and literals.
func (o *outline) cut(text, separator string) []string {
	var pieces []string
	depth, start := 0, 0
	for at := 0; at < len(text); at += max(1, o.literalLength(text, at)) {
		switch {
		case depth == 0 && at >= start && strings.HasPrefix(text[at:], separator):
			pieces, start = append(pieces, strings.TrimSpace(text[start:at])), at+len(separator)
		case strings.IndexByte("([{", text[at]) >= 0:
			depth++
		case strings.IndexByte(")]}", text[at]) >= 0:
			depth--
		}
	}
	return append(pieces, strings.TrimSpace(text[start:]))
}

func (o *outline) splitInline(text string) (head, body string, ok bool) {
	if !strings.HasPrefix(text, "if ") {
		return "", "", false
	}
	if o.python {
		pieces := o.cut(text, ":")
		body = strings.Join(pieces[1:], ":")
		return pieces[0] + ":", body, body != ""
	}
	pieces := o.cut(text[len("if "):], " ")
	body = strings.Join(pieces[1:], " ")
	return "if " + pieces[0] + " {", strings.Trim(body, "{ }"), body != "" && body != "{"
}

// ancestors returns the statements around s, outermost first.
func (s *statement) ancestors() []*statement {
	var around []*statement
	for parent := s.parent; parent != nil; parent = parent.parent {
		around = append(around, parent)
	}
	slices.Reverse(around)
	return around
}

// handlesError reports whether s stands in an except or catch block.
func (s *statement) handlesError() bool {
	return slices.ContainsFunc(s.ancestors(), (*statement).catches)
}

func (s *statement) catches() bool {
	return strings.HasPrefix(s.text, "except") || strings.Contains(s.text, "catch")
}

// functionName returns the name of the function that s defines, if any.
func (s *statement) functionName() string {
	if match := forms().function.FindStringSubmatch(s.text); match != nil {
		return match[1] + match[2]
	}
	return ""
}

// body returns the statements inside s.
func (o *outline) body(s *statement) []*statement {
	start := slices.Index(o.statements, s) + 1
	end := start
	for end < len(o.statements) && o.statements[end].indent > s.indent {
		end++
	}
	return o.statements[start:end]
}

// assignments returns what the statements assign to a variable. What extends it counts as an assignment of nothing.
func assignments(statements []*statement, name string) []string {
	var values []string
	for _, s := range statements {
		if !strings.Contains(s.text, name) {
			continue
		}
		if match := forms().assignment.FindStringSubmatch(s.text); match != nil && match[1] == name {
			values = append(values, match[2])
		} else if strings.HasPrefix(s.text, name+".") || strings.HasPrefix(s.text, name+" +=") {
			values = append(values, "")
		}
	}
	return values
}

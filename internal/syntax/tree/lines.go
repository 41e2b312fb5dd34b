package tree

import (
	"slices"
	"strings"
	"sync"

	"twins/intent"
)

// A lineStart says where a line of a scalar's text stands in the source, without its indentation.
type lineStart struct{ text, source, length int }

// Spans returns a function like [Node.SpanOf] for a scalar that is asked about many times, such as a script.
// Where the text's lines stand in the source as they are, an answer does not take a walk from the start.
func (n *Node) Spans() func(start, end int) intent.Span {
	index := sync.OnceValue(n.lineStarts)
	return func(start, end int) intent.Span {
		from, startsOnLine := sourceOffset(index(), start)
		last, endsOnLine := sourceOffset(index(), end-1)
		if !startsOnLine || !endsOnLine || start >= end {
			return n.SpanOf(start, end)
		}
		return intent.Span{Start: from, End: last + 1}
	}
}

// lineStarts returns nil where quoting or folding has changed a line.
func (n *Node) lineStarts() []lineStart {
	if n == nil || n.quoting != verbatim {
		return nil
	}
	var starts []lineStart
	at, offset := n.body, 0
	for line := range strings.Lines(n.Text) {
		if content := strings.Trim(line, " \t\r\n"); content != "" {
			at = len(n.source) - len(strings.TrimLeft(n.source[at:], " \t\r\n"))
			if !strings.HasPrefix(n.source[at:], content) {
				return nil
			}
			starts = append(starts, lineStart{offset + strings.Index(line, content), at, len(content)})
			at += len(content)
		}
		offset += len(line)
	}
	return starts
}

// sourceOffset maps the byte at an offset, if it is part of a line's content.
func sourceOffset(starts []lineStart, offset int) (int, bool) {
	after, _ := slices.BinarySearchFunc(starts, offset+1, func(line lineStart, next int) int { return line.text - next })
	if after == 0 {
		return 0, false
	}
	line := starts[after-1]
	return line.source + offset - line.text, offset < line.text+line.length
}

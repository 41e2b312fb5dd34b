package markup

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	table "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"twins/intent"
)

// A section beyond these limits is read by indentation alone, since goldmark's time is quadratic in both.
const (
	// maxNesting bounds the markers and indentation at the start of a line, in bytes.
	maxNesting = 120
	maxColumns = 100
)

// blockParser knows no inline syntax, which the tokenizer handles for the few passages that
// are read. Nor does it know HTML blocks: rules stand in <details> and in comments too.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithExtensions(extension.NewTableParser()),
	)
})

func exceedsLimits(body string) bool {
	for line := range strings.Lines(body) {
		if len(line) <= maxNesting {
			continue
		}
		if strings.Count(line, "|") > maxColumns || strings.Trim(line[:maxNesting], " \t>-*+.)0123456789") == "" && !isRule(line) {
			return true
		}
	}
	return false
}

// A markdownWalker turns the syntax tree of one section's body into passages.
type markdownWalker struct {
	*Section
	source []byte
	offset int
}

func (s *Section) parseMarkdown(body intent.Span) {
	// A pasted bullet becomes a marker of the same length, so that all offsets hold.
	source := strings.ReplaceAll(s.doc.Slice(body), "• ", "-   ")
	w := markdownWalker{Section: s, source: []byte(source), offset: body.Start}
	w.blocks(blockParser().Parse(w.source).FirstChild(), nil, nil)
}

// blocks reads node and its later siblings. It returns the sentence that they end with, if any.
func (w markdownWalker) blocks(node ast.Node, parent, lead *Passage) *Passage {
	for ; node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Paragraph:
			lead = w.addParagraph(w.extent(n.Source()), parent, lead)
		case *ast.Heading: // nested in a list, a quote or a comment
			lead = w.addParagraph(w.extent(n.Source()), parent, nil)
		case *ast.Blockquote:
			lead = w.blocks(n.FirstChild(), parent, lead)
		case *ast.List:
			w.list(n, &Group{Lead: lead}, parent)
			lead = nil
		case *ast.CodeBlock:
			w.code(n, &Group{Lead: lead}, parent)
			lead = nil
		case *table.Table:
			w.rows(n, &Group{Lead: lead}, parent)
			lead = nil
		default:
			lead = nil
		}
	}
	return lead
}

func (w markdownWalker) list(list *ast.List, group *Group, parent *Passage) {
	for node := range list.Children() {
		first, ok := node.FirstChild().(*ast.Paragraph)
		if !ok {
			w.blocks(node.FirstChild(), parent, group.Lead)
			continue
		}
		item, last := w.addItem(w.extent(first.Source()), group, parent)
		w.blocks(first.NextSibling(), item, last)
	}
}

func (w markdownWalker) code(block *ast.CodeBlock, group *Group, parent *Passage) {
	group.Language = languageOf(block.Info.Value(w.source))
	for _, line := range block.Value.Segments() {
		w.addCodeLine(w.extent([]text.Segment{line}), group, parent)
	}
}

func (w markdownWalker) rows(node ast.Node, group *Group, parent *Passage) {
	for child := range node.Children() {
		if _, ok := child.(*table.TableBody); ok {
			w.rows(child, group, parent)
		} else if at := child.Pos(); at >= 0 && at < len(w.source) {
			w.addRow(lineAt(w.doc.Text, w.offset+at), group, parent)
		}
	}
}

func (w markdownWalker) extent(segments []text.Segment) intent.Span {
	if len(segments) == 0 {
		return intent.Span{}
	}
	return intent.Span{Start: w.offset + segments[0].Start, End: w.offset + segments[len(segments)-1].Stop}
}

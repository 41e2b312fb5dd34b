package source

import (
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/syntax/tree"
)

// TextOf returns a scalar of the file's tree as a text that knows its place.
func (f *File) TextOf(node *tree.Node) facts.Text {
	spanOf := node.Spans()
	return facts.NewText(node.Str(), func(start, end int) intent.Place { return f.Place(spanOf(start, end)) })
}

// Whole returns all of the file as a text that knows its place.
func (f *File) Whole() facts.Text {
	return facts.NewText(f.Text, func(start, end int) intent.Place { return f.Place(intent.Span{Start: start, End: end}) })
}

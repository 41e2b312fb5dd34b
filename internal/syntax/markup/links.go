package markup

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/xstrings"
)

// A Reference names another file, as written.
type Reference struct {
	Target string
	intent.Span
}

// Links returns the targets of the links outside code, in order, without fragments.
// Addresses with a scheme are left out. It parses nothing.
func (d *Document) Links() []Reference {
	var links []Reference
	for _, opener := range [...]string{"](", "]: "} {
		for _, ref := range d.references(opener, " \t\n)#?>") {
			if !strings.Contains(ref.Target, ":") {
				links = append(links, ref)
			}
		}
	}
	slices.SortFunc(links, func(a, b Reference) int { return a.Start - b.Start })
	return links
}

// Imports returns each "@path" outside code and comments, without the "@". Whether a
// target is a file, a package or a person is for the caller to tell. It parses nothing.
func (d *Document) Imports() []Reference {
	var imports []Reference
	for _, ref := range d.references("@", " \t\n#`") {
		before := strings.TrimRight(d.Text[:ref.Start-1], "*_")
		if before != "" && !strings.ContainsAny(before[len(before)-1:], blanks+">") || covers(d.comments, ref.Start) {
			continue
		}
		ref.Target = strings.TrimRight(ref.Target, ".,;:!?)*_")
		ref.End = ref.Start + len(ref.Target)
		if ref.Target != "" {
			imports = append(imports, ref)
		}
	}
	return imports
}

// references returns what stands between each opener and the next of stops.
func (d *Document) references(opener, stops string) []Reference {
	var refs []Reference
	for at := d.body; ; {
		i := strings.Index(d.Text[at:], opener)
		if i < 0 {
			return refs
		}
		at += i + len(opener)
		if strings.HasPrefix(d.Text[at:], "<") {
			at++
		}
		target := d.Text[at:min(len(d.Text), at+maxInline)]
		if end := strings.IndexAny(target, stops); end >= 0 {
			target = target[:end]
		}
		if target != "" && !d.InCode(at) {
			refs = append(refs, Reference{target, intent.Span{Start: at, End: at + len(target)}})
		}
		at += len(target)
	}
}

// InCode reports whether an offset lies in a fenced block or a code span. It parses nothing.
func (d *Document) InCode(offset int) bool {
	d.Sections()
	before := d.Text[max(0, offset-maxInline):offset]
	return covers(d.fences, offset) || strings.Count(before[xstrings.LineStart(before, len(before)):], "`")%2 == 1
}

// Comments returns the spans of the HTML comments outside code, marks included.
func (d *Document) Comments() []intent.Span {
	d.Sections()
	return d.comments
}

// Fences returns the spans of the fenced blocks, marks included.
func (d *Document) Fences() []intent.Span {
	d.Sections()
	return d.fences
}

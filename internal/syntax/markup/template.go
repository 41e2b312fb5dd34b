package markup

import (
	"strings"

	"twins/intent"
)

// parseTemplate reads a commit template. Each line is an item, without its comment mark.
// A line that ends in a colon, is set off by rules or is followed by deeper lines leads the next ones.
func (s *Section) parseTemplate(body intent.Span) {
	d := s.doc
	group := &Group{}
	var previous *Passage // the line before, unless it leads already
	previousIndent := 0
	for line := range lines(d.Text, body) {
		line.Start = line.End - len(strings.TrimLeft(d.Slice(line), "#;"))
		indent := indentOf(d.Slice(line))
		line = d.trim(line, blanks)
		line.Start += bulletWidth(d.Slice(line))
		if d.isDirective(line) {
			continue
		}
		title := d.trim(line, " \t-=#─━═")
		if title.Start == title.End {
			if len(group.Passages) > 0 {
				group = s.afterBreak(group, line.Start < line.End)
			}
			previous = nil
			continue
		}
		isBanner := title.Start > line.Start+1 && title.End < line.End
		if isBanner {
			line = title
		}
		switch {
		case previous != nil && indent > previousIndent && (len(group.Passages) == 1 || group.Lead == nil):
			group = &Group{Lead: previous}
		case previous != nil && indent < previousIndent && indent < s.indentBefore(group.Passages[0]):
			group = &Group{}
		}
		if text := d.Slice(line); isBanner || endsInColon(text) && !isBareKey(text) {
			group, previous = &Group{Lead: s.add(Sentence, line, &Group{}, nil)}, nil
			continue
		}
		previous, previousIndent = s.add(Item, line, group, nil), indent
	}
}

// afterBreak returns the group that follows a blank line or a rule. A lone line above a rule is a title.
func (s *Section) afterBreak(last *Group, isRule bool) *Group {
	if isRule && len(last.Passages) == 1 {
		return &Group{Lead: last.Passages[0]}
	}
	return &Group{}
}

// indentBefore measures the blanks between the comment mark and the passage or its bullet.
func (s *Section) indentBefore(p *Passage) int {
	text := s.doc.Text[:p.Start]
	return indentOf(strings.TrimLeft(text[strings.LastIndexByte(text, '\n')+1:], "#;"))
}

func endsInColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// isBareKey recognises a line such as "feat:", which is there to be uncommented.
func isBareKey(text string) bool {
	return text[0]-'a' < 26 && !strings.Contains(text, " ") && !strings.HasPrefix(text, "type") && !strings.HasPrefix(text, "scope")
}

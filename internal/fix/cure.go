package fix

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/topics"
)

// cure plans the remedies that the reasons of a fault name. Stale mentions stand alone, so some may be mended and others left.
func (p *planner) cure(reasons []intent.Citation) error {
	var unmended []error
	for _, reason := range reasons {
		var err error
		switch remedy := reason.Remedy; {
		case remedy.RunBit != "":
			err = p.grantRunBit(remedy.RunBit)
		case remedy.Remove:
			err = p.remove(reason.Place)
		case remedy.Write != "":
			if err := p.rewrite(reason); err != nil {
				unmended = append(unmended, fmt.Errorf("%s: %w", reason.Place, err))
			}
		}
		if err != nil {
			return fmt.Errorf("%s: %w", reason.Place, err)
		}
	}
	if len(p.plan.Edits) > 0 {
		return nil
	}
	return errors.Join(unmended...)
}

// rewrite puts a successor in the place of a stale mention.
func (p *planner) rewrite(mention intent.Citation) error {
	file, err := p.open(mention.Place.Path)
	switch {
	case err != nil:
		return err
	case !isAdvice(mention.Record):
		return errors.New("what a hook, a task or a job runs is for you to change")
	case mention.Topic == topics.Value.Name:
		return p.replaceValue(file, mention.Place.Span, mention.Remedy.Write, statesOnlyTheVersion)
	}
	p.replace(file, mention.Place.Span, mention.Remedy.Write)
	return nil
}

func (p *planner) grantRunBit(name string) error {
	file, err := p.open(name)
	if err != nil {
		return err
	}
	p.plan.Edits = append(p.plan.Edits, Edit{Path: file.Path, RunBit: true})
	if info, _ := p.files.Stat(name); info.Tracked {
		p.chore("stage the run bit with: git add --chmod=+x %s", file.Path)
	}
	return nil
}

// remove deletes a definition that never takes effect. Where git has no copy of it, it becomes a comment.
func (p *planner) remove(place intent.Place) error {
	file, err := p.open(place.Path)
	if err != nil {
		return err
	}
	lines := linesAround(file.Text, place.Span)
	before, after := file.Text[lines.Start:place.Start], strings.TrimLeft(file.Text[place.End:lines.End], " \t\n;")
	if strings.TrimSpace(before) != "" || after != "" && after[0] != '#' || definesSeveral(file.Text[place.Start:place.End]) {
		return errors.New("the definition shares its line with something else")
	}
	if holdsUpBlock(file, lines) {
		return errors.New("the code around the definition cannot do without it")
	}
	var kept strings.Builder
	if !p.gitHas(file, lines) {
		for line := range strings.Lines(file.Text[lines.Start:lines.End]) {
			kept.WriteString(before + "# " + strings.TrimPrefix(line, before))
		}
	}
	p.replace(file, lines, kept.String())
	return nil
}

// definesSeveral recognises "alias a=b c=d".
func definesSeveral(statement string) bool {
	if !strings.HasPrefix(statement, "alias ") {
		return false
	}
	var quote rune
	signs := 0
	for _, r := range statement {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
		case r == '\'' || r == '"':
			quote = r
		case r == '=':
			signs++
		}
	}
	return signs > 1
}

// holdsUpBlock reports whether the lines continue a command, or are all that a branch holds: a shell refuses an empty one.
func holdsUpBlock(file *source.File, lines intent.Span) bool {
	above, below := codeWords(file.Text[:lines.Start]), codeWords(file.Text[lines.End:])
	if len(above) == 0 {
		return false
	}
	last := above[len(above)-1]
	if slices.Contains([]string{"&&", "||", "|", `\`}, last) {
		return true
	}
	return slices.Contains([]string{"then", "else", "do", "{"}, last) &&
		len(below) > 0 && slices.Contains([]string{"fi", "else", "elif", "done", "}"}, below[0])
}

func codeWords(text string) []string {
	var words []string
	for line := range strings.Lines(text) {
		code, _, _ := strings.Cut(" "+strings.TrimSpace(line), " #")
		words = append(words, strings.Fields(strings.ReplaceAll(code, ";", " "))...)
	}
	return words
}

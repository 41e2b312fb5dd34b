package fix

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/fix/relist"
	"twins/internal/source"
	"twins/internal/topics"
	"twins/normalize"
)

var errWording = errors.New("the statement has to be reworded")

// align plans the change of every twin that differs from the source of truth.
func (p *planner) align() error {
	truth, err := p.chooseTruth()
	if errors.Is(err, errNoTruth) && p.twins[0].Topic == topics.PackageManager.Name {
		return ErrNoMend // Lock files and jobs differ, and --from would not help with those.
	} else if err != nil {
		return err
	}
	if p.isDoubtful(truth) {
		return errNoTruth
	}
	if text := p.files.Text(truth.Place.Path); hasConflict(text) {
		return fmt.Errorf("%s has a merge conflict", truth.Place.Path)
	}
	p.plan.Truth = &truth
	var obstacles []error
	for _, twin := range p.twins {
		if !p.strays(twin, truth) {
			continue
		}
		if lowestOf(twin) != "" {
			p.plan.Outdated = append(p.plan.Outdated, replaced(twin, truth.Record))
		}
		if err := cmp.Or(p.mayLead(truth, twin), p.follow(twin, truth)); err != nil {
			obstacles = append(obstacles, fmt.Errorf("%s should follow %s, but %w", twin.Place, truth.Place, err))
		}
		if !slices.Contains(p.plan.Followers, twin.Place) {
			p.plan.Followers = append(p.plan.Followers, twin.Place)
		}
	}
	return errors.Join(obstacles...)
}

// strays reports whether a twin has to change. Prose can lie in the range that is the truth, and still differ from the pin.
func (p *planner) strays(twin intent.Record, truth Truth) bool {
	if differ(twin, truth.Record) {
		return true
	}
	pin, ok := p.pinWithin(truth)
	return ok && differ(twin, pin)
}

func (p *planner) follow(twin intent.Record, truth Truth) error {
	switch {
	case twin.Origin == topics.LockFile:
		return errors.New("it is another manager's lock file, which is for you to delete")
	case twin.Origin != "":
		return errors.New("its value comes from " + twin.Origin)
	case p.files.PrivateStore(twin.Place.Path), twin.Topic == topics.Declared.Name && p.files.Personal(twin.Place.Path):
		return errors.New("git has no copy of the value that would be overwritten")
	case !isAdvice(twin) && !truth.told():
		return errors.New("a tool's setting only changes when you name the source of truth with --from")
	case twin.Strength == intent.Blocks && !p.Loosen && loosens(twin.Value, truth.Value):
		return errors.New("that would loosen a layer that blocks; pass --loosen to allow it")
	}
	file, err := p.open(twin.Place.Path)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(twin.Tokens, func(token intent.Token) bool { return token.End > len(file.Text) }) {
		return errWording
	}
	switch has := twin.Value.(type) {
	case normalize.Set:
		return p.followList(file, twin, has, truth)
	case normalize.Versions:
		return p.followVersion(file, twin, has, truth)
	default:
		return p.followScalar(file, twin, truth)
	}
}

// loosens reports whether wants lets through what has stops. To move a pin is not to loosen it.
func loosens(has, wants normalize.Value) bool {
	if versions, ok := has.(normalize.Versions); ok && isOneVersion(versions) {
		return false
	}
	return len(beyond(wants, has)) > 0
}

func (p *planner) followScalar(file *source.File, twin intent.Record, truth Truth) error {
	has, wants := twin.Value.Parts()[0], truth.Value.Parts()[0]
	switch {
	case twin.Topic == topics.PackageManager.Name && !isAdvice(twin):
		return errors.New("it takes more than a name to move a job or a config to another package manager")
	case len(twin.Tokens) == 0, wants == "", twin.Topic == topics.Prose.Name && len(truth.Tokens) == 0:
		return errWording
	case twin.Topic == topics.FormatIndent.Name && (!isNumber(has) || !isNumber(wants)):
		return errWording
	}
	for _, token := range twin.Tokens {
		if !strings.EqualFold(file.Text[token.Start:token.End], has) {
			return errWording
		}
		if err := p.replaceValue(file, token.Span, wants, statesOnlyTheValue); err != nil {
			return err
		}
	}
	return nil
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789.") == "" }

func (p *planner) followList(file *source.File, twin intent.Record, has normalize.Set, truth Truth) error {
	change := relist.Change{
		Add: beyond(truth.Value, has), Remove: beyond(has, truth.Value),
		CommitTypes: twin.Topic == topics.CommitTypes.Name,
	}
	if has.Open || slices.ContainsFunc(change.Add, func(item string) bool { return slices.Contains(has.Banned, item) }) {
		return errWording
	}
	if model, ok := p.files.Open(truth.Place.Path); ok {
		change.Model = relist.List{Text: model.Text, Tokens: truth.Tokens}
	}
	if p.sharesLines(file, twin) && len(change.Remove) > 0 {
		return errors.New("its lines hold another list as well")
	}
	return p.relist(file, twin.Tokens, change)
}

// sharesLines reports whether a list of several lines has one in common with another, as two columns of a table do.
func (p *planner) sharesLines(file *source.File, twin intent.Record) bool {
	lines := map[int]bool{}
	for _, token := range twin.Tokens {
		lines[file.Line(token.Start)] = true
	}
	return len(lines) > 1 && slices.ContainsFunc(p.twins, func(other intent.Record) bool {
		return other.Place.Path == twin.Place.Path && slices.ContainsFunc(other.Tokens, func(token intent.Token) bool {
			return lines[file.Line(token.Start)] && !slices.Contains(twin.Tokens, token)
		})
	})
}

func (p *planner) relist(file *source.File, tokens []intent.Token, change relist.Change) error {
	splices, err := relist.List{Text: file.Text, Tokens: tokens}.Rewrite(change)
	for _, splice := range splices {
		if losesWords(file.Text[splice.Start:splice.End], splice.Text, change.Remove) && !p.gitHas(file, splice.Span) {
			return errors.New("that would delete text of which git has no copy; stage the file first")
		}
		p.replace(file, splice.Span, splice.Text)
	}
	return err
}

// losesWords reports whether a splice deletes words other than the items that are meant to go.
func losesWords(before, after string, items []string) bool {
	kept := strings.ToLower(after + " " + strings.Join(items, " "))
	return slices.ContainsFunc(wordsOf(strings.ToLower(before)), func(word string) bool { return !strings.Contains(kept, word) })
}

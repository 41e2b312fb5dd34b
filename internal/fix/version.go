package fix

import (
	"errors"
	"path"
	"strings"
	"unicode"

	"twins/intent"
	"twins/internal/fix/relist"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/topics"
	"twins/normalize"
)

func (p *planner) followVersion(file *source.File, twin intent.Record, has normalize.Versions, truth Truth) error {
	if len(twin.Tokens) == 0 && isOneVersion(has) {
		twin.Tokens = onlyOccurrence(file.Text, twin.Place.Span, has.Lowest())
	}
	if len(twin.Tokens) == 0 {
		return p.copyRange(file, twin, has)
	}
	span := twin.Tokens[0].Span
	if file.Text[span.Start:span.End] != has.Lowest() {
		return errWording
	}
	if matrix := matrixAround(file.Text, span); has.Role == normalize.Tested && len(matrix) > 1 {
		return p.pruneMatrix(file, matrix, truth)
	}
	target, ok := p.versionFor(has, truth)
	if !ok {
		return errors.New("no one version stands for " + truth.Value.String())
	}
	if !isAdvice(twin) {
		if err := standsAlone(file.Text, span); err != nil {
			return err
		}
		p.remindOfLock(file, twin)
	}
	return p.replaceValue(file, span, target, statesOnlyTheVersion)
}

// isOneVersion reports whether a value names a single release line, as "24", "^24" and "24.x" do.
func isOneVersion(versions normalize.Versions) bool {
	return !versions.IsRange() || strings.Trim(versions.String(), "^~=v.x*") == versions.Lowest() && !versions.IsMinimum()
}

// pinWithin returns the pin that all tools use within the range that is the truth.
func (p *planner) pinWithin(truth Truth) (intent.Record, bool) {
	pins := p.where(func(r intent.Record) bool {
		versions, _ := r.Value.(normalize.Versions)
		return versions.Role == normalize.Pinned && !isAdvice(r) && normalize.Agree(versions, truth.Value)
	})
	if wants, ok := truth.Value.(normalize.Versions); !ok || !wants.IsRange() || len(pins) == 0 {
		return intent.Record{}, false
	}
	pin, err := unanimous(pins, Applied)
	return pin.Record, err == nil
}

// versionFor returns the number to write, no more precise than the old one where that is enough.
func (p *planner) versionFor(has normalize.Versions, truth Truth) (string, bool) {
	target, parse := lowestOf(truth.Record), normalize.Minimum
	if isOneVersion(has) {
		target, parse = nextStart(truth.Value, has.Lowest(), target), normalize.Pin
		if pin, ok := p.pinWithin(truth); ok {
			target = lowestOf(pin)
		}
	}
	short := normalize.AsExactAs(target, has.Lowest())
	if has.IsRange() && strings.Count(short, ".") == 1 && !strings.HasSuffix(has.Lowest(), ".0") {
		short = strings.TrimSuffix(short, ".0")
	}
	for _, number := range []string{short, target} {
		if value, ok := parse(number); ok && number != has.Lowest() && normalize.Agree(value.As(has.Role), truth.Value) {
			return number, true
		}
	}
	return "", false
}

// nextStart returns the first start above a version among alternatives such as "^22.12 || ^24.1".
func nextStart(wants normalize.Value, above, otherwise string) string {
	for alternative := range strings.SplitSeq(wants.String(), "||") {
		if versions, ok := normalize.ParseRange(alternative, normalize.NPM); ok && normalize.CompareVersions(versions.Lowest(), above) > 0 {
			return versions.Lowest()
		}
	}
	return otherwise
}

// copyRange mends prose that quotes a range, by quoting the one that the tools have now.
func (p *planner) copyRange(file *source.File, twin intent.Record, has normalize.Versions) error {
	statement := file.Text[twin.Place.Start:twin.Place.End]
	ranges := p.where(func(r intent.Record) bool {
		versions, _ := r.Value.(normalize.Versions)
		return versions.IsRange() && !isAdvice(r) && normalize.Agree(versions, p.plan.Truth.Value)
	})
	if !has.IsRange() || !isAdvice(twin) || len(ranges) == 0 || strings.Count(statement, has.String()) != 1 {
		return errors.New("its version is not written as one plain number")
	}
	start := twin.Place.Start + strings.Index(statement, has.String())
	quoted := ranges[len(ranges)-1].Value.String()
	if line := relist.LineAround(file.Text, start); strings.HasPrefix(file.Text[line.Start:], "|") {
		quoted = strings.ReplaceAll(quoted, "|", `\|`)
	}
	return p.replaceValue(file, intent.Span{Start: start, End: start + len(has.String())}, quoted, statesOnlyTheVersion)
}

var (
	checksum      = xstrings.LazyRegexp(`[@+]sha\d|\b[0-9a-f]{40}\b`)
	versionNumber = xstrings.LazyRegexp(`\d+(?:\.\d+)*`)
)

// standsAlone refuses a number that is tied to something which cannot be worked out offline.
func standsAlone(text string, span intent.Span) error {
	line := relist.LineAround(text, span.Start)
	if checksum().MatchString(text[line.Start:line.End]) {
		return errors.New("its checksum would no longer fit")
	}
	before, after := strings.TrimSuffix(text[line.Start:span.Start], "v"), text[span.End:line.End]
	if end := strings.IndexAny(after, " \t\n\"',]}"); end >= 0 {
		after = after[:end]
	}
	glued := strings.TrimRightFunc(before, unicode.IsLetter)
	tag := before[strings.LastIndexAny(before, " \t\"':@=/")+1:]
	if strings.ContainsAny(tag+after, digits) || glued != before && strings.HasSuffix(glued, "-") {
		return errors.New("it is part of a longer name, which may not exist for another version")
	}
	return nil
}

// matrixAround returns the versions of the YAML sequence that holds span, in brackets or one a line.
func matrixAround(text string, span intent.Span) []intent.Token {
	region := relist.LineAround(text, span.Start)
	opening, closing := strings.LastIndexByte(text[region.Start:span.Start], '['), strings.IndexByte(text[span.End:region.End], ']')
	if lead := text[region.Start:span.Start]; opening >= 0 && closing >= 0 {
		region = intent.Span{Start: region.Start + opening, End: span.End + closing}
	} else if strings.Trim(lead, ` '"`) == "-" {
		for region.Start > 0 && strings.HasPrefix(text[relist.LineAround(text, region.Start-1).Start:], lead) {
			region.Start = relist.LineAround(text, region.Start-1).Start
		}
		for strings.HasPrefix(text[region.End:], lead) {
			region.End = relist.LineAround(text, region.End).End
		}
	} else {
		return nil
	}
	var tokens []intent.Token
	for _, at := range versionNumber().FindAllStringIndex(text[region.Start:region.End], -1) {
		found := intent.Span{Start: region.Start + at[0], End: region.Start + at[1]}
		if lead := text[max(region.Start, relist.LineAround(text, found.Start).Start):found.Start]; !strings.Contains(lead, "#") {
			tokens = append(tokens, intent.Token{Part: text[found.Start:found.End], Span: found})
		}
	}
	return tokens
}

// pruneMatrix takes the unsupported versions out, since raising them would test one version twice.
func (p *planner) pruneMatrix(file *source.File, matrix []intent.Token, truth Truth) error {
	var change relist.Change
	for _, token := range matrix {
		if pin, ok := normalize.Pin(token.Part); ok && !normalize.Agree(pin.As(normalize.Tested), truth.Value) {
			change.Remove = append(change.Remove, token.Part)
		}
	}
	return p.relist(file, matrix, change)
}

// remindOfLock speaks up where a lock file repeats the version of a dependency.
func (p *planner) remindOfLock(file *source.File, twin intent.Record) {
	locks := map[string][]string{
		"pyproject.toml": {"uv.lock", "poetry.lock", "pdm.lock"},
		"package.json":   {"package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"},
	}
	for _, lock := range locks[file.Name()] {
		if name := path.Join(file.Dir(), lock); twin.Topic == topics.ToolVersion.Name && p.files.Exists(name) {
			p.chore("update %s", name)
		}
	}
}

func lowestOf(r intent.Record) string {
	versions, _ := r.Value.(normalize.Versions)
	return versions.Lowest()
}

// onlyOccurrence returns the token of a number that a span holds once, or nothing.
func onlyOccurrence(text string, within intent.Span, number string) []intent.Token {
	if strings.Count(text[within.Start:within.End], number) != 1 {
		return nil
	}
	start := within.Start + strings.Index(text[within.Start:], number)
	return []intent.Token{{Part: number, Span: intent.Span{Start: start, End: start + len(number)}}}
}

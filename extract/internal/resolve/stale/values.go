package stale

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"twins/corpus"
	"twins/extract/internal/mentions"
	"twins/extract/internal/settings"
	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/parallel"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/normalize"
)

// largestConfig keeps out data and generated files, in bytes.
const largestConfig = 64 << 10

// A setting is one of a file of today.
type setting struct {
	settings.Setting
	path string
}

// configs holds today's settings by key.
type configs struct {
	byKey map[settings.Key]*keyed
	old   sync.Map // the text of an earlier config → its settings
}

// keyed holds the settings of one key. A monorepo has very many, few of which differ or have changed.
type keyed struct {
	all               []setting
	distinct, changed func() []setting
}

func newKeyed(files *source.Files) *keyed {
	k := &keyed{}
	k.distinct = sync.OnceValue(func() []setting {
		return xslices.Distinct(slices.Clone(k.all), func(s setting) string { return fmt.Sprint(s.Value, s.Needed, s.Keys) })
	})
	k.changed = sync.OnceValue(func() []setting {
		return xslices.Filter(k.all, func(s setting) bool { return !s.Doubtful && hasChanged(files, s.path) })
	})
	return k
}

func configsOf(files *source.Files, pages []*page) *configs {
	c := &configs{byKey: map[settings.Key]*keyed{}}
	for _, p := range pages {
		for _, value := range p.Values {
			for _, key := range value.Keys {
				if c.byKey[key] == nil {
					c.byKey[key] = newKeyed(files)
				}
			}
		}
	}
	if len(c.byKey) == 0 || files.History().Oldest() == 0 {
		return c
	}
	names := xslices.Without(files.Own(), func(name string) bool { return !settings.IsConfig(name) || files.Personal(name) })
	for i, all := range parallel.Map(names, func(name string) []settings.Setting {
		if text := files.Text(name); len(text) <= largestConfig {
			return settings.Read(name, text)
		}
		return nil
	}) {
		for _, one := range all {
			for _, key := range one.Keys {
				if known, wanted := c.byKey[key]; wanted {
					known.all = append(known.all, setting{one, names[i]})
				}
			}
		}
	}
	return c
}

// earlier returns the settings in an earlier text of a file.
func (c *configs) earlier(name, text string) []settings.Setting {
	found, ok := c.old.Load(text)
	if !ok {
		found, _ = c.old.LoadOrStore(text, settings.Read(name, text))
	}
	return found.([]settings.Setting)
}

func (l *lookup) values(p *page) []miss {
	var misses []miss
	for _, value := range p.Values {
		at := slices.IndexFunc(value.Keys, func(key settings.Key) bool { return len(l.configs.byKey[key].all) > 0 })
		if at < 0 {
			continue
		}
		if m, missed := l.value(p, value, value.Keys[at]); missed && p.means(value.Span, false) {
			misses = append(misses, m)
		}
	}
	return misses
}

// value looks for a setting that agreed when the line was written, unless any of the same key still does.
func (l *lookup) value(p *page, value mentions.Value, key settings.Key) (miss, bool) {
	counts := func(s setting) bool {
		// A newer library still meets a lower bound, and "version 2" of the project itself is an era.
		isMet, isEra := value.Floor && (!s.Needed || !key.IsTool()), slices.Contains(s.Keys, settings.OwnVersion) && strings.Count(value.Text, ".") < 2
		return !isMet && !isEra
	}
	if slices.ContainsFunc(l.configs.byKey[key].distinct(), func(s setting) bool {
		return counts(s) && (agree(value.Text, s.Value) || slices.ContainsFunc(value.Alternatives, func(other string) bool { return agree(other, s.Value) }))
	}) {
		return miss{}, false
	}
	all := xslices.Filter(l.configs.byKey[key].changed(), counts)
	const mostFiles = 8
	slices.SortStableFunc(all, func(a, b setting) int { return rank(a, p) - rank(b, p) })
	isRoutine := func(s setting) bool {
		if key == settings.Repository {
			return strings.EqualFold(path.Base(value.Text), path.Base(s.Value)) // a forge leads on to the new owner
		}
		return key != settings.OwnVersion && agree(normalize.FirstParts(value.Text, key.MajorParts()), s.Value)
	}
	all = xslices.Distinct(all, func(s setting) string { return s.path + " " + s.Name })
	all = all[:min(len(all), mostFiles)]
	if !l.notes && !slices.ContainsFunc(all, func(s setting) bool { return !isRoutine(s) }) {
		return miss{}, false
	}
	for _, now := range all {
		held := l.past.lastHeld(lineAt(p.file, value.Span), func(age corpus.Age) bool {
			text := l.past.text(now.path, age)
			return strings.Contains(text, firstPart(value.Text)) && slices.ContainsFunc(l.configs.earlier(now.path, text), func(then settings.Setting) bool {
				return then.SameAs(now.Setting) && !then.Doubtful && agree(value.Text, then.Value)
			})
		})
		if file, ok := l.files.Open(now.path); held > 0 && ok {
			m := p.missAt(value.Word, topics.Value.Name, string(key)+" "+value.Text, held)
			// Elsewhere, the project's version mostly says when the page was written.
			m.Minor = isRoutine(now) || slices.Contains(now.Keys, settings.OwnVersion) && !p.isMain()
			m.Cause = value.Labels[slices.Index(value.Keys, key)] + " " + value.Text
			m.Definition = intent.Definition{
				Place: file.Place(now.Span), Text: now.Value, Successor: now.Value, Replacement: spellLike(value.Text, now.Value),
			}
			return m, true
		}
	}
	return miss{}, false
}

// hasChanged reports whether any earlier state has another version of a file.
func hasChanged(files *source.Files, name string) bool {
	history := past{files.History()}
	text := files.Text(name)
	return len(history.Versions(name)) > 1 || history.text(name, 1) != text
}

// rank puts first what a project needs, and then what lies in the page's folder and near the top.
func rank(s setting, p *page) int {
	rank := strings.Count(s.path, "/")
	if normalize.Below(s.path, p.Scope.Dir) {
		rank -= 10
	}
	if s.Needed {
		rank -= 5
	}
	return rank
}

// agree compares the parts that both values have.
func agree(a, b string) bool {
	if strings.Contains(a, "/") {
		return strings.EqualFold(a, b)
	}
	a = strings.TrimRight(a, ".x")
	parts := 1 + min(strings.Count(a, "."), strings.Count(b, "."))
	return normalize.FirstParts(a, parts) == normalize.FirstParts(b, parts)
}

func firstPart(version string) string { return normalize.FirstParts(version, 1) }

// spellLike returns the new value, as exact as the old one was written.
func spellLike(old, value string) string {
	if strings.Contains(old, "/") {
		return value
	}
	digits := strings.TrimRight(old, ".x")
	return normalize.AsExactAs(value, digits) + old[len(digits):]
}

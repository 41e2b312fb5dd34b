package candidates

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"twins/extract"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/gate/review"
	"twins/internal/secret"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
)

// A rank says how likely a file is to hold one side of a difference that matters.
type rank int

const (
	// chief are the standing rules, guides, tasks and hooks of the whole repository.
	chief rank = iota
	// working are pipelines, configs, commands, and the rules of single folders.
	working
	// occasional are skills, and what the files above name.
	occasional
	// remote are the READMEs of folders, and pages that only speak of the same tools.
	remote
)

const (
	// Beyond these sizes in bytes, a file is data or generated.
	largestRead, largestNamed = 256 << 10, 32 << 10
	// toolsPerPage is how many of the stack's tasks and configs a page has to name to be about the work on the repository.
	toolsPerPage = 3
)

var (
	configExtensions = strings.Fields(".json .jsonc .json5 .yaml .yml .toml .ini .cfg .conf .neon .properties .gradle .kts .mk .just .nix")
	scriptExtensions = strings.Fields(".sh .bash .zsh .fish .ps1")
	configNames      = strings.Fields("dockerfile containerfile makefile justfile gemfile rakefile procfile jenkinsfile codeowners go.mod pom.xml")
	// runners are the words after which a page names a task.
	runners = strings.Fields("run make just task npm pnpm yarn bun mise poe composer")
)

// A member is a file of the stack.
type member struct {
	file  *source.File
	layer intent.Layer
	rank  rank
}

// A chooser gathers the members. The first rank that a file gets is the one that it keeps.
type chooser struct {
	files   *source.Files
	members []member
	// decided holds the paths, after links, that were taken or turned down.
	decided map[string]bool
}

// choose returns the documents and configs that the readers have used, and the files that those speak of.
func choose(files *source.Files, found *facts.Set) []member {
	c := &chooser{files: files, decided: map[string]bool{}}
	read := files.Opened()
	for _, doc := range facts.All[*facts.Document](found) {
		if doc.Borrowed || c.isDrawnIn(doc) {
			c.decided[doc.Path] = true
		}
		c.add(doc.Path, intent.Prose, rankOf(doc), largestRead)
	}
	for _, tasks := range facts.All[*facts.TaskFile](found) {
		c.add(tasks.Path, intent.Config, byDepth(tasks.Path), largestRead)
	}
	for _, name := range toolFiles(found) {
		c.add(name, intent.Config, working, largestRead)
	}
	for _, name := range files.Own() {
		if _, wasRead := slices.BinarySearch(read, name); isConfig(name) && !files.Personal(name) && (wasRead || source.Dir(name) == "") {
			c.add(name, intent.Config, max(working, byDepth(name)), largestNamed)
		}
	}
	c.addNamed()
	c.addPages(found)
	slices.SortStableFunc(c.members, func(a, b member) int { return cmp.Compare(a.rank, b.rank) })
	// A copy says nothing new, unless its name is what gives it its meaning.
	return xslices.Distinct(c.members, func(m member) string {
		if m.layer == intent.Prose {
			return m.file.Text
		}
		return m.file.Path
	})
}

// isDrawnIn reports whether a personal file is among the documents because the repository's text names it.
func (c *chooser) isDrawnIn(doc *facts.Document) bool {
	for from := doc.Referrer; from != nil; from = from.Referrer {
		if !c.files.ChosenByUser(from.Path) {
			return c.files.Personal(doc.Path)
		}
	}
	return false
}

func (c *chooser) add(name string, layer intent.Layer, r rank, largest int64) {
	info, exists := c.files.Stat(name)
	if !exists || info.Dir || info.Size > largest || isGenerated(name) || c.decided[info.Real] {
		return
	}
	c.decided[info.Real] = true
	isKept := func(name string) bool {
		return secret.IsStore(name) || c.files.Config.Exclude.Match(name) || source.Installed(name)
	}
	// A link must not make a personal file pass for a shared one.
	if isKept(name) || isKept(info.Real) || c.files.Personal(info.Real) && !c.files.ChosenByUser(name) {
		return
	}
	if file, ok := c.files.Open(name); ok && !secret.IsManifest(name, file.Text) {
		c.members = append(c.members, member{file, layer, r})
	}
}

func rankOf(doc *facts.Document) rank {
	atTop := source.Dir(doc.Path) == ""
	switch {
	case doc.Role == facts.Skill || doc.Role == facts.Subagent:
		return occasional
	case doc.Role == facts.Readme && !atTop:
		return remote
	case atTop || doc.Loading == facts.LoadedAlways:
		return chief
	}
	return working
}

// byDepth ranks the manifest of the repository above those of its packages.
func byDepth(name string) rank {
	return []rank{chief, working, occasional}[min(strings.Count(name, "/"), 2)]
}

// toolFiles returns the paths of hooks, pipelines and settings, and of each file in which a rule was found.
func toolFiles(found *facts.Set) []string {
	var names []string
	for _, config := range facts.All[*facts.HookConfig](found) {
		names = append(names, config.Path)
		for _, hook := range config.Hooks {
			names = append(names, hook.File, hook.Place.Path)
		}
	}
	for _, job := range facts.All[*facts.Job](found) {
		names = append(names, job.Place.Path)
	}
	for _, settings := range facts.All[*facts.AgentSettings](found) {
		names = append(names, settings.Path)
	}
	for _, record := range found.Records {
		if record.Layer != intent.Prose && !markup.IsProse(record.Place.Path) && source.Dir(record.Place.Path) == "" {
			names = append(names, record.Place.Path)
		}
	}
	return xslices.Set(names)
}

func isGenerated(name string) bool {
	return review.IsLockFile(name) || strings.Contains(path.Base(name), "baseline")
}

func isConfig(name string) bool {
	base := strings.ToLower(path.Base(name))
	stem, _, _ := strings.Cut(base, ".")
	extension := path.Ext(base)
	return slices.Contains(configExtensions, extension) ||
		slices.Contains(configNames, base) || slices.Contains(configNames, stem) || xstrings.Mentions(base, ".config.", "rc.") ||
		extension == base && (strings.HasSuffix(base, "rc") || strings.HasSuffix(base, "-version") || strings.HasSuffix(base, "lint"))
}

func isPage(name string) bool { return markup.IsProse(name) && !extract.IsRecord(name) }

// addNamed adds the configs and scripts that a member names, and the pages that the chief ones name.
func (c *chooser) addNamed() {
	byBase := map[string][]string{}
	for _, name := range c.files.Own() {
		if !c.files.Personal(name) {
			byBase[path.Base(name)] = append(byBase[path.Base(name)], name)
		}
	}
	for _, m := range slices.Clone(c.members) {
		if m.rank > working {
			continue
		}
		for _, word := range xslices.Set(namesIn(m.file.Text)) {
			for _, name := range meantBy(word, m.file, byBase[path.Base(word)]) {
				switch {
				case isConfig(name) || slices.Contains(scriptExtensions, path.Ext(name)):
					c.add(name, intent.Config, occasional, largestNamed)
				case m.rank == chief && m.layer == intent.Prose && isPage(name):
					c.add(name, intent.Prose, remote, largestNamed)
				}
			}
		}
	}
}

// meantBy returns the files that a word may name, among those with its last element as their name.
func meantBy(word string, from *source.File, namesakes []string) []string {
	const most = 3 // a name that more files share means none in particular
	for _, exact := range []string{from.Resolve(word), path.Clean(word)} {
		if slices.Contains(namesakes, exact) {
			return []string{exact}
		}
	}
	fitting := xslices.Filter(namesakes, func(name string) bool { return strings.HasSuffix(name, "/"+path.Clean(word)) })
	if len(fitting) > most {
		return nil
	}
	return fitting
}

// namesIn returns the words of a text, with paths and the names of tasks in one piece.
func namesIn(text string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("./_-:", r)
	})
	return xslices.Map(words, func(word string) string { return strings.TrimRight(word, ".:") })
}

// addPages adds the pages that name several of the stack's tasks and configs, or are called after a task.
func (c *chooser) addPages(found *facts.Set) {
	tasks, configs := map[string]bool{}, map[string]bool{}
	for _, file := range facts.All[*facts.TaskFile](found) {
		for _, task := range file.Tasks {
			tasks[task.Name] = true
		}
	}
	for _, m := range c.members {
		configs[path.Base(m.file.Path)] = m.layer != intent.Prose
	}
	for _, name := range c.files.Own() {
		if info, _ := c.files.Stat(name); !isPage(name) || c.decided[name] || info.Size > largestNamed || c.files.Personal(name) {
			continue
		}
		text := c.files.Text(name)
		words, named := namesIn(text), map[string]bool{}
		for i, word := range words {
			if configs[path.Base(word)] || i > 0 && tasks[word] && slices.Contains(runners, words[i-1]) {
				named[path.Base(word)] = true
			}
		}
		if len(named) >= toolsPerPage || isNamedAfter(name, tasks) {
			c.add(name, intent.Prose, remote, largestNamed)
		}
	}
}

// isNamedAfter reports whether a page is called after one of the tasks, as "testing.md" is after "test".
func isNamedAfter(page string, tasks map[string]bool) bool {
	stem := strings.ToLower(source.Stem(page))
	return tasks[stem] || tasks[strings.TrimSuffix(stem, "ing")] || tasks[strings.TrimSuffix(stem, "ment")]
}

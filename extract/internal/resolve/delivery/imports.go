package delivery

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
)

// An importer is an agent that expands "@path".
type importer struct {
	agent intent.Tool
	title string
	hops  int
	files []string
	// unread lists the endings of prose that it does not import. With readsHTML, an import may stand in a block of HTML.
	unread    []string
	readsHTML bool
}

var importers = []importer{
	{claude, "Claude Code", 4, []string{"CLAUDE.md", "CLAUDE.local.md"}, []string{".mdc", ".mdx", ".markdown"}, false},
	{gemini, "Gemini CLI", 5, []string{"GEMINI.md"}, nil, true},
}

// starts reports whether the agent finds a document by its name.
func (s *survey) starts(i importer, doc *facts.Document) bool {
	if doc == s.named["AGENTS.md"] && i.agent == claude && s.readsAgentsFile(claude) && s.files.Exists(".claude") {
		return true
	}
	return doc.Role == facts.AgentRules && (doc.Agent == i.agent && doc.Referrer == nil || isCalled(doc, i.files...))
}

// skips says why the agent does not expand an import whose file exists, or returns "".
func (i importer) skips(from *facts.Document, imported facts.Import) string {
	switch ending := path.Ext(imported.Path); {
	case slices.Contains(i.unread, ending):
		return "imports no " + ending + " file"
	case !i.readsHTML && inHTML(from.Markup.Text, imported.Place.Start):
		return "takes all from an opening tag to the next empty line for HTML, and expands nothing in it"
	}
	return ""
}

var loneTag = xstrings.LazyRegexp(`^ {0,3}</?[a-zA-Z][\w-]*(?: [^<>]*)?>\s*$`)

// inHTML reports whether the paragraph around an offset opens with a line that holds only a tag.
func inHTML(text string, offset int) bool {
	first, above := "", strings.Split(text[:offset], "\n")
	for _, line := range slices.Backward(above[:len(above)-1]) {
		if strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#") {
			break
		}
		first = line
	}
	return strings.Contains(first, "<") && loneTag().MatchString(first)
}

// follow visits the imports below roots breadth first, so that each file is met on its shortest way, and once.
func (i importer) follow(roots []*facts.Document, visit func(from *facts.Document, imported facts.Import, hop int)) {
	seen := map[*facts.Document]bool{}
	for _, doc := range roots {
		seen[doc] = true
	}
	for hop, wave := 1, roots; hop <= i.hops+1; hop++ {
		var next []*facts.Document
		for _, doc := range wave {
			for _, imported := range doc.Imports {
				if seen[imported.Document] {
					continue
				}
				if imported.Document != nil && i.skips(doc, imported) == "" {
					seen[imported.Document] = true
					next = append(next, imported.Document)
				}
				visit(doc, imported, hop)
			}
		}
		wave = next
	}
}

func (s *survey) checkImports() {
	expanded := map[*facts.Document]bool{}
	for _, agent := range importers {
		var skipped []intent.Fault
		roots := xslices.Filter(s.docs, func(doc *facts.Document) bool { return s.starts(agent, doc) })
		agent.follow(roots, func(from *facts.Document, imported facts.Import, hop int) {
			expanded[from] = true
			switch why := agent.skips(from, imported); {
			case imported.Document == nil:
			case hop > agent.hops:
				s.reportTooDeep(agent, imported)
			case why != "":
				skipped = append(skipped, skippedImport(agent, from, imported, why))
			}
		})
		for _, alike := range xslices.GroupBy(skipped, func(fault intent.Fault) string { return fault.Detail + fault.Reasons[0].Place.Path }) {
			fault := alike[0]
			for _, other := range alike[1:] {
				fault.Reasons, fault.Minor = append(fault.Reasons, other.Reasons...), fault.Minor && other.Minor
			}
			fault.Title = agent.title + " passes over " + phrase.Count(len(alike), "imports") + " in " + path.Base(fault.Reasons[0].Place.Path)
			s.report(fault)
		}
	}
	for _, doc := range s.docs {
		if expanded[doc] || doc.Referrer == nil && isCalled(doc, "AGENTS.md") {
			s.checkTargets(doc, expanded[doc])
		}
	}
}

// skippedImport is minor within a sentence, which still tells the model where to look.
func skippedImport(agent importer, from *facts.Document, imported facts.Import, why string) intent.Fault {
	help := "put an empty line after the tag"
	if slices.Contains(agent.unread, path.Ext(imported.Path)) {
		help = "move the text into a .md file, and import that"
	}
	return intent.Fault{
		Subject: "skipped imports", Minor: !standsAlone(from, imported), Detail: "It " + why + ", and does not say so.", Help: help,
		Reasons: []intent.Reason{{Cause: "skipped " + imported.Target, Text: imported.Path + " is not loaded", Place: imported.Place}},
	}
}

func (s *survey) reportTooDeep(agent importer, imported facts.Import) {
	s.report(intent.Fault{
		Subject: "import " + imported.Target,
		Title:   "an import lies too deep to be loaded",
		Detail:  fmt.Sprintf("%s follows imports for %d hops, and %s is one further.", agent.title, agent.hops, imported.Path),
		Help:    "import it from a file nearer to " + agent.files[0],
		Reasons: []intent.Reason{{Cause: "too-deep", Text: fmt.Sprintf("hop %d", agent.hops+1), Place: imported.Place}},
	})
}

// checkTargets reports a document's imports that lead nowhere. Where no agent expands them they are
// mere pointers, which the model can also follow from another folder.
func (s *survey) checkTargets(doc *facts.Document, expanded bool) {
	fault := intent.Fault{Subject: "imports", Minor: true, Help: "correct the path, or remove the import"}
	var targets []string
	for _, imported := range doc.Imports {
		alone := standsAlone(doc, imported)
		if imported.Document != nil || !namesFile(doc, imported, alone) || !s.leadsNowhere(doc, imported) {
			continue
		}
		reason := intent.Reason{Cause: "missing " + imported.Target, Text: imported.Path + " does not exist", Place: imported.Place}
		meant, misplaced := s.meantBy(doc, imported)
		if misplaced && !expanded {
			continue
		}
		if misplaced {
			reason.Text += ", but " + meant + " does"
			fault.Help = "write @" + relative(source.Dir(doc.Path), meant) + ": a path counts from the file that holds it"
		}
		// Within a sentence, a path that holds from another folder still tells the model where to look.
		fault.Minor = fault.Minor && misplaced && !alone
		fault.Reasons = append(fault.Reasons, reason)
		targets = xslices.AppendNew(targets, "@"+imported.Target)
	}
	if len(targets) > 0 {
		fault.Title = fmt.Sprintf("%s has %s", path.Base(doc.Path), phrase.Count(len(targets), "broken imports"))
		fault.Detail = "Nothing is loaded for " + phrase.List(targets) + ", and the agent does not say so."
		s.report(fault)
	}
}

func standsAlone(doc *facts.Document, imported facts.Import) bool {
	before, after := lineAround(doc.Markup.Text, imported.Place.Span)
	return strings.Trim(before, " \t-*+@") == "" && strings.TrimSpace(after) == ""
}

// namesFile tells an import from a package, a handle, a decorator or a made-up path.
func namesFile(doc *facts.Document, imported facts.Import, alone bool) bool {
	target := strings.ToLower(imported.Target)
	before, _ := lineAround(doc.Markup.Text, imported.Place.Span)
	indentedCode := strings.HasPrefix(before, "    ") && !strings.ContainsAny(before, "-*+.")
	if indentedCode || strings.ContainsAny(target, `*?{}<>[]()$%|\"',:@`) || isPlaceholder(target) {
		return false
	}
	// A sentence in the user's rules speaks of whichever project is open.
	if !alone && isUsers(doc) && !source.InHome(target) && !strings.HasPrefix(target, ".") {
		return false
	}
	switch path.Ext(target) {
	case ".md", ".mdc", ".mdx", ".markdown", ".txt", ".rst":
		return true
	case "":
		return false
	case ".json", ".yaml", ".yml", ".toml":
		return alone
	}
	return alone && (strings.HasPrefix(target, "./") || strings.HasPrefix(target, "../") || source.InHome(target))
}

// isUsers reports whether a document lies in the home directory, or in a folder that stands for it among dotfiles.
func isUsers(doc *facts.Document) bool {
	return strings.Contains(doc.Path, "/.claude/") || source.InHome(doc.Path)
}

func isPlaceholder(target string) bool {
	return slices.Contains([]string{"file", "filename", "path", "name", "example", "foo", "bar", "x", "import"}, source.Stem(target)) ||
		xstrings.Mentions(target, "path/to", "...", "xxx", "yyyy", "your-", "your_")
}

// leadsNowhere reports whether an import's target is missing, and is not meant to be.
func (s *survey) leadsNowhere(doc *facts.Document, imported facts.Import) bool {
	base := strings.ToLower(path.Base(imported.Path))
	personal := source.InHome(imported.Path) != source.InHome(doc.Path) || xstrings.Mentions(base, "local", "private", "personal")
	if personal || imported.Optional || !s.files.Missing(imported.Path) {
		return false
	}
	info, _ := s.files.Stat(doc.Path)
	for _, name := range append(namesOf(doc), info.Real) {
		if s.files.Exists(source.Join(source.Dir(name), imported.Target)) {
			return false
		}
	}
	_, misplaced := s.meantBy(doc, imported)
	return misplaced || !s.files.Generated(imported.Path, doc.Path)
}

// meantBy returns the file that an import names if it is read from another folder: one further up, or the only one where it fits.
func (s *survey) meantBy(doc *facts.Document, imported facts.Import) (string, bool) {
	for dir := source.Dir(doc.Path); dir != "" && dir != "~"; {
		dir = source.Dir(dir)
		if name := source.Join(dir, imported.Target); s.files.Exists(name) {
			return name, true
		}
	}
	fits := xslices.Filter(s.files.Paths(), func(name string) bool {
		return strings.HasSuffix(name, "/"+imported.Target) && source.InHome(name) == source.InHome(doc.Path) && !source.Foreign(source.Dir(name))
	})
	if len(fits) != 1 {
		return "", false
	}
	return fits[0], true
}

// relative returns the way from a folder to a file.
func relative(dir, name string) string {
	up := ""
	for dir != "" && !strings.HasPrefix(name, dir+"/") {
		up, dir = up+"../", source.Dir(dir)
	}
	return up + strings.TrimPrefix(name, dir+"/")
}

// checkUnreadAgentsFile notes an AGENTS.md that Claude Code passes over for the CLAUDE.md beside it.
func (s *survey) checkUnreadAgentsFile() {
	shared, own := s.named["AGENTS.md"], s.claudeFile()
	if shared == nil || own == nil || shared == own || s.readsAgentsFile(claude) || strings.Contains(own.Markup.Text, "AGENTS.md") ||
		strings.Contains(shared.Markup.Text, "CLAUDE.md") || len(own.Imports) > 0 || 2*len(own.Markup.Text) > len(shared.Markup.Text) {
		return
	}
	s.report(intent.Fault{
		Subject: "AGENTS.md", Minor: true,
		Title:  "Claude Code does not read AGENTS.md",
		Detail: "It reads the much shorter " + own.Path + " instead, which does not import it.",
		Help:   "add the line @" + relative(source.Dir(own.Path), "AGENTS.md") + " to " + own.Path,
		Reasons: []intent.Reason{
			{Cause: "not-imported", Text: "is read", Place: s.files.Top(own.Path)},
			{Text: "is passed over", Place: s.files.Top("AGENTS.md")},
		},
	})
}

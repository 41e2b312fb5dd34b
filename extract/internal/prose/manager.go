package prose

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
	"twins/internal/tool/toolchain"
	"twins/internal/topics"
)

var (
	managerNoun = &lexicon.Words{
		English:    "package manager, package management, packagemanager, package-manager, dependency management, manage dependencies, manage its dependencies",
		German:     "paketmanager*, paket-manager*, paketverwaltung",
		Spanish:    "gestor de paquetes",
		Portuguese: "gerenciador de pacotes",
		French:     "gestionnaire de paquets",
		Russian:    "менеджер пакетов, пакетный менеджер",
		Japanese:   "パッケージマネージャ, パッケージ管理",
		Chinese:    "包管理",
		Korean:     "패키지 매니저, 패키지 관리",
	}
	managerVerb = &lexicon.Words{With: []*lexicon.Words{lexicon.Use, lexicon.Always, lexicon.Only}, English: "uses, prefer"}
	// managerOtherSense follows a manager's name where it stands for a registry, a runtime or a kind of thing.
	managerOtherSense = &lexicon.Words{
		English: "script*, package, packages, registry, publish*, to, link, overrides, resolutions, version*, trusted, provenance, token*, audit, test, runtime",
	}
	// managerAsFeature follows "package manager" where the product works with such managers.
	managerAsFeature = &lexicon.Words{
		English: "backend*, support*, plugin*, adapter*, integration*, provider*, driver*, module*, wrapper*, agnostic",
	}
	// managerForUsers marks text about the reader's own project.
	managerForUsers = &lexicon.Words{
		With:    []*lexicon.Words{lexicon.ReadersProject, lexicon.ForUsers, lexicon.Example, lexicon.Detour},
		English: "your own, your favorite, your favourite, your preferred, of your choice, consum*, template*, scaffold*, detect*",
	}
	// managerInPassing marks a sentence that explains what a command does, and tells nobody to run it.
	managerInPassing = &lexicon.Words{
		With:    []*lexicon.Words{managerForUsers, rejecting},
		English: "whether, when you run, if you run, if you are using, if you use, via, blocked, rejected, refused",
	}
	// managerChoice stands between managers of which any will do.
	managerChoice = &lexicon.Words{With: []*lexicon.Words{lexicon.Or}, Any: "/"}
	// managerAlternative heads one of several ways to do the same.
	managerAlternative = &lexicon.Words{
		English: "alternativ*, or, with npm, with yarn, with bun, with pnpm, using npm, using yarn, using bun, using pnpm",
	}
	// managerOrder comes before a command that the reader is to run, and managerRemark after one that opens an item.
	managerOrder = &lexicon.Words{
		With:    []*lexicon.Words{lexicon.Run},
		English: "with, using, then, and, or, by running, ensure, sure, pass, passes, always",
		German:  "mit, dann, und", Spanish: "con", Portuguese: "com", French: "avec",
	}
	managerRemark = &lexicon.Words{
		English: "to, for, and, then, or, before, after, from, in, at, once, first, must, should, installs",
	}
	// managerForContributors marks the parts of a README that are about working on the project.
	managerForContributors = &lexicon.Words{
		With:    []*lexicon.Words{lexicon.ForContributors},
		English: "build*, local*, setup, set up, getting started, quick start, quickstart, install*, run, running, test*, scripts, commands",
		German:  "einricht*, lokal*, befehle, schnellstart, erste schritte", Spanish: "instalación", Portuguese: "instalação",
		Russian: "установк*, запуск*", Japanese: "セットアップ", Chinese: "安装, 快速开始, 运行", Korean: "설치, 실행",
	}
)

var (
	managerPattern = &statement.Pattern{Topic: topics.PackageManager.Name, Sample: "use pnpm as the package manager", Rivals: managerForUsers}
	// A command shows the manager also where it is an example, optional or for some occasion.
	managerCommandPattern = &statement.Pattern{
		Topic: topics.PackageManager.Name, Provisos: true,
		Forces: []statement.Force{statement.Permits}, Mentions: []statement.Mention{statement.Example},
	}
)

// readManager reads which package manager a document names, or has its reader run.
func readManager(doc *document, out *facts.Set) {
	if doc.Role.ForOneTask() || doc.Role == facts.CommitTemplate {
		return
	}
	var declared, commands []*facts.Claim
	var section *markup.Section
	var offered []string
	for _, p := range doc.Markup.Find("npm", "yarn", "bun ", "bun*", "bun`", "bun]", "bun.", "bun\n") {
		if claim := managerDeclared(doc, p); claim != nil {
			declared = append(declared, claim)
		}
		offered = append(offered, managersOffered(p)...)
		if p.Section != section && doc.file.Owner() != intent.User {
			section = p.Section
			claims, choice := managerCommands(doc, section)
			commands, offered = append(commands, claims...), append(offered, choice...)
		}
	}
	if doc.Markup.Mentions("any package manager") {
		offered = toolchain.Managers
	}
	for _, claim := range commands {
		if slices.Contains(offered, claim.Value.String()) {
			claim.Beside = offered
		}
	}
	all := slices.Concat(declared, commands)
	for _, claim := range all {
		// In a file that names another manager, "npm run" only means "run the script".
		loose := claim.Script != "" && slices.ContainsFunc(all, func(other *facts.Claim) bool {
			return other.Value != claim.Value && other.Script == ""
		})
		if !loose {
			doc.claim(claim, out)
		}
	}
}

// managersOffered returns the managers of a sentence that leaves the choice to the reader, as "npm, yarn or pnpm" does.
func managersOffered(p *markup.Passage) []string {
	if p.Kind == markup.CodeLine || !p.Mentions("pnpm", "yarn", "bun") {
		return nil
	}
	tokens := p.Tokens()
	var names []string
	for _, t := range tokens {
		if isManagerToken(t) && !slices.Contains(names, t.Text) {
			names = append(names, t.Text)
		}
	}
	if len(names) < 2 || !managerChoice.In(tokens) || rejecting.In(tokens) {
		return nil
	}
	return names
}

// managerDeclared reads "Package manager: pnpm" and "Use pnpm, never npm".
func managerDeclared(doc *document, p *markup.Passage) *facts.Claim {
	if p.Kind == markup.CodeLine || p.Kind == markup.Heading {
		return nil
	}
	tokens := p.Tokens()
	rejection := len(tokens)
	if match, ok := rejecting.Find(tokens); ok {
		rejection = match.Start
	}
	affirmed := tokens[:rejection]
	at := slices.IndexFunc(affirmed, isManagerToken)
	hasOtherSense := at >= 0 && managerOtherSense.At(tokens, at+1) > 0 && !managerNoun.In(tokens[at:])
	if at < 0 || hasOtherSense || managerForUsers.In(affirmed) ||
		slices.ContainsFunc(affirmed, func(t markup.Token) bool { return isManagerToken(t) && t.Text != tokens[at].Text }) {
		return nil
	}
	name := tokens[at].Text
	rejectsAnother := slices.ContainsFunc(tokens[rejection:], isManagerToken)
	noun, named := managerNoun.Find(affirmed)
	named = named && max(noun.Start-at, at-noun.End) <= managerNearness && managerAsFeature.At(tokens, noun.End) == 0
	verb := at
	for markup.IsAt(tokens, verb-1, "[") {
		verb--
	}
	used := managerVerb.Before(tokens, verb) > 0 && (rejectsAnother || doc.Role != facts.Readme && tokens[at].Is("pnpm", "yarn"))
	if !named && !used || !doc.Holds(managerPattern, tokens[at].Span) {
		return nil
	}
	claim := toolchain.ManagerClaim(name, intent.Place{Span: p.Span})
	if !rejectsAnother && strings.Count(p.Lower(), name) == 1 {
		claim.Tokens = []intent.Token{{Part: name, Span: tokens[at].Span}}
	}
	return claim
}

// managerNearness is the most tokens between a manager's name and the words "package manager".
const managerNearness = 5

func isManagerToken(t markup.Token) bool { return toolchain.IsManager(t.Text) }

// managerCommands returns the claims of a section's commands. A section that offers several
// managers, or sets up a project of the reader's own, has none. Where it shows
// one install in several ways, choice holds their managers.
func managerCommands(doc *document, section *markup.Section) (claims []*facts.Claim, choice []string) {
	passages := section.Passages()
	if len(passages) == 0 || managerForUsers.InContext(passages[0]) || managerIsOneWay(section.Heading) {
		return nil, nil
	}
	walk := managerWalk{doc: doc, clones: strings.Contains(section.Lower(), "clone")}
	for _, p := range passages {
		switch {
		case p.Commented():
		case p.Kind == markup.CodeLine:
			if managerIsShell(p.Group.Language) {
				walk.line(p, p.Span)
			}
		case p.Mentions("`", "npm", "yarn", "your "):
			walk.sentence(p)
		}
	}
	if walk.foreign {
		return nil, nil
	}
	if len(walk.named) > 1 && !walk.installsOddly() {
		return nil, walk.choice()
	}
	if doc.Role == facts.Readme && !walk.clones && !managerForContributors.InContext(passages[0]) {
		return nil, nil
	}
	// Beside the name of another manager, "npm run" only means "run the script".
	return slices.DeleteFunc(walk.claims, func(claim *facts.Claim) bool {
		return walk.knowsAnother && claim.Script != "" && claim.Value.String() == "npm"
	}), nil
}

// managerIsOneWay reports whether a heading opens one of several ways, as "With yarn" and a bare "yarn" do.
func managerIsOneWay(heading *markup.Passage) bool {
	if heading == nil {
		return false
	}
	words := onlyWords(heading.Tokens())
	return len(words) == 1 && isManagerToken(words[0]) || managerAlternative.At(words, 0) > 0
}

// managerIsOrdered tells a command that the reader is to run from one that a sentence is about.
// To say what a script does is to offer it, while an install is mostly described in order to warn of it.
func managerIsOrdered(tokens []markup.Token, i int, claim *facts.Claim) bool {
	if i > 0 && isLatinWord(tokens[i-1]) {
		return managerOrder.Before(tokens, i) > 0
	}
	return claim.Script != "" || i+1 == len(tokens) || !isLatinWord(tokens[i+1]) || managerRemark.At(tokens, i+1) > 0
}

func managerIsShell(language string) bool {
	return slices.Contains([]string{"", "sh", "bash", "shell", "zsh", "console", "shell-session", "terminal", "powershell", "cmd", "text"}, language)
}

// A managerWalk follows the commands of one section.
type managerWalk struct {
	doc    *document
	clones bool
	// dir is where the last "cd" went, and lost is set if that is no folder of the repository.
	dir  string
	lost bool

	named   []string
	foreign bool
	claims  []*facts.Claim
	// knowsAnother is set once a sentence has named a manager other than npm.
	knowsAnother bool
}

// installsOddly reports whether a section only installs with one manager, and only runs scripts with another
// that is not npm. Such a section mixes two managers by mistake, and offers no choice.
func (w *managerWalk) installsOddly() bool {
	installs, runs := map[string]bool{}, map[string]bool{}
	for _, claim := range w.claims {
		if claim.Scope.Dir != "" {
			return false
		}
		if claim.Script == "" {
			installs[claim.Value.String()] = true
		} else {
			runs[claim.Value.String()] = true
		}
	}
	return len(w.named) == 2 && !w.knowsAnother && len(installs) == 1 && installs["npm"] && len(runs) == 1 && !runs["npm"]
}

// choice returns the managers that install in a folder in which another does too.
func (w *managerWalk) choice() []string {
	var managers []string
	for _, claim := range w.claims {
		if claim.Script == "" && slices.ContainsFunc(w.claims, func(other *facts.Claim) bool {
			return other.Script == "" && other.Value != claim.Value && other.Scope.Dir == claim.Scope.Dir
		}) {
			managers = append(managers, claim.Value.String())
		}
	}
	return managers
}

func (w *managerWalk) sentence(p *markup.Passage) {
	tokens := p.Tokens()
	w.foreign = w.foreign || w.doc.Role == facts.Readme && managerForUsers.In(tokens)
	if managerInPassing.In(tokens) {
		return
	}
	offers := lexicon.Conjunction.In(tokens) || lexicon.Optional.In(tokens)
	for i, t := range tokens {
		if t.Kind == markup.Code {
			known := len(w.claims)
			// A command that is only spoken of still shows which managers the section knows.
			if w.line(p, t.Span); len(w.claims) > known && !managerIsOrdered(tokens, i, w.claims[known]) {
				w.claims = w.claims[:known]
			}
		}
		w.knowsAnother = w.knowsAnother || isManagerToken(t) && t.Text != "npm"
		if offers && isManagerToken(t) {
			w.named = xslices.AppendNew(w.named, t.Text)
		}
	}
}

// line reads the commands at span, which is a line of a block or a code span.
func (w *managerWalk) line(p *markup.Passage, span intent.Span) {
	// People also write a remark in a shell block as they would in JavaScript.
	text, comment, _ := strings.Cut(strings.Replace(w.doc.Markup.Slice(span), " // ", " # ", 1), "#")
	for word := range strings.FieldsSeq(comment) {
		if word = strings.Trim(word, "`,:()"); toolchain.IsManager(word) {
			w.named = xslices.AppendNew(w.named, word)
		}
	}
	start := span.Start
	for command := range strings.SplitSeq(text, "&&") {
		bare := strings.TrimLeft(command, " \t$>(")
		words := strings.Fields(strings.TrimRight(bare, " \t);"))
		if len(words) > 0 {
			at := start + len(command) - len(bare)
			w.command(p, words, intent.Span{Start: at, End: at + len(strings.TrimSpace(bare))})
		}
		start += len(command) + len("&&")
	}
}

func (w *managerWalk) command(p *markup.Passage, words []string, span intent.Span) {
	program, args := words[0], words[1:]
	starts := len(args) > 0 && (strings.HasPrefix(args[0], "create") || args[0] == "init" || args[0] == "degit")
	switch {
	case program == "cd" && len(args) > 0:
		w.enter(args[0])
		return
	case starts && (program == "npx" || toolchain.IsManager(program)):
		w.foreign = true
	}
	if !toolchain.IsManager(program) || len(args) == 0 && p.Kind != markup.CodeLine {
		return
	}
	use, ok := toolchain.UseOf(program, args)
	if !ok {
		return
	}
	w.named = xslices.AppendNew(w.named, program)
	claim := use.Claim(program, intent.Place{Span: span}, intent.Span{Start: span.Start, End: span.Start + len(program)})
	if claim == nil || w.lost || use.Dir != "" || !w.doc.Holds(managerCommandPattern, span) {
		return
	}
	claim.Scope.Dir = w.dir
	w.claims = append(w.claims, claim)
}

// enter follows a "cd", which a reader may take from where they are, from the top, or from above a fresh clone.
func (w *managerWalk) enter(target string) {
	tries := []string{source.Join(w.dir, target), source.Join(w.doc.Scope.Dir, target), source.Join("", target)}
	if _, inClone, _ := strings.Cut(strings.TrimPrefix(target, "./"), "/"); w.clones {
		tries = append(tries, source.Join("", inClone))
	}
	at := slices.IndexFunc(tries, func(dir string) bool { return dir == "" || w.doc.file.Files.Exists(dir) })
	if w.lost = at < 0 || source.Foreign(tries[at]); !w.lost {
		w.dir = tries[at]
	}
}

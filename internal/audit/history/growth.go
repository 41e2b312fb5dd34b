package history

import (
	"cmp"
	"slices"
	"strings"

	"twins/extract"
	"twins/internal/audit/items"
	"twins/internal/config"
	"twins/internal/facts"
	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/support/textfile"
)

// The series, in the order of the report.
const (
	ruleLines = iota
	hookEntries
	permissionRules
	seriesCount
)

// maxUnread ends the attempts in a clone that lacks old files, where each costs a process.
const maxUnread = 50

// contents holds a file's items for each series.
type contents [seriesCount][]string

// growth reads each version of each rule file once, and no other file.
func (r *reading) growth(dates []string) (all []Series, unread int) {
	prose, wiring := r.ruleFiles()
	var changes []version
	for name, versions := range r.versions {
		if prose[name] || wiring[name] {
			changes = append(changes, versions...)
		}
	}
	slices.SortFunc(changes, func(a, b version) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.file.Name, b.file.Name)) })

	blobs := r.work.Git().Blobs()
	defer blobs.Close()
	all = []Series{{Name: "rule lines"}, {Name: "hook entries"}, {Name: "permission rules"}}
	current := map[string]contents{}
	balance := [seriesCount]map[string]int{{}, {}, {}}
	for i, change := range changes {
		r.progress("read", "versions of rule files", i+1, len(changes))
		name := change.file.Name
		if unread >= maxUnread && change.at != r.versions[name][len(r.versions[name])-1].at {
			unread++
		} else if next, ok := r.contentsOf(blobs, change.file, prose[name]); ok {
			for series := range balance {
				tally(balance[series], current[name][series], -1)
				tally(balance[series], next[series], +1)
			}
			current[name] = next
		} else {
			unread++
		}
		if i+1 == len(changes) || changes[i+1].at != change.at {
			for series := range all {
				all[series].settle(balance[series], dates[change.at], r.cut && change.at == 0)
			}
		}
	}
	for i := range all {
		all[i].Points = append([]Point{}, all[i].Points...)
	}
	return all, unread
}

func tally(balance map[string]int, items []string, by int) {
	for _, item := range items {
		balance[item] += by
	}
}

// settle books what one commit did, and empties the balance.
func (s *Series) settle(balance map[string]int, date string, inherited bool) {
	before := s.Now
	for _, n := range balance {
		s.Now += n
		switch {
		case inherited:
			s.Inherited += n
		case n > 0:
			s.Added += n
		default:
			s.Withdrawn -= n
		}
	}
	clear(balance)
	if last := len(s.Points) - 1; last >= 0 && s.Points[last].Date == date {
		s.Points[last].Count = s.Now
	} else if s.Now != before {
		s.Points = append(s.Points, Point{date, s.Now})
	}
}

// ruleFiles has the readers pick, from all files that ever were, those with rule lines and those with hooks or permissions.
func (r *reading) ruleFiles() (prose, wiring map[string]bool) {
	files := source.New(r.work.Only(r.everyFile()))
	found := extract.Read(files)
	prose, wiring = map[string]bool{}, map[string]bool{"package.json": true}
	for _, doc := range items.RuleDocuments(found) {
		prose[doc.Path] = true
	}
	for _, settings := range facts.All[*facts.AgentSettings](found) {
		wiring[settings.Path] = true
	}
	for _, hook := range ownHooks(found) {
		wiring[hook.Place.Path] = true
	}
	for _, name := range files.Select(".pre-commit-config.*", "lefthook.*", ".lefthook.*", ".huskyrc*") {
		wiring[name] = true // their last version may be empty, or outranked
	}
	return prose, wiring
}

// ownHooks leaves out, by their place alone, the hooks that a repository only ships.
func ownHooks(found *facts.Set) []*facts.GitHook {
	var own []*facts.GitHook
	for _, config := range facts.All[*facts.HookConfig](found) {
		switch {
		case config.Manager == facts.PreCommitFramework && source.Dir(config.Path) != "":
		case config.Manager == facts.PlainGit && !strings.Contains(config.Path, "hook"):
		default:
			own = append(own, config.Hooks...)
		}
	}
	return own
}

func (r *reading) contentsOf(blobs *git.Blobs, file git.File, isProse bool) (held contents, ok bool) {
	if file.Mode != git.Ordinary && file.Mode != git.Executable {
		return held, true
	}
	blob, err := blobs.Peek(file)
	if err != nil {
		return held, false
	}
	text, _ := textfile.Decode(blob.Data) // what is no text holds no rules
	if isProse {
		held[ruleLines] = items.RuleLines(text)
	}
	if isProse && !strings.Contains(text, "\nhooks:") ||
		file.Name == "package.json" && !strings.Contains(text, `"pre-`) && !strings.Contains(text, `"commit-msg"`) {
		return held, true
	}
	files := source.Configured(r.work.Only(git.Files{file}), &config.Config{})
	found := extract.Read(files)
	for _, hook := range ownHooks(found) {
		if hook.Place.Path == file.Name && hook.Stage.Known() {
			held[hookEntries] = append(held[hookEntries], string(hook.Stage)+" "+cmp.Or(hook.Name, hook.Script.Value))
		}
	}
	for _, hook := range facts.All[*facts.AgentHook](found) {
		held[hookEntries] = append(held[hookEntries], hook.Event.Value+" "+hook.Command.Value)
	}
	for _, rule := range facts.All[*facts.Permission](found) {
		held[permissionRules] = append(held[permissionRules], rule.Verdict.String()+" "+rule.Rule)
	}
	return held, true
}

package install

import (
	"fmt"
	"path"
	"slices"

	"twins/internal/facts"
	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// A Site is the file in which one manager keeps its pre-commit hook.
type Site struct {
	Manager facts.HookManager
	Path    string

	form form
}

// Managers returns the names that [Choose] takes.
func Managers() []string {
	return []string{
		string(facts.Husky), string(facts.Lefthook), string(facts.PreCommitFramework), string(facts.SimpleGitHooks), string(facts.PlainGit),
	}
}

// Sites returns the sites that the repository has. The last is always the folder in which git looks.
func Sites(files *source.Files, found *facts.Set) []Site {
	var managed, folders []Site
	if info, _ := files.Stat(".husky"); info.Dir {
		managed = append(managed, huskySite(files, ".husky"))
	}
	for _, config := range facts.All[*facts.HookConfig](found) {
		format := tree.FormatOf(config.Path, files.Text(config.Path))
		switch config.Manager {
		case facts.Husky:
			if config.Path != ".husky" {
				managed = append(managed, huskySite(files, config.Path))
			}
		case facts.Lefthook:
			managed = append(managed, Site{config.Manager, config.Path, lefthook{format}})
		case facts.PreCommitFramework:
			if source.Dir(config.Path) == "" {
				managed = append(managed, Site{config.Manager, config.Path, preCommit{format}})
			}
		case facts.SimpleGitHooks, facts.Husky4:
			managed = append(managed, Site{config.Manager, config.Path, commandLine{format, stageKeys(config)}})
		case facts.PlainGit:
			if slices.Contains([]string{".githooks", ".git-hooks", "githooks", "git-hooks", ".hooks"}, path.Base(config.Path)) {
				folders = append(folders, scriptSite(config.Path))
			}
		}
	}
	// Where a project has moved on from husky 4, its old config often stays behind.
	slices.SortStableFunc(managed, func(a, b Site) int { return rank(a) - rank(b) })
	dir, _ := files.Git().HooksDir()
	folders = slices.DeleteFunc(folders, func(site Site) bool { return path.Dir(site.Path) == dir })
	own := scriptSite(dir)
	if slices.ContainsFunc(managed, func(site Site) bool { return site.Path == own.Path }) {
		return append(managed, folders...)
	}
	return slices.Concat(managed, folders, []Site{own})
}

func rank(site Site) int {
	if i := slices.Index(Managers(), string(site.Manager)); i >= 0 {
		return i
	}
	return len(Managers())
}

// stageKeys returns the keys that lead to the pre-commit command.
func stageKeys(config *facts.HookConfig) []string {
	keys := []string{string(facts.PreCommit)}
	section := string(config.Manager)
	if config.Manager == facts.Husky4 {
		keys, section = slices.Insert(keys, 0, "hooks"), "husky"
	}
	if config.Path == "package.json" {
		keys = slices.Insert(keys, 0, section)
	}
	return keys
}

func scriptSite(dir string) Site {
	return Site{facts.PlainGit, path.Join(dir, string(facts.PreCommit)), script{head: shebang}}
}

func huskySite(files *source.Files, dir string) Site {
	head := shebang
	// Up to version 8 a script loads husky itself, which is what makes HUSKY=0 work.
	if files.Exists(dir+"/_/husky.sh") && !files.Exists(dir+"/_/h") {
		head += `. "$(dirname -- "$0")/_/husky.sh"` + "\n"
	}
	return Site{facts.Husky, path.Join(dir, string(facts.PreCommit)), script{head, source.Dir(dir)}}
}

// Choose returns the site of the wanted manager. If none is wanted, that is the manager whose hooks git runs
// in this clone, else one that the project has set up, else plain git.
func Choose(files *source.Files, found *facts.Set, wanted facts.HookManager) (Site, error) {
	if !files.Git().Exists() {
		return Site{}, fmt.Errorf("%s: %w, so it has no hooks", files.Root(), git.ErrNoRepository)
	}
	sites := Sites(files, found)
	if wanted != "" {
		sites = slices.DeleteFunc(sites, func(site Site) bool {
			return site.Manager != wanted && (wanted != facts.Husky || site.Manager != facts.Husky4)
		})
	}
	if len(sites) == 0 {
		return Site{}, fmt.Errorf("%s is not set up in this repository", wanted)
	}
	dir, setting := files.Git().HooksDir()
	for _, stub := range stubsByWeight(found) {
		if stub.Manager == facts.PlainGit && stub.Stage != facts.PreCommit && setting.Key == "" {
			continue // tools such as Git LFS put hooks there, and manage nothing
		}
		if i := slices.IndexFunc(sites, func(site Site) bool { return site.Manager == stub.Manager && site.servedFrom(dir) }); i >= 0 {
			return sites[i], nil
		}
	}
	site := sites[0]
	if last := sites[len(sites)-1]; site.Manager == facts.PlainGit && setting.Key != "" && setting.Scope != git.Global {
		site = last
	}
	if writer := generator(found, site.Path); writer != "" {
		return Site{}, fmt.Errorf("%s was written by %s, which would overwrite a change to it", site.Path, writer)
	}
	return site, nil
}

// servedFrom reports whether hooks in the folder can lead to the site.
func (s Site) servedFrom(dir string) bool {
	if _, isScript := s.form.(script); !isScript {
		return true
	}
	return path.Dir(s.Path) == dir || path.Dir(s.Path)+"/_" == dir
}

// stubsByWeight returns the installed hooks, that for pre-commit first.
func stubsByWeight(found *facts.Set) []*facts.HookStub {
	stubs := facts.All[*facts.HookStub](found)
	if i := slices.IndexFunc(stubs, func(stub *facts.HookStub) bool { return stub.Stage == facts.PreCommit }); i > 0 {
		stubs[0], stubs[i] = stubs[i], stubs[0]
	}
	return stubs
}

// generator returns the manager that wrote a file, if one did.
func generator(found *facts.Set, name string) facts.HookManager {
	for _, stub := range facts.All[*facts.HookStub](found) {
		if stub.Path == name && stub.Manager != facts.PlainGit && path.Base(path.Dir(name)) != ".husky" {
			return stub.Manager
		}
	}
	return ""
}

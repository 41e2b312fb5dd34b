package install

import (
	"fmt"
	"os/exec"
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// EditCommand is what an agent runs after each edit. It ends well even where twins is missing or too old.
const EditCommand = "twins hook || exit 0"

// An editAgent says how an agent runs a hook after an edit.
type editAgent struct {
	title                facts.HookManager
	path, event, matcher string
	// timeout is in the agent's own unit, and top is the project's top folder in the words of the hook's shell.
	timeout int
	top     string
	lenient bool
}

const (
	editSeconds = 30
	gitTop      = "$(git rev-parse --show-toplevel)"
)

var (
	claudeEdits = editAgent{"Claude Code", GateSettings, "PostToolUse", "Edit|Write", editSeconds, "$CLAUDE_PROJECT_DIR", false}
	codexEdits  = editAgent{"Codex", ".codex/hooks.json", "PostToolUse", "apply_patch", editSeconds, gitTop, false}
	geminiEdits = editAgent{"Gemini CLI", ".gemini/settings.json", "AfterTool", "^(write_file|replace)$", editSeconds * 1000, gitTop, true}
)

// withOwnFolder has a hook look for the project's own copy first, since an agent's path is not that of npx or uv run.
func (a editAgent) withOwnFolder(files *source.Files, command string) string {
	if folder := ownFolder(files); folder != "" {
		return fmt.Sprintf(`PATH="%s/%s:$PATH" %s`, a.top, folder, command)
	}
	return command
}

func (a editAgent) site(files *source.Files) Site {
	command := a.withOwnFolder(files, EditCommand)
	entry := fmt.Sprintf(`{ "matcher": %q, "hooks": [{ "type": "command", "command": %q, "timeout": %d }] }`, a.matcher, command, a.timeout)
	return Site{a.title, a.path, agentHook{a.event, EditCommand, entry, a.lenient}}
}

// ownFolder returns the folder with the project's own copy of twins, if it has one.
func ownFolder(files *source.Files) string {
	for _, folder := range ownFolders {
		if _, err := exec.LookPath(files.Git().Path(path.Join(folder, hookName))); err == nil {
			return folder
		}
	}
	return ""
}

// withoutOwnFolder returns a hook's command without what [editAgent.withOwnFolder] has put before it.
func withoutOwnFolder(command string) string {
	if _, rest, found := strings.Cut(command, `:$PATH" `); found && strings.HasPrefix(command, `PATH="`) {
		return rest
	}
	return command
}

// EditObstacles returns every reason why one of the [EditSites] would not run the hook.
func EditObstacles(files *source.Files, found *facts.Set) []string {
	obstacles, sites := GateObstacles(files), EditSites(files)
	for _, settings := range facts.All[*facts.AgentSettings](found) {
		if !settings.Live() && slices.ContainsFunc(sites, func(site Site) bool { return site.Path == settings.Path }) {
			obstacles = append(obstacles, fmt.Sprintf("the agent does not read %s; 'twins check %[1]s' says why", settings.Path))
		}
	}
	return obstacles
}

// EditSites returns the settings of Claude Code, and of the other agents that the project has files for.
func EditSites(files *source.Files) []Site {
	sites := []Site{claudeEdits.site(files)}
	if files.Exists(".codex") {
		sites = append(sites, codexEdits.site(files))
	}
	if files.Exists(".gemini") || files.Exists("GEMINI.md") {
		sites = append(sites, geminiEdits.site(files))
	}
	return sites
}

// HasEditHook reports whether one of the [EditSites] runs the hook, whoever put it there.
func HasEditHook(files *source.Files, site Site) bool {
	settings, _ := tree.Parse(tree.JSON, files.Text(site.Path)) // what does not parse runs nothing
	hook, isAgents := site.form.(agentHook)
	return isAgents && (hook.lenient || settingsOf(files, site.Path) != nil) && hook.isIn(settings, "hook")
}

// AddEditHook returns the edit that puts the hook into one of the [EditSites].
func AddEditHook(files *source.Files, site Site) (Edit, error) {
	return site.form.(agentHook).addTo(files, site)
}

// RemoveEditHooks returns the edits that take the hook out of the settings of all agents.
func RemoveEditHooks(files *source.Files) []Edit { return removeFrom(files, EditSites(files)) }

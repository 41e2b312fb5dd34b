package install

import (
	"fmt"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// EditCommand is what an agent runs after each edit. It ends well even where twins is missing or too old.
const EditCommand = "twins hook || exit 0"

func editSite(agent facts.HookManager, path, event, matcher string, timeout int, lenient bool) Site {
	entry := fmt.Sprintf(`{ "matcher": %q, "hooks": [{ "type": "command", "command": %q, "timeout": %d }] }`, matcher, EditCommand, timeout)
	return Site{agent, path, agentHook{event, EditCommand, entry, lenient}}
}

// editSites returns the settings of each agent. Gemini CLI counts its time limit in milliseconds.
func editSites() (claude, codex, gemini Site) {
	const seconds = 30
	return editSite("Claude Code", GateSettings, "PostToolUse", "Edit|Write", seconds, false),
		editSite("Codex", ".codex/hooks.json", "PostToolUse", "apply_patch", seconds, false),
		editSite("Gemini CLI", ".gemini/settings.json", "AfterTool", "^(write_file|replace)$", seconds*1000, true)
}

// EditSites returns the settings of Claude Code, and of the other agents that the project has files for.
func EditSites(files *source.Files) []Site {
	claude, codex, gemini := editSites()
	sites := []Site{claude}
	if files.Exists(".codex") {
		sites = append(sites, codex)
	}
	if files.Exists(".gemini") || files.Exists("GEMINI.md") {
		sites = append(sites, gemini)
	}
	return sites
}

// HasEditHook reports whether one of the [EditSites] runs the hook, whoever put it there.
func HasEditHook(files *source.Files, site Site) bool {
	settings, _ := tree.Parse(tree.JSON, textOf(files, site.Path)) // what does not parse runs nothing
	hook, isAgents := site.form.(agentHook)
	return isAgents && (hook.lenient || settingsOf(files, site.Path) != nil) && hook.isIn(settings, "hook")
}

// AddEditHook returns the edit that puts the hook into one of the [EditSites].
func AddEditHook(files *source.Files, site Site) (Edit, error) {
	return site.form.(agentHook).addTo(files, site)
}

// RemoveEditHooks returns the edits that take the hook out of the settings of all agents.
func RemoveEditHooks(files *source.Files) []Edit { return removeFrom(files, EditSites(files)) }

package install

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"

	"twins/internal/source"
	"twins/internal/syntax/tree"
)

const (
	// GateCommand is what the Stop hook runs.
	GateCommand = "twins gate run"
	// GateSettings is the file that it is added to.
	GateSettings = ".claude/settings.json"

	localSettings = ".claude/settings.local.json"
)

// gateFiles are the project's settings, the one that wins first.
var gateFiles = []string{localSettings, GateSettings}

var stopHook = stopHookWith(GateCommand)

func stopHookWith(line string) agentHook {
	return agentHook{event: "Stop", command: GateCommand, entry: fmt.Sprintf(`{ "hooks": [{ "type": "command", "command": %q }] }`, line)}
}

func gateSite(path string) Site { return Site{"Claude Code", path, stopHook} }

// Command returns what the site's hook runs.
func (s Site) Command() string {
	if hook, isAgents := s.form.(agentHook); isAgents {
		return hook.command
	}
	return Command
}

// AddGate returns the edit that makes the gate a Stop hook.
func AddGate(files *source.Files) (Edit, error) {
	return stopHookWith(claudeEdits.withOwnFolder(files, GateCommand)).addTo(files, gateSite(GateSettings))
}

// RemoveGate returns the edits that take the gate out of the project's settings.
func RemoveGate(files *source.Files) []Edit {
	return removeFrom(files, []Site{gateSite(localSettings), gateSite(GateSettings)})
}

// GateIn returns the settings file whose Stop hooks run the gate, whoever put it there.
func GateIn(files *source.Files) (path string, found bool) {
	for _, path := range gateFiles {
		if stopHook.isIn(settingsOf(files, path), "gate run") {
			return path, true
		}
	}
	return "", false
}

// GateObstacles returns every reason why a gate in the project's settings would not run.
func GateObstacles(files *source.Files) []string {
	var obstacles []string
	for _, path := range gateFiles {
		if off, set := settingsOf(files, path).Get("disableAllHooks").Bool(); set {
			if off {
				obstacles = append(obstacles, path+" sets disableAllHooks")
			}
			break
		}
	}
	folder := ownFolder(files)
	findsOwnCopy := folder != "" && strings.Contains(files.Text(GateSettings), folder)
	if _, err := exec.LookPath(hookName); err != nil && !findsOwnCopy {
		obstacles = append(obstacles, notOnPath)
	}
	return obstacles
}

// settingsOf returns nil for a file that Claude Code cannot read.
func settingsOf(files *source.Files, path string) *tree.Node {
	text := files.Text(path)
	if !json.Valid([]byte(text)) {
		return nil
	}
	root, _ := tree.Parse(tree.JSON, text)
	return root
}

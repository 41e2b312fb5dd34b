package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

const (
	// GateCommand is what the Stop hook runs.
	GateCommand = "twins gate run"
	// GateSettings is the file that it is added to.
	GateSettings = ".claude/settings.json"

	localSettings = ".claude/settings.local.json"
	gateEntry     = `{ "hooks": [{ "type": "command", "command": "` + GateCommand + `" }] }`
	// gateAlone is a new file.
	gateAlone = "{\n  \"hooks\": {\n    \"Stop\": [\n      " + gateEntry + "\n    ]\n  }\n}\n"
)

// gateFiles are the project's settings, the one that wins first.
var gateFiles = []string{localSettings, GateSettings}

// stopHook is a settings file of Claude Code's.
type stopHook struct{}

var gateSnippet = snippet{keys: []string{"hooks", "Stop"}, block: "- " + gateEntry, flow: gateEntry}

func (stopHook) add(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return gateAlone, nil
	}
	if !json.Valid([]byte(text)) {
		return "", errors.New("it is not strict JSON, so Claude Code does not read it")
	}
	return gateSnippet.add(tree.JSON, text)
}

func (stopHook) remove(text string) string {
	return gateSnippet.remove(tree.JSON, text, func(group *tree.Node) bool {
		hooks := group.Get("hooks").Items()
		return len(hooks) == 1 && hooks[0].Get("command").Str() == GateCommand
	})
}

func gateSite(path string) Site { return Site{"Claude Code", path, stopHook{}} }

// Command returns what the site's hook runs.
func (s Site) Command() string {
	if _, isGate := s.form.(stopHook); isGate {
		return GateCommand
	}
	return Command
}

// AddGate returns the edit that makes the gate a Stop hook.
func AddGate(files *source.Files) (Edit, error) {
	if !files.Git().Exists() {
		return Edit{}, fmt.Errorf("%s: %w, and the gate needs one", files.Root(), git.ErrNoRepository)
	}
	site := gateSite(GateSettings)
	edit, err := open(files, site)
	if err == nil {
		err = checkOwned(files, site)
	}
	if err != nil {
		return Edit{}, err
	}
	if edit.after, err = site.form.add(edit.before); err != nil {
		return Edit{}, fmt.Errorf("%s: %w; add `%s` to its Stop hooks yourself", site.Path, err, GateCommand)
	}
	return edit, nil
}

// RemoveGate returns the edits that take the gate out of the project's settings.
func RemoveGate(files *source.Files) []Edit {
	return removeFrom(files, []Site{gateSite(localSettings), gateSite(GateSettings)})
}

// GateIn returns the settings file whose Stop hooks run the gate, whoever put it there.
func GateIn(files *source.Files) (path string, found bool) {
	for _, path := range gateFiles {
		for _, group := range settingsOf(files, path).Get(gateSnippet.keys...).Items() {
			if slices.ContainsFunc(group.Get("hooks").Items(), func(hook *tree.Node) bool {
				command := hook.Get("command").Str()
				return strings.Contains(command, hookName) && strings.Contains(command, " gate run")
			}) {
				return path, true
			}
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
	if _, err := exec.LookPath(hookName); err != nil {
		obstacles = append(obstacles, notOnPath)
	}
	return obstacles
}

// settingsOf returns nil for a file that Claude Code cannot read.
func settingsOf(files *source.Files, path string) *tree.Node {
	text := textOf(files, path)
	if !json.Valid([]byte(text)) {
		return nil
	}
	root, _ := tree.Parse(tree.JSON, text)
	return root
}

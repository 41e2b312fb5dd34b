package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// An agentHook is one command in an agent's settings.
type agentHook struct {
	event, command string
	// entry is the group of hooks that holds it, in JSON.
	entry string
	// lenient is set for an agent that allows comments in its settings.
	lenient bool
}

// emptied is what is left of a settings file that an agentHook has made, once all are taken out.
const emptied = "{\n  \n}\n"

func (h agentHook) snippet() snippet {
	return snippet{keys: []string{"hooks", h.event}, block: "- " + h.entry, flow: h.entry}
}

func (h agentHook) add(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return fmt.Sprintf("{\n  \"hooks\": {\n    %q: [\n      %s\n    ]\n  }\n}\n", h.event, h.entry), nil
	}
	if !h.lenient && !json.Valid([]byte(text)) {
		return "", errors.New("it is not strict JSON, so the agent does not read it")
	}
	return h.snippet().add(tree.JSON, text)
}

func (h agentHook) remove(text string) string {
	return h.snippet().remove(tree.JSON, text, func(group *tree.Node) bool {
		hooks := group.Get("hooks").Items()
		return len(hooks) == 1 && withoutOwnFolder(hooks[0].Get("command").Str()) == h.command
	})
}

// isIn reports whether settings start twins with the given subcommand at the hook's event, whoever put that there.
func (h agentHook) isIn(settings *tree.Node, subcommand string) bool {
	return slices.ContainsFunc(settings.Get("hooks", h.event).Items(), func(group *tree.Node) bool {
		return slices.ContainsFunc(group.Get("hooks").Items(), func(hook *tree.Node) bool {
			command := hook.Get("command").Str()
			return strings.Contains(command, hookName) && strings.Contains(command+" ", " "+subcommand+" ")
		})
	})
}

// addTo returns the edit that puts the hook into its site.
func (h agentHook) addTo(files *source.Files, site Site) (Edit, error) {
	if !files.Git().Exists() {
		return Edit{}, fmt.Errorf("%s: %w, and the hook needs one", files.Root(), git.ErrNoRepository)
	}
	edit, err := open(files, site)
	if err == nil {
		err = checkOwned(files, site)
	}
	if err != nil {
		return Edit{}, err
	}
	if edit.after, err = h.add(edit.before); err != nil {
		return Edit{}, fmt.Errorf("%s: %w; add `%s` to its %s hooks yourself", site.Path, err, h.command, h.event)
	}
	return edit, nil
}

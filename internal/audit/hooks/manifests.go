package hooks

import (
	"cmp"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/tool"
)

// A manifest is the filter that a hook's own repository gives it. It has no types where the hook is
// not known, since reading its repository would take the network.
type manifest tool.Hook

func manifestOf(hook *facts.GitHook) manifest {
	if hook.Repo == "" {
		return manifest{Types: "file"}
	}
	for _, t := range tool.All() {
		if known, ok := t.Hook(hook.Name); ok {
			return manifest(known)
		}
	}
	return manifest{}
}

func (m manifest) allows(stage facts.Stage) bool {
	return m.Stages == "" || among(string(stage), m.Stages)
}

// under lays a config's filter over the manifest, key by key.
func (m manifest) under(filter facts.FileFilter) (merged facts.FileFilter, known bool) {
	if m.Pattern != "" && !filter.OwnPattern {
		filter.Patterns = append(slices.Clip(filter.Patterns), m.Pattern)
	}
	if len(filter.Types) == 0 {
		filter.Types = strings.Fields(cmp.Or(m.Types, "file"))
	}
	if len(filter.AnyTypes) == 0 {
		filter.AnyTypes = strings.Fields(m.AnyTypes)
	}
	filter.Always = filter.Always || m.Always
	return filter, m.Types != "" || m.AnyTypes != ""
}

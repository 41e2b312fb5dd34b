package audit

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/topics"
	"twins/normalize"
)

// guardRecords returns a record for each agent's hook that is placed to refuse something, whatever it is about.
func (m *mapper) guardRecords(files *source.Files, found *facts.Set) []intent.Record {
	var records []intent.Record
	for _, hook := range facts.All[*facts.AgentHook](found) {
		if event, _ := agents.Of(hook.Settings.Agent).Event(hook.Event.Value); !event.CanBlock() || hook.Off {
			continue
		}
		record := owned(files, intent.Record{
			Topic: topics.Hook.Name, Facet: intent.Facet("guard " + guardName(hook)), Place: hook.Place, Layer: intent.AgentGuard,
			Value: normalize.Choice(strings.TrimSpace(hook.Event.Value + " " + hook.Matcher.Value)), Strength: intent.Blocks,
			Tool: hook.Settings.Agent, Scope: normalize.Scope{Dir: hook.Settings.Dir}, Faults: slices.Concat(hook.Settings.Faults, hook.Faults),
		})
		for i, finding := range m.findings {
			if slices.ContainsFunc(finding.Places, func(cited intent.Citation) bool { return cited.Place == hook.Place }) {
				m.citedBy[citationOf(record)] = append(m.citedBy[citationOf(record)], i)
				if finding.Kind == intent.FailOpen {
					record.Strength = intent.Advises
				}
			}
		}
		if hook.Async {
			record.Strength = intent.Advises
		}
		records = append(records, record)
	}
	return records
}

// guardName names a hook by its script or, where its code stands in the settings, by its place. A matcher may have several.
func guardName(hook *facts.AgentHook) string {
	if len(hook.Scripts) == 0 {
		return "at " + hook.Place.String()
	}
	return hook.Name()
}

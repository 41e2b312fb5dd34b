// Package policy applies what a project has decided about its own rules: the settings of .twins.yaml,
// and the twins:ignore comments in its files.
package policy

import (
	"slices"

	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/config"
	"twins/internal/source"
	"twins/internal/topics"
)

// Records returns the records that count: without those of excluded files, with the declared twins,
// with the sources of truth marked, and with the commands of personal files concealed.
func Records(files *source.Files, records []intent.Record) []intent.Record {
	settings := files.Config
	if len(settings.Exclude) > 0 {
		// Readers select no excluded file, but an import may have led them to one.
		records = slices.DeleteFunc(records, func(r intent.Record) bool { return settings.Exclude.Match(r.Place.Path) })
	}
	for i := range records {
		truth, ok := settings.Truth[records[i].Topic]
		records[i].Truth = ok && truth.File == records[i].Place.Path
		if records[i].Topic == topics.Command.Name && files.Personal(records[i].Place.Path) {
			commands.Conceal(&records[i])
		}
	}
	for _, topic := range topics.All() {
		truth, ok := settings.Truth[topic.Name]
		if !ok || files.Exists(truth.File) {
			continue
		}
		isStated := slices.ContainsFunc(records, func(r intent.Record) bool { return r.Topic == topic.Name })
		if isStated || !isShared(truth.Place) {
			records = append(records, idle("truth "+string(topic.Name), "no-file", truth.Place,
				"the source of truth for "+string(topic.Name)+" is missing", truth.File+" does not exist",
				"name the file that states the rule now, or remove the line"))
		}
	}
	return append(records, declared(files)...)
}

// isShared reports whether a setting comes from a policy that serves other repositories too.
// Such a setting is not at fault in a repository that has nothing of what it speaks of.
func isShared(setting intent.Place) bool { return setting.Path != config.Path }

// Rate gives the findings the severities that the project has chosen, and drops those that it has switched off.
// The gravest stay first.
func Rate(settings *config.Config, findings []intent.Finding) []intent.Finding {
	var rated []intent.Finding
	for _, finding := range findings {
		level, chosen := settings.Level(finding.Kind, finding.Topic)
		if level == config.Off {
			continue
		}
		// A mere remark, such as a file close to its cap, does not become an error with the rest of its kind.
		// Nor does what a model has judged, unless its topic is named.
		remark := finding.Severity < finding.Kind.Severity()
		if finding.Topic == topics.Model.Name {
			remark = !settings.Names(finding.Kind, finding.Topic)
		}
		if chosen && !remark {
			finding.Severity = level.Severity()
		}
		rated = append(rated, finding)
	}
	slices.SortStableFunc(rated, func(a, b intent.Finding) int { return int(b.Severity - a.Severity) })
	return rated
}

// idle returns the record of an instruction to twins that has no effect.
func idle(subject, cause string, place intent.Place, title, reason, help string) intent.Record {
	return intent.Record{Topic: topics.Config.Name, Place: place, Layer: intent.Config, Faults: []intent.Fault{{
		Kind: intent.Dead, Topic: topics.Config.Name, Subject: subject, Title: title, Help: help,
		Reasons: []intent.Reason{{Cause: cause, Text: reason, Place: place, Layer: intent.Config}},
	}}}
}

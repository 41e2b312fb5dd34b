package commit

import (
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/tool/committools"
	"twins/internal/topics"
)

// searchSubject is the subject of the faults that come from how commitlint searches.
const searchSubject = "commitlint config"

// searchOrder lists the files that commitlint looks for in a folder. The first wins, and they never merge.
var searchOrder = []string{
	"package.json", "package.yaml", ".commitlintrc",
	".commitlintrc.json", ".commitlintrc.yaml", ".commitlintrc.yml", ".commitlintrc.js", ".commitlintrc.cjs", ".commitlintrc.mjs",
	"commitlint.config.js", "commitlint.config.cjs", "commitlint.config.mjs",
	".commitlintrc.ts", ".commitlintrc.cts", ".commitlintrc.mts",
	"commitlint.config.ts", "commitlint.config.cts", "commitlint.config.mts",
}

// neverSearched lists names that look as if commitlint would find them.
var neverSearched = []string{"commitlint.config.json", "commitlint.config.yaml", "commitlint.config.yml"}

// readCommitlint states the configs of one folder, and returns the one that commitlint finds.
func readCommitlint(files *source.Files, dir string, names []string, out *facts.Set) *source.File {
	var winner *source.File
	var won []intent.Record
	for _, name := range slices.Concat(searchOrder, neverSearched) {
		if !slices.Contains(names, name) {
			continue
		}
		file, ok := files.Open(source.Join(dir, name))
		if !ok || !holdsConfig(file) {
			continue
		}
		records := committools.CommitlintFile(file)
		switch {
		case winner == nil && slices.Contains(neverSearched, name):
			out.State(withFault(records, neverFound(file))...)
		case winner == nil:
			winner, won = file, records
			out.State(records...)
		case len(records) > 0 && differ(records, won):
			out.State(withFault(records, shadowed(records[0].Place, winner, won))...)
		}
	}
	return winner
}

func holdsConfig(file *source.File) bool {
	if strings.HasPrefix(file.Name(), "package.") {
		return strings.Contains(file.Text, "commitlint") && file.Tree().Get("commitlint") != nil
	}
	return strings.TrimSpace(file.Text) != ""
}

// differ reports whether two configs are known to have different rules.
func differ(a, b []intent.Record) bool {
	return len(b) == 0 || committools.RulesDiffer(a[0].Gate, b[0].Gate)
}

func withFault(records []intent.Record, fault intent.Fault) []intent.Record {
	for i := range records {
		records[i].Faults = append(records[i].Faults, fault)
	}
	return records
}

func shadowed(loser intent.Place, winner *source.File, won []intent.Record) intent.Fault {
	place := winner.Top()
	if len(won) > 0 {
		place = won[0].Place
	}
	return intent.Fault{
		Kind: intent.Shadowed, Topic: topics.Config.Name, Subject: searchSubject,
		Title:  "commitlint has two configs and reads only one",
		Detail: fmt.Sprintf("It finds %s first, so the rules in %s have no effect.", winner.Path, loser.Path),
		Help:   fmt.Sprintf("move the rules that you want into %s, and remove the config in %s", winner.Path, loser.Path),
		Reasons: []intent.Reason{
			{Cause: "second-config", Text: "never read", Place: loser, Layer: intent.Config},
			{Text: "wins", Place: place, Layer: intent.Config},
		},
	}
}

func neverFound(file *source.File) intent.Fault {
	known := ".commitlintrc" + strings.TrimPrefix(file.Name(), "commitlint.config")
	return intent.Fault{
		Kind: intent.Dead, Topic: topics.Config.Name, Subject: searchSubject,
		Title:   "commitlint never finds its config",
		Detail:  fmt.Sprintf("It does not look for a file named %s, and nothing names it with --config.", file.Name()),
		Help:    "rename it to " + known,
		Reasons: []intent.Reason{{Cause: "unknown-name", Text: "not a name that commitlint looks for", Place: file.Top(), Layer: intent.Config}},
	}
}

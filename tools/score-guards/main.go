// Score-guards measures how often real guards get a definite answer on the catalogue of spellings.
//
// Each argument is a repository. One that starts with "home:" is a folder that stands for a home directory.
package main

import (
	"fmt"
	"os"
	"path"
	"strings"

	"twins/corpus"
	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/check"
)

// A tally counts the probes of one kind of guard.
type tally struct{ guards, probes, definite int }

func (t tally) String() string {
	return fmt.Sprintf("%d of %d probes definite (%.1f%%), %d guards", t.definite, t.probes, 100*float64(t.definite)/float64(max(1, t.probes)), t.guards)
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "score-guards:", err)
		os.Exit(2)
	}
}

func run(folders []string) error {
	empty, err := os.MkdirTemp("", "score-guards")
	if err != nil {
		return err
	}
	defer os.Remove(empty)
	totals := map[string]tally{}
	for _, folder := range folders {
		options := corpus.Options{Dir: folder}
		if home, ok := strings.CutPrefix(folder, "home:"); ok {
			options = corpus.Options{Dir: empty, Home: home}
		}
		if err := measure(folder, options, totals); err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
	}
	for _, kind := range []string{shellScript, otherScript, noScript} {
		fmt.Printf("%s: %s\n", kind, totals[kind])
	}
	return nil
}

// measure probes the live guards of one place, and prints those that leave some probe open.
func measure(folder string, options corpus.Options, totals map[string]tally) error {
	snapshot, err := corpus.Open(options)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	outcome, err := check.Run(snapshot, check.Options{})
	if err != nil {
		return err
	}
	for _, guard := range commands.Statements(outcome.Facts.Records) {
		if guard.Layer != intent.AgentGuard || guard.Gate == nil {
			continue
		}
		own, kind := probe(guard.Gate), kindOf(guard.Place.Path)
		if own.definite < own.probes {
			fmt.Printf("%s %s: %d of %d\n", folder, guard.Place, own.definite, own.probes)
		}
		sum := totals[kind]
		totals[kind] = tally{sum.guards + 1, sum.probes + own.probes, sum.definite + own.definite}
	}
	return nil
}

func probe(gate intent.Gate) tally {
	var t tally
	for _, hazard := range commands.Hazards {
		for _, line := range hazard.Spellings() {
			if t.probes++; gate.Judge(line) != intent.Unknown {
				t.definite++
			}
		}
	}
	return t
}

const (
	shellScript = "shell scripts"
	otherScript = "scripts in other languages"
	noScript    = "inline commands and installed programs"
)

// kindOf sorts a guard by its place, which is in the settings where it has no script.
func kindOf(name string) string {
	switch path.Ext(name) {
	case ".sh", ".bash", ".zsh", "":
		return shellScript
	case ".json", ".toml", ".md":
		return noScript
	default:
		return otherScript
	}
}

// Package edit is the hook that tells an agent which twins its last edit has left behind.
package edit

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"twins/corpus"
	"twins/intent"
	"twins/internal/check"
	"twins/internal/config/baseline"
	"twins/internal/git"
	"twins/internal/report"
	"twins/internal/serve"
	"twins/internal/source"
)

const (
	// maxText stays under the 10,000 characters past which Claude Code and Codex cut a hook's output.
	maxText = 8000
	lead    = "twins: your edit has made the statements of a rule differ, or has kept a rule from taking effect. " +
		"If the change is meant, bring the other places along; if not, take it back. " +
		"Plain 'twins fix' may undo your edit; 'twins fix --from FILE' makes the other places follow that file.\n\n"
)

// Answer reads the agent's JSON, and writes what the agent is to be told, which is mostly nothing.
func Answer(input io.Reader, output io.Writer) (err error) {
	defer serve.Survive(&err)
	e, err := readEvent(input)
	if err != nil {
		return err
	}
	findings, err := untold(e)
	if errors.Is(err, git.ErrNoRepository) || errors.Is(err, git.ErrNoCommit) || err == nil && len(findings) == 0 {
		return nil
	} else if err != nil {
		return err
	}
	text := lead + report.Describe(findings...)
	if len(text) > maxText {
		text = strings.ToValidUTF8(text[:maxText], "") + "\n[There is more; 'twins check --since HEAD' prints all.]"
	}
	type context struct {
		Event string `json:"hookEventName"`
		Text  string `json:"additionalContext"`
	}
	return json.NewEncoder(output).Encode(map[string]context{"hookSpecificOutput": {cmp.Or(e.Name, "PostToolUse"), text}})
}

// untold returns the differences against HEAD that are this edit's, and that the session has not heard of. They hold no secrets.
func untold(e event) ([]intent.Finding, error) {
	top, names := e.edited()
	if top == "" {
		return nil, nil
	}
	verdict, err := check.Check(check.Request{Options: corpus.Options{Dir: top}, Since: "HEAD"})
	if err != nil {
		return nil, err
	}
	defer verdict.Files.Close()
	memory := recall(e.Session, verdict.Files.Root())
	open := slices.DeleteFunc(verdict.Findings, func(f intent.Finding) bool { return f.Severity == intent.Note })
	fresh := baseline.New(open, memory.told.Covers)
	if len(fresh) > 0 && len(names) > 0 {
		if fresh, err = owedTo(names, fresh, verdict.Files); err != nil {
			return nil, err
		}
	}
	memory.keep(open, fresh)
	return report.Report{Findings: fresh, Files: verdict.Files}.Redacted().Findings, nil
}

// owedTo leaves out the findings that would be there without the changes to the named files: they are somebody else's.
func owedTo(names []string, findings []intent.Finding, files *source.Files) ([]intent.Finding, error) {
	drafts := map[string]corpus.Draft{}
	for _, name := range names {
		text, _ := files.History().Base().Read(name) // a new file had none
		drafts[name] = corpus.Draft{Text: text}
	}
	without, err := check.Run(files.With(drafts), check.Options{Names: true})
	if err != nil {
		return nil, fmt.Errorf("without the edit: %w", err)
	}
	return baseline.New(findings, baseline.Of(without.Findings).Covers), nil
}

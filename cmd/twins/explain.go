package main

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/check"
	"twins/internal/report"
	"twins/internal/topics"
	"twins/match"
)

func newExplainCommand() *cobra.Command {
	var user, probed bool
	cmd := &cobra.Command{
		Use:   "explain [NAME]",
		Short: "Explain a kind of finding, a topic, one finding, a line of a file or a command line",
		Long: `Explain a kind of finding, a topic, or the finding with the given id in the current repository.
Given FILE:LINE, show what was read there, its twins, and what keeps a difference quiet.
Given a command line, show what each layer would do with it, those in the home directory too, and which decides.
At the top of a Go module, an id that 'twins check' does not know is looked for with 'twins code'.
Without a name, list the kinds and topics.`,
		Example:           "  twins explain conflict\n  twins explain commit.types\n  twins explain 3f9a1c0b7e52\n  twins explain CLAUDE.md:12\n  twins explain 'git push -f'",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(append(topics.KindNames(), topics.Names()...), cobra.ShellCompDirectiveNoFileComp),
		RunE: func(cmd *cobra.Command, args []string) error {
			var text string
			var err error
			switch {
			case !probed:
				text, err = explain(cmd, args, user)
			case len(args) == 0 || args[0] == "":
				err = errors.New("--probe needs a command line")
			default:
				text, err = explainProbed(cmd, args[0])
			}
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
	cmd.Flags().BoolVar(&user, "user", false, "also read the rules in the home directory")
	cmd.Flags().BoolVar(&probed, "probe", false, "put the command line, as text, to the real guards in a scratch copy")
	declareConfig(cmd)
	cmd.MarkFlagsMutuallyExclusive("probe", configFlag)
	return cmd
}

func explain(cmd *cobra.Command, args []string, user bool) (string, error) {
	if len(args) == 0 {
		const indent = len("Topics: ")
		return report.Wrap("Kinds:  ", strings.Join(topics.KindNames(), ", "), indent) +
			report.Wrap("Topics: ", strings.Join(topics.Names(), ", "), indent), nil
	}
	name := args[0]
	text, err := explainRules(name, targetOf(nil, user).under(cmd))
	if !errors.Is(err, errUnknownName) || !mayNameCodeFinding(name) {
		return text, err
	}
	outcome, failure := targetOf(nil, false).judgeCode(cmd)
	if failure != nil {
		return "", fmt.Errorf("looking for %s among the findings of 'twins code': %w", name, failure)
	}
	if text := explainFinding(name, outcome); text != "" {
		return text, nil
	}
	return "", err
}

var errUnknownName = errors.New("is no kind, topic or id of a finding here; 'twins explain' lists the kinds and topics")

// explainRules explains all but the findings of `twins code`, which it takes the compiler to know.
func explainRules(name string, where target) (string, error) {
	if text := explainKind(intent.Kind(name)) + explainTopic(intent.Topic(name)) + explainExcuse(intent.Excuse(name)); text != "" {
		return text, nil
	}
	_, isCommand := commands.Named(name)
	isCommand = isCommand || strings.Contains(name, " ")
	// Without the user's own settings and aliases, the answer for a command line would be wrong.
	where.user = where.user || isCommand
	outcome, err := where.judge(true)
	if err != nil {
		return "", err
	}
	defer outcome.Files.Close()
	if text := explainFinding(name, outcome); text != "" {
		return text, nil
	}
	place, isPlace := parsePlace(name)
	if found, exists := locate(outcome.Files, place.Path); isPlace && exists {
		return explainLine(intent.Place{Path: found, Line: place.Line}, outcome)
	} else if isPlace && !isCommand {
		return "", fmt.Errorf("there is no file %s", place.Path)
	}
	if isCommand {
		return report.Verdicts(name, outcome.Facts.Records), nil
	}
	return "", fmt.Errorf("%q %w", name, errUnknownName)
}

func explainFinding(id string, outcome *check.Outcome) string {
	for _, finding := range outcome.Findings {
		if finding.ID() == id {
			return report.InFull(finding, outcome.Files) + explainKind(finding.Kind) + explainTopic(finding.Topic)
		}
	}
	return ""
}

// mayNameCodeFinding spares a misspelt topic the seconds that comparing functions takes.
func mayNameCodeFinding(name string) bool {
	_, notHex := hex.DecodeString(name)
	_, noModule := os.Stat("go.mod")
	return notHex == nil && noModule == nil && len(name) == len(intent.Finding{}.ID())
}

func explainKind(name intent.Kind) string {
	for _, kind := range topics.Kinds {
		if kind.Name == name {
			return fmt.Sprintf("%s (%s)\n%s", name, name.Severity(), report.Wrap("  ", kind.Explanation, 2))
		}
	}
	return ""
}

func explainTopic(name intent.Topic) string {
	topic, ok := topics.Lookup(name)
	if !ok {
		return ""
	}
	return fmt.Sprintf("%s (%s)\n%s", name, topic.Title, report.Wrap("  ", topic.Explanation, 2))
}

func explainExcuse(name intent.Excuse) string {
	excuse := match.ExcuseNamed(name)
	if excuse == nil {
		return ""
	}
	return fmt.Sprintf("%s (%s)\n%s", name, excuse.Effect, report.Wrap("  ", excuse.Reason+" For example: "+excuse.Example, 2))
}

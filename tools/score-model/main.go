// Score-model measures a model on the project's labelled pairs of rules, with and without the critic.
//
// The server and the models are those of OPENAI_BASE_URL, OPENAI_API_KEY, TWINS_LLM_COMMAND, TWINS_MODEL and TWINS_CRITIC_MODEL.
// It uses no cache, so each run asks anew.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"twins/internal/chat"
	"twins/internal/support/progress"
	"twins/llm"
	"twins/tools/score-model/modelscore"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "score-model:", err)
		os.Exit(2)
	}
}

func run() error {
	panel := modelscore.PanelOfEnvironment()
	flag.IntVar(&panel.Votes, "votes", 1, "how often to ask the critic")
	size := flag.Int("context", llm.DefaultContext, "the size of the model's context in tokens")
	flag.DurationVar(&panel.Server.Timeout, "timeout", chat.DefaultTimeout, "the time limit of one request")
	flag.Parse()
	if panel.Generator == "" {
		return errors.New("no model is set: set TWINS_MODEL")
	}
	pairs, err := modelscore.Own()
	if err != nil {
		return err
	}
	panel.Progress = progress.New(os.Stderr, "judged", "pairs").Update
	score, err := pairs.Measure(context.Background(), panel, *size)
	if score.Usage.Requests > 0 {
		fmt.Print(score)
	}
	return err
}

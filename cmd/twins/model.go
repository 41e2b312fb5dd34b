package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"twins/internal/chat"
)

// defaultBudget keeps a forgotten flag or a huge diff from running up a bill.
const defaultBudget = 500_000

// modelFlags choose the server and the models. A flag beats the environment, and a repository has no say.
// The key has no flag, since other users of the machine can read a command line.
type modelFlags struct {
	baseURL, command, model, critic string
	timeout                         time.Duration
	concurrency, budget             int
	noCache                         bool
}

func (m *modelFlags) declare(cmd *cobra.Command, timeout time.Duration) {
	flags := cmd.Flags()
	flags.StringVar(&m.baseURL, "base-url", "", "the `URL` of an OpenAI-compatible server (default $OPENAI_BASE_URL); its key is $OPENAI_API_KEY")
	flags.StringVar(&m.command, "llm-command", "", "a shell `COMMAND` that answers the prompt on its standard input, in a server's stead (default $TWINS_LLM_COMMAND)")
	flags.StringVar(&m.model, "model", "", "the `NAME` of the model (default $TWINS_MODEL)")
	flags.StringVar(&m.critic, "critic-model", "", "the `NAME` of the model that judges (default $TWINS_CRITIC_MODEL, else the model)")
	flags.DurationVar(&m.timeout, "llm-timeout", timeout, "the time limit of one request")
	flags.IntVar(&m.concurrency, "llm-concurrency", chat.DefaultConcurrency, "the most requests under way at once")
	flags.IntVar(&m.budget, "llm-budget", defaultBudget, "the most `TOKENS` to spend; 0 means no limit")
	flags.BoolVar(&m.noCache, "llm-no-cache", false, "neither use nor keep earlier answers")
}

// generatorModel returns the model that proposes, or "" where none is set.
func (m *modelFlags) generatorModel() string {
	if name := cmp.Or(m.model, os.Getenv("TWINS_MODEL")); name != "" || m.commandLine() == "" {
		return name
	}
	return chat.AnyModel
}

// commandLine returns the command that answers, or "" where a server does.
func (m *modelFlags) commandLine() string {
	if m.baseURL != "" {
		return ""
	}
	return cmp.Or(m.command, os.Getenv("TWINS_LLM_COMMAND"))
}

// criticModel returns the model that judges, or "" where none is set.
func (m *modelFlags) criticModel() string {
	return cmp.Or(m.critic, os.Getenv("TWINS_CRITIC_MODEL"), m.generatorModel())
}

func (m *modelFlags) server() (chat.Config, error) {
	switch {
	case m.baseURL != "" && m.command != "":
		return chat.Config{}, errors.New("--base-url and --llm-command exclude each other")
	case m.criticModel() == chat.AnyModel && m.commandLine() == "":
		return chat.Config{}, errors.New("the gate was armed with a command as its reviewer, and TWINS_LLM_COMMAND is not set here")
	case m.timeout <= 0:
		return chat.Config{}, errors.New("--llm-timeout must be above 0, such as 90s")
	case m.concurrency < 1:
		return chat.Config{}, errors.New("--llm-concurrency must be at least 1")
	case m.budget < 0:
		return chat.Config{}, errors.New("--llm-budget must be 0 or more")
	}
	config := chat.Config{
		BaseURL:     cmp.Or(m.baseURL, os.Getenv("OPENAI_BASE_URL")),
		APIKey:      os.Getenv("OPENAI_API_KEY"),
		Command:     m.commandLine(),
		Timeout:     m.timeout,
		Concurrency: m.concurrency,
		Budget:      m.budget,
	}
	if !m.noCache {
		config.CacheDir = chat.DefaultCacheDir()
	}
	return config, nil
}

func (m *modelFlags) client() (*chat.Client, error) {
	config, err := m.server()
	if err != nil {
		return nil, err
	}
	return chat.New(config)
}

// refuseWithout objects to any of the dependent flags, given that the one they depend on is not set.
func refuseWithout(needed string, dependent *pflag.FlagSet) (err error) {
	dependent.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			err = fmt.Errorf("--%s needs --%s", flag.Name, needed)
		}
	})
	return err
}

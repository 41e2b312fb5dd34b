package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"twins/internal/chat"
	"twins/internal/gate/review"
)

// reviewFlags choose the model that reviews a diff, for the gate and for the repair loop.
type reviewFlags struct {
	modelFlags

	partTokens int
}

func (r *reviewFlags) declare(cmd *cobra.Command) {
	r.modelFlags.declare(cmd, chat.DefaultTimeout)
	cmd.Flags().IntVar(&r.partTokens, "part-tokens", review.DefaultPartTokens, "split a diff into parts of about this many `TOKENS`")
}

// reviewer returns nil where no model is set.
func (r *reviewFlags) reviewer() (*review.Reviewer, error) {
	if r.criticModel() == "" {
		return nil, nil
	}
	if r.partTokens < review.LeastPartTokens {
		return nil, fmt.Errorf("--part-tokens must be at least %d", review.LeastPartTokens)
	}
	client, err := r.client()
	if err != nil {
		return nil, err
	}
	return &review.Reviewer{Client: client, Model: r.criticModel(), PartTokens: r.partTokens}, nil
}

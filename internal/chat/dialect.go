package chat

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/sashabaranov/go-openai"
)

// A dialect is what a server has turned out not to understand.
type dialect struct {
	structure structure
	// reasoning models take max_completion_tokens and no temperature.
	reasoning bool
}

// A structure is a way to ask for JSON, from the strictest to a plain request in the prompt.
type structure int

const (
	bySchema structure = iota
	byJSONMode
	byPromptAlone
)

const (
	// likeliest stands for temperature 0, which go-openai leaves out of the request.
	likeliest = 1e-6
	sampled   = 0.7
	// thinkingRoom is added to the limit of a reasoning model, whose thoughts count against it.
	thinkingRoom = 2000
)

// send makes the request, in ever plainer dialects while the server refuses its form.
func (c *Client) send(ctx context.Context, q Question) (openai.ChatCompletionResponse, error) {
	c.mu.Lock()
	spoken := c.dialects[q.Model]
	c.mu.Unlock()
	for {
		response, err := c.api.CreateChatCompletion(ctx, spoken.request(q))
		if err == nil {
			c.mu.Lock()
			c.dialects[q.Model] = spoken
			c.mu.Unlock()
			return response, nil
		}
		plainer := spoken.after(err)
		if plainer == spoken {
			return response, err
		}
		spoken = plainer
	}
}

func (d dialect) request(q Question) openai.ChatCompletionRequest {
	system, user := q.Prompt()
	request := openai.ChatCompletionRequest{
		Model: q.Model,
		Messages: []openai.ChatCompletionMessage{
			{Role: openai.ChatMessageRoleSystem, Content: system},
			{Role: openai.ChatMessageRoleUser, Content: user},
		},
	}
	temperature := float32(sampled)
	if q.Sample == 0 {
		temperature = likeliest
	}
	if d.reasoning {
		request.MaxCompletionTokens = q.MaxTokens + thinkingRoom
	} else {
		request.MaxTokens, request.Temperature = q.MaxTokens, temperature //nolint:staticcheck // many servers know only max_tokens
	}
	switch d.structure {
	case bySchema:
		request.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "answer", Schema: q.Schema, Strict: true},
		}
	case byJSONMode:
		request.ResponseFormat = &openai.ChatCompletionResponseFormat{Type: openai.ChatCompletionResponseFormatTypeJSONObject}
	case byPromptAlone:
	}
	return request
}

// after returns the dialect to try after an error, which is d itself where no other would help.
func (d dialect) after(err error) dialect {
	complaint := strings.ToLower(err.Error())
	switch {
	case errors.Is(err, openai.ErrReasoningModelMaxTokensDeprecated):
		d.reasoning = true
	case !refusesForm(err):
	case !d.reasoning && (strings.Contains(complaint, "max_completion_tokens") || strings.Contains(complaint, "temperature")):
		d.reasoning = true
	default:
		// Servers word this complaint in too many ways to tell it from others.
		d.structure = min(d.structure+1, byPromptAlone)
	}
	return d
}

func refusesForm(err error) bool {
	status := 0
	if refusal, ok := errors.AsType[*openai.APIError](err); ok {
		status = refusal.HTTPStatusCode
	} else if failure, ok := errors.AsType[*openai.RequestError](err); ok {
		status = failure.HTTPStatusCode
	}
	return status == http.StatusBadRequest || status == http.StatusUnprocessableEntity || status == http.StatusNotImplemented
}

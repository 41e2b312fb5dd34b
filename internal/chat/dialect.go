package chat

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/sashabaranov/go-openai"
)

// A dialect is what a server has turned out not to understand.
type dialect struct {
	structure structure
	// reasoning models take max_completion_tokens and no temperature.
	reasoning bool
	// thinks is set for any other model whose thoughts have used up its limit.
	thinks bool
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
	// thinkingRoom is added to the limit of a model whose thoughts count against it.
	thinkingRoom = 2000
	// promptPerThought gives a long prompt more room than that.
	promptPerThought = 4
)

// send makes the request, in ever plainer dialects while the server refuses its form.
// It also returns the most tokens that the answer was allowed.
func (c *Client) send(ctx context.Context, q Question) (response openai.ChatCompletionResponse, limit int, err error) {
	c.mu.Lock()
	spoken := c.dialects[q.Model]
	c.mu.Unlock()
	for {
		if response, err = c.spend(ctx, q, spoken); err == nil {
			c.learn(q, spoken, response)
			return response, spoken.limit(q), nil
		}
		plainer := spoken.after(err)
		if plainer == spoken {
			return response, 0, err
		}
		spoken = plainer
	}
}

// spend makes one request, if the budget has room for the most that it can cost.
func (c *Client) spend(ctx context.Context, q Question, spoken dialect) (openai.ChatCompletionResponse, error) {
	reserved := q.EstimatedTokens() + spoken.limit(q)
	if err := c.meter.reserve(reserved); err != nil {
		return openai.ChatCompletionResponse{}, err
	}
	response, err := c.api.CreateChatCompletion(ctx, spoken.request(q))
	c.meter.settle(reserved, usageOf(response, q, err))
	return response, err
}

// learn keeps a dialect that the server has taken, for the next request.
func (c *Client) learn(q Question, spoken dialect, response openai.ChatCompletionResponse) {
	c.mu.Lock()
	defer c.mu.Unlock()
	spoken.thinks = c.dialects[q.Model].thinks || slices.ContainsFunc(response.Choices, q.lostInThought)
	c.dialects[q.Model] = spoken
}

// lostInThought reports whether thoughts have used up the limit. Some servers hide them, and leave far less text than the limit allows.
func (q Question) lostInThought(choice openai.ChatCompletionChoice) bool {
	said := textOf(choice.Message)
	return choice.FinishReason == openai.FinishReasonLength &&
		(EstimateTokens(len(said)) < q.MaxTokens/2 || choice.Message.ReasoningContent != "" || opensWithThoughts(said))
}

func (d dialect) limit(q Question) int {
	if d.reasoning || d.thinks {
		return q.MaxTokens + max(thinkingRoom, q.EstimatedTokens()/promptPerThought)
	}
	return q.MaxTokens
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
		request.MaxCompletionTokens = d.limit(q)
	} else {
		request.MaxTokens, request.Temperature = d.limit(q), temperature //nolint:staticcheck // many servers know only max_tokens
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
	status := statusOf(err)
	return status == http.StatusBadRequest || status == http.StatusUnprocessableEntity || status == http.StatusNotImplemented
}

// statusOf returns the HTTP status of an error, or 0.
func statusOf(err error) int {
	if refusal, ok := errors.AsType[*openai.APIError](err); ok {
		return refusal.HTTPStatusCode
	}
	if failure, ok := errors.AsType[*openai.RequestError](err); ok {
		return failure.HTTPStatusCode
	}
	return 0
}

package chat

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/sashabaranov/go-openai"

	"twins/internal/support/xstrings"
)

// ErrNonsense marks an answer that is cut off, is no JSON or does not fit the schema.
// Other questions may still get an answer.
var ErrNonsense = errors.New("the model's answer is unusable")

// A Question is one request in a fresh context.
type Question struct {
	Model string
	// Instructions are our own words. Data is the repository's, and is sent as it is. Its secrets must go
	// before it is quoted or split: afterwards a mask can miss one, or eat the backslash of an escape.
	Instructions, Data string
	Schema             Schema
	// MaxTokens bounds the answer.
	MaxTokens int
	// Sample tells repeats of one question apart. Sample 0 is the model's likeliest answer;
	// the others are drawn at random.
	Sample int
}

// Prompt returns the two messages exactly as they are sent.
func (q Question) Prompt() (system, user string) {
	// Some servers turn the schema into a grammar that the model never sees.
	return q.Instructions + "\n\nAnswer with one JSON object and nothing else. Its keys are " + q.Schema.describe() + ".", q.Data
}

// EstimatedTokens guesses the size of the prompt.
func (q Question) EstimatedTokens() int {
	system, user := q.Prompt()
	return EstimateTokens(len(system) + len(user))
}

// Ask returns the model's answer, decoded into T, whose JSON fields must be those of the schema.
func Ask[T any](ctx context.Context, c *Client, q Question) (T, error) {
	var answer T
	key := c.cache.key(c.identity, q)
	object, cached := c.cache.load(key)
	if cached && q.Schema.check(object) == nil {
		c.meter.countCached()
		return answer, json.Unmarshal(object, &answer)
	}
	object, err := c.answer(ctx, q)
	if _, cut := errors.AsType[*CutError](err); errors.Is(err, ErrNonsense) && !cut {
		// The same request would give the same answer, so the second try gets room and chance.
		q.MaxTokens, q.Sample = 2*q.MaxTokens, q.Sample+1
		object, err = c.answer(ctx, q)
	}
	if err != nil {
		return answer, err
	}
	c.cache.store(key, object)
	return answer, json.Unmarshal(object, &answer)
}

func (c *Client) answer(ctx context.Context, q Question) (json.RawMessage, error) {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if c.command != "" {
		return c.askCommand(ctx, q)
	}
	return c.askServer(ctx, q)
}

func (c *Client) askServer(ctx context.Context, q Question) (json.RawMessage, error) {
	response, limit, err := c.send(ctx, q)
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, ErrBudget):
		return nil, err
	case err != nil:
		return nil, c.serverError(err)
	case len(response.Choices) == 0:
		return nil, fmt.Errorf("%w: it is empty", ErrNonsense)
	}
	if q.wasCut(response.Usage.PromptTokens) {
		return nil, &CutError{response.Usage.PromptTokens, q.EstimatedTokens()}
	}
	choice := response.Choices[0]
	if refusal := choice.Message.Refusal; refusal != "" {
		return nil, fmt.Errorf("%w: the model refuses: %.200q", ErrNonsense, refusal)
	}
	object, err := q.objectIn(textOf(choice.Message))
	if err != nil && choice.FinishReason == openai.FinishReasonLength {
		return nil, fmt.Errorf("%w: it was cut off after %d tokens", ErrNonsense, limit)
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNonsense, err)
	}
	return object, nil
}

// textOf returns what a message says, which some servers give as a list of parts.
func textOf(message openai.ChatCompletionMessage) string {
	var text strings.Builder
	text.WriteString(message.Content)
	for _, part := range message.MultiContent {
		if part.Type == openai.ChatMessagePartTypeText {
			text.WriteString(part.Text)
		}
	}
	return text.String()
}

// objectIn returns the JSON in an answer, if it fits the schema.
func (q Question) objectIn(content string) (json.RawMessage, error) {
	object, err := firstObject(content)
	if err != nil {
		return nil, err
	}
	return object, q.Schema.check(object)
}

// objectStart tells JSON from the braces that words before it may have, as in "${HOME}".
var objectStart = xstrings.LazyRegexp(`\{\s*"`)

// firstObject finds the JSON in an answer, which a model without structured output
// likes to put after its thoughts or into a fence.
func firstObject(content string) (json.RawMessage, error) {
	if opensWithThoughts(content) {
		_, content, _ = strings.Cut(content, "</think>")
	}
	start := strings.IndexByte(content, '{')
	if keyed := objectStart().FindStringIndex(content); keyed != nil {
		start = keyed[0]
	}
	if start < 0 {
		return nil, fmt.Errorf("it holds no JSON object: %.60q", content)
	}
	var object json.RawMessage
	if err := json.NewDecoder(strings.NewReader(content[start:])).Decode(&object); err != nil {
		return nil, fmt.Errorf("it is not valid JSON: %w", err)
	}
	return object, nil
}

func opensWithThoughts(content string) bool {
	return strings.HasPrefix(strings.TrimSpace(content), "<think>")
}

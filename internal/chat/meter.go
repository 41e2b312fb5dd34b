package chat

import (
	"errors"
	"fmt"
	"sync"

	"github.com/sashabaranov/go-openai"

	"twins/internal/support/phrase"
)

// ErrBudget says that a question was not asked, because its answer might have overrun the budget.
var ErrBudget = errors.New("the token budget is used up")

// EstimateTokens guesses how many tokens a text of the given size in bytes has.
// English Markdown has about 3.5 bytes to the token.
func EstimateTokens(bytes int) int {
	return (2*bytes + 6) / 7
}

// Usage is what a client has spent.
type Usage struct {
	Requests, Cached          int
	InputTokens, OutputTokens int
	// Estimated is set where the server did not report its own counts.
	Estimated bool
}

func (u Usage) String() string {
	source := "as the server counted"
	if u.Estimated {
		source = "estimated"
	}
	spent := phrase.Count(u.Requests, "requests")
	if u.Requests > 0 {
		spent += fmt.Sprintf(", %d tokens in and %d out (%s)", u.InputTokens, u.OutputTokens, source)
	}
	return spent + ", " + phrase.Count(u.Cached, "answers") + " from the cache"
}

func usageOf(response openai.ChatCompletionResponse, q Question, err error) Usage {
	if err != nil {
		return Usage{}
	}
	spent := Usage{Requests: 1, InputTokens: response.Usage.PromptTokens, OutputTokens: response.Usage.CompletionTokens}
	if spent.InputTokens == 0 {
		spent.InputTokens, spent.Estimated = q.EstimatedTokens(), true
		for _, choice := range response.Choices {
			spent.OutputTokens = EstimateTokens(len(textOf(choice.Message)))
		}
	}
	return spent
}

// A meter keeps spending within the budget, by reserving the most that a request can cost.
type meter struct {
	budget int

	settled  *sync.Cond
	reserved int
	spent    Usage
}

func newMeter(budget int) *meter {
	return &meter{budget: budget, settled: sync.NewCond(&sync.Mutex{})}
}

func (m *meter) reserve(tokens int) error {
	m.settled.L.Lock()
	defer m.settled.L.Unlock()
	for m.budget > 0 && m.spent.InputTokens+m.spent.OutputTokens+m.reserved+tokens > m.budget {
		if m.reserved == 0 {
			return ErrBudget
		}
		m.settled.Wait() // the requests under way may cost less than was reserved for them
	}
	m.reserved += tokens
	return nil
}

func (m *meter) settle(reserved int, cost Usage) {
	m.settled.L.Lock()
	defer m.settled.L.Unlock()
	m.reserved -= reserved
	m.spent.Requests += cost.Requests
	m.spent.Cached += cost.Cached
	m.spent.InputTokens += cost.InputTokens
	m.spent.OutputTokens += cost.OutputTokens
	m.spent.Estimated = m.spent.Estimated || cost.Estimated
	m.settled.Broadcast()
}

func (m *meter) countCached() { m.settle(0, Usage{Cached: 1}) }

func (m *meter) usage() Usage {
	m.settled.L.Lock()
	defer m.settled.L.Unlock()
	return m.spent
}

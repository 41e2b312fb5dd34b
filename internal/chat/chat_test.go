package chat

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sashabaranov/go-openai"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/chat/chattest"
)

type verdict struct{ Reason, Verdict string }

const yes = `{"reason": "because", "verdict": "yes"}`

var question = Question{
	Model: "small", Instructions: "Judge.", Data: "a rule", MaxTokens: 50,
	Schema: Schema{{Name: "reason"}, {Name: "verdict", OneOf: []string{"yes", "no"}}},
}

// serve answers with the replies in turn, and then with the last one.
func serve(t *testing.T, config Config, replies ...chattest.Reply) (*Client, *chattest.Server) {
	t.Helper()
	server := chattest.NewServer(t, func(r chattest.Request) chattest.Reply { return replies[min(r.Number, len(replies))-1] })
	return connect(t, config, server), server
}

func connect(t *testing.T, config Config, server *chattest.Server) *Client {
	t.Helper()
	config.BaseURL = server.URL
	client, err := newClient(config, time.Millisecond)
	require.NoError(t, err)
	return client
}

func TestRecovers(t *testing.T) {
	for name, first := range map[string]chattest.Reply{
		"too many requests": {Status: http.StatusTooManyRequests, Header: map[string]string{"Retry-After-Ms": "2"}},
		"overloaded":        {Status: http.StatusServiceUnavailable},
		"cut off":           {Content: `{"reason": "bec`, CutOff: true},
		"not JSON":          {Content: "Certainly!"},
		"outside the enum":  {Content: `{"reason": "", "verdict": "maybe"}`},
	} {
		t.Run(name, func(t *testing.T) {
			client, server := serve(t, Config{}, first, chattest.Reply{Content: yes})
			answer, err := Ask[verdict](t.Context(), client, question)
			require.NoError(t, err)
			assert.Equal(t, verdict{"because", "yes"}, answer)
			assert.Len(t, server.Requests(), 2)
		})
	}
}

func TestGivesUpAndNamesTheCause(t *testing.T) {
	for cause, test := range map[string]struct {
		reply    chattest.Reply
		requests int
	}{
		"500 Internal Server Error: boom":    {chattest.Reply{Status: 500, Content: "boom"}, attempts},
		"401 Unauthorized: wrong key [key]":  {chattest.Reply{Status: 401, Content: "wrong key open-sesame"}, 1},
		"429 Too Many Requests":              {chattest.Reply{Status: 429, Header: map[string]string{"Retry-After": "3600"}}, 1},
		"307 Temporary Redirect":             {chattest.Reply{Status: 307, Header: map[string]string{"Location": "/elsewhere"}}, 1},
		"cut off after 100 tokens":           {chattest.Reply{Content: `{"reason": "` + strings.Repeat("so ", 100), CutOff: true}, 2},
		"429 Too Many Requests: no credit":   {chattest.Reply{Body: `{"error": {"code": 429, "message": "no credit"}}`}, attempts},
		"502 Bad Gateway: upstream is down":  {chattest.Reply{Body: `{"error": {"code": "down", "message": "upstream is down"}}`}, attempts},
		`the model refuses: "I cannot help"`: {chattest.Reply{Body: `{"choices": [{"message": {"content": null, "refusal": "I cannot help"}}]}`}, 2},
		`it lacks "verdict"`:                 {chattest.Reply{Content: `{"reason": "x"}`}, 2},
		"invalid character '<'":              {chattest.Reply{Body: "<html>"}, 1},
	} {
		t.Run(cause, func(t *testing.T) {
			client, server := serve(t, Config{APIKey: "open-sesame"}, test.reply)
			_, err := Ask[verdict](t.Context(), client, question)
			require.ErrorContains(t, err, cause)
			assert.Len(t, server.Requests(), test.requests)
		})
	}
}

func TestHangEndsAtTheTimeLimit(t *testing.T) {
	client, _ := serve(t, Config{Timeout: 20 * time.Millisecond}, chattest.Reply{Hang: true})
	_, err := Ask[verdict](t.Context(), client, question)
	assert.ErrorContains(t, err, "no answer within 20ms")
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for value, want := range map[string]time.Duration{
		"7": 7 * time.Second, now.Add(time.Minute).Format(http.TimeFormat): time.Minute, "soon": 0,
	} {
		assert.Equal(t, want, retryAfter(http.Header{"Retry-After": {value}}, now))
	}
}

func TestRetryWaitsAsLongAsTheServerAsks(t *testing.T) {
	busy := chattest.Reply{Status: http.StatusTooManyRequests, Header: map[string]string{"Retry-After-Ms": "200"}}
	client, _ := serve(t, Config{}, busy, chattest.Reply{Content: yes})
	start := time.Now()
	_, err := Ask[verdict](t.Context(), client, question)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, time.Since(start), 200*time.Millisecond)
}

func TestFallsBackWhereTheServerLacksStructuredOutput(t *testing.T) {
	server := chattest.NewServer(t, func(r chattest.Request) chattest.Reply {
		if r.ResponseFormat != nil {
			return chattest.Reply{Status: http.StatusBadRequest, Content: "unknown field"}
		}
		return chattest.Reply{Content: "<think>{hm}</think>Here:\n```json\n" + yes + "\n```"}
	})
	client := connect(t, Config{}, server)
	for range 2 {
		answer, err := Ask[verdict](t.Context(), client, question)
		require.NoError(t, err)
		assert.Equal(t, "yes", answer.Verdict)
	}
	requests := server.Requests()
	require.Len(t, requests, 4, "the second question goes straight to the plain form")
	assert.Equal(t, openai.ChatCompletionResponseFormatTypeJSONSchema, requests[0].ResponseFormat.Type)
	assert.Equal(t, openai.ChatCompletionResponseFormatTypeJSONObject, requests[1].ResponseFormat.Type)
	assert.Contains(t, requests[2].System, `Its keys are "reason" (a string), "verdict" ("yes" or "no").`)
	assert.Positive(t, requests[0].Temperature, "0 would be left out of the request")
}

func TestReasoningModelsGetTheirOwnLimit(t *testing.T) {
	client, server := serve(t, Config{}, chattest.Reply{Content: yes})
	asked := question
	asked.Model = "o3-mini"
	_, err := Ask[verdict](t.Context(), client, asked)
	require.NoError(t, err)
	assert.Equal(t, 50+thinkingRoom, server.Requests()[0].MaxCompletionTokens)
}

func TestThinkingRoomCountsAgainstTheBudget(t *testing.T) {
	client, server := serve(t, Config{Budget: thinkingRoom}, chattest.Reply{Content: yes})
	asked := question
	asked.Model = "o3-mini"
	_, err := Ask[verdict](t.Context(), client, asked)
	require.ErrorIs(t, err, ErrBudget)
	assert.Empty(t, server.Requests())
}

func TestModelThatIsCutOffInThoughtGetsRoom(t *testing.T) {
	for _, thoughts := range []string{"<think>Well,", ""} {
		client, server := serve(t, Config{}, chattest.Reply{Content: thoughts, CutOff: true}, chattest.Reply{Content: yes})
		for range 2 {
			_, err := Ask[verdict](t.Context(), client, question)
			require.NoError(t, err)
		}
		var limits []int
		for _, request := range server.Requests() {
			limits = append(limits, request.MaxTokens) //nolint:staticcheck // many servers know only max_tokens
		}
		assert.Equal(t, []int{50, 100 + thinkingRoom, 50 + thinkingRoom}, limits)
	}
}

func TestCacheSparesRepeatedQuestionsOnly(t *testing.T) {
	config := Config{CacheDir: t.TempDir()}
	_, server := serve(t, config, chattest.Reply{Content: yes})
	vote := question
	vote.Sample = 1
	var usage []Usage
	for _, asked := range []Question{question, question, vote} {
		client := connect(t, config, server)
		answer, err := Ask[verdict](t.Context(), client, asked)
		require.NoError(t, err)
		assert.Equal(t, "yes", answer.Verdict)
		usage = append(usage, client.Usage())
	}
	paid := Usage{Requests: 1, InputTokens: chattest.InputTokens, OutputTokens: chattest.OutputTokens}
	assert.Equal(t, []Usage{paid, {Cached: 1}, paid}, usage)
}

func TestBudgetAndConcurrencyHold(t *testing.T) {
	var running, refused atomic.Int32
	server := chattest.NewServer(t, func(chattest.Request) chattest.Reply {
		defer running.Add(-1)
		assert.LessOrEqual(t, running.Add(1), int32(2))
		time.Sleep(20 * time.Millisecond) // so that requests overlap if they may
		return chattest.Reply{Content: yes}
	})
	client := connect(t, Config{Budget: 600, Concurrency: 2}, server)
	var askers sync.WaitGroup
	for i := range 20 {
		askers.Go(func() {
			asked := question
			asked.Data, asked.MaxTokens = strconv.Itoa(i), 100
			if _, err := Ask[verdict](t.Context(), client, asked); err != nil {
				assert.ErrorIs(t, err, ErrBudget)
				refused.Add(1)
			}
		})
	}
	askers.Wait()
	assert.Len(t, server.Requests(), 5)
	assert.EqualValues(t, 15, refused.Load())
}

func TestAddressIsRequired(t *testing.T) {
	_, err := New(Config{})
	require.ErrorContains(t, err, "OPENAI_BASE_URL")
	_, err = New(Config{BaseURL: "localhost:8080"})
	assert.ErrorContains(t, err, "must look like")
}

// An answer that passes the check must decode, or a model's nonsense would end a run as a failure of ours.
func FuzzAnswer(f *testing.F) {
	f.Add(yes)
	f.Add("<think>{</think>```json\n{\"verdict\": \"no\", \"reason\": null}")
	f.Add(`{"verdict": "no", "Verdict": "yes", "REASON": 1}`)
	f.Fuzz(func(t *testing.T, content string) {
		object, err := firstObject(content)
		if err != nil || question.Schema.check(object) != nil {
			return
		}
		var answer verdict
		require.NoError(t, json.Unmarshal(object, &answer))
		assert.Contains(t, []string{"yes", "no"}, answer.Verdict)
	})
}

func TestHiddenThoughtsThatLeaveAFewWordsGetRoom(t *testing.T) {
	server := chattest.NewServer(t, func(r chattest.Request) chattest.Reply {
		if r.MaxTokens < thinkingRoom { //nolint:staticcheck // the field that is sent
			return chattest.Reply{Content: `{"reason": "bec`, CutOff: true}
		}
		return chattest.Reply{Content: yes}
	})
	_, err := Ask[verdict](t.Context(), connect(t, Config{}, server), question)
	require.NoError(t, err)
}

func TestContentMayBeAListOfParts(t *testing.T) {
	client, _ := serve(t, Config{}, chattest.Reply{Body: `{"error": null, "choices": [{"message": {"content": [
		{"type": "thinking", "text": "{"}, {"type": "text", "text": "{\"verdict\": "}, {"type": "text", "text": "\"no\"}"}]}}]}`})
	answer, err := Ask[verdict](t.Context(), client, question)
	require.NoError(t, err)
	assert.Equal(t, "no", answer.Verdict)
}

func TestQueryOfTheAddressFollowsThePathAndIsNotShown(t *testing.T) {
	server := chattest.NewServer(t, func(chattest.Request) chattest.Reply { return chattest.Reply{Status: http.StatusNotFound} })
	client, err := New(Config{BaseURL: server.URL + "/?api-version=preview&key=sesame"})
	require.NoError(t, err)
	_, err = Ask[verdict](t.Context(), client, question)
	require.ErrorContains(t, err, server.URL+" failed")
	assert.NotContains(t, err.Error(), "sesame")
	assert.Equal(t, "/v1/chat/completions?api-version=preview&key=sesame", server.Requests()[0].Target)
}

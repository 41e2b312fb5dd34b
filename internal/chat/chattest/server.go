// Package chattest is a scripted chat server on loopback.
package chattest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/sashabaranov/go-openai"
	"github.com/stretchr/testify/assert"
)

// The tokens that the server charges for a short prompt, and for every answer.
const (
	InputTokens  = 100
	OutputTokens = 10
)

const shortPrompt, bytesPerToken = 1000, 4

// A Request is what the server was asked.
type Request struct {
	openai.ChatCompletionRequest

	// Number counts the requests from 1.
	Number       int
	System, User string
	Header       http.Header
	// Target is the path with its query.
	Target string
}

// A Reply is what the server does. The zero value is an empty answer.
type Reply struct {
	// Content is the model's text, or with a Status the server's complaint.
	Content string
	Status  int
	Header  map[string]string
	// Body replaces the whole response.
	Body   string
	CutOff bool
	// Context is the most tokens of a prompt that the server reads. Zero means no limit.
	Context int
	// Hang makes the server wait until the client leaves.
	Hang bool
}

// A Server answers chat requests by script.
type Server struct {
	// URL is the base URL for a client.
	URL string

	mu       sync.Mutex
	requests []Request
}

// NewServer starts a server that ends with the test.
func NewServer(t testing.TB, script func(Request) Reply) *Server {
	t.Helper()
	s := &Server{}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request := Request{Header: r.Header, Target: r.RequestURI}
		if !assert.NoError(t, json.NewDecoder(r.Body).Decode(&request.ChatCompletionRequest)) {
			return
		}
		request.System, request.User = request.Messages[0].Content, request.Messages[1].Content
		s.mu.Lock()
		request.Number = len(s.requests) + 1
		s.requests = append(s.requests, request)
		s.mu.Unlock()

		if reply := script(request); reply.Hang {
			<-r.Context().Done()
		} else {
			reply.write(w, request)
		}
	}))
	t.Cleanup(listener.Close)
	s.URL = listener.URL + "/v1"
	return s
}

// Requests returns all that the server was asked so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (r Reply) write(w http.ResponseWriter, request Request) {
	for name, value := range r.Header {
		w.Header().Set(name, value)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(cmp.Or(r.Status, http.StatusOK))
	content, _ := json.Marshal(r.Content)
	read := InputTokens
	if len(request.User) > shortPrompt {
		read = len(request.System+request.User) / bytesPerToken
		read = min(read, cmp.Or(r.Context, read))
	}
	finish := openai.FinishReasonStop
	if r.CutOff {
		finish = openai.FinishReasonLength
	}
	switch {
	case r.Body != "":
		fmt.Fprint(w, r.Body)
	case r.Status != 0:
		fmt.Fprintf(w, `{"error": {"message": %s}}`, content)
	default:
		fmt.Fprintf(w, `{"choices": [{"message": {"role": "assistant", "content": %s}, "finish_reason": %q}],
			"usage": {"prompt_tokens": %d, "completion_tokens": %d}}`, content, finish, read, OutputTokens)
	}
}

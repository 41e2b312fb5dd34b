// Package chat asks an OpenAI-compatible server, or a command, for structured answers. It is the only package
// that uses the network.
package chat

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/sashabaranov/go-openai"
)

// The defaults of [Config].
const (
	DefaultTimeout     = 2 * time.Minute
	DefaultConcurrency = 4
)

// firstBackoff is the pause before the first retry. It doubles with each further one.
const firstBackoff = 500 * time.Millisecond

// Config says which server to ask, and within which limits. It must come from the user's flags
// or environment, never from a repository.
type Config struct {
	// BaseURL may be empty where APIKey is set; it then means OpenAI's own server.
	BaseURL string
	APIKey  string
	// Command is a line for the shell that answers in the server's stead.
	Command string
	// Timeout bounds each attempt at a request.
	Timeout time.Duration
	// Concurrency is the most requests under way at once.
	Concurrency int
	// Budget is the most tokens to spend; 0 means no limit.
	Budget int
	// CacheDir keeps answers between runs; "" keeps none.
	CacheDir string
}

// A Client is safe for concurrent use.
type Client struct {
	// Either command is set, or api, server and key are.
	command string
	api     *openai.Client
	server  string
	key     string

	// identity tells this client's answers from others in the cache.
	identity string
	timeout  time.Duration
	slots    chan struct{}
	cache    cache
	meter    *meter

	mu       sync.Mutex
	dialects map[string]dialect // by model
}

// New returns a client. It does not yet talk to the server.
func New(config Config) (*Client, error) { return newClient(config, firstBackoff) }

func newClient(config Config, backoff time.Duration) (*Client, error) {
	c := &Client{
		command:  config.Command,
		identity: config.Command,
		timeout:  cmp.Or(config.Timeout, DefaultTimeout),
		slots:    make(chan struct{}, max(1, cmp.Or(config.Concurrency, DefaultConcurrency))),
		cache:    cache{config.CacheDir},
		meter:    newMeter(config.Budget),
		dialects: map[string]dialect{},
	}
	if c.command != "" {
		return c, nil
	}
	if config.BaseURL == "" && config.APIKey == "" {
		return nil, errors.New("no model server is set: set OPENAI_BASE_URL, OPENAI_API_KEY for OpenAI's own, or TWINS_LLM_COMMAND")
	}
	api := openai.DefaultConfig(config.APIKey)
	address, err := url.Parse(cmp.Or(config.BaseURL, api.BaseURL))
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New("the model server's address must look like http://127.0.0.1:8080/v1")
	}
	c.identity = strings.TrimRight(address.Redacted(), "/")
	// go-openai appends its path to the address as text. The query may also hold a key, which no message should show.
	api.HTTPClient = newTransport(c.timeout, backoff, address.RawQuery)
	address.RawQuery, address.ForceQuery, address.Fragment = "", false, ""
	api.BaseURL = strings.TrimRight(address.String(), "/")
	c.api, c.server, c.key = openai.NewClientWithConfig(api), strings.TrimRight(address.Redacted(), "/"), config.APIKey
	return c, nil
}

// Concurrency returns the most requests that the client has under way at once.
func (c *Client) Concurrency() int { return cap(c.slots) }

// Usage returns what has been spent so far.
func (c *Client) Usage() Usage { return c.meter.usage() }

// serverError names the server and the cause. Servers echo keys in their complaints, so it removes ours.
func (c *Client) serverError(err error) error {
	cause := err.Error()
	if refusal, ok := errors.AsType[*openai.APIError](err); ok {
		cause = refusal.HTTPStatus + ": " + refusal.Message
	} else if failure, ok := errors.AsType[*openai.RequestError](err); ok {
		cause = fmt.Sprintf("%s: %.200s", failure.HTTPStatus, failure.Body)
	} else if network, ok := errors.AsType[*url.Error](err); ok {
		cause = network.Err.Error()
	}
	if c.key != "" {
		cause = strings.ReplaceAll(cause, c.key, "[key]")
	}
	return &ServerError{c.server, strings.TrimRight(cause, ": \n"), refusesForm(err) || statusOf(err) == http.StatusRequestEntityTooLarge}
}

// A ServerError says that the server gave no answer, and why.
type ServerError struct {
	server, cause string
	// Rejected is set where the server found fault with the request, as it does with one that is too long.
	Rejected bool
}

func (e *ServerError) Error() string {
	return fmt.Sprintf("the model server at %s failed: %s", e.server, e.cause)
}

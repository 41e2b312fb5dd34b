package chat

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	attempts = 4
	// longestPause is the most that a server may ask us to wait; past it, we give up at once.
	longestPause    = time.Minute
	largestResponse = 4 << 20
)

// A transport retries below go-openai, whose errors do not carry the Retry-After header.
type transport struct {
	client           *http.Client
	timeout, backoff time.Duration
	// query goes with every request.
	query string
}

func newTransport(timeout, backoff time.Duration, query string) transport {
	// A redirect would carry the repository's text to a host that the user did not name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return transport{&http.Client{CheckRedirect: stay}, timeout, backoff, query}
}

// Do implements openai.HTTPDoer.
func (t transport) Do(request *http.Request) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		response, err := t.once(request)
		pause := t.backoff << (attempt - 1)
		if err == nil {
			pause = max(pause, retryAfter(response.Header, time.Now()))
		}
		// A server that hangs gets one more chance only, since each costs the whole time limit.
		hopeless := attempt == attempts || pause > longestPause || attempt > 1 && errors.Is(err, errNoAnswer)
		if err == nil && response.StatusCode/100 == 3 {
			return nil, fmt.Errorf("%s to %q, which is not followed", response.Status, response.Header.Get("Location"))
		}
		if hopeless || err == nil && !passing(response.StatusCode) {
			return response, err
		}
		select {
		case <-time.After(pause):
		case <-request.Context().Done():
			return nil, context.Cause(request.Context())
		}
	}
}

var errNoAnswer = errors.New("no answer")

// once makes one attempt. It reads the whole body, so that the time limit covers that too.
func (t transport) once(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(request.Context(), t.timeout)
	defer cancel()
	response, err := t.exchange(request.Clone(ctx))
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, fmt.Errorf("%w within %s", errNoAnswer, t.timeout)
	}
	return response, err
}

func (t transport) exchange(request *http.Request) (*http.Response, error) {
	var err error
	request.URL.RawQuery = t.query
	if request.Body, err = request.GetBody(); err != nil {
		return nil, err
	}
	response, err := t.client.Do(request)
	if err != nil {
		return nil, err
	}
	stream := response.Body
	defer stream.Close()
	body, err := io.ReadAll(io.LimitReader(stream, largestResponse))
	if err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	if status, failed := statusOfError(body); failed && response.StatusCode == http.StatusOK {
		response.StatusCode, response.Status = status, fmt.Sprintf("%d %s", status, http.StatusText(status))
	}
	return response, nil
}

// statusOfError returns the status that an error in a body stands for. A gateway that has already sent 200
// can only report there that the model behind it failed.
func statusOfError(body []byte) (status int, failed bool) {
	var reply struct {
		Error *struct{ Code json.RawMessage }
	}
	if json.Unmarshal(body, &reply) != nil || reply.Error == nil {
		return 0, false
	}
	if code, _ := strconv.Atoi(strings.Trim(string(reply.Error.Code), `"`)); code/100 == 4 || code/100 == 5 {
		return code, true
	}
	return http.StatusBadGateway, true
}

// passing reports whether a status names a trouble that may be gone in a moment.
func passing(status int) bool {
	return status == http.StatusRequestTimeout || status == http.StatusConflict || status == http.StatusTooManyRequests ||
		status >= http.StatusInternalServerError && status != http.StatusNotImplemented
}

// retryAfter returns the pause that a response asks for, or 0.
func retryAfter(header http.Header, now time.Time) time.Duration {
	if milliseconds, err := strconv.ParseUint(header.Get("Retry-After-Ms"), 10, 32); err == nil {
		return time.Duration(milliseconds) * time.Millisecond
	}
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(0, date.Sub(now))
	}
	return 0
}

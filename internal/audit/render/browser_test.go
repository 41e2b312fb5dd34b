package render_test

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
)

// A browser is one tab of headless Chromium, driven by the DevTools protocol over a pair of pipes.
type browser struct {
	t       *testing.T
	orders  *os.File
	answers *bufio.Reader
	session string
	lastID  int
	events  []message
}

type message struct {
	ID      int             `json:"id,omitempty"`
	Session string          `json:"sessionId,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   json.RawMessage `json:"error,omitempty"`
}

type params = map[string]any

func newBrowser(t *testing.T) *browser {
	t.Helper()
	program, profile := testenv.Need(t, "chromium"), t.TempDir()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--hide-scrollbars", "--disable-lcd-text", "--remote-debugging-pipe", "--user-data-dir=" + profile,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root otherwise
	}
	theirOrders, orders, err := os.Pipe()
	require.NoError(t, err)
	answers, theirAnswers, err := os.Pipe()
	require.NoError(t, err)
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.ExtraFiles = append(os.Environ(), "HOME="+profile), []*os.File{theirOrders, theirAnswers}
	require.NoError(t, cmd.Start())
	theirOrders.Close()
	theirAnswers.Close()
	require.NoError(t, answers.SetReadDeadline(time.Now().Add(5*time.Minute)))
	t.Cleanup(func() {
		orders.Close() // which tells it to quit
		defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait()
		answers.Close()
	})

	b := &browser{t: t, orders: orders, answers: bufio.NewReader(answers)}
	var tab struct{ TargetID, SessionID string }
	b.call("Target.createTarget", params{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", params{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", params{}, nil)
	}
	return b
}

func (b *browser) call(method string, arguments params, result any) {
	b.t.Helper()
	b.lastID++
	encoded, err := json.Marshal(arguments)
	require.NoError(b.t, err)
	order, err := json.Marshal(message{ID: b.lastID, Session: b.session, Method: method, Params: encoded})
	require.NoError(b.t, err)
	_, err = b.orders.Write(append(order, 0))
	require.NoError(b.t, err)
	answer := b.await(func(m message) bool { return m.ID == b.lastID })
	require.Empty(b.t, string(answer.Error), method)
	if result != nil {
		require.NoError(b.t, json.Unmarshal(answer.Result, result))
	}
}

// await keeps the events that come before the wanted message.
func (b *browser) await(wanted func(message) bool) message {
	b.t.Helper()
	for {
		data, err := b.answers.ReadBytes(0)
		require.NoError(b.t, err)
		var m message
		require.NoError(b.t, json.Unmarshal(data[:len(data)-1], &m))
		if wanted(m) {
			return m
		}
		b.events = append(b.events, m)
	}
}

func (b *browser) open(address string) {
	b.t.Helper()
	b.call("Page.navigate", params{"url": address}, nil)
	b.eval(`new Promise((done) => document.readyState === "complete" ? done() : addEventListener("load", () => done()))`)
}

// eval returns the value of an expression as JSON.
func (b *browser) eval(expression string) string {
	b.t.Helper()
	var outcome struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}
	b.call("Runtime.evaluate", params{"expression": expression, "returnByValue": true, "awaitPromise": true}, &outcome)
	require.Empty(b.t, string(outcome.ExceptionDetails), expression)
	return string(outcome.Result.Value)
}

func (b *browser) press(key string, code int, text string) {
	b.t.Helper()
	b.call("Input.dispatchKeyEvent", params{"type": "keyDown", "key": key, "windowsVirtualKeyCode": code, "text": text}, nil)
	b.call("Input.dispatchKeyEvent", params{"type": "keyUp", "key": key, "windowsVirtualKeyCode": code}, nil)
}

// saw returns the parameters of all events of the given methods.
func (b *browser) saw(methods ...string) []string {
	var all []string
	for _, event := range b.events {
		for _, method := range methods {
			if event.Method == method {
				all = append(all, string(event.Params))
			}
		}
	}
	return all
}

package agenttest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

type object = map[string]any

// A dialect returns the events of a streamed answer that makes a call or, without one, says "done".
type dialect func(call *Call, id string) []object

// A model answers an agent's requests from a script.
type model struct {
	speak dialect
	calls []Call

	mu       sync.Mutex
	requests []string
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // a part of a request is no JSON
	var request struct{ Tools []json.RawMessage }
	if json.Unmarshal(body, &request) != nil || strings.Contains(strings.ToLower(r.URL.Path), "tokens") {
		http.NotFound(w, r)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	var call *Call
	// A request without tools is one of the agent's own, such as for a title.
	if len(request.Tools) > 0 {
		if turn := len(m.requests); turn < len(m.calls) {
			call = &m.calls[turn]
		}
		m.requests = append(m.requests, string(body))
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range m.speak(call, fmt.Sprint("turn_", len(m.requests))) {
		if kind, named := event["type"]; named {
			fmt.Fprintf(w, "event: %s\n", kind)
		}
		fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
}

func encode(value object) string {
	text, _ := json.Marshal(value) // it came from JSON, or is written here
	return string(text)
}

func speakMessages(call *Call, id string) []object {
	block, delta, reason := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "done"}, "end_turn"
	if call != nil {
		block = object{"type": "tool_use", "id": "toolu_" + id, "name": call.Tool, "input": object{}}
		delta, reason = object{"type": "input_json_delta", "partial_json": encode(call.Input)}, "tool_use"
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	return []object{
		{"type": "message_start", "message": object{"id": "msg_" + id, "type": "message", "role": "assistant", "model": "scripted", "content": []object{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": reason}, "usage": usage},
		{"type": "message_stop"},
	}
}

func speakResponses(call *Call, id string) []object {
	item := object{"type": "message", "role": "assistant", "id": "msg_" + id, "content": []object{{"type": "output_text", "text": "done"}}}
	if call != nil {
		item = object{"type": "function_call", "call_id": "call_" + id, "name": call.Tool, "arguments": encode(call.Input)}
	}
	return []object{
		{"type": "response.created", "response": object{"id": id}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": object{"id": id}},
	}
}

func speakGemini(call *Call, _ string) []object {
	part := object{"text": "done"}
	if call != nil {
		part = object{"functionCall": object{"name": call.Tool, "args": call.Input}}
	}
	return []object{{"candidates": []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}}}}
}

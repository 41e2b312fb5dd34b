package gate

import (
	"encoding/json"
	"io"
	"strings"

	"twins/internal/git"
)

const (
	// maxInput bounds the hook's JSON, which holds the agent's last message.
	maxInput = 16 << 20
	// maxText keeps a reason or a message under 10,000 characters, past which Claude Code shows only a preview.
	maxText = 8000
)

// Folder returns the folder that the agent is in, or "" if the hook's input does not say.
// Nothing else in it counts. Above all, stop_hook_active lets no stop pass: the round limit ends the loop.
func Folder(input io.Reader) string {
	var event struct {
		Cwd string `json:"cwd"`
	}
	_ = json.NewDecoder(io.LimitReader(input, maxInput)).Decode(&event) // bad input must not open the gate
	return event.Cwd
}

// Find returns the first of the folders' work trees whose gate is armed, or nil.
func Find(folders ...string) (*git.Repo, error) {
	for _, folder := range folders {
		if folder == "" {
			continue
		}
		repo, err := git.Open(folder, "")
		if err != nil {
			continue // the agent has removed the folder that it was in
		}
		if state, err := Load(repo); err != nil || state.Armed() {
			return repo, err
		}
	}
	return nil, nil
}

// An Answer is what the hook prints.
type Answer struct {
	Decision string `json:"decision,omitempty"`
	// Reason goes to the agent, and Message to the person.
	Reason  string `json:"reason,omitempty"`
	Message string `json:"systemMessage,omitempty"`
}

func block(reason string) Answer { return Answer{Decision: "block", Reason: reason} }

func tell(message string) Answer { return Answer{Message: "twins gate: " + message} }

// Failure lets the agent stop, since it cannot mend the cause, and tells the person that this is no GO.
func Failure(cause error) Answer {
	return tell("no GO, because the work could not be judged: " + abridged(cause.Error()) + ". The gate stays armed.")
}

// Write prints the answer as one line of JSON.
func (a Answer) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(a)
}

func abridged(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(text[:maxText], "") + "\n[There is more; 'twins gate status' prints all objections.]"
}

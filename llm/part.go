package llm

import (
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/chat"
	"twins/internal/chat/rubric"
	"twins/internal/support/xslices"
)

// A Part is what the generator reads in one request.
type Part struct {
	stack  *Stack
	window window
	// pieces are in the order of the stack.
	pieces []piece
}

// Places returns the runs of lines that the part shows.
func (p Part) Places() []intent.Place {
	return xslices.Map(p.pieces, piece.place)
}

// Prompt returns the two messages to the generator, exactly as they are sent.
func (p Part) Prompt() (instructions, data string) { return p.question("").Prompt() }

func (p Part) question(model string) chat.Question {
	var data strings.Builder
	for i, shown := range p.pieces {
		if i == 0 || shown.sheet != p.pieces[i-1].sheet {
			data.WriteString("\n" + shown.heading())
		}
		data.WriteString(shown.rows(p.stack.OnlyChanged))
	}
	data.WriteString("\n" + p.known())
	return rubric.ForStack(model, strings.TrimSpace(data.String()), p.stack.OnlyChanged, p.window.answerTokens())
}

// known lists the findings that the model could repeat. Their places suffice, and hold no value that would need a mask.
func (p Part) known() string {
	var list strings.Builder
	for _, finding := range p.stack.Known {
		var places []string
		for _, cited := range finding.Places {
			if slices.ContainsFunc(p.pieces, func(shown piece) bool { return shown.touches(cited.Place) }) {
				places = append(places, fmt.Sprintf("%q:%d", cited.Place.Path, cited.Place.Line))
			}
		}
		line := fmt.Sprintf("KNOWN %s (%s) %s\n", finding.Kind, finding.Topic, strings.Join(xslices.Set(places), " "))
		if len(places) > 0 && list.Len()+len(line) <= p.window.knownBytes() {
			list.WriteString(line)
		}
	}
	return list.String()
}

// The sizes of a model's context, in tokens.
const (
	DefaultContext = 128_000
	LeastContext   = 2048
)

// A window is a model's context in tokens, and shares it out.
type window int

func (w window) answerTokens() int { return min(int(w)/6, 6000) }

// dataBytes is the room beside the instructions and the answer. Numbered lines of configs have only about 3 bytes to the token.
func (w window) dataBytes() int {
	return 3 * (int(w) - w.answerTokens() - rubric.ForStack("", "", true, 0).EstimatedTokens())
}

func (w window) knownBytes() int { return w.dataBytes() / 16 }

func (w window) fileBytes() int { return w.dataBytes() - w.knownBytes() }

// surroundingBytes is how much the critic sees around each passage.
func (w window) surroundingBytes() int { return min(w.dataBytes()/3, 6000) }

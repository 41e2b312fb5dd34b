package chat

import (
	"fmt"
	"math/bits"
	"strings"
	"unicode"
)

// A CutError says that the server dropped a part of the prompt, as Ollama does in silence beyond its context size.
// It counts as [ErrNonsense].
type CutError struct {
	// Read is the server's count of the prompt's tokens, and Sent our estimate.
	Read, Sent int
}

func (e *CutError) Error() string {
	return fmt.Sprintf("the server read only %d of about %d tokens; give the model a larger context", e.Read, e.Sent)
}

func (*CutError) Unwrap() error { return ErrNonsense }

// wasCut reports whether the server's count of tokens is too low for the prompt, or stops right at a usual context size.
func (q Question) wasCut(counted int) bool {
	const (
		// slack allows for servers that leave out of their count what they had in their cache.
		slack = 256
		// Context sizes are powers of two, of which a server may keep a few tokens for itself.
		leastContext, margin = 1024, 8
	)
	context := 1 << (bits.Len(uint(counted+margin)) - 1)
	isFull := context >= leastContext && counted <= context+margin
	return counted > 0 && counted+slack < fewestTokens(q.Data) || isFull && counted < q.EstimatedTokens()
}

// fewestTokens counts words and numbers, of which no usual tokeniser joins two. Unlike an estimate, it is never too high.
func fewestTokens(text string) int {
	return len(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
}

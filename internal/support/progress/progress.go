// Package progress tells the user how far a long job has come. A short job prints nothing.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/mattn/go-isatty"
)

// A terminal's one line can be redrawn often. A log keeps every line, so it gets few.
const (
	terminalInterval = 200 * time.Millisecond
	logInterval      = 5 * time.Second
)

// A Meter shows a count such as "twins: checked 3 of 40 repositories". It is safe for concurrent use.
type Meter struct {
	w          io.Writer
	verb, noun string
	terminal   bool
	now        func() time.Time

	mu    sync.Mutex
	last  time.Time
	drawn int // the width of the line that is on the terminal
}

// New returns a meter that writes to w. Call [Meter.Clear] before anything else is printed.
func New(w io.Writer, verb, noun string) *Meter {
	return &Meter{w: w, verb: verb, noun: noun, terminal: IsTerminal(w), now: time.Now, last: time.Now()}
}

// IsTerminal reports whether w is a terminal on which a line can be redrawn.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && os.Getenv("TERM") != "dumb" && (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd()))
}

// Update notes that done of total items are finished. It clears the line after the last one.
func (m *Meter) Update(done, total int) {
	if done >= total {
		m.Clear()
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	interval := logInterval
	if m.terminal {
		interval = terminalInterval
	}
	if m.now().Sub(m.last) < interval {
		return
	}
	m.last = m.now()
	line := fmt.Sprintf("twins: %s %d of %d %s", m.verb, done, total, m.noun)
	if !m.terminal {
		fmt.Fprintln(m.w, line)
		return
	}
	m.drawn = max(m.drawn, len(line))
	fmt.Fprintf(m.w, "\r%-*s", m.drawn, line)
}

// Clear takes the line off the terminal. It uses spaces, since not every console knows escape sequences.
func (m *Meter) Clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.drawn > 0 {
		fmt.Fprint(m.w, "\r"+strings.Repeat(" ", m.drawn)+"\r")
		m.drawn = 0
	}
}

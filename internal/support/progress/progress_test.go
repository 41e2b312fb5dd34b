package progress

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestMeter(t *testing.T) {
	t.Parallel()
	const line = "twins: checked 2 of 3 folders"
	for name, c := range map[string]struct {
		terminal bool
		step     time.Duration
		want     string
	}{
		"a short job is silent":          {true, time.Millisecond, ""},
		"a terminal is left clean":       {true, terminalInterval / 2, "\r" + line + "\r" + strings.Repeat(" ", len(line)) + "\r"},
		"a log waits longer":             {false, terminalInterval, ""},
		"a log gets lines of plain text": {false, logInterval / 2, line + "\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			meter := New(&out, "checked", "folders")
			clock := meter.last
			meter.terminal, meter.now = c.terminal, func() time.Time { return clock }
			for done := 1; done <= 3; done++ {
				clock = clock.Add(c.step)
				meter.Update(done, 3)
			}
			assert.Equal(t, c.want, out.String())
		})
	}
}

package markup

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestIndexAgreesWithAPlainSearch(t *testing.T) {
	var text strings.Builder
	for i := range 1500 {
		text.WriteString(documents[i%len(documents)].text[:i%23])
	}
	for _, size := range []int{5, 64, 200, 4096, text.Len()} {
		d := New(text.String()[:size], Markdown)
		lower := d.Lower()
		for at := 0; at < size; at += 1 + size/700 {
			for _, length := range []int{1, 3, 7, 90} {
				cue, from := lower[at:min(size, at+length)], max(0, at-150)
				require.Equal(t, from+strings.Index(lower[from:], cue), d.Index(cue, from), "%q from %d", cue, from)
			}
		}
		require.Equal(t, -1, d.Index("absent", 0))
	}
}

func TestAVeryWideTableIsNotPadded(t *testing.T) {
	d := New(strings.Repeat("|a", 3000)+"|\n"+strings.Repeat("|-", 3000)+"|\n"+strings.Repeat("|x\n", 3000), Markdown)
	require.True(t, exceedsLimits(d.Text))
	require.Len(t, d.Find("x"), 3000)
}

func BenchmarkFind(b *testing.B) {
	text := strings.Repeat("## Notes\n\nKeep functions short, and name them for what they do.\n\n", 300) + "## Tools\n\nUse pnpm.\n"
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		d := New(text, Markdown)
		for range 50 {
			d.Find("pnpm", "coverage", "semicolon", "indent")
		}
	}
}

func TestLowerChangesEveryCapitalAndNothingElse(t *testing.T) {
	var ascii strings.Builder
	for c := range byte(0x80) {
		ascii.WriteByte(c)
	}
	for shift := range 9 {
		text := strings.Repeat("X", shift) + ascii.String() + "ÄRGER MIT ПРАВИЛА, 規則 AND MORE"
		require.Equal(t, strings.ToLower(text), Lower(text))
	}
}

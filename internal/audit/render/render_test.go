package render_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/audit"
	"twins/internal/audit/audittest"
	"twins/internal/audit/measure"
	"twins/internal/audit/render"
	"twins/internal/report"
	"twins/internal/support/testenv"
)

var picture = flag.String("picture", "", "where TestPicture writes the manual's screenshot")

const (
	pageWidth = 1320

	markup   = `</script><script>window.hacked=1</script><img src=x onerror=window.hacked=1>`
	password = "swordfish"
	token    = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2"
)

// crowded is the stack with 200 more rules, and with markup, a terminal's escape and a secret in some.
func crowded(t *testing.T) *audit.Audit {
	world := testenv.NewWorld(t, audittest.Stack)
	denied := []string{`"Bash(echo '` + markup + `':*)"`, `"Bash(login\u001b[2J --token ` + token + `)"`}
	denied = append(denied, `"Bash(curl -u me:`+password+` localhost)"`)
	world.Write("repo/.lintstagedrc.json", `{"`+token+`.js": "eslint"}`)
	world.Write("repo/.husky/pre-commit", "npx lint-staged\n")
	for i := range 200 {
		denied = append(denied, fmt.Sprintf(`"Bash(tool%d %s:*)"`, i, strings.Repeat("long", i%40)))
	}
	world.Write("repo/.claude/settings.local.json", `{"permissions": {"deny": [`+strings.Join(denied, ",\n")+`]}}`)
	world.Write("repo/AGENTS.md", "Allowed commit types: `feat`, `fix`, `docs`, `perf` (see `"+markup+"`, "+token+").\n")
	a := audittest.Run(t, world.Commit(), audit.Request{Files: []string{"shop/cart.py"}, History: audittest.Quietly})
	require.Greater(t, len(a.Rules), 200)
	return a
}

func rendered(t *testing.T, format report.Format, a *audit.Audit) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, render.Write(&text, format, a))
	return text.String()
}

func TestFormatsKeepTextAsTextAndSecretsOut(t *testing.T) {
	a := crowded(t)
	for _, format := range render.Formats() {
		text := rendered(t, report.Format(format), a)
		assert.NotContains(t, strings.ToLower(text), strings.ToLower(token), format)
		assert.NotContains(t, text, password, format)
		assert.Equal(t, text, rendered(t, report.Format(format), a), format)
	}
	text := rendered(t, report.Text, a)
	assert.NotContains(t, text, "\x1b")
	for line := range strings.SplitSeq(text, "\n") {
		assert.LessOrEqual(t, utf8.RuneCountInString(line), report.Width, line)
	}
	assert.NotRegexp(t, `<(script|img)`, regexp.MustCompile("``.*?``|`[^`\n]*`").ReplaceAllString(rendered(t, report.Markdown, a), ""), "outside code spans")
	assert.Equal(t, 2, strings.Count(rendered(t, report.JSON, a), ": null"), "only the time and the probe, which were not asked for")
}

func TestEachFormatNamesWhatLoadsAtTheStart(t *testing.T) {
	a := audittest.Run(t, testenv.NewWorld(t, audittest.Stack).Commit(), audit.Request{})
	for _, format := range []report.Format{report.Text, report.Markdown, report.JSON, render.HTML} {
		assert.Contains(t, rendered(t, format, a), "descriptions of skills and rules", format)
	}
}

func TestTimesThatAreMissingAreShownAsNotMeasured(t *testing.T) {
	a := audittest.Run(t, testenv.NewWorld(t, audittest.Stack).Commit(), audit.Request{})
	a.Bill.Time = &measure.Times{CommitsPerWeek: 60, Weeks: 8, MinutesPerWeek: 1.5, Runs: []measure.Run{
		{Stage: "pre-commit", First: new(4.0), Repeated: new(1.5)},
		{Stage: "pre-push", Problem: "it was stopped"},
	}}
	for _, format := range []report.Format{report.Text, report.Markdown, render.HTML} {
		assert.Regexp(t, `(?s)4\.00 s.*1\.50 s.*not measured.*not measured.*1\.5 minutes a week`, rendered(t, format, a), format)
	}
}

func openPage(t *testing.T, a *audit.Audit) *browser {
	t.Helper()
	b, file := newBrowser(t), filepath.Join(t.TempDir(), "audit.html")
	require.NoError(t, os.WriteFile(file, []byte(rendered(t, render.HTML, a)), 0o600))
	b.call("Emulation.setDeviceMetricsOverride", params{"width": pageWidth, "height": 900, "deviceScaleFactor": 1, "mobile": false}, nil)
	b.open("file://" + filepath.ToSlash(file))
	return b
}

func TestPageInChromium(t *testing.T) {
	b := openPage(t, crowded(t))
	const visible = `[...document.querySelectorAll("%s")].filter((e) => e.checkVisibility())`
	rows, findings := fmt.Sprintf(visible, ".map tbody tr"), fmt.Sprintf(visible, ".finding")
	choose := func(name, value string) {
		b.eval(fmt.Sprintf(`filters.%s.value = %q; filters.dispatchEvent(new Event("change"))`, name, value))
	}

	assert.Equal(t, "true", b.eval(`document.querySelector("#findings").textContent.includes("`+markup+`")`))
	assert.Equal(t, "true", b.eval(`document.querySelector("#map").textContent.includes("`+markup+`")`))
	assert.Equal(t, "[1,0,false]", b.eval(`[document.scripts.length, document.images.length, "hacked" in window]`))
	assert.Equal(t, "true", b.eval(`document.documentElement.scrollWidth <= innerWidth`))

	all := b.eval(rows + ".length")
	choose("topic", "test.coverage")
	assert.Equal(t, `["test.coverage","test.coverage"]`, b.eval("[..."+rows+", ..."+findings+"].map((e) => e.dataset.topic)"))
	choose("kind", "conflict")
	assert.Equal(t, `[0,true]`, b.eval("["+rows+`.length, document.querySelector("#map .none").checkVisibility()]`))
	choose("topic", "")
	assert.Equal(t, `["conflict"]`, b.eval("[...new Set("+findings+".map((e) => e.dataset.kind))]"))
	choose("kind", "")
	choose("owner", "user")
	assert.Equal(t, "true", b.eval(rows+`.length > 200 && `+rows+`.every((e) => e.textContent.includes("user"))`))
	choose("owner", "")
	assert.Equal(t, all, b.eval(rows+".length"))

	const background = `getComputedStyle(document.body).backgroundColor`
	light := b.eval(background)
	b.eval(`filters.kind.focus()`)
	b.press("ArrowDown", 40, "")
	assert.NotEqual(t, all, b.eval(rows+".length"), "the keyboard sets a filter")
	for range 3 {
		b.press("Tab", 9, "")
	}
	b.press("Enter", 13, "\r")
	assert.NotEqual(t, light, b.eval(background), "the keyboard switches to dark")

	assert.Len(t, b.saw("Network.requestWillBeSent"), 1, "only the page itself")
	assert.Empty(t, b.saw("Log.entryAdded", "Runtime.consoleAPICalled", "Runtime.exceptionThrown"))
}

// go test ./internal/audit/render -run Picture -picture "$PWD/docs/audit.png"
func TestPicture(t *testing.T) {
	if *picture == "" {
		t.Skip("-picture names no file")
	}
	a := audittest.Run(t, testenv.NewWorld(t, audittest.Stack).Commit(), audit.Request{})
	a.Name = "shop"
	b := openPage(t, a)
	var height float64
	_, err := fmt.Sscan(b.eval(`document.querySelector(".finding").getBoundingClientRect().bottom + 8`), &height)
	require.NoError(t, err)
	var shot struct{ Data []byte }
	b.call("Page.captureScreenshot", params{
		"captureBeyondViewport": true, "clip": params{"x": 0, "y": 0, "width": pageWidth, "height": height, "scale": 1},
	}, &shot)
	require.NoError(t, os.WriteFile(*picture, inFewColours(t, shot.Data), 0o644))
}

// inFewColours keeps the commonest colours of a picture, which makes its file far smaller.
func inFewColours(t *testing.T, data []byte) []byte {
	full, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	counts := map[color.Color]int{}
	for y := range full.Bounds().Dy() {
		for x := range full.Bounds().Dx() {
			counts[full.At(x, y)]++
		}
	}
	const exact, coarse = 48, 12 // past the commonest, like colours share an entry, so that rare hues get theirs
	var palette color.Palette
	taken := map[[3]uint32]bool{}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.Color) int { return counts[b] - counts[a] }) {
		r, g, b, _ := c.RGBA()
		if like := [3]uint32{r >> coarse, g >> coarse, b >> coarse}; len(palette) < exact || !taken[like] {
			palette, taken[like] = append(palette, c), true
		}
	}
	few := image.NewPaletted(full.Bounds(), palette[:min(len(palette), 256)])
	draw.Draw(few, few.Rect, full, image.Point{}, draw.Src)
	var out bytes.Buffer
	require.NoError(t, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, few))
	return out.Bytes()
}

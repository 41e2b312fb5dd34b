package normalize_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"twins/internal/support/testenv"
	"twins/normalize"
)

func pinOf(t require.TestingT, text string) normalize.Versions {
	pin, ok := normalize.Pin(text)
	require.True(t, ok, text)
	return pin
}

func rangeOf(t require.TestingT, text string, syntax normalize.RangeSyntax) normalize.Versions {
	versions, ok := normalize.ParseRange(text, syntax)
	require.True(t, ok, text)
	return versions
}

func TestRangesHoldPins(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		syntax                normalize.RangeSyntax
		text, inside, outside string
	}{
		{normalize.NPM, ">=20", "20 20.0.0 v24.x", "18 19.9.9"},
		{normalize.NPM, ">= 20.19.0", "20 20.19 21", "20.18 20.18.9"},
		{normalize.NPM, ">20", "21", "20 20.5"},
		{normalize.NPM, "^22.22.3 || ^24.15.0", "22 24 24.15.1", "23 24.11.0 25"},
		{normalize.NPM, "^0.4.2", "0.4.9", "0.5 0.4.1"},
		{normalize.NPM, "~18.2", "18.2.7", "18.3"},
		{normalize.NPM, "18 - 20", "18 20.9", "17 21"},
		{normalize.NPM, ">=18<=20", "20.9", "21"},
		{normalize.NPM, "20.x", "20.4", "21"},
		{normalize.PEP440, ">=3.9,<3.14", "3.9 3.10 3.13.5", "3.8 3.14"},
		{normalize.Pessimistic, "~> 3.1", "3.1 3.4.1", "3.0 4.0"},
		{normalize.Pessimistic, "~8.1.2", "8.1.2 8.1.9", "8.1.1 8.2"},
		{normalize.Pessimistic, "^7.4|^8.1", "7.4 8.3", "8.0 9.0"},
		{normalize.PEP440, ">3.8", "3.8 3.8.1", "3.8.0"},
		{normalize.PEP440, ">=3.9, <=3.12", "3.12", "3.12.1"},
		{normalize.PEP440, "~=3.11", "3.11 3.14", "3.10 4.0"},
		{normalize.PEP440, "~=3.11.2", "3.11.9", "3.12"},
		{normalize.PEP440, "==3.11.*", "3.11.9", "3.12"},
		{normalize.PEP440, ">=2.7, !=3.0.*, !=3.1.*", "2.7 3.2", "3.0 3.1.4"},
		{normalize.PEP440, "^3.10", "3.13", "3.9"},
	} {
		versions := rangeOf(t, c.text, c.syntax)
		for text := range strings.FieldsSeq(c.inside) {
			assert.Empty(t, pinOf(t, text).Beyond(versions), "%s in %s", text, c.text)
		}
		for text := range strings.FieldsSeq(c.outside) {
			assert.NotEmpty(t, pinOf(t, text).Beyond(versions), "%s outside %s", text, c.text)
		}
	}
}

func TestWhatIsNoVersion(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"", "*", "x", "latest", "lts/*", "1.2.3.4", "20240101", "1.x.2", "3.13.0rc1", "-1", "+1"} {
		_, isPin := normalize.Pin(text)
		_, isRange := normalize.ParseRange(text, normalize.NPM)
		assert.False(t, isPin || isRange, text)
	}
	for _, text := range []string{"<4", ">=0", ">=20 <18", "=>18", ">=18 ||"} {
		_, isRange := normalize.ParseRange(text, normalize.NPM)
		assert.False(t, isRange, text)
	}
}

func TestRolesDecideWhatDiffers(t *testing.T) {
	t.Parallel()
	from := func(text string) normalize.Versions { return rangeOf(t, ">="+text, normalize.NPM) }
	for name, c := range map[string]struct {
		a, b   normalize.Versions
		differ bool
	}{
		"two pins":                    {pinOf(t, "24.14.1"), pinOf(t, "24.15.0"), true},
		"a finer pin":                 {pinOf(t, "24"), pinOf(t, "24.15.0"), false},
		"a pin beside a matrix":       {pinOf(t, "24"), pinOf(t, "20").As(normalize.Tested), false},
		"a matrix below the minimum":  {pinOf(t, "18").As(normalize.Tested), from("20"), true},
		"a matrix below what is used": {pinOf(t, "18").As(normalize.Tested), from("20").As(normalize.Needed), false},
		"a pin below what is needed":  {pinOf(t, "18"), from("20").As(normalize.Needed), true},
		"two minimums":                {from("18"), from("20"), true},
		"a finer minimum":             {from("26"), from("26.4.0"), false},
		"a higher need":               {from("18"), from("22").As(normalize.Needed), false},
	} {
		assert.Equal(t, c.differ, len(c.a.Beyond(c.b))+len(c.b.Beyond(c.a)) > 0, name)
	}
}

func drawParts(t *rapid.T, label string, least int) []int {
	return rapid.SliceOfN(rapid.IntRange(1, 3), least, 3).Draw(t, label)
}

func dotted(parts []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(parts), "[]"), " ", ".")
}

func TestVersionsCompareAtTheSharedPrecision(t *testing.T) {
	t.Parallel()
	testenv.Property(t, func(t *rapid.T) {
		a, b := drawParts(t, "a", 1), drawParts(t, "b", 1)
		shared := min(len(a), len(b))
		order := slices.Compare(a[:shared], b[:shared])
		fromA, _ := normalize.Minimum(dotted(a))
		fromB, _ := normalize.Minimum(dotted(b))

		assert.Equal(t, order != 0, len(pinOf(t, dotted(a)).Beyond(pinOf(t, dotted(b)))) > 0, "two pins")
		assert.Equal(t, order < 0, len(pinOf(t, dotted(a)).Beyond(fromB)) > 0, "a pin and a minimum")
		assert.Equal(t, order < 0, len(fromA.Beyond(fromB)) > 0, "two minimums")
	})
}

func TestRangesCombineLikeSets(t *testing.T) {
	t.Parallel()
	operators := rapid.SampledFrom([]string{"", ">=", ">", "^", "~"})
	testenv.Property(t, func(t *rapid.T) {
		a := operators.Draw(t, "first") + dotted(drawParts(t, "a", 1))
		b := operators.Draw(t, "second") + dotted(drawParts(t, "b", 1))
		pin := pinOf(t, dotted(drawParts(t, "pin", 3)))
		holds := func(text string) bool {
			versions, ok := normalize.ParseRange(text, normalize.NPM)
			return ok && len(pin.Beyond(versions)) == 0
		}
		assert.Equal(t, holds(a) || holds(b), holds(a+" || "+b))
		assert.Equal(t, holds(a) && holds(b), holds(a+" "+b))
	})
}

func FuzzParseRange(f *testing.F) {
	for _, seed := range []string{"^22.1 || >=24", ">=2.7, !=3.0.*", "1 - 2", "~=3.11.2", ">*"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, syntax := range []normalize.RangeSyntax{normalize.NPM, normalize.PEP440} {
			if versions, ok := normalize.ParseRange(text, syntax); ok {
				assert.Empty(t, versions.Beyond(versions))
				assert.NotEmpty(t, versions.Lowest())
			}
		}
	})
}

package settings

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzRead(f *testing.F) {
	f.Add("package.json", `{"name": "a", "engines": {"node": ">=20 <23"}, "repository": "git+https://github.com/a/b.git"}`)
	f.Add("compose.yml", "db:\n  image: postgres:16.2-alpine # c\n  ports: ['5432:5432']\nMAX_SIZE=1_000\n")
	f.Fuzz(func(t *testing.T, name, text string) {
		for _, setting := range Read(name, text) {
			require.Contains(t, text[setting.Start:setting.End], setting.Value)
		}
	})
}

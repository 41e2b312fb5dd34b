package normalize_test

import (
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"twins/internal/support/testenv"
	"twins/normalize"
)

func TestScopeOverlaps(t *testing.T) {
	t.Parallel()
	type scope = normalize.Scope
	python := []normalize.Language{normalize.Python}
	for name, c := range map[string]struct {
		a, b scope
		want bool
	}{
		"top and folder":            {scope{}, scope{Dir: "web"}, true},
		"sibling folders":           {scope{Dir: "api"}, scope{Dir: "web"}, false},
		"folder with a longer name": {scope{Dir: "web"}, scope{Dir: "website"}, false},
		"folder taken over":         {scope{Except: []string{"web"}}, scope{Dir: "web/app"}, false},
		"glob and its language":     {scope{Globs: []string{"src/**/*.py"}}, scope{Languages: python}, true},
		"glob of another language":  {scope{Globs: []string{"*.ts"}}, scope{Languages: python}, false},
		"glob of another folder":    {scope{Globs: []string{"api/**"}}, scope{Dir: "web"}, false},
		"globs that cross":          {scope{Globs: []string{"api/**"}}, scope{Globs: []string{"**/*.py"}}, true},
		"samples apart":             {scope{Samples: []string{"a.py"}}, scope{Samples: []string{"b.py"}}, false},
		"sample in a language":      {scope{Samples: []string{"a.py"}}, scope{Languages: python}, true},
	} {
		assert.Equal(t, c.want, c.a.Overlaps(c.b), name)
	}
}

func TestLanguages(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]normalize.Language{
		"a/b.test.tsx": "typescript", "v1.2/Makefile": "makefile", "CMakeLists.txt": "cmake", "notes.txt": "", "go": "",
	} {
		assert.Equal(t, want, normalize.LanguageOf(file), file)
	}
	assert.Equal(t, normalize.JavaScript.Related(), normalize.Vue.Related())
	assert.False(t, normalize.LanguageOf("a.yml").IsCode())
}

func TestScopeProperties(t *testing.T) {
	t.Parallel()
	dirs := rapid.SampledFrom([]string{"", "web", "web/app", "website", "api", "api/v1"})
	files := rapid.Custom(func(t *rapid.T) string {
		return path.Join(dirs.Draw(t, "dir"), rapid.SampledFrom([]string{"a.py", "a.ts", "a.test.ts", "a.js", "Makefile"}).Draw(t, "name"))
	})
	globs := rapid.SampledFrom([]string{"*.ts", "**/*.py", "web/**", "api/*/a.*", "**/*.{js,ts}", "*.test.ts", "Makefile", "{web,api}/**"})
	languages := rapid.SampledFrom([]normalize.Language{normalize.Python, normalize.TypeScript, normalize.JavaScript})
	scopes := rapid.Custom(func(t *rapid.T) normalize.Scope {
		return normalize.Scope{
			Dir:       dirs.Draw(t, "dir"),
			Except:    rapid.SliceOfN(dirs, 0, 1).Draw(t, "except"),
			Globs:     rapid.SliceOfN(globs, 0, 2).Draw(t, "globs"),
			Languages: rapid.SliceOfN(languages, 0, 2).Draw(t, "languages"),
		}
	})
	testenv.Property(t, func(t *rapid.T) {
		a, b, all := scopes.Draw(t, "a"), scopes.Draw(t, "b"), rapid.SliceOfN(files, 1, 20).Draw(t, "files")
		shared := slices.ContainsFunc(all, func(file string) bool { return a.Contains(file) && b.Contains(file) })
		assert.Equal(t, a.Overlaps(b), b.Overlaps(a), "overlap is symmetric")
		assert.True(t, a.Overlaps(b) || !shared, "a shared file is an overlap")

		a.Samples = slices.DeleteFunc(slices.Sorted(slices.Values(all)), func(file string) bool { return !a.Contains(file) })
		if len(a.Samples) > 0 {
			assert.Equal(t, shared, b.Overlaps(a), "with samples, only a shared file is an overlap")
		}
	})
}

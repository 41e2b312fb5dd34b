package hooks

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"twins/internal/support/textfile"
	"twins/internal/syntax/shell"
)

// A fileType is one of the tags by which pre-commit selects files.
type fileType struct {
	tag string
	// Each of these is a list with spaces between its items.
	extensions, names, interpreters string
}

// fileTypes holds the tags that hooks commonly ask for. Any other has no answer.
var fileTypes = []fileType{
	{"python", "py pyt tac wsgi gyp gypi", ".pdbrc SConstruct SConscript SCsub wscript", "python python2 python3"},
	{"pyi", "pyi", "", ""},
	{"jupyter", "ipynb", "", ""},
	{"cython", "pyx pxd pxi", "", ""},
	{"javascript", "js cjs mjs", "", "node nodejs"},
	{"jsx", "jsx", "", ""},
	{"ts", "ts cts mts", "", ""},
	{"tsx", "tsx", "", ""},
	{"vue", "vue", "", ""},
	{"svelte", "svelte", "", ""},
	{"astro", "astro", "", ""},
	{"css", "css", "", ""},
	{"scss", "scss", "", ""},
	{"html", "html htm xhtml", "", ""},
	{"json", "json jsonld webmanifest geojson", ".babelrc .bowerrc .jshintrc Pipfile.lock composer.lock", ""},
	{"yaml", "yaml yml eyaml", ".ansible-lint .clang-format .clang-tidy .yamllint", ""},
	{"toml", "toml", "Cargo.lock Pipfile poetry.lock uv.lock", ""},
	{"xml", "xml svg xsd xsl xslt xhtml csproj", "", ""},
	{"markdown", "md markdown", "", ""},
	{"rst", "rst", "", ""},
	{"shell", "sh bash zsh bats csh", ".bashrc .bash_profile .bash_aliases .zshrc .zshenv .zprofile .envrc", "sh bash zsh dash ash ksh bats"},
	{"bash", "bash bats", ".bashrc .bash_profile .bash_aliases .envrc", "bash bats"},
	{"zsh", "zsh", ".zshrc .zshenv .zprofile", "zsh"},
	{"go", "go", "", ""},
	{"go-mod", "", "go.mod", ""},
	{"rust", "rs", "", ""},
	{"ruby", "rb gemspec rake", "Gemfile Rakefile Vagrantfile", "ruby"},
	{"java", "java", "", ""},
	{"kotlin", "kt kts", "", ""},
	{"swift", "swift", "", ""},
	{"php", "php", "", "php"},
	{"lua", "lua", "", ""},
	{"c", "c h", "", ""},
	{"c++", "cc cpp cxx c++ h hh hpp hxx", "", ""},
	{"sql", "sql", "", ""},
	{"proto", "proto", "", ""},
	{"terraform", "tf tfvars", "", ""},
	{"dockerfile", "dockerfile", "Dockerfile Containerfile", ""},
	{"makefile", "mk", "Makefile makefile GNUmakefile", ""},
	{"image", "png jpg jpeg gif bmp svg tiff webp avif", "", ""},
}

// binaryExtensions decide for a file that is only named.
const binaryExtensions = "png jpg jpeg gif bmp tiff webp avif ico pdf zip gz jar woff woff2 ttf otf mp3 mp4 wav so exe"

func (j *judge) hasTag(name, tag string) truth {
	if entry, err := os.Lstat(j.files.Git().Path(name)); err == nil && entry.Mode()&fs.ModeSymlink != 0 {
		return truthOf(tag == "symlink")
	}
	info, _ := j.files.Stat(name)
	switch tag {
	case "file":
		return yes
	case "symlink", "directory":
		return no
	case "executable", "non-executable":
		return truthOf(info.Executable == (tag == "executable"))
	case "text", "binary":
		return truthOf(j.isBinary(name) == (tag == "binary"))
	}
	at := slices.IndexFunc(fileTypes, func(t fileType) bool { return t.tag == tag })
	if at < 0 {
		return maybe
	}
	if info.Executable && !slices.ContainsFunc(fileTypes, func(t fileType) bool { return t.fitsName(name) }) {
		text := j.files.Text(name)
		interpreter, _, _ := strings.Cut(path.Base(shell.Interpreter(text)), ".")
		return truthOf(strings.HasPrefix(text, "#!") && among(interpreter, fileTypes[at].interpreters))
	}
	return truthOf(fileTypes[at].fitsName(name))
}

// fitsName reports whether a file's name gives it the tag. "Dockerfile.dev" counts as "Dockerfile".
func (t fileType) fitsName(name string) bool {
	base := path.Base(name)
	return among(extensionOf(name), t.extensions) || among(base, t.names) ||
		slices.ContainsFunc(strings.Split(base, "."), func(part string) bool { return among(part, t.names) })
}

func (j *judge) isBinary(name string) bool {
	if among(extensionOf(name), binaryExtensions) {
		return true
	}
	_, err := j.files.Read(name)
	return errors.Is(err, textfile.ErrBinary)
}

func extensionOf(name string) string { return strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")) }

func among(word, list string) bool { return word != "" && strings.Contains(" "+list+" ", " "+word+" ") }

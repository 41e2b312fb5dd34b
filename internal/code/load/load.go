// Package load turns Go packages into SSA form.
//
// It asks `go list` for file names and imports, and nothing more: it compiles nothing, downloads
// nothing and runs no cgo. Dependencies are type-checked from source without their function bodies,
// but for the parts of the standard library that are worth interpreting.
package load

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"os"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"

	"twins/internal/support/parallel"
)

// Options say what to load.
type Options struct {
	// Dir is where Patterns are resolved. It may be empty.
	Dir      string
	Patterns []string
	// Tags is a comma-separated list of build tags.
	Tags  string
	Tests bool
	// Extra is the source of one more package, which may import ExtraImports from the standard library.
	Extra        string
	ExtraImports []string
}

// A Program is the loaded code.
type Program struct {
	SSA *ssa.Program
	// Own holds the packages that were asked for, and those of the same module that they import.
	Own []*ssa.Package
	// Functions are those declared in the packages that were asked for, by file and line.
	Functions []*Function
	// Files are the absolute paths of those packages' files, sorted.
	Files []string
	// Broken lists the packages that were asked for and do not compile.
	Broken []Failure
	// Extra is the package of Options.Extra. It is nil if this version of Go cannot compile it.
	Extra *ssa.Package
}

// A Failure is the first error in a package.
type Failure struct {
	Package string
	// Path is a file, or else the package's folder.
	Path  string
	Line  int
	Cause string
}

// Load reads and type-checks the packages, and builds their SSA form.
func Load(ctx context.Context, options Options) (*Program, error) {
	roots, err := list(ctx, options)
	if err != nil {
		return nil, err
	}
	l := &loader{
		fset:  token.NewFileSet(),
		units: map[*packages.Package]*unit{},
	}
	l.prog = ssa.NewProgram(l.fset, ssa.InstantiateGenerics|ssa.BareInits)
	units := l.plan(roots, options)
	if !slices.ContainsFunc(units, func(u *unit) bool { return u.wanted }) {
		return nil, fmt.Errorf("no Go packages match %s", strings.Join(options.Patterns, " "))
	}
	// Each package comes after its imports, so a worker only ever waits for one that is under way.
	parallel.Each(units, l.check)
	for _, u := range units {
		u.create(l.prog)
	}
	parallel.Each(units, (*unit).build)
	return l.collect(units), ctx.Err()
}

// offline keeps the go command from fetching or starting anything that the repository names.
func offline() []string {
	return append(os.Environ(),
		"CGO_ENABLED=0", "GOTOOLCHAIN=local", "GOPACKAGESDRIVER=off", "GOFLAGS=-buildvcs=false",
		"GOPROXY=off", "GONOPROXY=none", "GOSUMDB=off", "GOVCS=*:off")
}

func list(ctx context.Context, options Options) ([]*packages.Package, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("the go command is needed to list packages, and is not on the path")
	}
	config := &packages.Config{
		Context: ctx, Dir: options.Dir, Env: offline(), Tests: options.Tests,
		BuildFlags: []string{"-tags=" + options.Tags},
		Mode:       packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
	}
	roots, err := packages.Load(config, slices.Concat(options.Patterns, options.ExtraImports)...)
	if err != nil {
		_, cause, found := strings.Cut(err.Error(), "stderr: ")
		if !found {
			cause = err.Error()
		}
		return nil, fmt.Errorf("listing Go packages: %s", strings.TrimSpace(cause))
	}
	for _, root := range roots {
		if root.Dir == "" && len(root.Errors) > 0 {
			return nil, fmt.Errorf("listing Go packages: %s", root.Errors[0].Msg)
		}
	}
	return roots, nil
}

// interpreted names the standard packages whose function bodies are loaded. The list is about
// cost, not safety: the interpreter has no way out, whatever it is given.
const interpreted = ` bufio bytes cmp container/heap container/list container/ring encoding/base32
	encoding/base64 encoding/binary encoding/hex errors fmt hash/fnv io iter maps math math/bits net/url
	path path/filepath slices sort strconv strings time unicode/utf16 unicode/utf8
	internal/bytealg internal/byteorder internal/filepathlite internal/strconv internal/stringslite `

// plan returns a unit for each package, every one after those that it imports.
func (l *loader) plan(roots []*packages.Package, options Options) []*unit {
	extra := &packages.Package{PkgPath: "extra", Imports: map[string]*packages.Package{}}
	wanted := map[*packages.Package]bool{}
	roots = slices.DeleteFunc(roots, func(root *packages.Package) bool {
		library, _, _ := strings.Cut(strings.TrimSuffix(root.PkgPath, "_test"), " ")
		if slices.Contains(options.ExtraImports, library) {
			if root.ID == library {
				extra.Imports[library] = root
			}
			return true
		}
		wanted[root] = true
		return strings.HasSuffix(root.ID, ".test")
	})
	var units []*unit
	library := strings.Fields(interpreted)
	for pkg := range packages.Postorder(append(roots, extra)) {
		u := &unit{Package: pkg, wanted: wanted[pkg], done: make(chan struct{})}
		u.own = u.wanted || pkg.Module != nil && pkg.Module.Main
		u.bodies = u.own || pkg == extra || slices.Contains(library, pkg.PkgPath)
		l.units[pkg] = u
		units = append(units, u)
	}
	l.extra = l.units[extra]
	l.extra.source = "package extra\n" + options.Extra
	return units
}

func (l *loader) collect(units []*unit) *Program {
	program := &Program{SSA: l.prog}
	if l.extra.failure == nil {
		l.extra.ssa.Build()
		program.Extra = l.extra.ssa
	}
	seen := map[string]bool{}
	for _, u := range units {
		if u.own && u.failure == nil {
			program.Own = append(program.Own, u.ssa)
		}
		if u.wanted && u.failure != nil && !slices.Contains(program.Broken, *u.failure) {
			program.Broken = append(program.Broken, *u.failure)
		}
		if !u.wanted || u.failure != nil {
			continue
		}
		for i, path := range u.GoFiles {
			// A package's files come a second time with its tests.
			if !seen[path] {
				seen[path] = true
				program.Files = append(program.Files, path)
				program.Functions = append(program.Functions, u.functions(u.files[i])...)
			}
		}
	}
	slices.Sort(program.Files)
	slices.SortStableFunc(program.Functions, func(a, b *Function) int { return strings.Compare(a.Path, b.Path) })
	return program
}

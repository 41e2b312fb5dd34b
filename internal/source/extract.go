package source

import (
	"twins/internal/facts"
	"twins/internal/support/parallel"
)

// ReadEach opens the paths and hands each file to read, on all cores.
// What read finds reaches out in the order of the paths.
func (f *Files) ReadEach(paths []string, out *facts.Set, read func(*File, *facts.Set)) {
	Gather(len(paths), out, func(i int, found *facts.Set) {
		f.Guard(paths[i], func() {
			if file, ok := f.Open(paths[i]); ok {
				read(file, found)
			}
		})
	})
}

// Gather calls work for 0 to n-1 on all cores, and merges the results into out in that order.
func Gather(n int, out *facts.Set, work func(i int, found *facts.Set)) {
	found := make([]facts.Set, n)
	parallel.Times(n, func(i int) { work(i, &found[i]) })
	for i := range found {
		out.Merge(&found[i])
	}
}

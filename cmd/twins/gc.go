package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is the heap size, in MB, at which garbage is first collected.
const firstCollection = 48

// deferCollection spares an ordinary run the garbage collector, which would double its CPU time.
// After the first collection the usual pace applies, so a large run stays small.
func deferCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const usualPercent, usualFirstCollection = 100, 4
	debug.SetGCPercent(usualPercent * firstCollection / usualFirstCollection)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
}

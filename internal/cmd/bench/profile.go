package main

import (
	"bytes"
	"os"
	"runtime/debug"
	"runtime/pprof"
	"time"

	"twins"
)

// profileTime gives the compiler some thousand samples.
const profileTime = time.Minute

// writeProfile checks the repositories over and over in this process, and saves the CPU profile.
// Each gets the same time, so that a few large ones do not decide what the compiler optimizes.
func writeProfile(file, folder string, total time.Duration) error {
	repos, err := repositories(folder)
	if err != nil {
		return err
	}
	const rarely = 2000 // an ordinary check ends before the first collection
	defer debug.SetGCPercent(debug.SetGCPercent(rarely))

	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return err
	}
	for _, repo := range repos {
		for start := time.Now(); err == nil && time.Since(start) < total/time.Duration(len(repos)); {
			_, err = twins.Check(twins.Options{Dir: repo.dir})
		}
	}
	pprof.StopCPUProfile()
	if err != nil {
		return err
	}
	return os.WriteFile(file, profile.Bytes(), 0o600)
}

// Bench times whole processes side by side, over a folder of repositories.
//
//	go run ./internal/cmd/bench [-twins PROGRAM] [-runs N] FOLDER
//	go run -trimpath ./internal/cmd/bench -profile FILE FOLDER
//
// It builds twins as a release is built, without cgo, unless -twins names a program. Node.js and the other
// linters take part where PATH has them, and those linters only while there is no network, as under
// `unshare -rn`. All get an empty home directory. The repositories should have nothing staged.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"twins/internal/progress"
)

func main() {
	twins := flag.String("twins", "", "time this `program` instead of a fresh build")
	runs := flag.Int("runs", 5, "how often to time each command in each repository")
	profile := flag.String("profile", "", "time nothing, and write a CPU profile of checks to this `file`")
	flag.Parse()
	if flag.NArg() != 1 || *runs < 1 {
		fmt.Fprintln(os.Stderr, "usage: bench [-twins PROGRAM] [-runs N] [-profile FILE] FOLDER")
		os.Exit(2)
	}
	var err error
	if *profile != "" {
		err = writeProfile(*profile, flag.Arg(0), profileTime)
	} else {
		err = run(os.Stdout, flag.Arg(0), *twins, *runs)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func run(out io.Writer, folder, twins string, runs int) error {
	repos, err := repositories(folder)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "twins-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if twins, err = unpack(twins, scratch); err != nil {
		return err
	}
	rivals, absent := available(offline())
	commands := append(ownCommands(twins), rivals...)

	meter := progress.New(os.Stderr, "timed", "repositories")
	defer meter.Clear()
	costs := make([][]cost, len(repos))
	for i, repo := range repos {
		if costs[i], err = compare(commands, repo.dir, scratch, runs); err != nil {
			return err
		}
		meter.Update(i+1, len(repos))
	}
	meter.Clear()
	_, err = io.WriteString(out, results{commands, repos, costs, runs, absent}.String())
	return err
}

// unpack returns a copy of the program, which it builds if none is named. Linux maps a file that the linker has
// just written in smaller pieces than one that was unpacked or read from disk, as users' programs are.
func unpack(program, scratch string) (string, error) {
	if program == "" {
		built := filepath.Join(scratch, "built") + string(filepath.Separator)
		build := exec.Command("go", "build", "-o", built, "twins/cmd/twins")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if output, err := build.CombinedOutput(); err != nil {
			return "", fmt.Errorf("building twins: %w\n%s", err, output)
		}
		program = built + "twins"
	}
	found, err := exec.LookPath(program)
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile(found)
	if err != nil {
		return "", err
	}
	unpacked := filepath.Join(scratch, filepath.Base(found))
	return unpacked, os.WriteFile(unpacked, content, 0o700) //nolint:gosec // it is a program
}

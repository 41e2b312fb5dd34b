// Bench times whole processes side by side, over a folder of repositories.
//
//	go run ./tools/bench [-twins PROGRAM] [-runs N] FOLDER
//
// It builds twins as a release is built, without cgo, unless -twins names a program. agnix and the other
// linters take part where PATH has them, and only while there is no network, as under `unshare -rn`.
// All get an empty home directory, and of the environment only PATH. The repositories should have nothing staged.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"twins/internal/support/progress"
)

func main() {
	twins := flag.String("twins", "", "time this `program` instead of a fresh build")
	runs := flag.Int("runs", 5, "how often to time each command in each repository")
	flag.Parse()
	if flag.NArg() != 1 || *runs < 1 {
		fmt.Fprintln(os.Stderr, "usage: bench [-twins PROGRAM] [-runs N] FOLDER")
		os.Exit(2)
	}
	if err := run(os.Stdout, flag.Arg(0), *twins, *runs); err != nil {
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
	if twins, err = locate(twins, scratch); err != nil {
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

// locate returns the absolute path of the program, which it builds if none is named.
func locate(program, scratch string) (string, error) {
	if program == "" {
		build := exec.Command("go", "build", "-o", scratch, "twins/cmd/twins")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if output, err := build.CombinedOutput(); err != nil {
			return "", fmt.Errorf("building twins: %w\n%s", err, output)
		}
		program = filepath.Join(scratch, "twins")
	}
	found, err := exec.LookPath(program)
	if err != nil {
		return "", err
	}
	return filepath.Abs(found)
}

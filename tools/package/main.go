// Package turns what GoReleaser has built into a release: its archives, the npm packages, the wheels and their checksums.
//
// Usage: package DIST OUT. It is run by .ci/package.
package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	packageName = "twins-cli"
	summary     = "Find rules that are written down twice and have drifted apart or stopped working"
)

// A platform is one target of the build, in the words of each registry.
type platform struct {
	os, cpu   string // as Node.js names them
	wheelTags []string
}

// The binaries are static, so those for Linux need no particular C library. Go 1.26 needs macOS 12.
var platforms = map[string]platform{
	"linux_amd64":   {"linux", "x64", []string{"manylinux_2_17_x86_64", "musllinux_1_1_x86_64"}},
	"linux_arm64":   {"linux", "arm64", []string{"manylinux_2_17_aarch64", "musllinux_1_1_aarch64"}},
	"darwin_amd64":  {"darwin", "x64", []string{"macosx_12_0_x86_64"}},
	"darwin_arm64":  {"darwin", "arm64", []string{"macosx_12_0_arm64"}},
	"windows_amd64": {"win32", "x64", []string{"win_amd64"}},
}

// A file is one of the release, or one within a package.
type file struct {
	name       string
	data       []byte
	executable bool
}

func (f file) mode() os.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// A binary is twins for one platform.
type binary struct {
	platform
	file
}

// A build is what GoReleaser has left in its folder.
type build struct {
	version  string
	binaries []binary
	archives []file
}

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: package DIST OUT")
		os.Exit(2)
	}
	if err := release(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "package:", err)
		os.Exit(1)
	}
}

func release(dist, out string) error {
	built, err := readBuild(dist)
	if err != nil {
		return err
	}
	files := built.archives
	for _, pack := range []func(build) ([]file, error){npmPackages, wheels} {
		packages, err := pack(built)
		if err != nil {
			return err
		}
		files = append(files, packages...)
	}
	var sums strings.Builder
	for _, f := range files {
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(f.data), f.name)
	}
	for _, f := range append(files, file{name: "checksums.txt", data: []byte(sums.String())}) {
		if err := os.WriteFile(filepath.Join(out, f.name), f.data, f.mode()); err != nil {
			return err
		}
		fmt.Println(filepath.Join(out, f.name))
	}
	return nil
}

func readBuild(dist string) (build, error) {
	var (
		metadata  struct{ Version string }
		artifacts []struct{ Name, Path, Type, Goos, Goarch string }
	)
	if err := errors.Join(readJSON(dist, "metadata.json", &metadata), readJSON(dist, "artifacts.json", &artifacts)); err != nil {
		return build{}, err
	}
	built := build{version: metadata.Version}
	for _, artifact := range artifacts {
		data, err := os.ReadFile(artifact.Path)
		if err != nil {
			return build{}, err
		}
		switch target := artifact.Goos + "_" + artifact.Goarch; artifact.Type {
		case "Archive":
			built.archives = append(built.archives, file{name: artifact.Name, data: data})
		case "Binary":
			known, ok := platforms[target]
			if !ok {
				return build{}, fmt.Errorf("the names of %s for npm and Python are not declared", target)
			}
			built.binaries = append(built.binaries, binary{known, file{artifact.Name, data, true}})
		}
	}
	return built, nil
}

func readJSON[T any](dir, name string, into *T) error {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

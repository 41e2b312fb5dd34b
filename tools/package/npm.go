package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/json"
	"errors"
)

//go:embed twins.js
var launcher []byte

// A manifest is a package.json. It has no scripts, so the packages also work where those are switched off.
type manifest struct {
	Name        string            `json:"name"`
	Version     string            `json:"version"`
	Description string            `json:"description"`
	Bin         map[string]string `json:"bin,omitempty"`
	Optional    map[string]string `json:"optionalDependencies,omitempty"`
	OS          []string          `json:"os,omitempty"`
	CPU         []string          `json:"cpu,omitempty"`
	// Unplugged makes Yarn unpack the package, since a program cannot be started within a zip file.
	Unplugged bool `json:"preferUnplugged,omitempty"`
}

// npmPackages returns a package for each binary, and the one that has the command and depends on whichever fits.
func npmPackages(built build) ([]file, error) {
	top := manifest{
		Name: packageName, Version: built.version, Description: summary,
		Bin: map[string]string{"twins": "twins.js"}, Optional: map[string]string{},
	}
	var packages []file
	for _, b := range built.binaries {
		name := packageName + "-" + b.os + "-" + b.cpu
		packed, err := npmPack(manifest{
			Name: name, Version: built.version, Description: "The binary of " + packageName + " for " + b.os + " on " + b.cpu,
			OS: []string{b.os}, CPU: []string{b.cpu}, Unplugged: true,
		}, b.file)
		if err != nil {
			return nil, err
		}
		// Given a version, pnpm and Yarn would ask the registry, where anybody can take the name.
		top.Optional[name] = "file:" + packed.name
		packages = append(packages, packed)
	}
	packed, err := npmPack(top, file{"twins.js", launcher, true})
	return append(packages, packed), err
}

func npmPack(m manifest, program file) (file, error) {
	description, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return file{}, err
	}
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	for _, f := range []file{{name: "package.json", data: description}, program} {
		if err := archive.WriteHeader(&tar.Header{Name: "package/" + f.name, Mode: int64(f.mode()), Size: int64(len(f.data))}); err != nil {
			return file{}, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return file{}, err
		}
	}
	err = errors.Join(archive.Close(), compressed.Close())
	return file{name: m.Name + "-" + m.Version + ".tgz", data: packed.Bytes()}, err
}

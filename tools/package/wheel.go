package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// wheels returns a wheel for each binary. It holds no Python: the installer puts the binary among the environment's programs.
func wheels(built build) ([]file, error) {
	version, err := pythonVersion(built.version)
	if err != nil {
		return nil, err
	}
	var all []file
	for _, b := range built.binaries {
		packed, err := wheel(version, b)
		if err != nil {
			return nil, err
		}
		all = append(all, packed)
	}
	return all, nil
}

// pythonVersion respells a version of GoReleaser's as PEP 440 wants it.
func pythonVersion(version string) (string, error) {
	if number, commit, ok := strings.Cut(version, "-SNAPSHOT-"); ok {
		number, err := pythonVersion(number)
		return number + ".dev0+" + commit, err
	}
	parts := regexp.MustCompile(`^(\d+\.\d+\.\d+)(?:-(?:(a)lpha|(b)eta|(rc))\.?(\d+))?$`).FindStringSubmatch(version)
	if parts == nil {
		return "", fmt.Errorf("a wheel cannot have the version %q; use a tag such as v1.2.3 or v1.2.3-rc.1", version)
	}
	return strings.Join(parts[1:], ""), nil
}

func wheel(version string, b binary) (file, error) {
	const anyPython = "py3-none-"
	stem := strings.ReplaceAll(packageName, "-", "_") + "-" + version
	info := stem + ".dist-info/"
	format := []byte("Wheel-Version: 1.0\nGenerator: twins\nRoot-Is-Purelib: false\n")
	for _, tag := range b.wheelTags {
		format = fmt.Appendf(format, "Tag: %s%s\n", anyPython, tag)
	}
	files := []file{
		{stem + ".data/scripts/" + b.name, b.data, true},
		{name: info + "METADATA", data: fmt.Appendf(nil, "Metadata-Version: 2.1\nName: %s\nVersion: %s\nSummary: %s\n", packageName, version, summary)},
		{name: info + "WHEEL", data: format},
	}
	var record []byte
	for _, f := range files {
		sum := sha256.Sum256(f.data)
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(f.data))
	}
	data, err := zipped(append(files, file{name: info + "RECORD", data: append(record, info+"RECORD,,\n"...)}))
	return file{name: stem + "-" + anyPython + strings.Join(b.wheelTags, ".") + ".whl", data: data}, err
}

// zipped gives every file the earliest date that the format has, so that one commit always gives the same bytes.
func zipped(files []file) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(f.mode())
		w, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

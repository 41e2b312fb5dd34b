package review

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"slices"
	"strings"

	"twins/corpus"
	"twins/internal/git"
	"twins/internal/secret"
	"twins/internal/support/xslices"
)

// Private tells the files that a reviewer may not see, beyond those whose names say so.
type Private struct {
	// Ignored lists what git ignored before the change, folders with a final slash.
	Ignored []string
	// Digests are those of [DigestsOf].
	Digests []string
}

func (p Private) names(name string) bool {
	return name != "" && (secret.IsStore(name) || corpus.MeantForOne(name) || git.Listed(p.Ignored, name))
}

// covers reports whether a file is private, or is a private one under a new name.
func (p Private) covers(file git.FileDiff) bool {
	if p.names(file.Path) || p.names(file.From) {
		return true
	}
	lines := xslices.Map(file.Lines, func(line git.DiffLine) string { return line.Text })
	return file.Added && slices.Contains(p.Digests, digest(strings.Join(lines, "\n")))
}

// DigestsOf returns a digest of each private file of a work tree, by which a copy of it is known later.
// It does not search the folders that are ignored as a whole, which hold builds and packages.
func DigestsOf(work *corpus.Snapshot, ignored []string) []string {
	const largest = 1 << 20
	var digests []string
	for _, name := range slices.Concat(ignored, slices.DeleteFunc(slices.Clone(work.Paths()), func(name string) bool { return !(Private{}).names(name) })) {
		path := work.Git().Path(name)
		if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
			continue
		}
		if data, err := os.ReadFile(path); err == nil && strings.TrimSpace(string(data)) != "" {
			digests = append(digests, digest(string(data)))
		}
	}
	return xslices.Set(digests)
}

// digest is the same for any line ends.
func digest(text string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(text), " ")))
	return hex.EncodeToString(sum[:])
}

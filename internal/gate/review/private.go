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
	text := strings.Join(xslices.Map(file.Lines, func(line git.DiffLine) string { return line.Text }), "\n")
	return secret.IsManifest(file.Path, text) || file.Added && slices.Contains(p.Digests, digest(text))
}

// DigestsOf returns a digest of each private file of a work tree, by which a copy of it is known later.
// It does not search the folders that are ignored as a whole, which hold builds and packages.
func DigestsOf(work *corpus.Snapshot, ignored []string) []string {
	named := xslices.Filter(work.Paths(), Private{}.names)
	var digests []string
	for _, name := range slices.Concat(ignored, named) {
		if sum, ok := digestOfFile(work.Git().Path(name)); ok {
			digests = append(digests, sum)
		}
	}
	return xslices.Set(digests)
}

// Changed reports whether an ignored file holds something that no private file held before.
func (p Private) Changed(path string) bool {
	sum, ok := digestOfFile(path)
	return ok && !slices.Contains(p.Digests, sum)
}

// digestOfFile has none for what is empty, large or no plain file.
func digestOfFile(path string) (string, bool) {
	const largest = 1 << 20
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return "", false
	}
	data, err := os.ReadFile(path)
	return digest(string(data)), err == nil && strings.TrimSpace(string(data)) != ""
}

// digest is the same for any line ends.
func digest(text string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(text), " ")))
	return hex.EncodeToString(sum[:])
}

package chat

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// cacheVersion names the folder, so that a new format starts afresh beside the old.
const cacheVersion = "v1"

// A cache keeps one file per answer. It is only a saving: an entry that cannot be read or
// written, or was torn by a crash, costs one request.
type cache struct {
	dir string
}

// DefaultCacheDir returns the folder in the user's cache, or "" where the user has none.
func DefaultCacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "twins", "answers")
}

func (cache) key(server string, q Question) string {
	system, user := q.Prompt()
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %d", server, q.Model, system, user, q.Sample))
	return hex.EncodeToString(sum[:])
}

func (c cache) path(key string) string {
	return filepath.Join(c.dir, cacheVersion, key+".json")
}

func (c cache) load(key string) (json.RawMessage, bool) {
	if c.dir == "" {
		return nil, false
	}
	object, err := os.ReadFile(c.path(key))
	return object, err == nil
}

func (c cache) store(key string, object json.RawMessage) {
	if c.dir != "" && os.MkdirAll(filepath.Dir(c.path(key)), 0o700) == nil {
		_ = os.WriteFile(c.path(key), object, 0o600)
	}
}

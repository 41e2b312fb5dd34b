package edit

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"time"

	"twins/intent"
	"twins/internal/config/baseline"
)

// forgetAfter is how long the memory of a session outlasts its last change.
const forgetAfter = 7 * 24 * time.Hour

// A memory holds the differences that one session has been told of in one repository. It lies in the user's cache.
// Where it cannot be read or written, the agent hears of a difference again.
type memory struct {
	file string
	told baseline.Known
}

func recall(session, top string) memory {
	m := memory{told: baseline.Known{}}
	cache, err := os.UserCacheDir()
	if err != nil {
		return m
	}
	m.file = filepath.Join(cache, "twins", "told", fmt.Sprintf("%x", sha256.Sum256([]byte(session+"\x00"+top))))
	var keys []intent.Key
	if text, err := os.ReadFile(m.file); err == nil && json.Unmarshal(text, &keys) == nil {
		for _, key := range keys {
			m.told.Add(key)
		}
	}
	return m
}

// keep adds what is being told, and forgets what is no longer open, so that a difference which returns is news again.
func (m memory) keep(open, telling []intent.Finding) {
	told, stillOpen := baseline.Of(telling), baseline.Of(open)
	for key := range m.told {
		if stillOpen.Covers(key) {
			told.Add(key)
		}
	}
	if m.file == "" || maps.Equal(told, m.told) {
		return
	}
	folder := filepath.Dir(m.file)
	others, _ := os.ReadDir(folder)
	for _, other := range others {
		if info, err := other.Info(); err == nil && time.Since(info.ModTime()) > forgetAfter {
			_ = os.Remove(filepath.Join(folder, other.Name()))
		}
	}
	if text, err := json.Marshal(told.Without(nil)); err == nil && os.MkdirAll(folder, 0o700) == nil {
		_ = os.WriteFile(m.file, text, 0o600)
	}
}

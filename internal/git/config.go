package git

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/textfile"
)

// A Scope is a level of git's configuration. A later one overrides an earlier one.
type Scope string

// The scopes that hold the user's and the clone's settings. Git also has "system", "worktree" and "command".
const (
	Global Scope = "global"
	Local  Scope = "local"
)

// A Setting is one `key = value` of git's configuration.
type Setting struct {
	Key           string // as `git config --list` prints it: lower case, but for a subsection
	Value         string // "true" for a key that stands alone
	Scope         Scope
	File          string // the file's name
	Line, EndLine int
	Start, End    int // bytes of the decoded text
}

// Place returns where the setting is written.
func (s Setting) Place() intent.Place {
	return intent.Place{Path: s.File, Line: s.Line, EndLine: s.EndLine, Span: intent.Span{Start: s.Start, End: s.End}}
}

// Config is a list of settings in the order in which git reads them.
type Config []Setting

// Get returns the setting that holds for a key, which is the last one.
func (c Config) Get(key string) (Setting, bool) {
	if first, last := strings.IndexByte(key, '.'), strings.LastIndexByte(key, '.'); first >= 0 {
		key = strings.ToLower(key[:first]) + key[first:last] + strings.ToLower(key[last:])
	}
	for _, setting := range slices.Backward(c) {
		if setting.Key == key {
			return setting, true
		}
	}
	return Setting{}, false
}

// Bool returns a key's value as a switch, or fallback if it is not set.
func (c Config) Bool(key string, fallback bool) bool {
	if setting, ok := c.Get(key); ok {
		return !slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(setting.Value))
	}
	return fallback
}

// Config returns the settings that git reads here. What `git -c` sets for one command is no part of them.
func (r *Repo) Config() Config { return r.config() }

func (r *Repo) loadConfig() Config {
	out, _ := r.runAsUser("config", "--list", "-z", "--show-scope", "--show-origin") // a faulty file has stopped Open
	var config Config
	unplaced := map[string]Config{}                                                                      // git gives no line numbers, so each file is parsed for them
	for fields := strings.Split(out, "\x00"); len(fields) > 3*(1+len(safeguards)); fields = fields[3:] { // the safeguards come last
		key, value, hasValue := strings.Cut(fields[2], "\n")
		if !hasValue {
			value = "true"
		}
		setting := Setting{Key: key, File: "the environment", Line: 1, EndLine: 1}
		if file, ok := strings.CutPrefix(fields[1], "file:"); ok {
			setting.File = r.Name(joinUnlessAbs(r.Top, file))
			if len(unplaced[file]) == 0 {
				text, _ := textfile.Read(r.Path(setting.File))
				unplaced[file], _ = ParseConfig(setting.File, text)
			}
			if rest := unplaced[file]; len(rest) > 0 && rest[0].Key == key {
				setting, unplaced[file] = rest[0], rest[1:]
			}
		}
		setting.Scope, setting.Value = Scope(fields[0]), value
		config = append(config, setting)
	}
	return config
}

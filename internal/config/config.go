// Package config reads .twins.yaml, in which a project adjusts what twins reads and reports.
package config

import (
	"regexp"

	"twins/intent"
	"twins/internal/git"
)

// Path is where the file lies, from the repository's top.
const Path = ".twins.yaml"

// version is that of the format.
const version = 1

// A Config is the content of the file. Its zero value is a project without one.
type Config struct {
	// Exclude covers the files that state no rules. Include covers those that do, against appearances.
	Exclude, Include git.Patterns
	// Truth holds, for a topic, the file that the others follow.
	Truth map[intent.Topic]Truth
	Twins []Twin
	// Sources are the files that it was read from, each after those that it extends.
	Sources []Source

	levels map[selector]Level
	caps   map[string]int
}

// A Source is one file of a configuration.
type Source struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// A Truth names the source of truth of one topic.
type Truth struct {
	File  string
	Place intent.Place
}

// A Twin is a value that several places must agree on. The first place is the source of truth.
type Twin struct {
	Name   string
	Places []TwinPlace
}

// A TwinPlace is whatever the one group of Pattern captures in the files that match the glob File.
type TwinPlace struct {
	File    string
	Pattern *regexp.Regexp
	Place   intent.Place
}

// A Level is a severity that the project has chosen, or Off.
type Level string

// The levels.
const (
	Off     Level = "off"
	Note    Level = "note"
	Warning Level = "warning"
	Error   Level = "error"
)

// Severity returns the severity of a level other than Off.
func (l Level) Severity() intent.Severity {
	switch l {
	case Error:
		return intent.Error
	case Warning:
		return intent.Warning
	default:
		return intent.Note
	}
}

// A selector picks findings. An empty part stands for any.
type selector struct {
	topic intent.Topic
	kind  intent.Kind
}

// Level returns the level chosen for findings of a kind and topic: that for both, else for the topic, else for the kind.
func (c *Config) Level(kind intent.Kind, topic intent.Topic) (Level, bool) {
	for _, s := range []selector{{topic, kind}, {topic: topic}, {kind: kind}} {
		if level, ok := c.levels[s]; ok {
			return level, true
		}
	}
	return "", false
}

// Names reports whether the level of a kind and topic was chosen for the topic, and not just for the kind.
func (c *Config) Names(kind intent.Kind, topic intent.Topic) bool {
	return c.levels[selector{topic, kind}] != "" || c.levels[selector{topic: topic}] != ""
}

// RaisesNotes reports whether something that is usually a note has been made a warning or an error.
func (c *Config) RaisesNotes() bool {
	for s, level := range c.levels {
		if s.kind != "" && s.kind.Severity() == intent.Note && level.Severity() > intent.Note {
			return true
		}
	}
	return false
}

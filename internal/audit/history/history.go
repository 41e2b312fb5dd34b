// Package history reads from the log how a rule stack grew, and when its twins parted. It checks nothing out.
package history

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"twins/corpus"
	"twins/intent"
	"twins/internal/git"
	"twins/internal/support/phrase"
)

// maxCommits bounds how far back the history reaches.
const maxCommits = 200_000

// A History follows the first parents of HEAD, so that a merged branch is one step.
type History struct {
	Commits int    `json:"commits"`
	From    string `json:"from"`
	To      string `json:"to"`
	// Limits say what cannot be known, and why.
	Limits   []string  `json:"limits"`
	Series   []Series  `json:"series"`
	Partings []Parting `json:"partings"`
}

// A Series is the growth of one kind of item. An edit withdraws one item and adds one; a move does neither.
type Series struct {
	Name string `json:"name"`
	// Inherited counts the items that are older than the part of the history that was read.
	Inherited int `json:"inherited"`
	Added     int `json:"added"`
	Withdrawn int `json:"withdrawn"`
	Now       int `json:"now"`
	// Points has one element for each day on which the count changed.
	Points []Point `json:"points"`
}

// A Point is the count at the end of a day.
type Point struct {
	Date  string `json:"date"`
	Count int    `json:"count"`
}

// Progress is told how far a step of the work has come.
type Progress func(verb, noun string, done, total int)

// A reading is the history while it is being read.
type reading struct {
	work, today *corpus.Snapshot
	line        []git.Commit
	versions    map[string][]version
	// cut is set where the oldest commit that was read is not the first.
	cut      bool
	progress Progress
}

// A version is what one commit makes of one file.
type version struct {
	at   int
	file git.File
}

// Read reads the history of a work tree, which should be open without the home directory.
// Today is the snapshot that gave the findings. It also says where each file takes effect.
func Read(work, today *corpus.Snapshot, findings []intent.Finding, progress Progress) (*History, error) {
	repo := work.Git()
	if !repo.Exists() {
		return nil, fmt.Errorf("%s: %w, so it has no history", repo.Top, git.ErrNoRepository)
	}
	line, err := repo.Mainline(maxCommits)
	if err != nil {
		return nil, err
	}
	history := &History{Commits: len(line), Limits: []string{}, Series: []Series{}, Partings: []Parting{}}
	if len(line) == 0 {
		return history, nil
	}
	r := &reading{work: work, today: today, line: line, versions: map[string][]version{}, cut: repo.Shallow() || len(line) == maxCommits, progress: progress}
	err = repo.Replay(line, func(at int, changed git.Files) {
		progress("read", "commits", at+1, len(line))
		for _, file := range r.installed(changed) {
			r.versions[file.Name] = append(r.versions[file.Name], version{at, file})
		}
	})
	if err != nil {
		return nil, err
	}
	dates := r.dates()
	history.From, history.To = dates[0], dates[len(dates)-1]
	if r.cut {
		history.Limits = append(history.Limits, cutAt(history.From, repo.Shallow()))
	}
	var unread int
	if history.Series, unread = r.growth(dates); unread > 0 {
		history.Limits = append(history.Limits, fmt.Sprintf(
			"%s could not be read, as in a partial clone; the version before stands in for each.", phrase.Count(unread, "file versions")))
	}
	history.Partings = r.partings(findings)
	return history, nil
}

func cutAt(date string, shallow bool) string {
	if shallow {
		return "This clone is shallow: what was added, withdrawn or parted up to " + date + " cannot be known (git fetch --unshallow)."
	}
	return fmt.Sprintf("Only the last %d commits were read, back to %s.", maxCommits, date)
}

// dates returns each commit's day. A wrong clock does not make time run backwards.
func (r *reading) dates() []string {
	dates := make([]string, len(r.line))
	latest := ""
	for i, commit := range r.line {
		latest = max(latest, commit.Time.Format(time.DateOnly))
		dates[i] = latest
	}
	return dates
}

// everyFile returns the last version of each file that has ever been there.
func (r *reading) everyFile() git.Files {
	var files git.Files
	for _, versions := range r.versions {
		for _, v := range slices.Backward(versions) {
			if v.file.Mode == git.Ordinary || v.file.Mode == git.Executable {
				files = append(files, v.file)
				break
			}
		}
	}
	slices.SortFunc(files, func(a, b git.File) int { return strings.Compare(a.Name, b.Name) })
	return files
}

// installed gives files the names under which they take effect, by which the readers know them.
func (r *reading) installed(files git.Files) git.Files {
	renamed := slices.Clone(files)
	for i := range renamed {
		renamed[i].Name = r.today.Installed(renamed[i].Name)
	}
	slices.SortFunc(renamed, func(a, b git.File) int { return strings.Compare(a.Name, b.Name) })
	return renamed
}

// versionsOf returns the versions of a file that a finding cites.
func (r *reading) versionsOf(name string) []version {
	if info, ok := r.today.Stat(name); ok {
		name = info.Real
	}
	return r.versions[r.today.Installed(name)]
}

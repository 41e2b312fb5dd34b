package stale

import (
	"slices"
	"sync"

	"twins/corpus"
	"twins/extract/internal/tasks"
	"twins/internal/facts"
	"twins/internal/source"
)

// manifests reads the tasks of any state. It is safe for concurrent use.
type manifests struct {
	files *source.Files
	// known are those that the readers have found.
	known []*facts.TaskFile

	mu    sync.Mutex
	pools map[facts.Runner][]*facts.TaskFile
	names map[facts.Runner][]string
	old   map[version]*facts.TaskFile
}

// A version is a manifest at the youngest age that has its content.
type version struct {
	runner facts.Runner
	name   string
	since  corpus.Age
}

func manifestsOf(files *source.Files, found *facts.Set) *manifests {
	return &manifests{
		files: files, known: facts.All[*facts.TaskFile](found),
		pools: map[facts.Runner][]*facts.TaskFile{}, names: map[facts.Runner][]string{}, old: map[version]*facts.TaskFile{},
	}
}

// pool returns all of today's manifests of a runner, those of examples and templates too.
func (m *manifests) pool(runner facts.Runner) []*facts.TaskFile {
	m.mu.Lock()
	defer m.mu.Unlock()
	pool, ok := m.pools[runner]
	if ok {
		return pool
	}
	aside := source.Configured(m.files.Snapshot, m.files.Config) // a broken fixture is no bad input
	for _, name := range tasks.Manifests(runner, m.files.Paths()) {
		at := slices.IndexFunc(m.known, func(known *facts.TaskFile) bool { return known.Runner == runner && known.Path == name })
		if at >= 0 {
			pool = append(pool, m.known[at])
		} else if manifest := readManifest(aside, runner, name); manifest != nil {
			pool = append(pool, manifest)
		}
	}
	m.pools[runner] = pool
	return pool
}

func readManifest(files *source.Files, runner facts.Runner, name string) *facts.TaskFile {
	file, ok := files.Open(name)
	if !ok {
		return &facts.TaskFile{Runner: runner, Path: name, Dir: source.Dir(name), Open: true}
	}
	return tasks.Read(runner, file)
}

// earlier returns the paths at which any earlier state has a manifest of a runner.
func (m *manifests) earlier(runner facts.Runner) []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, ok := m.names[runner]; !ok {
		m.names[runner] = tasks.Manifests(runner, m.files.History().Paths(""))
	}
	return m.names[runner]
}

// at returns a manifest as it was at an age, without the files that it includes. It is nil where there was none.
func (m *manifests) at(runner facts.Runner, name string, age corpus.Age) *facts.TaskFile {
	history := m.files.History()
	file, ok := history.File(name, age)
	if !ok {
		return nil
	}
	v := version{runner, name, 1}
	for _, since := range history.Versions(name) {
		if since <= age {
			v.since = since
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, ok := m.old[v]; !ok {
		m.old[v] = readManifest(source.Configured(history.Only(file), m.files.Config), runner, name)
	}
	return m.old[v]
}

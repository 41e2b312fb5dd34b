package corpus

// A Draft is a change to one existing file that has not been written.
type Draft struct {
	Text string
	// Executable gives the file the run bit. False leaves its mode as it is.
	Executable bool
}

// With returns the snapshot as it would be once the drafts are written. Their keys are paths after links.
func (s *Snapshot) With(drafts map[string]Draft) *Snapshot {
	return &Snapshot{work: s.work, store: drafted{s.store, drafts}, paths: s.paths, history: s.history}
}

// drafted is a store with changes that have not been written.
type drafted struct {
	store

	drafts map[string]Draft
}

func (d drafted) read(name string) ([]byte, error) {
	info, _ := d.store.stat(name)
	if draft, ok := d.drafts[info.Real]; ok {
		return []byte(draft.Text), nil
	}
	return d.store.read(name)
}

func (d drafted) stat(name string) (Info, error) {
	info, err := d.store.stat(name)
	if draft, ok := d.drafts[info.Real]; ok {
		info.Size, info.Executable = int64(len(draft.Text)), info.Executable || draft.Executable
	}
	return info, err
}

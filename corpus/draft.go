package corpus

import "twins/internal/sealed"

// drafted is a store with changes that have not been written.
type drafted struct {
	store

	drafts map[string]sealed.Draft
}

func (d drafted) read(name string) (string, error) {
	info, _ := d.store.stat(name)
	if draft, ok := d.drafts[info.Real]; ok {
		return draft.Text, nil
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

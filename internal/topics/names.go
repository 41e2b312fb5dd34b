package topics

// KindNames returns the names of the kinds, in the order of the manual.
func KindNames() []string {
	var names []string
	for _, kind := range Kinds {
		names = append(names, string(kind.Name))
	}
	return names
}

// Names returns the sorted names of the topics.
func Names() []string {
	var names []string
	for _, topic := range All() {
		names = append(names, string(topic.Name))
	}
	return names
}

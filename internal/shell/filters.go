package shell

// filter returns the model of a program that turns text into text, or nil.
func filter(name string) model {
	return nil
}

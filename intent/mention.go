package intent

// A Mention is the value of a record that names something which the repository defines elsewhere: a task, a path,
// a value or an identifier. Only those that no longer agree with a definition become records.
type Mention struct {
	// Minor is set where few would be misled: by a routine update, or on a page of background.
	Minor bool
	// Text is as it is written.
	Text string
	// Subject is what it names, in a spelling that all its mentions share.
	Subject string
	// Cause is what went or changed as a whole: the folder of a path, else the subject.
	Cause string
	// Noun says what it names, as in "script".
	Noun string
	// Definition is what stands in its stead today. The zero value says that nothing does.
	Definition Definition
	// Parted is the change after which the two no longer agreed. It is nil where they are not known to have agreed.
	Parted *Change
}

// A Definition is the other side of a [Mention].
type Definition struct {
	// Place is the setting, or the manifest that lacks a task. It has no path where there is none.
	Place Place
	// Text says what stands there, or what does not.
	Text string
	// Successor is what the cause is called or set to now, if that is known.
	Successor string
	// Guess is what may have taken its place, where no successor is known.
	Guess string
	// Replacement is what the mention has to say instead, if that is certain.
	Replacement string
}

func (m Mention) String() string { return m.Text }

// Parts returns the text.
func (m Mention) Parts() []string { return []string{m.Text} }

// CountNoun is the [Mention.Noun] of a number of files or folders.
const CountNoun = "count"

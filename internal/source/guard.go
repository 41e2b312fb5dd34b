package source

import (
	"fmt"

	"twins/intent"
)

// Guard runs work on behalf of a path. A panic in it costs that one file, and is said.
func (f *Files) Guard(path string, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			f.Skip(intent.Skip{Path: path, Reason: fmt.Sprintf("a bug in twins stopped this from being read: %v", cause), Broken: true})
		}
	}()
	work()
}

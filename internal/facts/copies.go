package facts

import "twins/intent"

// Copies are two copies of one sentence that have been edited apart.
type Copies struct {
	Records [2]intent.Record
	// Changed holds the part of each copy that differs, or all of it where only the other has words there.
	Changed [2]intent.Span
}

func (*Copies) isFact() {}

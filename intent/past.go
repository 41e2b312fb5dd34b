package intent

import "time"

// A Past can be asked what history says about a statement. That starts git, so it is asked only about those that differ.
type Past interface {
	// LastEdit reports false where the statement is older than all that is known.
	LastEdit(statement Place) (Edit, bool)
}

// An Edit is the change that gave a statement its wording.
type Edit struct {
	Change
	// Age counts the states back to the last one before the change, so a later edit has a smaller one.
	Age int
	// Former is what stood there before. It is empty where the statement was new.
	Former string
}

// A Change is a commit. Without an ID it is the change that is being checked.
type Change struct {
	ID, Header string
	Time       time.Time
}

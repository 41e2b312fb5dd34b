// Package sealed lets an exported type carry something for the rest of twins, and not for other programs.
// Go has no such level of visibility, and whatever a top-level package exports is promised for good.
package sealed

// A Box is embedded under an unexported name. It adds nothing to the exported surface of the type that embeds it.
type Box[T any] struct{ held T }

// A Holder is a type that embeds a [Box].
type Holder[T any] interface{ content() T }

// New returns a box that holds content.
func New[T any](content T) Box[T] { return Box[T]{content} }

// Open returns what the holder's box holds.
func Open[T any](holder Holder[T]) T { return holder.content() }

func (b Box[T]) content() T { return b.held }

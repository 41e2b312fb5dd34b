package facts

import "twins/intent"

// A Shell is an interactive shell with start-up files of its own.
type Shell string

// The shells whose start-up files are read.
const (
	Bash Shell = "bash"
	Zsh  Shell = "zsh"
	Fish Shell = "fish"
)

// An AliasKind is a way to give a command's name another meaning.
type AliasKind string

// The kinds. In fish, an alias is a function.
const (
	PlainAlias AliasKind = "alias"
	// GlobalAlias is zsh's "alias -g", which is also expanded among the arguments.
	GlobalAlias   AliasKind = "global alias"
	ShellFunction AliasKind = "function"
	// Abbreviation is fish's abbr, which is only expanded as it is typed.
	Abbreviation AliasKind = "abbreviation"
)

// An Alias is an alias or function that a shell still has once its start-up files have run.
// A name has several where they stand in branches, or where one is an alias and one a function.
type Alias struct {
	Shell Shell
	Kind  AliasKind
	Name  string
	// Body is an alias's text, or the source of a function's body. It may hold [twins/internal/syntax/shell.Hole].
	Body  string
	Place intent.Place
	// Conditional is set where the definition is only made in some cases.
	Conditional bool
}

func (*Alias) isFact() {}

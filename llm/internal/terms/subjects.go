package terms

import (
	_ "embed"
	"maps"
	"slices"
	"sync"

	"go.yaml.in/yaml/v4"

	"twins/internal/statement/lexicon"
)

//go:embed subjects.yaml
var subjectTable []byte

// subjectMark keeps the name of a subject from being the stem of a word.
const subjectMark = "#"

// A subject is a matter on which projects take sides.
type subject struct {
	name  string
	about *lexicon.Words
	sides []*lexicon.Words
}

var subjects = sync.OnceValue(func() []subject {
	var table map[string]struct {
		About string
		Sides []string
	}
	if err := yaml.Unmarshal(subjectTable, &table); err != nil {
		panic(err) // the table is part of the program
	}
	var all []subject
	for _, name := range slices.Sorted(maps.Keys(table)) {
		s := subject{name: name, about: &lexicon.Words{Any: table[name].About}}
		for _, side := range table[name].Sides {
			s.sides = append(s.sides, &lexicon.Words{Any: side})
		}
		all = append(all, s)
	}
	return all
})

// A stance says which sides of a subject a rule favours and which it rejects, with one bit for each side.
type stance struct {
	subject            string
	favoured, rejected uint
}

func (s stance) opposes(other stance) bool {
	if s.favoured&other.favoured != 0 {
		return false
	}
	return s.favoured != 0 && other.favoured != 0 || s.favoured&other.rejected != 0 || s.rejected&other.favoured != 0
}

// stanceIn returns false where the clauses do not touch the subject.
func (s subject) stanceIn(clauses []clause) (stance, bool) {
	taken, touched := stance{subject: subjectMark + s.name}, false
	for _, c := range clauses {
		touched = touched || s.about.In(c.tokens)
		for i, side := range s.sides {
			switch {
			case !side.In(c.tokens):
			case c.negated:
				taken.rejected |= 1 << i
			default:
				taken.favoured |= 1 << i
			}
		}
	}
	return taken, touched || taken.favoured|taken.rejected != 0
}

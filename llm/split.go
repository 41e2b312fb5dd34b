package llm

import (
	"cmp"
	"slices"

	"twins/internal/support/xslices"
)

const (
	// piecesPerPart is how many pieces of the largest size fit a part, so that a long file meets several others.
	piecesPerPart = 4
	// repeatShare is the share of a part for pieces that an earlier part has shown.
	repeatShare = 3
	// aroundChanges is the most bytes of unchanged files that go with a change, so that a commit does not cost a whole stack.
	aroundChanges = 90_000
	// anyNearness lets rank decide among pieces that have nothing in common with a part.
	anyNearness = 0.05
)

// Split returns the requests that show all of the stack to a model with a context of so many tokens, the likeliest first.
// What fits is one part. Otherwise files that name each other or share rare words stay together, and the chief ones recur.
// With OnlyChanged, each part has changed lines, and what is most related to them.
func (s Stack) Split(context int) []Part {
	size := window(max(context, LeastContext))
	if s.OnlyChanged {
		around := min(size.fileBytes(), aroundChanges)
		return s.pack(size, around/piecesPerPart, around)
	}
	return s.pack(size, size.fileBytes()/piecesPerPart, size.fileBytes()/repeatShare)
}

// Pages is like [Stack.Split] for a reader who remembers the earlier parts, and so needs no line twice.
func (s Stack) Pages(context int) []Part {
	size := window(max(context, LeastContext))
	return s.pack(size, size.fileBytes()/2, 0)
}

// pack cuts the files into pieces of the largest size, and fills parts with them.
func (s Stack) pack(size window, largest, repeatRoom int) []Part {
	packer := packer{room: size.fileBytes(), repeatRoom: repeatRoom}
	for _, whole := range s.sheets() {
		packer.pieces = append(packer.pieces, whole.pieces(largest)...)
	}
	for _, p := range packer.pieces {
		packer.sizes = append(packer.sizes, len(p.heading())+len(p.rows(false))+1)
		packer.due = append(packer.due, !s.OnlyChanged || p.hasChanges())
	}
	packer.kinship = kinshipOf(packer.pieces, s.OnlyChanged)

	var parts []Part
	for seed := slices.Index(packer.due, true); seed >= 0; seed = slices.Index(packer.due, true) {
		members := xslices.Map(packer.fill(seed), func(i int) piece { return packer.pieces[i] })
		parts = append(parts, Part{&s, size, members})
	}
	return parts
}

// sheets returns the documents in the order of their ranks.
func (s Stack) sheets() []*sheet {
	sheets := make([]*sheet, len(s.Documents))
	for i := range s.Documents {
		sheets[i] = sheetOf(&s.Documents[i])
	}
	slices.SortStableFunc(sheets, func(a, b *sheet) int { return cmp.Compare(a.Rank, b.Rank) })
	return sheets
}

// A packer shares pieces out among parts. All its slices go by the number of the piece.
type packer struct {
	pieces []piece
	sizes  []int
	// due marks the pieces that a part has yet to show.
	due     []bool
	kinship kinship
	// room is the size of a part in bytes, of which repeatRoom may go to pieces that are not due.
	room, repeatRoom int
}

// fill grows a part from one piece, and returns the sorted numbers of its pieces.
func (p *packer) fill(seed int) []int {
	room, repeatRoom := p.room, p.repeatRoom
	nearness, taken := make([]float64, len(p.pieces)), make([]bool, len(p.pieces))
	var members []int
	for next := seed; next >= 0; {
		members, taken[next] = append(members, next), true
		room -= p.sizes[next]
		if p.due[next] {
			p.due[next] = false
			p.kinship.raise(nearness, next)
		} else {
			repeatRoom -= p.sizes[next]
		}

		next = -1
		best := 0.0
		for i, size := range p.sizes {
			score := (anyNearness + nearness[i]) / float64(1+p.pieces[i].Rank)
			if !taken[i] && size <= room && (p.due[i] || size <= repeatRoom) && score > best {
				next, best = i, score
			}
		}
	}
	slices.Sort(members)
	return members
}

package regex

import "slices"

const (
	maxWords      = 512
	maxWordLength = 256
)

// A Word is one text that a group can match.
type Word struct {
	Text string
	// Start and End are byte offsets in the pattern. They cover the whole
	// alternative, so the words of "docs?" share them.
	Start, End int
}

// A List is a group that can match only a few texts, such as "(feat|fix)".
type List struct {
	Words []Word
	// Start and End are the byte offsets of the group, with its brackets.
	Start, End int
	// After is the literal character that stands before the group, if one does:
	// "(" for the scopes in `\((api|ui)\)`.
	After string
}

// Texts returns the words without their offsets.
func (l List) Texts() []string {
	texts := make([]string, len(l.Words))
	for i, word := range l.Words {
		texts[i] = word.Text
	}
	return texts
}

// A Bound is a counted repetition of a class of characters, such as ".{1,72}".
type Bound struct {
	// Max may be [Unbounded].
	Min, Max int
	// Start and End are the byte offsets of the braces in the pattern.
	Start, End int
}

// Bounds returns the counted repetitions, from left to right.
func (p *Pattern) Bounds() []Bound {
	var bounds []Bound
	for i, t := range p.tokens {
		if t.kind == repeat && t.out[0] == '{' && p.tokens[i-1].kind == class {
			bounds = append(bounds, Bound{Min: t.min, Max: t.max, Start: t.start, End: t.end})
		}
	}
	return bounds
}

// Lists returns the outermost groups that match a few texts, one at least
// of them not empty, from left to right. The whole pattern counts as a group.
func (p *Pattern) Lists() []List {
	var lists []List
	var visit func(n node, after string)
	visit = func(n node, after string) {
		if list, ok := n.list(); ok {
			list.After = after
			lists = append(lists, list)
			return
		}
		for _, branch := range n.branches {
			before := after
			for _, item := range branch {
				if item.kind == open {
					visit(item, before)
				}
				before = ""
				if len(item.chars) == 1 {
					before = item.chars
				}
			}
		}
	}
	visit(p.tree(), "")
	return lists
}

// Leading returns the alternatives that a match begins with: feat and fix for
// `^(revert: )?(feat|fix)(\(.+\))?: .+`, and for `^feat.*|^fix.*` too.
func (p *Pattern) Leading() (List, bool) {
	return p.tree().leading()
}

// A node is a token with its repetition and, for a group, its content.
type node struct {
	token
	branches [][]node
}

func (p *Pattern) tree() node {
	root := node{token: token{kind: open, end: len(p.source), min: 1, max: 1}}
	root.branches, _ = parseBranches(p.tokens)
	return root
}

// parseBranches reads up to the closing token, which starts the rest.
func parseBranches(tokens []token) (branches [][]node, rest []token) {
	var branch []node
	for ; len(tokens) > 0 && tokens[0].kind != closing; tokens = tokens[1:] {
		n := node{token: tokens[0]}
		switch n.kind {
		case bar:
			branches, branch = append(branches, branch), nil
			continue
		case repeat:
			last := &branch[len(branch)-1]
			last.min, last.max = n.min, n.max
			if last.kind != open {
				last.end = n.end
			}
			continue
		case open, openLook:
			n.branches, tokens = parseBranches(tokens[1:])
			n.end = tokens[0].end
		default:
		}
		n.min, n.max = 1, 1
		branch = append(branch, n)
	}
	return append(branches, branch), tokens
}

func (n node) leading() (List, bool) {
	prefixes := List{Start: n.start, End: n.end}
	for _, branch := range n.branches {
		branch = fromFirstRequired(branch)
		if len(branch) > 0 && branch[0].kind == open {
			list, ok := branch[0].list()
			if !ok {
				list, ok = branch[0].leading()
			}
			if ok && len(list.Words) > 1 {
				return list, true
			}
		}
		end := slices.IndexFunc(branch, func(item node) bool { return !item.isWordCharacter() })
		if end < 0 {
			end = len(branch)
		}
		if end > 0 {
			words, _ := branchWords(branch[:end])
			prefixes.Words = append(prefixes.Words, words...)
		}
	}
	return prefixes, len(prefixes.Words) > 1
}

func fromFirstRequired(branch []node) []node {
	for len(branch) > 0 && (branch[0].min == 0 || branch[0].kind == assertion || branch[0].kind == openLook) {
		branch = branch[1:]
	}
	return branch
}

func (n node) isWordCharacter() bool {
	return n.chars != "" && n.max == 1 && (n.chars[0] >= 'A' || n.chars == "-" || (n.chars[0] >= '0' && n.chars[0] <= '9'))
}

// list returns the words of one pass through a group.
func (n node) list() (List, bool) {
	list := List{Start: n.start, End: n.end}
	for _, branch := range n.branches {
		words, ok := branchWords(branch)
		if !ok || len(list.Words)+len(words) > maxWords {
			return List{}, false
		}
		list.Words = append(list.Words, words...)
	}
	return list, slices.ContainsFunc(list.Words, func(w Word) bool { return w.Text != "" })
}

func branchWords(branch []node) ([]Word, bool) {
	if len(branch) == 0 {
		return []Word{{}}, true
	}
	words := []Word{{Start: branch[0].start, End: branch[len(branch)-1].end}}
	for _, item := range branch {
		endings, ok := item.words()
		if !ok || len(words)*len(endings) > maxWords {
			return nil, false
		}
		var longer []Word
		for _, word := range words {
			for _, ending := range endings {
				joined := Word{word.Text + ending.Text, word.Start, word.End}
				if item.kind == open && len(item.branches) > 1 && word.Text == "" {
					joined.Start, joined.End = ending.Start, ending.End
				}
				if len(joined.Text) > maxWordLength {
					return nil, false
				}
				longer = append(longer, joined)
			}
		}
		words = longer
	}
	return words, true
}

func (n node) words() ([]Word, bool) {
	var words []Word
	switch {
	case n.kind == assertion:
		return []Word{{}}, true
	case n.max != 1 || n.kind == openLook:
		return nil, false
	case n.kind == open:
		list, _ := n.list()
		words = list.Words
	default:
		for _, r := range n.chars {
			words = append(words, Word{Text: string(r)})
		}
	}
	if len(words) > 0 && n.min == 0 {
		words = append([]Word{{}}, words...)
	}
	return words, len(words) > 0
}

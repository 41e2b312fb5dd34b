package match

import "twins/normalize"

// scopeNumbers gives equal scopes equal numbers. In a monorepo each of many rules excepts each of many folders,
// so a string for every record's scope would take memory that grows with the square of the input.
type scopeNumbers struct {
	known map[string]int
	key   []byte // reused
}

func (n *scopeNumbers) number(scope normalize.Scope) int {
	n.key = append(n.key[:0], scope.Dir...)
	n.key = appendList(appendList(appendList(n.key, scope.Except), scope.Globs), scope.Languages)
	number, ok := n.known[string(n.key)]
	if !ok {
		number = len(n.known)
		n.known[string(n.key)] = number
	}
	return number
}

// appendList parts items and lists by bytes that no text holds.
func appendList[S ~string](key []byte, items []S) []byte {
	key = append(key, 0xff)
	for _, item := range items {
		key = append(append(key, item...), 0)
	}
	return key
}

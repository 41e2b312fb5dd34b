package normalize

import (
	"strconv"
	"strings"
)

// Percentage reads the threshold at the start of a text, and returns how many bytes spell it.
// That is 0 where there is none above 0 and up to 100.
func Percentage(text string) (threshold Min, length int) {
	length = len(text) - len(strings.TrimLeft(text, "0123456789."))
	value, err := strconv.ParseFloat(text[:length], 64)
	if err != nil || value <= 0 || value > 100 {
		return 0, 0
	}
	return Min(value), length
}

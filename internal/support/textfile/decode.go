// Package textfile reads text files as people save them, and writes them back the same way.
//
// The rest of the program sees one form only: UTF-8 without a byte-order mark, with "\n" line ends.
package textfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// ErrBinary says that a file holds something other than text.
var ErrBinary = errors.New("not a text file: it holds NUL bytes")

type charset int

const (
	charsetUTF8 charset = iota
	charsetUTF16LE
	charsetUTF16BE
	charsetLatin1
)

// encoding is how a text's characters were stored.
type encoding struct {
	charset charset
	bom     string
}

// windows1252 holds what Windows puts at 0x80 to 0x9f, where Latin-1 has control characters that no text uses.
const windows1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ"

// Decode turns a file's bytes into UTF-8 without a byte-order mark and with "\n" line ends.
// It understands UTF-8, UTF-16 and Latin-1.
func Decode(data []byte) (string, error) {
	text := detect(data).decode(data)
	if strings.IndexByte(text, 0) >= 0 {
		return "", ErrBinary
	}
	return unixLineEnds(text), nil
}

// isDecoded reports whether [Decode] would leave the bytes as they are, as it does with most files.
func isDecoded(raw string) bool {
	return !strings.HasPrefix(raw, "\ufeff") && !strings.Contains(raw, "\r") && !strings.Contains(raw, "\x00") && utf8.ValidString(raw)
}

func unixLineEnds(text string) string {
	if !strings.Contains(text, "\n") {
		return strings.ReplaceAll(text, "\r", "\n")
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}

func detect(data []byte) encoding {
	for _, e := range []encoding{{charsetUTF8, "\xef\xbb\xbf"}, {charsetUTF16LE, "\xff\xfe"}, {charsetUTF16BE, "\xfe\xff"}} {
		if bytes.HasPrefix(data, []byte(e.bom)) {
			return e
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return encoding{charset: unmarkedUTF16(data)}
	}
	if utf8.Valid(data) || mostlyUTF8(data) {
		return encoding{charset: charsetUTF8}
	}
	return encoding{charset: charsetLatin1}
}

// unmarkedUTF16 recognises UTF-16 by its ASCII characters, which leave every other byte zero.
func unmarkedUTF16(data []byte) charset {
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch half := len(data) / 4; {
	case len(data)%2 != 0:
	case zeros[1] > half && zeros[0] <= half/8:
		return charsetUTF16LE
	case zeros[0] > half && zeros[1] <= half/8:
		return charsetUTF16BE
	}
	return charsetUTF8
}

// mostlyUTF8 keeps one damaged byte from turning every other character of a UTF-8 file into Latin-1.
func mostlyUTF8(data []byte) bool {
	balance := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			balance++
		} else if r == utf8.RuneError {
			balance--
		}
		data = data[size:]
	}
	return balance > 0
}

func (e encoding) byteOrder() binary.ByteOrder {
	if e.charset == charsetUTF16BE {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// decode leaves line ends as they are.
func (e encoding) decode(data []byte) string {
	data = data[len(e.bom):]
	switch e.charset {
	case charsetUTF16LE, charsetUTF16BE:
		units, order := make([]uint16, len(data)/2), e.byteOrder()
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		return string(utf16.Decode(units))
	case charsetLatin1:
		characters := latin1()
		var text strings.Builder
		for _, b := range data {
			text.WriteRune(characters[b])
		}
		return text.String()
	default:
		if utf8.Valid(data) {
			return string(data)
		}
		return strings.ToValidUTF8(string(data), "\ufffd")
	}
}

// latin1 returns the character of each byte.
func latin1() []rune {
	characters := make([]rune, 256)
	for i := range characters {
		characters[i] = rune(i)
	}
	copy(characters[0x80:], []rune(windows1252))
	return characters
}

// Package textfile reads text files as people save them, and writes them back the same way.
//
// A file is UTF-8 unless a byte-order mark says otherwise. The rest of the program sees one form only:
// UTF-8 without a byte-order mark, with "\n" line ends.
package textfile

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

var (
	// ErrBinary says that a file holds something other than text.
	ErrBinary = errors.New("not a text file: it holds NUL bytes (UTF-16 needs a byte-order mark)")
	// ErrStrayBytes says that a file can be read but not written, since some of its bytes stand for no character.
	ErrStrayBytes = errors.New("the file holds bytes that are not UTF-8, and writing it would lose them; save it as UTF-8")
)

// encodingOf goes by the byte-order mark.
func encodingOf(data []byte) encoding.Encoding {
	switch string(data[:min(2, len(data))]) {
	case "\xff\xfe":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case "\xfe\xff":
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	if bytes.HasPrefix(data, []byte("\ufeff")) {
		return unicode.UTF8BOM
	}
	return unicode.UTF8
}

// Decode turns a file's bytes into UTF-8 without a byte-order mark and with "\n" line ends.
// A stray byte becomes U+FFFD.
func Decode(data []byte) (string, error) {
	decoded, err := data, error(nil)
	if storage := encodingOf(data); storage != unicode.UTF8 || !utf8.Valid(data) {
		decoded, err = storage.NewDecoder().Bytes(data)
	}
	switch text := string(decoded); {
	case err != nil:
		return "", err
	case strings.Contains(text, "\x00"):
		return "", ErrBinary
	case !strings.Contains(text, "\n"):
		return strings.ReplaceAll(text, "\r", "\n"), nil
	default:
		return strings.ReplaceAll(text, "\r\n", "\n"), nil
	}
}

// Encode is the reverse of [Decode]: it stores text the way that original is stored.
// It fails with [ErrStrayBytes] where original would not survive that.
func Encode(text string, original []byte) ([]byte, error) {
	storage := encodingOf(original)
	stored, err := storage.NewDecoder().Bytes(original)
	if again, _ := storage.NewEncoder().Bytes(stored); err != nil || !bytes.Equal(again, original) {
		return nil, ErrStrayBytes
	}
	return storage.NewEncoder().Bytes([]byte(restoreLineEnds(text, string(stored))))
}

package decode

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
)

// A Run is what scan.Input.Trace sees: whole lines in one encoding, or one piece of a
// line longer than 32 KiB, cut at a character boundary. BOMs that start a line,
// holes of zeros and stray parts of a unit lie between runs. Where a mistaken byte
// order is put right, a run may start on the last byte of the one before.
type Run struct {
	Offset     int64 // of its first byte in the input
	Len        int
	Encoding   Encoding // UTF8 for all detected 8-bit text, whatever its code page
	BOMs       int      // how many come just before it, the input's leading one not counted
	Doubt      Set      // other encodings that came close; Binary if it is no language at all
	Continues  bool     // it starts inside a line
	Unfinished bool     // its last line goes on in the next run
}

// Set is a set of encodings from UTF8 to Binary.
type Set uint8

// Has reports whether e is in the set.
func (s Set) Has(e Encoding) bool { return detect.Set(s).Has(charset.Encoding(e)) }

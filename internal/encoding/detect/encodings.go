// Package detect divides an input into runs of one encoding each.
//
// It works in tiers. A vector watch clears text that holds nothing
// suspect: a NUL in 8-bit text, a stray byte 0x0A in wide text. Only a line near
// something suspect is judged: at once if its form is evident, else by a beam
// that prices every reading of what follows it with a small model of text.
//
//   - split.go, guess.go, resume.go and plain.go are the entry points, and pass.go their loop;
//   - watch.go and stray.go find what is suspect;
//   - decide.go judges one line, through evident.go, changes.go or beam.go and validate.go;
//   - holes.go, damage.go, crlines.go and unended.go know damaged text, and mend.go repairs it.
//
// Detection may be wrong. What keeps a match from being missed in silence is the
// net.
package detect

import "github.com/u16find/u16find/internal/encoding/charset"

// Encoding is what this package decides.
type Encoding = charset.Encoding

// The encodings that detection tells apart.
const (
	Auto    = charset.Auto
	UTF8    = charset.UTF8
	UTF16LE = charset.UTF16LE
	UTF16BE = charset.UTF16BE
	UTF32LE = charset.UTF32LE
	UTF32BE = charset.UTF32BE
	Binary  = charset.Binary
	Raw     = charset.Raw
)

// Set is a set of encodings from UTF8 to Binary.
type Set uint8

// Has reports whether e is in the set.
func (s Set) Has(e Encoding) bool { return s&setOf(e) != 0 }

func setOf(e Encoding) Set { return 1 << e }

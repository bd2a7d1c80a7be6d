package detect

import (
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// plainPrefix returns how many bytes at the start of data are plain UTF-16 in e.
func plainPrefix(data []byte, e Encoding) int {
	if e.UnitSize() != 2 {
		return 0
	}
	return simd.PlainUnits(data, text.MaxPlainUnit, e.BigEndian())
}

// plainness says how many bytes at the start of some text are plain, and how many of those
// are Latin-1 in UTF-16, or ASCII in UTF-8.
type plainness struct{ latin, plain int }

func plainnessOf(data []byte, e Encoding) (p plainness) {
	if e == UTF8 {
		p.plain, p.latin = simd.PlainBytes(data)
	}
	if e.UnitSize() != 2 {
		return p
	}
	latin := latinPrefix(data, e.Framing())
	return plainness{latin, latin + plainPrefix(data[latin:], e)}
}

// run returns a run of the first n bytes.
func (p plainness) run(n int) Run {
	return Run{Len: n, Latin1: n <= p.latin, Plain: n <= p.plain}
}

// latinPrefix returns how many bytes at the start of UTF-16 are Latin-1, and not NUL.
func latinPrefix(data []byte, f text.Framing) int { return simd.PlainUnits(data, 0xFF, f.BigEndian()) }

// allLatin reports whether the same goes for all the whole units of data.
func allLatin(data []byte, f text.Framing) bool { return latinPrefix(data, f) >= len(data)-1 }

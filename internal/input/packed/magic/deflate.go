package magic

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/adler32"
	"io"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
)

// provenLen is how much Deflate data must decode before it counts as such.
// Other bytes soon refer to output that does not exist.
const provenLen = 64

// Zlib recognises a zlib stream. Its header is two bytes that can be letters,
// as in "x^" and "HK", so the data after it must decode.
func Zlib(head []byte) Verdict {
	const deflate, hasDictionary, textLen = 8, 0x20, 32
	switch {
	case len(head) > 0 && head[0]&0x8f != deflate:
		return No
	case len(head) < 2:
		return Short
	case binary.BigEndian.Uint16(head)%31 != 0 || head[1]&hasDictionary != 0:
		return No
	case len(head) >= textLen && !bytes.ContainsFunc(head[:textLen], isBinary):
		return No
	}
	head = head[:min(len(head), Len)]
	sum := adler32.New()
	rest, verdict := inflate(sum, head[2:])
	switch {
	case verdict == No || verdict == Short:
		return verdict
	case verdict == Likely && len(head) < Len:
		return Likely
	case len(head)-len(rest) >= provenLen:
		return Yes
	}
	return starts(rest, string(sum.Sum(nil)), 0)
}

// isBinary reports whether r is a control character that text lacks, or no UTF-8.
func isBinary(r rune) bool { return r < '\t' || r > '\r' && r < '\x1b' || r == utf8.RuneError }

// Inflates reports whether data is the start of a raw Deflate stream.
func Inflates(data []byte) bool {
	_, verdict := inflate(io.Discard, data[:min(len(data), Len)])
	return verdict >= Likely
}

// inflaters spares an allocation to each candidate in a search through binary data.
var inflaters = sync.Pool{New: func() any { return flate.NewReader(bytes.NewReader(nil)) }}

// inflate decodes data to w. The verdict is Yes if the stream ends, before rest.
func inflate(w io.Writer, data []byte) (rest []byte, verdict Verdict) {
	inflater, _ := inflaters.Get().(interface {
		flate.Resetter
		io.Reader
	})
	defer inflaters.Put(inflater)
	in := bytes.NewReader(data)
	_ = inflater.Reset(in, nil) // it reads nothing yet
	switch _, err := io.Copy(w, inflater); {
	case err == nil:
		return data[len(data)-in.Len():], Yes
	case !errors.Is(err, io.ErrUnexpectedEOF):
		return nil, No
	case len(data) < provenLen:
		return nil, Short
	}
	return nil, Likely
}

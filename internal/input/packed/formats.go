// Package packed recognises compressed data and archives, by content and by
// name. The packages below it read them, and decode/unpack stacks those readers.
package packed

import (
	"bytes"
	"path"
	"slices"

	"github.com/u16find/u16find/internal/input/packed/archive"
	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

// HeadLen is how many of an input's first bytes recognition needs.
const HeadLen = magic.Len

// A Format is a row of the table of archives or of that of compressed streams.
// Its zero value is data in no format.
type Format struct {
	Archive *archive.Format
	Stream  *codec.Format
}

// IsNone reports whether the data is in no format.
func (f Format) IsNone() bool { return f == Format{} }

func (f Format) String() string {
	if f.Archive != nil {
		return f.Archive.Name
	}
	return f.Stream.Name
}

// judge returns the format with the strongest verdict on head, and that verdict.
func judge(head []byte) (best Format, verdict magic.Verdict) {
	for _, row := range archive.Formats {
		if v := row.Sniff(head); v > verdict {
			best, verdict = Format{Archive: row}, v
		}
	}
	if row, v := codec.Detect(head); v > verdict {
		return Format{Stream: row}, v
	}
	return best, verdict
}

// Detect returns the format that head starts, given HeadLen bytes or all there are.
func Detect(head []byte, name string) Format {
	if best, verdict := judge(head); verdict >= magic.Likely {
		return best
	}
	if codec.Brotli.HasSuffix(path.Ext(name)) && magic.Brotli(head) == magic.Yes {
		return Format{Stream: &codec.Brotli}
	}
	return Format{}
}

// A Doubt says whether more bytes could turn plain data into a format.
type Doubt uint8

// The degrees of doubt.
const (
	NoDoubt     Doubt = iota
	SlightDoubt       // the bytes could start a format, or ordinary text
	StrongDoubt       // the bytes could start a format and are unlike text
)

// DoubtOf judges a head that may still grow.
func DoubtOf(head []byte) Doubt {
	best, verdict := judge(head)
	if verdict == magic.Yes || verdict == magic.No && magic.Prefix(head) != magic.Short {
		return NoDoubt
	}
	// Any word could be the name in a tar header; past it, the zeros tell.
	const tarNameLen = 100
	if best.Archive == &archive.Tar && len(head) > tarNameLen && bytes.IndexByte(head, 0) >= 0 {
		return StrongDoubt
	}
	_, stream := codec.Detect(head)
	signed := stream != magic.No ||
		slices.ContainsFunc(archive.Formats[1:], func(row *archive.Format) bool { return row.Sniff(head) != magic.No })
	if signed && len(head) > 1 && bytes.ContainsFunc(head, func(r rune) bool { return r < '\t' || r > '~' }) {
		return StrongDoubt
	}
	return SlightDoubt
}

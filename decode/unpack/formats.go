package unpack

import (
	"bytes"
	"path"
	"slices"

	"github.com/u16find/u16find/decode/unpack/internal/archive"
	"github.com/u16find/u16find/decode/unpack/internal/codec"
	"github.com/u16find/u16find/decode/unpack/internal/magic"
)

// A format is a row of the table of archives or of that of compressed streams.
// Its zero value is plain data.
type format struct {
	archive *archive.Format
	stream  *codec.Format
}

func (f format) isPlain() bool { return f == format{} }

func (f format) String() string {
	if f.archive != nil {
		return f.archive.Name
	}
	return f.stream.Name
}

// judge returns the format with the strongest verdict on head, and that verdict.
func judge(head []byte) (best format, verdict magic.Verdict) {
	for _, row := range archive.Formats {
		if v := row.Sniff(head); v > verdict {
			best, verdict = format{archive: row}, v
		}
	}
	if row, v := codec.Detect(head); v > verdict {
		return format{stream: row}, v
	}
	return best, verdict
}

// detect returns the format that head starts, given SniffLen bytes or all there are.
func detect(head []byte, name string) format {
	if best, verdict := judge(head); verdict >= magic.Likely {
		return best
	}
	if codec.Brotli.HasSuffix(path.Ext(name)) && magic.Brotli(head) == magic.Yes {
		return format{stream: &codec.Brotli}
	}
	return format{}
}

// A doubt says whether more bytes could turn plain data into a format.
type doubt uint8

const (
	noDoubt     doubt = iota
	slightDoubt       // the bytes could start a format, or ordinary text
	strongDoubt       // the bytes could start a format and are unlike text
)

// doubtOf judges a head that may still grow.
func doubtOf(head []byte) doubt {
	best, verdict := judge(head)
	if verdict == magic.Yes || verdict == magic.No && magic.Prefix(head) != magic.Short {
		return noDoubt
	}
	// Any word could be the name in a tar header; past it, the zeros tell.
	const tarNameLen = 100
	if best.archive == &archive.Tar && len(head) > tarNameLen && bytes.IndexByte(head, 0) >= 0 {
		return strongDoubt
	}
	_, stream := codec.Detect(head)
	signed := stream != magic.No ||
		slices.ContainsFunc(archive.Formats[1:], func(row *archive.Format) bool { return row.Sniff(head) != magic.No })
	if signed && len(head) > 1 && bytes.ContainsFunc(head, func(r rune) bool { return r < '\t' || r > '~' }) {
		return strongDoubt
	}
	return slightDoubt
}

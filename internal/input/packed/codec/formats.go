package codec

import (
	"bufio"
	"io"

	"github.com/u16find/u16find/internal/input/packed/lzw"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

// A Format is a way to compress one stream.
type Format struct {
	magic.Kind
	open func(*Kit, *bufio.Reader) (io.Reader, error)
}

// Brotli is the format that has only its suffix to be known by.
var Brotli = Format{magic.Kind{Name: "brotli", Suffixes: []string{".br"}}, (*Kit).Brotli}

// Formats returns the table of compression formats, which must not be changed.
func Formats() []*Format { return formats }

var formats []*Format

// The table is filled here because decoders consult it to find a stream's end.
func init() { formats = table[:] }

var table = [...]*Format{
	{magic.Kind{Name: "gzip", Suffixes: []string{".gz", ".gzip"}, Sniff: magic.Gzip}, (*Kit).Gzip},
	{magic.Kind{Name: "zstd", Suffixes: []string{".zst", ".zstd"}, Sniff: magic.Zstd}, (*Kit).Zstd},
	{magic.Kind{Name: "zstd", Sniff: magic.Skippable}, func(_ *Kit, in *bufio.Reader) (io.Reader, error) { return nil, Skip(in) }},
	{magic.Kind{Name: "xz", Suffixes: []string{".xz"}, Sniff: magic.Xz}, (*Kit).Xz},
	{magic.Kind{Name: "bzip2", Suffixes: []string{".bz2", ".bzip2"}, Sniff: magic.Bzip2}, (*Kit).Bzip2},
	{magic.Kind{Name: "lz4", Suffixes: []string{".lz4"}, Sniff: magic.Lz4}, (*Kit).Lz4},
	{magic.Kind{Name: "compress", Suffixes: []string{".z"}, Sniff: magic.Compress},
		func(_ *Kit, in *bufio.Reader) (io.Reader, error) { return lzw.NewReader(in) }},
	{magic.Kind{Name: "lzip", Suffixes: []string{".lz"}, Sniff: magic.Lzip}, (*Kit).Lzip},
	{magic.Kind{Name: "lzma", Suffixes: []string{".lzma"}, Sniff: magic.LZMA}, (*Kit).LZMAAlone},
	{magic.Kind{Name: "zlib", Suffixes: []string{".zz", ".zlib"}, Sniff: magic.Zlib}, (*Kit).Zlib},
	&Brotli,
}

// Detect returns the format with the strongest verdict on head, and that verdict.
func Detect(head []byte) (best *Format, verdict magic.Verdict) {
	for _, format := range formats {
		if format.Sniff == nil {
			continue
		}
		if v := format.Sniff(head); v > verdict {
			best, verdict = format, v
		}
	}
	return best, verdict
}

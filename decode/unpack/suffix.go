package unpack

import (
	"path"
	"slices"
	"strings"

	"github.com/u16find/u16find/decode/unpack/internal/archive"
	"github.com/u16find/u16find/decode/unpack/internal/codec"
)

// Stem returns name without its compression suffixes, in any case:
// "a.log.gz" becomes "a.log". A name that is only a suffix is left alone.
func Stem(name string) string {
	for slices.ContainsFunc(codec.Formats(), func(row *codec.Format) bool { return hasSuffix(name, &row.Kind) }) {
		stem := strings.TrimSuffix(name, path.Ext(name))
		if stem == "" || strings.HasSuffix(stem, "/") {
			break
		}
		name = stem
	}
	return name
}

// HasArchiveSuffix reports whether name is that of an archive, compressed or
// not: "a.zip", "a.tgz", "a.tar.zst", or a package that is a zip by another name.
func HasArchiveSuffix(name string) bool {
	stem := Stem(name)
	return slices.ContainsFunc(archive.Formats[:], func(row *archive.Format) bool { return hasSuffix(stem, &row.Kind) })
}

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
	for {
		suffix := path.Ext(name)
		stem := strings.TrimSuffix(name, suffix)
		compressed := slices.ContainsFunc(codec.Formats(), func(row *codec.Format) bool { return row.HasSuffix(suffix) })
		if !compressed || stem == "" || strings.HasSuffix(stem, "/") {
			return name
		}
		name = stem
	}
}

// HasArchiveSuffix reports whether name is that of an archive, compressed or
// not, or of one of its volumes: "a.zip", "a.tgz", "a.tar.zst", "a.7z.002", or a
// package or document that is a zip by another name.
func HasArchiveSuffix(name string) bool {
	suffix := path.Ext(Stem(archive.VolumeStem(name)))
	return slices.ContainsFunc(archive.Formats[:], func(row *archive.Format) bool { return row.HasSuffix(suffix) })
}

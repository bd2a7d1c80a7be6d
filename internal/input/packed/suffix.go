package packed

import (
	"path"
	"strings"

	"github.com/u16find/u16find/internal/input/packed/archive"
	"github.com/u16find/u16find/internal/input/packed/codec"
)

// Stem returns name without its compression suffixes, in any case:
// "a.log.gz" becomes "a.log". A name that is only a suffix is left alone.
func Stem(name string) string {
	for suffix := path.Ext(name); isCompressionSuffix(suffix); suffix = path.Ext(name) {
		stem := strings.TrimSuffix(name, suffix)
		if stem == "" || strings.HasSuffix(stem, "/") {
			break
		}
		name = stem
	}
	return name
}

func isCompressionSuffix(suffix string) bool {
	for _, row := range codec.Formats() {
		if row.HasSuffix(suffix) {
			return true
		}
	}
	return false
}

// HasArchiveSuffix reports whether name is that of an archive, compressed or
// not, or of one of its volumes: "a.zip", "a.tgz", "a.tar.zst", "a.7z.002", or a
// package or document that is a zip by another name.
func HasArchiveSuffix(name string) bool {
	return archive.BySuffix(Stem(archive.VolumeStem(name))) != nil
}

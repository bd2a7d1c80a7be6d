package unpack

import (
	"path"
	"strings"
)

// Stem returns name without its compression suffixes, in any case:
// "a.log.gz" becomes "a.log". A name that is only a suffix is left alone.
func Stem(name string) string {
	for {
		suffix := path.Ext(name)
		switch strings.ToLower(suffix) {
		case ".gz", ".gzip", ".zst", ".zstd", ".xz", ".bz2", ".bzip2", ".lz4":
		default:
			return name
		}
		stem := strings.TrimSuffix(name, suffix)
		if stem == "" || strings.HasSuffix(stem, "/") {
			return name
		}
		name = stem
	}
}

// HasArchiveSuffix reports whether name is that of an archive, compressed or
// not: "a.zip", "a.tgz", "a.tar.zst", or a package that is a zip by another name.
func HasArchiveSuffix(name string) bool {
	switch strings.ToLower(path.Ext(Stem(name))) {
	case ".tar", ".tgz", ".taz", ".tzst", ".txz", ".tbz", ".tbz2", ".tlz4", ".7z", ".zip", ".zipx",
		".jar", ".war", ".ear", ".aar", ".apk", ".ipa", ".whl", ".egg", ".nupkg", ".vsix", ".xpi", ".appx", ".msix":
		return true
	}
	return false
}

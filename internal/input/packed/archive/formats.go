package archive

import (
	"io"
	"path"

	"github.com/u16find/u16find/internal/input/packed/magic"
)

// Access says how an archive's members are reached.
type Access uint8

// The kinds of access.
const (
	// Streamed archives are read once from start to end, as from a pipe.
	Streamed Access = iota
	// Solid archives need random access, and their members share decoders.
	Solid
	// Independent archives need random access, and each member stands alone.
	Independent
)

// A Format is a kind of archive.
type Format struct {
	magic.Kind
	Access Access
	Open   func(*Source) (Reader, error)
	// gather is set for a format that has volumes of its own design.
	gather func(own Volume, head []byte, open Opener) *Set
	// complete is set for one that tools cut into numbered pieces. It reports
	// whether the pieces so far hold the archive's end.
	complete func(at io.ReaderAt, size int64) bool
	// extent, if set, confirms a signature among other bytes by the header after
	// it, and returns the archive's size, or zero. The archive starts v.
	extent func(v Volume) int64
}

// The formats.
var (
	Tar = Format{
		Kind: magic.Kind{Name: "tar", Sniff: magic.Tar,
			Suffixes: []string{".tar", ".tgz", ".taz", ".tzst", ".txz", ".tbz", ".tbz2", ".tlz", ".tlz4"}},
		Open: newTar,
	}
	zipFormat = Format{
		Kind: magic.Kind{Name: "zip", Sniff: magic.Zip,
			Suffixes: []string{".zip", ".zipx", ".jar", ".war", ".ear", ".aar", ".apk", ".ipa", ".whl", ".egg", ".nupkg",
				".vsix", ".xpi", ".appx", ".msix",
				".docx", ".docm", ".dotx", ".xlsx", ".xlsm", ".xltx", ".pptx", ".pptm", ".potx", ".vsdx", ".odt", ".ods", ".odp", ".epub"}},
		Access: Independent, Open: newZip, gather: gatherZips, complete: zipIsComplete,
	}
	sevenFormat = Format{
		Kind:   magic.Kind{Name: "7z", Sniff: magic.SevenZip, Suffixes: []string{".7z"}},
		Access: Solid, Open: newSevenZip, complete: sevenIsComplete, extent: sevenExtent,
	}
	cabFormat = Format{
		Kind:   magic.Kind{Name: "cab", Sniff: magic.Cab, Suffixes: []string{".cab", ".msu"}},
		Access: Solid, Open: newCab, gather: gatherCabs, extent: cabExtent,
	}
	rarFormat = Format{
		Kind:   magic.Kind{Name: "rar", Sniff: magic.Rar, Suffixes: []string{".rar"}},
		Access: Solid, Open: newRar, extent: rarExtent,
	}
	// Its other suffixes, such as .doc and .msg, are those of text files too.
	compoundFormat = Format{
		Kind:   magic.Kind{Name: "compound file", Sniff: magic.Compound, Suffixes: []string{".msi", ".msp", ".msm"}},
		Access: Independent, Open: newCompound, extent: compoundExtent,
	}
	arFormat   = Format{Kind: magic.Kind{Name: "ar", Sniff: magic.Ar, Suffixes: []string{".a", ".ar", ".deb", ".udeb", ".ddeb", ".ipk"}}, Open: newAr}
	cpioFormat = Format{Kind: magic.Kind{Name: "cpio", Sniff: magic.Cpio, Suffixes: []string{".cpio", ".cpgz"}}, Open: newCpio}
	rpmFormat  = Format{Kind: magic.Kind{Name: "rpm", Sniff: magic.Rpm, Suffixes: []string{".rpm"}}, Open: newRpm, extent: rpmExtent}
)

// Formats is the table of archive formats. Tar comes first, since a member's
// name can imitate any signature.
var Formats = [...]*Format{&Tar, &zipFormat, &sevenFormat, &cabFormat, &rarFormat, &compoundFormat, &arFormat, &cpioFormat, &rpmFormat}

// This is set here because it consults the table, to find an archive behind a program.
func init() { rarFormat.gather = gatherRars }

// BySuffix returns the format whose suffix ends name, or nil.
func BySuffix(name string) *Format {
	suffix := path.Ext(name)
	for _, format := range Formats {
		if format.HasSuffix(suffix) {
			return format
		}
	}
	return nil
}

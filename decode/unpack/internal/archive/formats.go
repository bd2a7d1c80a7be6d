package archive

import "github.com/u16find/u16find/decode/unpack/internal/magic"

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
}

// The formats that other code refers to.
var (
	Tar = Format{
		Kind: magic.Kind{Name: "tar", Sniff: magic.Tar,
			Suffixes: []string{".tar", ".tgz", ".taz", ".tzst", ".txz", ".tbz", ".tbz2", ".tlz", ".tlz4"}},
		Open: newTar,
	}
	zipFormat = Format{
		Kind: magic.Kind{Name: "zip", Sniff: magic.Zip,
			Suffixes: []string{".zip", ".zipx", ".jar", ".war", ".ear", ".aar", ".apk", ".ipa", ".whl", ".egg", ".nupkg",
				".vsix", ".xpi", ".appx", ".msix"}},
		Access: Independent, Open: newZip,
	}
	sevenFormat = Format{
		Kind:   magic.Kind{Name: "7z", Sniff: magic.SevenZip, Suffixes: []string{".7z"}},
		Access: Solid, Open: newSevenZip,
	}
)

// Formats is the table of archive formats. Tar comes first, since a member's
// name can imitate any signature.
var Formats = [...]*Format{&Tar, &zipFormat, &sevenFormat}

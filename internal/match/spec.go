package match

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/engine/regex"
	"github.com/u16find/u16find/internal/match/disguise"
	"github.com/u16find/u16find/kernel"
)

// Syntax says how patterns are written.
type Syntax uint8

// The syntaxes of grep's -F, -G, -E and -P, and two more.
const (
	Fixed Syntax = iota
	Basic
	Extended
	Perl
	Hex  // bytes in hexadecimal, with ?? for any; it implies Bytes
	Rust // ripgrep's, also under its -F
)

// Spec says what to look for, and by which rules.
type Spec struct {
	Patterns         []string
	Sources          []Source // of each pattern; nil if they are the needles as given
	Syntax           Syntax
	Rust             RustOptions
	GNUEscapes       bool         // in Basic and Extended, \d, \D and \t are only letters, as in GNU grep
	Fold, Word, Line bool         // grep's -i, -w and -x
	Loose            bool         // fixed needles match whatever reads the same; see package loose
	Multiline        bool         // a match may span lines
	Ordinal          bool         // where it does, fixed needles are sought exactly as they are
	Overlap          bool         // matches of fixed needles may overlap
	Also             disguise.Set // further spellings of fixed needles
	Algorithm        kernel.Algorithm

	NullData   bool // NUL ends a line
	BinaryNULs bool // in binary data it does so too
	Strings    bool // binary data is searched as the list of its strings
	KeepCR     bool // CR is ordinary text
	Plain8     bool // in 8-bit text so it is, and so are a BOM and a hole of zeros, as under the names of grep
	Bytes      bool // in 8-bit input each byte is a character, as in the C locale
	Forced     charset.Encoding
	Pages      codepage.Policy

	// Lenient accepts patterns that the forced encoding cannot express, since an input with
	// a BOM may still hold them. Pattern.Inexpressible then has the error.
	Lenient bool

	list      *regex.List   // if set, it has the patterns, for which Patterns only stand
	typed     *typedNeedles // if set, the patterns are spellings, and these are matched loosely beside them
	wraps     disguise.Set  // if not empty, a match spans lines only as these do
	onlyWraps bool          // it is Multiline only for disguises that may be wrapped
	width     int           // if positive, no match is longer or depends on anything but its bytes
}

// Framed returns a Spec for other patterns, in text that is read as s reads it.
func (s Spec) Framed(syntax Syntax, patterns ...string) Spec {
	return Spec{
		Patterns: patterns, Syntax: syntax, GNUEscapes: s.GNUEscapes, NullData: s.NullData, BinaryNULs: s.BinaryNULs,
		KeepCR: s.KeepCR, Plain8: s.Plain8, Bytes: s.Bytes, Forced: s.Forced, Pages: s.Pages,
	}
}

package scan

import (
	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/match/disguise"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/kernel"
)

// Syntax says how patterns are written.
type Syntax uint8

// The syntaxes of grep's -F, -G, -E and -P, and of --hex.
const (
	Fixed Syntax = iota
	Basic
	Extended
	Perl
	Hex // bytes in hexadecimal, with ?? for any; it implies Options.Bytes
)

// Spellings is a set of the further spellings that --also seeks.
type Spellings uint8

// The spellings.
const (
	InNFD     = Spellings(disguise.NFD)     // composed and decomposed
	InEscapes = Spellings(disguise.Escapes) // with the escapes of JSON, URLs, HTML, C, quoted-printable and RTF
	InHex     = Spellings(disguise.Hex)
	InBase64  = Spellings(disguise.Base64)
	Defanged  = Spellings(disguise.Defanged) // as hxxp://a[.]b, in the pattern or in the text
)

// Mode says what a search selects, and whether the Sink sees it.
type Mode uint8

// The modes. Only Lines holds a line for a fixed pattern, unless Encoding
// forces an East Asian code page.
const (
	Lines        Mode = iota // Sink.Line gets each selected line and its context
	CountLines               // selected lines are only counted
	AnyLine                  // the search ends as soon as a line is known to be selected
	Offsets                  // Sink.Match gets each match
	CountOffsets             // matches are only counted
)

// BinaryFiles says what becomes of binary data.
type BinaryFiles uint8

// The choices of grep's --binary-files, and one more.
const (
	BinaryQuiet   BinaryFiles = iota // a selected line sets Result.BinaryMatch and ends the search
	BinaryText                       // its lines are reported like any others
	BinarySkip                       // the input has no match
	BinaryMatches                    // as BinaryText, with Options.OnlyMatches and no context; with Invert, only a line's start
)

// DefaultMaxLine is the default of Options.MaxLine.
const DefaultMaxLine = pipeline.DefaultMaxLine

// Options configures a Searcher. The zero value of each field is its default.
type Options struct {
	Patterns   []string // alternatives, in UTF-8
	Syntax     Syntax
	IgnoreCase bool      // Unicode simple case folding
	Loose      bool      // fixed patterns also match with other accents, widths and the like, as under --loose
	Word       bool      // a match has no word character on either side
	WholeLine  bool      // a match is a whole line
	Multiline  bool      // a match may span lines; in the modes that select matches, a CR is then ordinary text
	Also       Spellings // of fixed patterns
	Algorithm  kernel.Algorithm

	Mode        Mode
	MaxCount    int64 // if positive, stop after this many lines or matches
	LineNumbers bool  // fill in Line.Number and Match.Line
	Indexes     bool  // fill in Match.Index

	// For the modes that select lines:
	Invert        bool     // select the lines that do not match
	Before, After int      // lines of context
	OnlyMatches   bool     // the Sink wants only Line.Matches, so a long line may come in pieces
	Readable      bool     // lines that are not valid UTF-8 are converted from their code page
	And, Not      []string // a selected line must also hold each of And and none of Not, which are read like Patterns
	Record        string   // an extended regular expression; if set, whole records are selected, which start at the lines that match it

	// Replacement is a template for Match.Replacement: $0 is the match, $1 or ${name} a group,
	// and $$ a dollar sign. Under Multiline the lines that one match covers then come as one.
	Replacement *string

	// For the modes that select matches, with fixed patterns:
	Overlap bool // matches may overlap

	Encoding  decode.Encoding   // the encoding to force
	IgnoreBOM bool              // a code page in Encoding outranks a BOM
	Fallback  decode.Encoding   // the code page of 8-bit lines that are not UTF-8: Auto to detect it, Raw for none
	Pages     []decode.Encoding // without Fallback, the code pages to choose among
	Binary    BinaryFiles
	Strings   bool // binary data is searched as the list of its strings, whatever Binary says
	Bytes     bool // each byte is a character, and nothing is detected or converted
	NullData  bool // lines end with NUL
	KeepCR    bool // a CR before an LF is ordinary text
	Plain8    bool // in 8-bit text a CR and a BOM are ordinary text, as in GNU grep

	// Stored searches event logs and registry hives as their bytes, not as their events, keys and
	// values. So do Encoding, Strings, Bytes, Hex and the modes that select matches.
	Stored bool

	MaxLine   int // the longest line that is held, in stored bytes
	BlockSize int // bytes searched at a time
}

// query returns o as the value that the command makes of its flags, and that
// pipeline.New checks for both.
func (o *Options) query() pipeline.Options {
	mode, replaces := records.Mode(o.Mode), o.Replacement != nil
	q := pipeline.Options{
		Spec: match.Spec{
			Patterns: o.Patterns, Syntax: match.Syntax(o.Syntax), Fold: o.IgnoreCase, Loose: o.Loose, Word: o.Word, Line: o.WholeLine,
			Algorithm: o.Algorithm, Multiline: o.Multiline, Ordinal: mode.SelectsMatches(), Overlap: o.Overlap, Also: disguise.Set(o.Also),
			NullData: o.NullData, KeepCR: o.KeepCR, Plain8: o.Plain8, Strings: o.Strings, Bytes: o.Bytes,
			Forced: charset.Encoding(o.Encoding), Pages: codepage.Policy{Fallback: charset.Encoding(o.Fallback), NoDetection: o.Plain8},
		},
		Rules: records.Rules{
			Mode: mode, MaxCount: o.MaxCount, Invert: o.Invert, Before: o.Before, After: o.After,
			Binary: records.BinaryFiles(o.Binary), MaxLine: o.MaxLine, LineNumbers: o.LineNumbers, Indexes: o.Indexes,
			Detail: records.Detail{OnlyMatches: o.OnlyMatches, Readable: o.Readable || replaces, WholeMatches: replaces},
		},
		And: o.And, Not: o.Not, Replacement: o.Replacement, BlockSize: o.BlockSize, IgnoreBOM: o.IgnoreBOM, Render: !o.Stored,
	}
	if o.Record != "" {
		q.Record = &o.Record
	}
	for _, page := range o.Pages {
		q.Pages.Choices = append(q.Pages.Choices, charset.Encoding(page))
	}
	if o.Strings {
		q.Binary = records.BinaryText
	}
	if o.Bytes || o.Syntax == Hex {
		q.Bytes, q.Forced, q.KeepCR = true, charset.Raw, true
	}
	return q
}

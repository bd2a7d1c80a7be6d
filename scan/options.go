package scan

import (
	"math"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/kernel"
)

// Syntax says how patterns are written.
type Syntax uint8

// The syntaxes of grep's -F, -G, -E and -P.
const (
	Fixed Syntax = iota
	Basic
	Extended
	Perl
)

// Mode says what a search selects, and whether the Sink sees it.
type Mode uint8

// The modes. Only Lines ever holds a line for a fixed pattern.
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
const DefaultMaxLine = 256 << 20

// Options configures a Searcher. The zero value of each field is its default.
type Options struct {
	Patterns   []string // alternatives, in UTF-8
	Syntax     Syntax
	IgnoreCase bool // Unicode simple case folding
	Word       bool // a match has no word character on either side
	WholeLine  bool // a match is a whole line
	Algorithm  kernel.Algorithm

	Mode        Mode
	MaxCount    int64 // if positive, stop after this many lines or matches
	LineNumbers bool  // fill in Line.Number and Match.Line
	Indexes     bool  // fill in Match.Index

	// For the modes that select lines:
	Invert        bool // select the lines that do not match
	Before, After int  // lines of context
	UsesMatches   bool // the Sink calls Line.Matches, so workers find them in advance
	OnlyMatches   bool // the Sink wants only Line.Matches, so a long line may come in pieces
	Merge         bool // the Sink wants only text, so adjacent selected lines may come as one Line
	Readable      bool // lines that are not valid UTF-8 are converted from Fallback

	// For the modes that select matches, with fixed patterns:
	Overlap   bool // matches may overlap
	Multiline bool // patterns may hold line endings

	Encoding decode.Encoding // the encoding to force
	Fallback decode.Encoding // for 8-bit lines that are not UTF-8; Windows1252 by default, Raw for none
	Binary   BinaryFiles
	NullData bool // lines end with NUL
	KeepCR   bool // a CR before an LF is ordinary text
	Plain8   bool // in 8-bit text a CR and a BOM are ordinary text, as in GNU grep

	Pages match.PageSpec

	MaxLine   int // the longest line that is held, in stored bytes
	BlockSize int // bytes searched at a time
}

func (o *Options) selectsMatches() bool { return o.Mode == Offsets || o.Mode == CountOffsets }

// tallies reports whether lines need only be counted, not told apart.
func (o *Options) tallies() bool { return o.Mode == CountLines && o.MaxCount == math.MaxInt64 }

// merges reports whether adjacent selected lines of p can go to the Sink together.
func (o *Options) merges(p *part) bool {
	return o.Merge && !o.UsesMatches && o.Mode == Lines && o.MaxCount == math.MaxInt64 && !o.hasContext() && !o.Readable &&
		p.Encoding != decode.Binary && p.Len <= o.MaxLine && !p.isPiece()
}

func (o *Options) hasContext() bool { return o.Mode == Lines && (o.Before > 0 || o.After > 0) }

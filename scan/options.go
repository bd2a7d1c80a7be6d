package scan

import (
	"errors"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/records"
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
	OnlyMatches   bool // the Sink wants only Line.Matches, so a long line may come in pieces
	Readable      bool // lines that are not valid UTF-8 are converted from their code page

	// For the modes that select matches, with fixed patterns:
	Overlap   bool // matches may overlap
	Multiline bool // patterns may hold line endings

	Encoding decode.Encoding // the encoding to force
	Fallback decode.Encoding // the code page of 8-bit lines that are not UTF-8: Auto to detect it, Raw for none
	Binary   BinaryFiles
	NullData bool // lines end with NUL
	KeepCR   bool // a CR before an LF is ordinary text
	Plain8   bool // in 8-bit text a CR and a BOM are ordinary text, as in GNU grep

	MaxLine   int // the longest line that is held, in stored bytes
	BlockSize int // bytes searched at a time
}

// translate checks o and returns it in the pipeline's terms.
func (o *Options) translate() (pipeline.Options, error) {
	mode := records.Mode(o.Mode)
	switch {
	case o.Syntax > Perl || o.Binary > BinaryMatches:
		return pipeline.Options{}, errors.New("unknown syntax or treatment of binary data")
	case !mode.SelectsMatches() && (o.Overlap || o.Multiline):
		return pipeline.Options{}, errors.New("overlapping and multiline matches apply to offsets, not to lines")
	}
	return pipeline.Options{
		Spec: match.Spec{
			Patterns: o.Patterns, Syntax: match.Syntax(o.Syntax), Fold: o.IgnoreCase, Word: o.Word, Line: o.WholeLine,
			Algorithm: o.Algorithm, Multiline: o.Multiline, Ordinal: true, Overlap: o.Overlap,
			NullData: o.NullData, KeepCR: o.KeepCR, Plain8: o.Plain8,
			Forced: charset.Encoding(o.Encoding), Pages: match.PageSpec{Fallback: charset.Encoding(o.Fallback), NoDetection: o.Plain8},
		},
		Rules: records.Rules{
			Mode: mode, MaxCount: o.MaxCount, Invert: o.Invert, Before: o.Before, After: o.After,
			Binary: records.BinaryFiles(o.Binary), MaxLine: o.MaxLine, LineNumbers: o.LineNumbers, Indexes: o.Indexes,
			Detail: records.Detail{OnlyMatches: o.OnlyMatches, Readable: o.Readable},
		},
		BlockSize: o.BlockSize,
	}, nil
}

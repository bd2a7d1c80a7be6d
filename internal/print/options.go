// Package print turns batches of results into bytes: grep's lines, offsets, or JSON.
package print

import (
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/shortcut"
)

// Options says what goes on each line of output.
type Options struct {
	LineNumber, ByteOffset, Column bool
	OnlyMatching                   bool // a line for each match, holding only that
	EachMatch                      bool // a whole line for each match, and columns that count bytes
	Replace                        bool // a match is shown as its replacement
	Multiline                      bool // a match may hold line endings
	Invert                         bool
	InitialTab                     bool
	Heading                        bool // an input's name stands above its lines, not before each
	MaxColumns                     int  // if positive, a line of more characters is shown as excerpts
	NullName, NullData             bool // NUL after a name; NUL after a line
	LineBuffered                   bool
	EscapeNames                    bool // for a terminal
	EscapeBinary                   bool // so is this: control characters in binary data are spelled out
	ToUTF8                         bool // lines in a code page are converted
	JSON                           bool
	BinaryIsText                   bool // JSON reports no binary offset
	Groups                         bool // GroupSeparator goes between lines that are not adjacent
	GroupSeparator                 string
	Colors                         Colors
}

// Detail returns what a Printer needs to know of each line.
func (o *Options) Detail() records.Detail {
	d := records.Detail{
		OnlyMatches:  o.OnlyMatching && !o.Column && !o.JSON,
		Readable:     o.ToUTF8 || o.JSON || o.Replace,
		Lossless:     !o.JSON && !o.Replace && !o.EscapeNames,
		Unnamed:      !o.JSON,
		WideStrings:  true,
		Needles:      o.JSON,
		WholeMatches: o.JSON || o.Replace || o.EachMatch && !o.OnlyMatching,
	}
	if !o.JSON && !o.OnlyMatching {
		d.LongLine = o.MaxColumns
	}
	matchColor := o.Colors.selectedMatch
	if o.Invert {
		matchColor = o.Colors.contextMatch
	}
	switch {
	case o.OnlyMatching || o.EachMatch || o.Replace || o.JSON || matchColor != "":
		d.Spans = records.AllSpans
	case o.Column:
		d.Spans = records.FirstSpan
	}
	return d
}

// placesLines reports whether a line's head tells more than its input and its number.
func (o *Options) placesLines() bool { return o.ByteOffset || o.Column || o.InitialTab }

// editsLines reports whether more is done to a line than to colour its matches.
func (o *Options) editsLines() bool {
	return o.Replace || o.Multiline || o.EscapeBinary || o.MaxColumns > 0 || o.Colors.selectedLine != "" || o.Colors.contextLine != ""
}

// merges reports whether lines that have no spans are printed as they are, after a
// head that follows from the one before.
func (o *Options) merges() bool {
	return !o.JSON && !o.OnlyMatching && !o.EachMatch && !o.editsLines() && !o.placesLines() && shortcut.On("merged-lines")
}

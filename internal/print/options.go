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
	FieldSeparators                *[2]string // for selected lines and for context; nil for : and -
	PathSeparator                  byte       // if not 0, names are printed with it
	Silent                         bool       // lines and their matches are only tallied

	// Ripgrep lays lines out as ripgrep does: columns and MaxColumns count bytes, a
	// line that is too long is left out, and JSON has no members of ours. The rest needs it.
	Ripgrep      bool
	Trim         bool     // lines lose their indent
	Preview      bool     // the start of a line that is too long is shown
	CRLF         bool     // the line endings that the printer adds are CRLF
	PastLimit    bool     // a line of context that would be selected but for a limit is shown as selected
	CountMatches bool     // Tally.Matches is wanted
	Palette      *Palette // in place of Colors
	Link         *LinkFormat
}

// gathers reports whether lines are printed by way of a passage.
func (o *Options) gathers() bool {
	return o.Silent || o.Ripgrep &&
		(o.showsMarks() || o.PastLimit || o.Trim || o.CRLF || o.Link != nil || o.MaxColumns > 0 || o.EscapeBinary)
}

// showsMarks reports whether a passage needs its matches.
func (o *Options) showsMarks() bool {
	return o.Silent || o.JSON || o.OnlyMatching || o.EachMatch || o.Column || o.Replace || o.CountMatches || o.Palette != nil && o.Palette.match.isSet()
}

// joinsLines reports whether it shows in the output that adjacent lines are one passage.
func (o *Options) joinsLines() bool {
	return o.gathers() && o.Multiline && !o.Invert && !o.Silent &&
		(o.JSON || o.Replace || o.MaxColumns > 0 || o.Link != nil || o.Column && (o.OnlyMatching || !o.EachMatch))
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
	if o.Ripgrep || o.Silent {
		d.OnlyMatches, d.Needles, d.Readable = false, false, d.Readable && !o.Silent
		d.WholeMatches, d.ContextSpans = o.Multiline && o.showsMarks() && !o.Invert, o.PastLimit
		if o.showsMarks() || o.PastLimit {
			d.Spans = records.AllSpans
		}
		return d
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
	return o.Replace || o.Multiline && !o.Ripgrep || o.EscapeBinary || o.MaxColumns > 0 || o.Colors.selectedLine != "" || o.Colors.contextLine != ""
}

// merges reports whether lines that have no spans are printed as they are, after a
// head that follows from the one before.
func (o *Options) merges() bool {
	return !o.gathers() && !o.JSON && !o.OnlyMatching && !o.EachMatch && !o.editsLines() && !o.placesLines() && shortcut.On("merged-lines")
}

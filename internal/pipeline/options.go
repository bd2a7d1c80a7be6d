// Package pipeline searches one input. It cuts the input into blocks and takes
// each through detection, selection and a Sink, on as many workers as it may use.
package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/render"
	"github.com/u16find/u16find/internal/render/extract"
	"github.com/u16find/u16find/internal/rival"
	"github.com/u16find/u16find/internal/text/window"
)

const (
	// DefaultMaxLine is the default of Rules.MaxLine.
	DefaultMaxLine = 256 << 20

	// defaultBlockSize keeps a block in a core's L2 cache from the encoding
	// watch, which fetches it from memory, to the search and the line count.
	defaultBlockSize = 256 << 10
	maxBlockSize     = 1 << 20
)

// Options is the query: the command and package scan both make one.
// The zero value of each field is its default.
type Options struct {
	match.Spec    // what to look for
	records.Rules // what to select by it

	And, Not    []string // what a selected line must also hold, and must not, written like the patterns
	Record      *string  // an extended regular expression for the lines that start records
	Replacement *string  // a template for Span.Replacement
	IgnoreBOM   bool     // a forced code page outranks a BOM
	HeedsBOM    bool     // a BOM outranks a forced UTF-16 too
	Unmended    bool     // a CR alone ends no line, and a hole of zeros is binary data
	// ReplacesInvalid searches and shows 8-bit text with U+FFFD for whatever is not UTF-8.
	ReplacesInvalid bool
	BlockSize       int  // bytes searched at a time
	Render          bool // formats such as event logs are searched as their lines, unless another option asks for stored bytes
}

// New checks opts and compiles its patterns.
func New(opts Options) (*Searcher, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	opts.MaxLine = cmp.Or(max(opts.MaxLine, 0), DefaultMaxLine)
	switch {
	case opts.Mode == records.AnyLine:
		opts.MaxCount = 1
	case opts.MaxCount <= 0:
		opts.MaxCount = records.Unlimited
	}
	// As in grep, a NUL ends a line of binary data unless such lines are shown.
	opts.BinaryNULs = opts.BinaryNULs || opts.Binary == records.BinaryQuiet && opts.BinaryHead == 0 && !opts.Mode.SelectsMatches()
	opts.BinaryNULs = opts.BinaryNULs && opts.Syntax != match.Hex
	opts.KeepCR = opts.KeepCR || opts.Multiline && opts.Ordinal
	// A eachNeedle of fixed needles takes them all from one search, if its matches overlap.
	opts.Overlap = opts.Overlap || opts.Detail.EachNeedle && opts.Syntax == match.Fixed && !opts.Multiline && !opts.Bytes && opts.Also == 0
	query, err := opts.compile()
	if err != nil {
		return nil, err
	}
	s := &Searcher{query: query, blockSize: min(cmp.Or(max(opts.BlockSize, 0), defaultBlockSize), maxBlockSize)}
	s.renders, s.filters = opts.renders(), map[*render.Format]*pieceFilter{}
	s.rivals = rival.NewPlan(query.Pattern)
	s.readsPages, s.replacesInvalid = !query.Pattern.Spec().Pages.None(), opts.ReplacesInvalid
	s.splitter = detect.Splitter{
		Encoding: opts.Forced, NullData: opts.NullData, BinaryNULs: opts.BinaryNULs,
		KeepCR: opts.KeepCR || opts.Plain8 || opts.Unmended, KeepBOM8: opts.Plain8, PreferBinary: opts.Plain8, Bytes: opts.Bytes,
		KeepHoles: query.Pattern.NamesNUL() || opts.Plain8 || opts.Unmended, Mends: true, Margins: margins(query, opts.Forced),
		IgnoreBOM: opts.IgnoreBOM, HeedsBOM: opts.HeedsBOM, FindsBinary: opts.Strings && (opts.Forced.UnitSize() == 2 || opts.Forced.IsCodePage() && s.readsPages),
	}
	return s, nil
}

func (o *Options) check() error {
	switch {
	case o.Syntax > match.Rust || o.Mode > records.CountOffsets || o.Binary > records.BinaryMatches:
		return errors.New("unknown syntax, mode or treatment of binary data")
	case o.Before < 0 || o.After < 0:
		return errors.New("the number of lines of context must not be negative")
	case o.Mode.SelectsMatches() && (o.Invert || o.Before > 0 || o.After > 0):
		return errors.New("inversion and context apply to lines, not to offsets")
	case o.Mode.SelectsMatches() && (len(o.And) > 0 || len(o.Not) > 0 || o.Record != nil):
		return errors.New("further conditions and records apply to lines, not to offsets")
	case o.Overlap && (!o.Mode.SelectsMatches() || o.Also != 0):
		return errors.New("overlapping matches apply to offsets, and not to further spellings")
	case o.Strings && (o.NullData || o.Syntax == match.Hex):
		return errors.New("the strings of binary data are neither sought as bytes nor ended by NUL")
	}
	return nil
}

func (o *Options) compile() (q *records.Query, err error) {
	q = &records.Query{Rules: o.Rules}
	if q.Pattern, err = match.Compile(o.Spec); err != nil {
		return nil, err
	}
	if o.Strings {
		q.Renderer = func(offset int64, head *window.Head) render.Renderer {
			readings := q.NewChooser()
			readings.SeekPhrases()
			othersCount := q.Invert || q.LineNumbers || q.Indexes || q.Before > 0 || q.After > 0 || q.Record != nil
			splitter := extract.NewSplitter(q.Pattern.Alphabet(), q.Pattern.Pager(readings, head, othersCount), offset)
			return splitter.Lines(q.Pattern.Framing(charset.UTF8).Terminator)
		}
	}
	// The other patterns are read as the main one is, but each within a line.
	lesser := o.Spec
	lesser.Sources, lesser.Multiline, lesser.Ordinal, lesser.Overlap = nil, false, false, false
	for i, needles := range [][]string{o.And, o.Not} {
		for _, needle := range needles {
			lesser.Patterns = strings.Split(needle, "\n")
			pattern, err := match.Compile(lesser)
			if err == nil && (pattern.NeedsNewline() || o.Multiline && namesNewline(needle, o.Syntax)) {
				err = errors.New("it is sought within one line, so it cannot hold a newline")
			}
			if err != nil {
				return nil, &ValueError{needle, fmt.Errorf("in the further needle %q: %w", needle, err)}
			}
			q.Terms = append(q.Terms, records.Term{Pattern: pattern, Absent: i == 1})
		}
	}
	if o.Record != nil {
		if q.Record, err = match.Compile(o.Framed(match.Extended, *o.Record)); err != nil {
			return nil, &ValueError{*o.Record, fmt.Errorf("in the start of a record, %q: %w", *o.Record, err)}
		}
	}
	if o.Replacement != nil {
		if q.Template, err = q.Pattern.CompileTemplate(*o.Replacement); err != nil {
			return nil, &ValueError{*o.Replacement, err}
		}
	}
	return q, nil
}

// A ValueError is a fault in a further needle, the start of a record or a template.
type ValueError struct {
	Value string // the one at fault
	Err   error
}

func (e *ValueError) Error() string { return e.Err.Error() }
func (e *ValueError) Unwrap() error { return e.Err }

// namesNewline reports whether a needle holds what only a search across lines
// reads as a newline.
func namesNewline(needle string, syntax match.Syntax) bool {
	isPOSIX := syntax == match.Basic || syntax == match.Extended
	return strings.Contains(needle, "\n") || isPOSIX && strings.Contains(strings.ReplaceAll(needle, `\\`, ""), `\n`)
}

// margins returns how far the query's matches can reach past a run in each encoding.
func margins(q *records.Query, forced charset.Encoding) (all [charset.Binary + 1]detect.Margin) {
	for i := range all {
		e := cmp.Or(charset.Encoding(i), forced)
		all[i] = detect.Margin{InLine: q.Margin(e, false), AtNewline: q.Margin(e, true), Stalled: q.Margin(e, true)}
	}
	// A stalled pipe is spared the margin that only wide matches across a line's end need.
	if !q.Pattern.StraddlesNewline() {
		all[charset.Binary].Stalled = 0
	}
	return all
}

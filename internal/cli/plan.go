package cli

import (
	"errors"
	"math"
	"runtime"
	"slices"

	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/search"
)

// maxThreads is far more than memory can feed, and keeps buffers within reason.
const maxThreads = 256

// plan reconciles the options and compiles the patterns into s.command.
func (s *settings) plan() error {
	c, o := &s.command, &s.scan
	switch {
	case s.quiet:
		c.Report = search.Quiet
	case s.list != search.Results:
		c.Report = s.list
	case s.isGiven("count-needles"):
		c.Report = search.NeedleCounts
	case s.count:
		c.Report = search.Count
	}
	if err := s.planEditing(); err != nil {
		return err
	}
	if err := s.planTail(); err != nil {
		return err
	}
	if err := s.checkCombination(); err != nil {
		return err
	}
	if err := s.planBorrowed(); err != nil {
		return err
	}
	s.planSpanning()
	s.planMode()
	s.planPrinting()
	if c.Threads == 0 {
		c.Threads = runtime.GOMAXPROCS(0)
	}
	c.Threads, c.Forced = min(c.Threads, maxThreads), o.Forced
	o.Lenient = o.Forced.IsCodePage() && !o.IgnoreBOM && c.Tail == nil
	err := s.planUnpacking()
	if err != nil {
		return err
	}
	if c.Searcher, err = pipeline.New(s.query()); err != nil {
		return err
	}
	s.warnings = append(s.warnings, c.Searcher.Query().Pattern.Warnings()...)
	if c.Searcher.Query().Pattern.NeedsNewline() && s.dialect.advises {
		s.warnings = append(s.warnings, "a pattern needs a newline, which no line holds; add --multiline")
	}
	if c.Searcher.Query().Pattern.NeedsLeadingBOM() && s.dialect.advises {
		s.warnings = append(s.warnings, "a pattern starts with a byte order mark, which is not part of the text; add --bytes")
	}
	if s.selectsNothing() {
		c.Searcher = nil
	}
	return nil
}

// needleNames returns each needle as its last pattern, which is in UTF-8 if any is.
func (s *settings) needleNames() []string {
	names := slices.Clone(s.scan.Patterns)
	for i, source := range s.scan.Sources {
		names[source.Needle] = s.scan.Patterns[i]
	}
	return names
}

func (s *settings) wantsOffsets() bool { return s.first || s.all }

func (s *settings) wantsContext() bool { return s.before >= 0 || s.after >= 0 || s.context >= 0 }

func (s *settings) checkCombination() error {
	c, o := &s.command, &s.scan
	selectsLines := o.Invert || len(o.And) > 0 || len(o.Not) > 0 || o.Record != nil
	switch {
	case s.wantsOffsets() && (o.Invert || s.wantsContext()):
		return errors.New("-v and the context options select lines; they cannot be used with --first or --all")
	case s.wantsOffsets() && (s.passthru || o.Contiguous):
		return errors.New("--passthru and --stop-on-nonmatch select lines; they cannot be used with --first or --all")
	case s.wantsOffsets() && selectsLines:
		return errors.New("--and, --not and --record select lines; they cannot be used with --first or --all")
	case s.wantsOffsets() && (c.Print.JSON || c.Print.Column):
		return errors.New("--json, --column and --vimgrep print lines; they cannot be used with --first or --all")
	case o.Loose && (o.Syntax != match.Fixed || o.Bytes):
		return errors.New("--loose finds fixed needles of text; it cannot be used with -G, -E, -P, --hex or --bytes")
	case o.Also != 0 && o.Syntax != match.Fixed:
		return errors.New("--also spells fixed needles; it cannot be used with -G, -E, -P or --hex")
	case o.Syntax == match.Hex && s.strings:
		return errors.New("--hex seeks bytes as they are stored; it cannot be used with --strings")
	case o.NullData && s.strings:
		return errors.New("-z reads binary data as 8-bit records, which hides its wide strings; it cannot be used with --strings")
	case o.Overlap && o.Also != 0:
		return errors.New("--overlap cannot be used with --also")
	case o.Overlap && !s.wantsOffsets():
		return errors.New("--overlap needs --all")
	case c.Print.JSON && c.Report != search.Results && c.Report != search.Quiet:
		return errors.New("--json prints lines; it cannot be used with -c, -l, -L or --count-needles")
	case c.Report == search.NeedleCounts && (o.Invert || s.first || o.Record != nil):
		return errors.New("--count-needles cannot be used with -v, --first or --record")
	case c.Shard != nil:
		return s.checkRange()
	}
	return nil
}

// checkRange refuses what a part of an input cannot know.
func (s *settings) checkRange() error {
	c, p := &s.command, &s.command.Print
	prints := c.Report == search.Results
	for _, option := range []struct {
		name  string
		given bool
	}{
		{"-n, --column, --vimgrep and --json", prints && (p.LineNumber || p.JSON)},
		{"--first and --all without -b", prints && s.wantsOffsets() && !p.ByteOffset},
		{"-A, -B and -C", prints && s.wantsContext()},
		{"--passthru and --stop-on-nonmatch", prints && s.passthru || s.scan.Contiguous},
		{"-m and --first", s.maxCount >= 0 || s.first},
	} {
		if option.given {
			return errors.New("--range cannot be used with " + option.name + ", which count from the start of the input")
		}
	}
	return nil
}

func (s *settings) planMode() {
	c, o := &s.command, &s.scan
	// Where a match can span lines, -c counts matches unless it is told how to select lines.
	countsMatches := o.Multiline && !o.Invert && len(o.And) == 0 && len(o.Not) == 0 && o.Record == nil
	o.MaxCount, c.MaxCount, o.Ordinal = s.maxCount, s.maxCount, s.wantsOffsets()
	switch {
	case c.Report == search.NeedleCounts:
		s.planNeedleCounts()
	case c.Report == search.Results && s.wantsOffsets():
		o.Mode = records.Offsets
	case c.Report == search.Results || c.Print.Silent:
		o.Mode = records.Lines
	case s.wantsOffsets() || countsMatches && c.Report == search.Count:
		o.Mode = records.CountOffsets
	case c.Report == search.Count:
		o.Mode = records.CountLines
	default:
		o.Mode = records.AnyLine
	}
	if s.first || !c.Print.Silent && (c.Report == search.Quiet || c.Report == search.NameIfAny || c.Report == search.NameIfNone) {
		o.MaxCount = 1
	}
	c.Print.BinaryIsText = o.Binary == records.BinaryText
	if c.Print.BinaryIsText || s.strings || c.Shard != nil {
		o.BinaryBuffer = 0
	}
	s.planRipgrepBinary()
	if s.strings {
		c.Print.BinaryIsText = true
		o.Binary, o.Strings, o.BinaryNULs = records.BinaryText, true, false
	}
}

// planNeedleCounts has the selected lines shown to the counter, as far as their matches.
func (s *settings) planNeedleCounts() {
	c, o := &s.command, &s.scan
	c.Needles = search.Needles{Names: s.needleNames(), Matches: s.all || o.Multiline, Overlap: o.Overlap}
	o.Mode, o.LineNumbers, o.Overlap = records.Lines, true, false
	o.Detail = records.Detail{Spans: records.AllSpans, OnlyMatches: true, EachNeedle: true, WholeMatches: true}
	if o.Binary == records.BinaryQuiet || o.Binary == records.BinaryText {
		o.BinaryNULs, o.Binary = o.Binary == records.BinaryQuiet, records.BinaryMatches
	}
}

func (s *settings) planPrinting() {
	c, o, p := &s.command, &s.scan, &s.command.Print
	p.Heading = p.Heading && o.Mode == records.Lines && !p.EachMatch
	p.Invert, p.NullData = o.Invert, o.NullData
	if p.Silent {
		o.Replacement, o.Detail = nil, p.Detail()
		return
	}
	if c.Report != search.Results {
		p.JSON, o.Replacement = false, nil
		return
	}
	lines := func(given int64) int {
		if given < 0 {
			given = max(s.context, 0)
		}
		return int(min(given, math.MaxInt))
	}
	o.Before, o.After = lines(s.before), lines(s.after)
	p.Groups, p.Replace = s.wantsContext() && !s.noSeparator, o.Replacement != nil
	if s.dialect.isRipgrep() {
		p.Groups, p.PastLimit = p.Groups && max(o.Before, o.After) > 0, s.maxCount > 0 && o.After > 0 && !p.Multiline && !o.Contiguous
	}
	if s.passthru && !s.wantsContext() {
		o.After, o.FromStart = math.MaxInt, true
	}
	o.Detail = p.Detail()
	o.LineNumbers = p.LineNumber || p.JSON
	o.Indexes = p.JSON && !p.Ripgrep || o.Mode == records.Offsets && !p.ByteOffset
	if !p.JSON || p.Ripgrep {
		return
	}
	if o.Binary == records.BinaryQuiet || o.Binary == records.BinaryText {
		o.Binary = records.BinaryMatches
	}
	if !s.isGiven("label") {
		c.Label = "<stdin>" // as ripgrep calls it
	}
}

// selectsNothing reports whether, as grep sees it, no input needs to be read.
func (s *settings) selectsNothing() bool {
	o := &s.scan
	everything := !s.dialect.isRipgrep() && len(o.Patterns) > 0 && !o.Word && !o.Line &&
		!slices.ContainsFunc(o.Patterns, func(p string) bool { return p != "" })
	return s.maxCount == 0 || o.Invert && everything || !o.Invert && len(o.Patterns) == 0
}

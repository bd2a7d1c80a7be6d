package cli

import (
	"errors"
	"math"
	"runtime"
	"slices"

	"github.com/u16find/u16find/internal/search"
	"github.com/u16find/u16find/scan"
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
	case s.count:
		c.Report = search.Count
	}
	if err := s.checkCombination(); err != nil {
		return err
	}
	s.planMode()
	s.planPrinting()
	if c.Threads == 0 {
		c.Threads = runtime.GOMAXPROCS(0)
	}
	c.Threads, c.Forced = min(c.Threads, maxThreads), o.Encoding
	err := s.planUnpacking()
	if err != nil {
		return err
	}
	o.Pages = s.pages
	if c.Searcher, err = scan.New(*o); err != nil {
		return err
	}
	s.warnings = append(s.warnings, c.Searcher.Warnings()...)
	if s.selectsNothing() {
		c.Searcher = nil
	}
	return nil
}

func (s *settings) wantsOffsets() bool { return s.first || s.all }

func (s *settings) wantsContext() bool { return s.before >= 0 || s.after >= 0 || s.context >= 0 }

func (s *settings) checkCombination() error {
	c, o := &s.command, &s.scan
	switch {
	case (s.wantsOffsets() || o.Multiline) && (o.Invert || s.wantsContext()):
		return errors.New("-v and the context options select lines; they cannot be used with --first, --all or --multiline")
	case s.wantsOffsets() && (c.Print.JSON || c.Print.Column):
		return errors.New("--json, --column and --vimgrep print lines; they cannot be used with --first or --all")
	case o.Overlap && !s.wantsOffsets():
		return errors.New("--overlap needs --all")
	case o.Multiline && !s.wantsOffsets() && c.Report == search.Results:
		return errors.New("--multiline needs --first, --all, -c, -l, -L or -q")
	case c.Print.JSON && c.Report != search.Results && c.Report != search.Quiet:
		return errors.New("--json prints lines; it cannot be used with -c, -l or -L")
	}
	return nil
}

func (s *settings) planMode() {
	c, o := &s.command, &s.scan
	offsets := s.wantsOffsets() || o.Multiline
	o.MaxCount, c.MaxCount = s.maxCount, s.maxCount
	switch {
	case c.Report == search.Results && offsets:
		o.Mode = scan.Offsets
	case c.Report == search.Results:
		o.Mode = scan.Lines
	case offsets:
		o.Mode = scan.CountOffsets
	case c.Report == search.Count:
		o.Mode = scan.CountLines
	default:
		o.Mode = scan.AnyLine
	}
	if s.first || c.Report != search.Results && c.Report != search.Count {
		o.MaxCount = 1
	}
}

func (s *settings) planPrinting() {
	c, o, p := &s.command, &s.scan, &s.command.Print
	if c.Report != search.Results {
		p.JSON = false
		return
	}
	lines := func(given int64) int {
		if given < 0 {
			given = max(s.context, 0)
		}
		return int(min(given, math.MaxInt))
	}
	o.Before, o.After = lines(s.before), lines(s.after)
	p.Groups = s.wantsContext() && !s.noSeparator
	p.Invert, p.NullData = o.Invert, o.NullData
	o.OnlyMatches = p.OnlyMatching && !p.Column && !p.JSON
	o.Merge, o.UsesMatches = p.Bare(), p.UsesMatches()
	o.LineNumbers = p.LineNumber || p.JSON
	o.Indexes = p.JSON || o.Mode == scan.Offsets && !p.ByteOffset
	if !p.JSON {
		return
	}
	if o.Readable = true; o.Binary != scan.BinarySkip {
		o.Binary = scan.BinaryMatches
	}
	if !s.labelGiven {
		c.Label = "<stdin>" // as ripgrep calls it
	}
}

// selectsNothing reports whether, as grep sees it, no input needs to be read.
func (s *settings) selectsNothing() bool {
	o := &s.scan
	everything := len(o.Patterns) > 0 && !o.Word && !o.WholeLine &&
		!slices.ContainsFunc(o.Patterns, func(p string) bool { return p != "" })
	return s.maxCount == 0 || o.Invert && everything || !o.Invert && len(o.Patterns) == 0
}

package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/search"
	"github.com/u16find/u16find/internal/walk"
	"github.com/u16find/u16find/internal/walk/glob"
	"github.com/u16find/u16find/internal/walk/ignore"
)

// ripgrepVersion is the release whose behaviour the name rg has.
const ripgrepVersion = "15.2.0"

func ripgrepDefaults(s *settings, _ *Process) {
	c := &s.command
	c.Walk, c.Pre.Globs, c.Label = walk.RipgrepOptions(), ignore.NewList(glob.Ripgrep), "<stdin>"
	c.Conventions = search.Conventions{RemarksOnBinary: true, OmitsZero: true, UnpacksBySuffix: true, SkipsFoundOutput: true, NumbersErrors: true}
	c.Print.Ripgrep, c.Print.ToUTF8 = true, true
	s.scan.KeepCR, s.scan.Unmended, s.scan.Rust.AlsoPerl, s.unpack.NoArchives = true, true, true, true
	s.scan.HeedsBOM = true
	s.escapeBinary, s.noProgress = true, true
	s.usePalette()
	// A reader that has had enough is no failure, so the process must live to say so.
	surviveClosedPipe()
}

// inferRipgrepDefaults fills in what ripgrep derives from other options and from its streams.
func inferRipgrepDefaults(s *settings, p *Process) error {
	c, o, out := &s.command, &s.scan, &s.command.Print
	c.Walk.Filter.Packed, c.Walk.Ignore.NoMessages = nil, c.Walk.Ignore.NoMessages || c.NoMessages
	namesStdin := slices.Contains(c.Operands, "-")
	if namesStdin && s.consumesStdin() {
		return errors.New("error: attempted to read patterns from stdin while also searching stdin")
	}
	onlyStdin := len(c.Operands) == 1 && namesStdin || c.Walk.Directories != walk.Recurse
	s.needsInput = len(c.Operands) == 0 && !onlyStdin

	shown := isTerminal(p.Stdout)
	out.Column = out.Column || out.EachMatch && !s.isGiven("column")
	out.Heading = out.Heading || shown && !s.isGiven("heading")
	if !s.isGiven("line-number", "no-line-number", "pretty") {
		out.LineNumber = out.JSON || out.Column || out.EachMatch || shown && !onlyStdin
	}
	if out.EachMatch && c.Names == search.NamesIfNeeded {
		c.Names = search.NamesAlways
	}
	if _, set := p.LookupEnv("NO_COLOR"); set && s.color == "auto" {
		s.color = "never"
	}
	out.CRLF, c.SeeksAbsence = !o.KeepCR, s.list == search.NameIfNone
	c.CountsMatches = s.count && (c.CountsMatches || out.OnlyMatching)
	s.printsStats = s.printsStats && !out.JSON

	if o.Forced == charset.UTF8 { // a BOM outranks it, so it only rules out code pages
		o.Forced, o.Pages.Fallback, o.ReplacesInvalid = charset.Auto, charset.Raw, true
	}
	if o.Rust.Fixed {
		s.setEngine(match.Rust, false)
	}
	if o.Rust.BanNUL = o.Binary != records.BinaryText && !o.NullData; o.Rust.BanNUL {
		c.SkipsFoundBinary, o.BinaryBuffer = !s.searchesBinary, ripgrepBuffer
		if !namesStdin && !onlyStdin && s.ripgrepWouldMap() {
			o.BinaryHead = ripgrepBuffer
		}
	}
	return nil
}

// Ripgrep maps up to mappedOperands files unasked. It reads ripgrepBuffer bytes at a time, and looks
// for a NUL in only that much of a mapping.
const mappedOperands, ripgrepBuffer = 10, 64 << 10

// ripgrepWouldMap reports whether ripgrep would map the files, which changes what it takes for binary.
func (s *settings) ripgrepWouldMap() bool {
	c := &s.command
	switch {
	case c.Mapping == input.MapNever || c.Pre.Command != "":
		return false
	case c.Mapping == input.MapAlways:
		return true
	}
	return len(c.Operands) > 0 && len(c.Operands) <= mappedOperands && !slices.ContainsFunc(c.Operands, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular()
	})
}

// planBorrowed reconciles those options of ripgrep that work under any name.
func (s *settings) planBorrowed() error {
	c, o, out := &s.command, &s.scan, &s.command.Print
	out.Ripgrep = out.Ripgrep || !out.JSON && (out.Trim || out.Preview || s.palette != nil)
	c.CountsMatches = c.CountsMatches && !o.Invert
	// Lines must be gone through, though none is printed, wherever their matches are counted.
	out.CountMatches = s.printsStats
	hasFigures := s.printsStats || out.JSON && out.Ripgrep
	if hasFigures && c.Report == search.Quiet {
		c.Report, out.Silent = search.Results, true
	}
	countsLines := c.Report == search.Count && !s.wantsOffsets() && c.Edit == nil
	if countsLines && (c.CountsMatches || out.Ripgrep && o.Multiline) || hasFigures && c.Report != search.Results {
		out.Silent = true
	}
	c.CountsMatches = c.CountsMatches && out.Silent
	if o.Rust.DotAll && o.Multiline && (o.Syntax == match.Basic || o.Syntax == match.Extended) {
		return errors.New("--multiline-dotall cannot be used with -G or -E; use -P")
	}
	return nil
}

// planRipgrepBinary settles how much of binary data is searched, where it is not skipped.
func (s *settings) planRipgrepBinary() {
	c, o := &s.command, &s.scan
	if o.Binary == records.BinaryQuiet && (c.Print.Silent || c.RemarksOnBinary && (c.Print.JSON || c.Report != search.Results)) {
		// Ripgrep takes NUL for a line's end in what it reads, but not in an operand, which it maps.
		o.Binary, o.BinaryNULs = records.BinaryText, !c.SkipsFoundBinary
	}
}

// planSpanning follows ripgrep in taking lines singly, despite --multiline, if no match can span them.
func (s *settings) planSpanning() {
	c, o := &s.command, &s.scan
	if c.Print.Multiline = o.Multiline; !c.Print.Ripgrep || !o.Multiline {
		return
	}
	pattern, err := match.Compile(s.query().Spec)
	if c.Print.Multiline = err == nil && pattern.SeesLineEnds(); !c.Print.Multiline { // the error comes again
		return
	}
	c.CountsMatches = c.CountsMatches || c.Report == search.Count && !o.Invert
	if o.Rust.BanNUL { // it then reads each input whole, and treats that as a mapping
		o.BinaryHead = ripgrepBuffer
	}
}

// planEngines is plan, with a second try in Perl's syntax if that is allowed. The
// patterns' faults are worded as editors expect them of ripgrep.
func (s *settings) planEngines() error {
	// Ripgrep puts Perl's patterns in groups and joins them, so they number their groups together.
	s.joinsPatterns = s.scan.Rust.AlsoPerl && len(s.scan.Patterns) > 1 && slices.ContainsFunc(s.scan.Patterns, hasGroup)
	second := *s
	err := s.plan()
	switch {
	case err == nil:
		return nil
	case s.fallsBackToPerl && s.scan.Syntax == match.Rust:
		*s = second
		s.scan.Syntax = match.Perl
		s.scan.Fold = s.scan.Fold || s.smartCase && s.allLowerCase()
		perl := s.plan()
		if perl == nil {
			return nil
		}
		return linesError("regex could not be compiled with either the default regex engine or with PCRE2.\n\n" +
			"default regex engine error:\n" + err.Error() + "\n\nPCRE2 regex engine error:\n" + perlFault(perl))
	case s.scan.Syntax == match.Rust:
		return linesError(err.Error())
	case s.dialect.isRipgrep():
		*s = second
		if s.joinsPatterns = true; s.plan() == nil { // a pattern may close that group, as )( does
			return nil
		}
		return errors.New(perlFault(err))
	}
	return s.locate(err)
}

func hasGroup(pattern string) bool { return strings.Contains(pattern, "(") }

func perlFault(err error) string { return "PCRE2: error compiling pattern: " + err.Error() }

// A linesError is a message that is laid out on several lines.
type linesError string

func (e linesError) Error() string { return string(e) }

// completeLink fills in what hyperlinks say of this machine.
func (s *settings) completeLink(p *Process) {
	if s.link.Uses("host") {
		s.link.Host, _ = os.Hostname() // without one, a link is to the local machine
		if s.hostnameCommand != "" {
			name, err := exec.Command(s.hostnameCommand).Output()
			if err != nil {
				s.say(p, fmt.Sprintf("warning: --hostname-bin: %v", err))
			} else {
				s.link.Host = strings.TrimSpace(string(name))
			}
		}
	}
	if distribution := p.getenv("WSL_DISTRO_NAME"); distribution != "" {
		s.link.WSLPrefix = "wsl$/" + distribution
	}
}

// query returns what to search for, with those of ripgrep's options that only Rust's syntax
// takes put in the terms of the others.
func (s *settings) query() pipeline.Options {
	o := s.scan
	o.Bytes = o.Bytes || o.Rust.NoUnicode && o.Syntax != match.Rust
	if o.Syntax != match.Perl {
		return o
	}
	if s.joinsPatterns {
		o.Patterns, o.Sources = []string{"(?:" + strings.Join(o.Patterns, ")|(?:") + ")"}, nil
	}
	if o.Multiline && o.Rust.DotAll {
		o.Patterns = slices.Clone(o.Patterns)
		for i := range o.Patterns {
			o.Patterns[i] = "(?s)" + o.Patterns[i]
		}
	}
	return o
}

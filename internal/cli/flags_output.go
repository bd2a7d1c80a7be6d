package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/search"
)

var outputFlags = [...]flag{
	{long: "count", short: "c", help: "print only the number of results in each input", toggle: func(s *settings) *bool { return &s.count }},
	{long: "count-needles", help: "print COUNT:NEEDLE for each needle that occurs",
		manual: "Each needle gets the count that -c would give it alone: of lines, or with --all of matches."},
	{long: "files-with-matches", short: "l", help: "print only the names of inputs with a result",
		on: func(s *settings) { s.list = search.NameIfAny }},
	{long: "files-without-match", short: "L", help: "print only the names of inputs with none",
		on: func(s *settings) { s.list = search.NameIfNone }},
	{long: "quiet", short: "q", alias: "silent", help: "print nothing, and exit at the first result",
		toggle: func(s *settings) *bool { return &s.quiet }},
	{long: "max-count", short: "m", arg: "NUM", help: "stop reading an input after NUM results",
		manual: "A seekable standard input is left just after the last selected line.",
		set: func(s *settings, v string) (err error) {
			if s.maxCount, err = parseCount(v); err != nil {
				return errors.New("invalid max count")
			}
			return nil
		}},
	{long: "only-matching", short: "o", help: "print each match, not its line",
		toggle: func(s *settings) *bool { return &s.command.Print.OnlyMatching }},
	{long: "replace", arg: "TEMPLATE", help: "print TEMPLATE in place of each match",
		manual: "$0 is the match, $1 or ${1} a group, ${name} a named group and $$ a dollar sign. No file is changed without --in-place.",
		set:    (*settings).setReplacement},
	{long: "max-columns", short: "M", arg: "NUM", help: "print long lines as excerpts of NUM characters",
		manual: "A longer line is cut to about NUM characters around each match, with an ellipsis at the cuts. 0 sets no limit.",
		set:    func(s *settings, v string) error { return parseWhole("max-columns", v, &s.command.Print.MaxColumns) }},
	{long: "to-utf8", help: "convert lines in a code page to UTF-8 (the default)",
		manual: "Under the names of grep it is not the default for a pipe or a file.",
		toggle: func(s *settings) *bool { return &s.command.Print.ToUTF8 }},
	{long: "no-to-utf8", help: "print them as stored",
		manual: "A terminal, --json and --replace still get UTF-8, and so does wide text.",
		on:     func(s *settings) { s.command.Print.ToUTF8 = false }},
	{long: "strings", help: "search binary data as the list of its strings",
		manual: "Each 8-bit or UTF-16 string of four characters or more is a line, so context and -b are readable. It cannot be combined with -z.",
		toggle: func(s *settings) *bool { return &s.strings }},
	{long: "line-number", short: "n", help: "print line numbers", toggle: func(s *settings) *bool { return &s.command.Print.LineNumber }},
	{long: "byte-offset", short: "b", help: "print offsets in bytes as stored",
		manual: "They count the BOM, and apply after decompression.",
		toggle: func(s *settings) *bool { return &s.command.Print.ByteOffset }},
	{long: "column", help: "print the column of the first match; implies -n",
		manual: "Columns count characters, from 1.",
		on:     func(s *settings) { s.command.Print.Column, s.command.Print.LineNumber = true, true }},
	{long: "vimgrep", help: "print NAME:LINE:COLUMN:TEXT for every match",
		manual: "Its columns count bytes of the printed line, as Vim does.",
		on: func(s *settings) {
			p := &s.command.Print
			p.EachMatch, p.Column, p.LineNumber, s.command.Names = true, true, true, search.NamesAlways
		}},
	{long: "json", help: "print JSON Lines, in ripgrep's format",
		manual: "Each match also has encoding, and each submatch byte_offset, byte_length, utf16_index and needle, the index of its needle from 0.",
		toggle: func(s *settings) *bool { return &s.command.Print.JSON }},
	{long: "with-filename", short: "H", help: "print the input's name with each result",
		on: func(s *settings) { s.command.Names = search.NamesAlways }},
	{long: "no-filename", short: "h", help: "never print it", on: func(s *settings) { s.command.Names = search.NamesNever }},
	{long: "heading", help: "print the name once, above the input's lines",
		toggle: func(s *settings) *bool { return &s.command.Print.Heading }},
	{long: "label", arg: "NAME", help: "call standard input NAME",
		text: func(s *settings) *string { return &s.command.Label }},
	{long: "null", short: "Z", help: "print NUL after each name", toggle: func(s *settings) *bool { return &s.command.Print.NullName }},
	{long: "initial-tab", short: "T", help: "line the text up after a tab", toggle: func(s *settings) *bool { return &s.command.Print.InitialTab }},
	{long: "color", alias: "colour", arg: "WHEN", optional: true, choices: "auto always never",
		help:   "colour the output: auto (the default), always or never",
		manual: "Auto colours a terminal unless NO_COLOR is set. GREP_COLORS sets the colours.",
		set: func(s *settings, v string) error {
			names := strings.Fields("auto always never tty yes no if-tty force none")
			i := slices.Index(names, strings.ToLower(v))
			if i < 0 {
				return fmt.Errorf("invalid argument '%s' for '--color': want one of auto, always, never", v)
			}
			s.color = names[i%3]
			return nil
		}},
	{long: "line-buffered", help: "write each line as soon as it is found",
		manual: "Even without it, results are written before any wait for input.",
		toggle: func(s *settings) *bool { return &s.command.Print.LineBuffered }},
	{long: "no-messages", short: "s", help: "say nothing of files that cannot be read",
		toggle: func(s *settings) *bool { return &s.command.NoMessages }},
	{long: "unix-byte-offsets", short: "u",
		on: func(s *settings) { s.warnings = append(s.warnings, "--unix-byte-offsets (-u) is obsolete") }},
}

var contextFlags = [...]flag{
	{long: "after-context", short: "A", arg: "NUM", help: "print NUM lines after each selected line",
		set: func(s *settings, v string) error { return parseContext(v, &s.after) }},
	{long: "before-context", short: "B", arg: "NUM", help: "print NUM lines before it",
		set: func(s *settings, v string) error { return parseContext(v, &s.before) }},
	{long: "context", short: "C", arg: "NUM", help: "print NUM lines on both sides; -NUM does the same",
		set: func(s *settings, v string) error { return parseContext(v, &s.context) }},
	{long: "group-separator", arg: "TEXT", help: "print TEXT between groups of lines, not --",
		set: func(s *settings, v string) error {
			s.command.Print.GroupSeparator, s.noSeparator = v, false
			return nil
		}},
	{long: "no-group-separator", help: "print nothing between them", toggle: func(s *settings) *bool { return &s.noSeparator }},
}

var offsetFlags = [...]flag{
	{long: "range", arg: "RANGE", help: "search bytes START:END, or part K/N, of each file",
		manual: "Only the lines or records that start there are searched, so parts 1/N to N/N add up to the whole. " +
			"START and END may be left out, or end in K, M, G or T. What cannot be cut goes whole to the range that starts at 0: " +
			"compressed input or a pipe. Where a match can span lines, the input before the range is read too, " +
			"and lines that a match joins belong to the range of the first.",
		set: func(s *settings, v string) (err error) {
			s.command.Shard, err = parseRange(v)
			return err
		}},
	{long: "first", help: "print the offset of each input's first match",
		manual: "An offset counts UTF-16 code units from the start of the text, as IndexOf does in .NET, Java and " +
			"JavaScript; with -b, stored bytes. The format is [NAME:][LINE:]OFFSET.",
		on: func(s *settings) { s.first, s.all = true, false }},
	{long: "all", help: "print the offset of every match",
		manual: "-c then counts matches, and -m caps them.",
		on:     func(s *settings) { s.first, s.all = false, true }},
	{long: "overlap", help: "with --all, let matches of fixed needles overlap",
		toggle: func(s *settings) *bool { return &s.scan.Overlap }},
}

func (s *settings) setReplacement(v string) error {
	s.scan.Replacement = &v
	return nil
}

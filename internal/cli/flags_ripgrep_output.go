package cli

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/search"
)

var ripgrepOutputFlags = [...]flag{
	{long: "after-context", short: "A", arg: "NUM", help: "print NUM lines after each match",
		set: func(s *settings, v string) error { return parseNumber(v, &s.after) }},
	{long: "before-context", short: "B", arg: "NUM", help: "print NUM lines before it",
		set: func(s *settings, v string) error { return parseNumber(v, &s.before) }},
	{long: "context", short: "C", arg: "NUM", help: "print NUM lines on both sides",
		set: func(s *settings, v string) error { return parseNumber(v, &s.context) }},
	{long: "passthru", alias: "passthrough", help: "print every line, matching or not",
		on: func(s *settings) { s.passthru, s.before, s.after, s.context = true, -1, -1, -1 }},
	{long: "line-number", short: "n", help: "print line numbers, as on a terminal", on: func(s *settings) { s.command.Print.LineNumber = true }},
	{long: "no-line-number", short: "N", help: "never print them", on: func(s *settings) { s.command.Print.LineNumber = false }},
	{long: "column", negation: "no-column", help: "print the column of the first match, in bytes",
		toggle: func(s *settings) *bool { return &s.command.Print.Column }},
	{long: "byte-offset", short: "b", negation: "no-byte-offset", help: "print offsets in bytes as stored",
		toggle: func(s *settings) *bool { return &s.command.Print.ByteOffset }},
	{long: "with-filename", short: "H", help: "print the file's name with each result",
		on: func(s *settings) { s.command.Names = search.NamesAlways }},
	{long: "no-filename", short: "I", help: "never print it", on: func(s *settings) { s.command.Names = search.NamesNever }},
	{long: "heading", negation: "no-heading", help: "print it once, above the file's lines, as on a terminal",
		toggle: func(s *settings) *bool { return &s.command.Print.Heading }},
	{long: "null", short: "0", help: "print NUL after each name", toggle: func(s *settings) *bool { return &s.command.Print.NullName }},
	{long: "path-separator", arg: "BYTE", help: "print names with BYTE between their parts", set: (*settings).setPathSeparator},
	{long: "only-matching", short: "o", help: "print each match, not its line",
		toggle: func(s *settings) *bool { return &s.command.Print.OnlyMatching }},
	{long: "vimgrep", help: "print NAME:LINE:COLUMN:TEXT for every match", toggle: func(s *settings) *bool { return &s.command.Print.EachMatch }},
	{long: "replace", short: "r", arg: "TEMPLATE", help: "print TEMPLATE, which may have $1 or $name, for each match",
		set: (*settings).setReplacement},
	{long: "max-columns", short: "M", arg: "NUM", help: "leave out lines of more than NUM bytes",
		set: func(s *settings, v string) error { return parseNumber(v, &s.command.Print.MaxColumns) }},
	{long: "max-columns-preview", negation: "no-max-columns-preview", help: "print the start of a line that -M leaves out",
		toggle: func(s *settings) *bool { return &s.command.Print.Preview }},
	{long: "trim", negation: "no-trim", help: "print lines without their indent", toggle: func(s *settings) *bool { return &s.command.Print.Trim }},
	{long: "include-zero", negation: "no-include-zero", help: "print counts of 0 too", turn: func(s *settings, on bool) { s.command.OmitsZero = !on }},
	{long: "context-separator", arg: "TEXT", help: "print TEXT between groups of lines, not --",
		set: func(s *settings, v string) error {
			s.command.Print.GroupSeparator, s.noSeparator = unescape(v), false
			return nil
		}},
	{long: "no-context-separator", help: "print nothing between them", toggle: func(s *settings) *bool { return &s.noSeparator }},
	{long: "field-match-separator", arg: "TEXT", help: "print TEXT between the fields of a match, not :",
		set: func(s *settings, v string) error { return s.setFieldSeparator(0, v) }},
	{long: "field-context-separator", arg: "TEXT", help: "print TEXT between those of context, not -",
		set: func(s *settings, v string) error { return s.setFieldSeparator(1, v) }},
	{long: "color", arg: "WHEN", choices: "auto never always ansi", help: "colour the output: auto, never, always or ansi",
		pick: func(s *settings, i int) { s.color = [...]string{"auto", "never", "always", "always"}[i] }},
	{long: "colors", arg: "SPEC", help: "set a colour, as in match:fg:blue, line:style:bold or path:none",
		set: func(s *settings, v string) error { return s.usePalette().Set(v) }},
	{long: "pretty", short: "p", help: "the same as --color=always --heading --line-number",
		on: func(s *settings) { s.color, s.command.Print.Heading, s.command.Print.LineNumber = "always", true, true }},
	{long: "hyperlink-format", arg: "FORMAT", choices: print.LinkAliases, help: "with colour, make names links, such as file://{host}{path}#{line}",
		set: func(s *settings, v string) (err error) {
			s.usePalette()
			s.link, err = print.ParseLinkFormat(v)
			return err
		}},
	{long: "hostname-bin", arg: "COMMAND", help: "run COMMAND for the {host} of links", text: func(s *settings) *string { return &s.hostnameCommand }},
	{long: "line-buffered", negation: "no-line-buffered", help: "write each line as soon as it is found",
		turn: func(s *settings, on bool) { s.command.Print.LineBuffered, s.blockBuffered = on, false }},
	{long: "block-buffered", negation: "no-block-buffered", help: "write in blocks, even to a terminal",
		turn: func(s *settings, on bool) { s.command.Print.LineBuffered, s.blockBuffered = false, on }},
}

// usePalette makes the colours ripgrep's rather than grep's.
func (s *settings) usePalette() *print.Palette {
	if s.palette == nil {
		s.palette = print.NewPalette(runtime.GOOS)
	}
	return s.palette
}

func (s *settings) setFieldSeparator(kind int, text string) error {
	p := &s.command.Print
	if p.FieldSeparators == nil {
		p.FieldSeparators = &[2]string{":", "-"}
	}
	p.FieldSeparators[kind] = unescape(text)
	return nil
}

func (s *settings) setPathSeparator(text string) error {
	separator := unescape(text)
	if len(separator) > 1 {
		return fmt.Errorf("a path separator must be one byte, unlike '%s'; if the shell has expanded a /, write //", text)
	}
	s.command.Print.PathSeparator = (separator + "\x00")[0]
	return nil
}

// unescape reads \t, \n, \r, \0, \\ and \xHH. Any other backslash stands for itself.
func unescape(text string) string {
	var plain []byte
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' && i+1 < len(text) {
			if k := strings.IndexByte(`tnr0\`, text[i+1]); k >= 0 {
				c, i = "\t\n\r\x00\\"[k], i+1
			} else if i+3 < len(text) && text[i+1] == 'x' {
				if n, err := strconv.ParseUint(text[i+2:i+4], 16, 8); err == nil {
					c, i = byte(n), i+3
				}
			}
		}
		plain = append(plain, c)
	}
	return string(plain)
}

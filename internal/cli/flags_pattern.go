package cli

import (
	"github.com/u16find/u16find/scan"
)

var patternFlags = [...]flag{
	{long: "fixed-strings", short: "F", alias: "fixed-regexp", help: "needles are fixed strings (the default)",
		manual: "They are compared code unit by code unit, with no normalisation and no locale.",
		on:     func(s *settings) { s.setSyntax(scan.Fixed) }},
	{long: "basic-regexp", short: "G", help: "needles are basic regular expressions",
		manual: "The last of -F, -G, -E and -P wins.",
		on:     func(s *settings) { s.setSyntax(scan.Basic) }},
	{long: "extended-regexp", short: "E", help: "needles are extended regular expressions",
		on: func(s *settings) { s.setSyntax(scan.Extended) }},
	{long: "perl-regexp", short: "P", help: "needles are Perl regular expressions",
		manual: "A match that runs away is an error that names the line.",
		on:     func(s *settings) { s.setSyntax(scan.Perl) }},
	{long: "regexp", short: "e", arg: "NEEDLES", help: "search for NEEDLES, one to a line",
		manual: "It may be repeated. Among several needles the leftmost match wins, then the longest.",
		set: func(s *settings, v string) error {
			s.patterns = append(s.patterns, patternSource{text: v})
			return nil
		}},
	{long: "file", short: "f", arg: "FILE", help: "take needles from FILE, one to a line",
		manual: "FILE may be in any encoding that an input may, with a BOM or CRLF. - is standard input.",
		set: func(s *settings, v string) error {
			s.patterns = append(s.patterns, patternSource{text: v, isFile: true})
			return nil
		}},
	{long: "ignore-case", short: "iy", help: "ignore case, by Unicode simple case folding",
		on: func(s *settings) { s.scan.IgnoreCase = true }},
	{long: "smart-case", short: "S", help: "ignore case unless a needle has a capital",
		manual: "In a regular expression, only letters that stand for themselves count. The last of -i and -S wins.",
		on:     func(s *settings) { s.scan.IgnoreCase, s.smartCase = false, true }},
	{long: "no-ignore-case", help: "undo -i and -S", on: func(s *settings) { s.scan.IgnoreCase, s.smartCase = false, false }},
	{long: "word-regexp", short: "w", help: "match only whole words",
		manual: "Words are made of Unicode letters, digits and the underscore.",
		on:     func(s *settings) { s.scan.Word = true }},
	{long: "line-regexp", short: "x", help: "match only whole lines", on: func(s *settings) { s.scan.WholeLine = true }},
	{long: "invert-match", short: "v", help: "select the lines that do not match", on: func(s *settings) { s.scan.Invert = true }},
	{long: "null-data", short: "z", help: "lines end with NUL, not newline",
		manual: "Only a BOM or --encoding then makes an input wide.",
		on:     func(s *settings) { s.scan.NullData = true }},
}

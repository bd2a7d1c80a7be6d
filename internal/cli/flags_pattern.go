package cli

import (
	"fmt"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/match/disguise"
)

var patternFlags = [...]flag{
	{long: "fixed-strings", short: "F", alias: "fixed-regexp", help: "needles are fixed strings (the default)",
		manual: "They are compared code unit by code unit, with no normalisation and no locale.",
		on:     func(s *settings) { s.scan.Syntax = match.Fixed }},
	{long: "basic-regexp", short: "G", help: "needles are basic regular expressions",
		manual: "The last of -F, -G, -E and -P wins. Under -G and -E, \\d is a digit, \\D anything else and \\t a tab, except under the names of grep.",
		on:     func(s *settings) { s.scan.Syntax = match.Basic }},
	{long: "extended-regexp", short: "E", help: "needles are extended regular expressions",
		on: func(s *settings) { s.scan.Syntax = match.Extended }},
	{long: "perl-regexp", short: "P", help: "needles are Perl regular expressions",
		manual: "A match that runs away is an error that names the line.",
		on:     func(s *settings) { s.scan.Syntax = match.Perl }},
	{long: "regexp", short: "e", arg: "NEEDLES", help: "search for NEEDLES, one to a line",
		manual: "It may be repeated. Among several needles the leftmost match wins, then the longest.",
		set:    (*settings).takePattern},
	{long: "file", short: "f", arg: "FILE", help: "take needles from FILE, one to a line",
		manual: "FILE may be in any encoding that an input may, with a BOM or CRLF. - is standard input. " +
			"Lines that are empty or all blanks are skipped, except under the names of grep.",
		set: (*settings).takePatternFile},
	{long: "ignore-case", short: "iy", help: "ignore case, by Unicode simple case folding",
		toggle: func(s *settings) *bool { return &s.scan.Fold }},
	{long: "smart-case", short: "S", help: "ignore case unless a needle has a capital",
		manual: "In a regular expression, only letters that stand for themselves count. The last of -i and -S wins.",
		on:     func(s *settings) { s.scan.Fold, s.smartCase = false, true }},
	{long: "no-ignore-case", help: "undo -i and -S", on: func(s *settings) { s.scan.Fold, s.smartCase = false, false }},
	{long: "loose", help: "ignore case, accents, width and the invisible",
		manual: "A fixed needle is found as a browser's search finds it. Also ignored are Arabic and Hebrew vowel marks, composition, ligatures, " +
			"hiragana against katakana, typographic quotes, dashes and spaces, and colour codes inside the phrase. " +
			"A mark that makes another letter still counts: that of the Cyrillic short i, Japanese voicing, and Indic and Thai vowels. " +
			"A match includes the marks that follow it.",
		toggle: func(s *settings) *bool { return &s.scan.Loose }},
	{long: "word-regexp", short: "w", help: "match only whole words",
		manual: "Words are made of Unicode letters, digits and the underscore.",
		toggle: func(s *settings) *bool { return &s.scan.Word }},
	{long: "line-regexp", short: "x", help: "match only whole lines", toggle: func(s *settings) *bool { return &s.scan.Line }},
	{long: "invert-match", short: "v", help: "select the lines that do not match", toggle: func(s *settings) *bool { return &s.scan.Invert }},
	{long: "and", arg: "NEEDLE", help: "a selected line must also hold NEEDLE",
		manual: "It may be repeated. NEEDLE is read like the main needle, with -E, -i and -w, but is not highlighted or printed by -o.",
		set: func(s *settings, v string) error {
			s.scan.And = append(s.scan.And, v)
			return nil
		}},
	{long: "not", arg: "NEEDLE", help: "a selected line must not hold NEEDLE",
		manual: "It may be repeated. -v inverts only the main needle, not --and or --not.",
		set: func(s *settings, v string) error {
			s.scan.Not = append(s.scan.Not, v)
			return nil
		}},
	{long: "record", arg: "ERE", help: "select whole records, which start at ERE",
		manual: "A record starts at each line that matches the extended regular expression ERE, to which -i, -w and -x do not apply. " +
			"Selection, -v, -c, -m, --and, --not and context then work on records, and each printed line keeps its own number. " +
			"--max-line bounds a record that is printed.",
		set: func(s *settings, v string) error {
			s.scan.Record = &v
			return nil
		}},
	{long: "multiline", help: "let a match span lines",
		manual: "A needle is taken whole, and a newline in it matches LF or CRLF; under -U, --first and --all a CR is ordinary text. " +
			"Every line that a match touches is selected, and -c counts matches.",
		toggle: func(s *settings) *bool { return &s.scan.Multiline }},
	{long: "bytes", help: "input and needles are bytes, as in LC_ALL=C grep",
		manual: "Nothing is detected or converted: each byte is a character, only ASCII has case and classes, and a CR is ordinary text. " +
			"Under the names of grep, LC_ALL=C or POSIX does this for input that is not wide text.",
		on: (*settings).setBytes},
	{long: "hex", help: "needles are hexadecimal bytes, with ?? for any",
		manual: "Spaces between bytes are ignored. It implies --bytes. A newline is a byte like any other, and a match selects the line in which it starts.",
		on: func(s *settings) {
			s.scan.Syntax = match.Hex
			s.setBytes()
		}},
	{long: "also", arg: "LIST", choices: disguise.Names, help: "also seek base64, hex, escapes, nfd, defanged, or all",
		manual: "Each fixed needle is also sought in these spellings. base64 and hex are of its UTF-8 and its UTF-16LE; " +
			"base64 may be wrapped, and hex may have commas and the continuations of a .reg file; " +
			"escapes are JSON's, a URL's, HTML's, \\xHH, quoted-printable's and RTF's; " +
			"defanged takes hxxp://a[.]b and http://a.b alike, in the needle or in the text; " +
			"nfd is its composed and decomposed form. -w and -x apply only to the needle itself, nfd and defanged.",
		set: func(s *settings, v string) error {
			set, err := disguise.Parse(v)
			if err != nil {
				return fmt.Errorf("invalid argument '%s' for '--also': %w", v, err)
			}
			s.scan.Also |= set
			return nil
		}},
	{long: "null-data", short: "z", help: "lines end with NUL, not newline",
		manual: "Only a BOM or --encoding then makes an input wide.",
		toggle: func(s *settings) *bool { return &s.scan.NullData }},
}

func (s *settings) setBytes() { s.scan.Bytes, s.scan.Forced, s.scan.KeepCR = true, charset.Raw, true }

func (s *settings) takePattern(v string) error {
	s.patterns = append(s.patterns, patternSource{text: v})
	return nil
}

func (s *settings) takePatternFile(v string) error {
	s.patterns = append(s.patterns, patternSource{text: v, isFile: true})
	return nil
}

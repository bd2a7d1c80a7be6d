package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/records"
)

var encodingFlags = [...]flag{
	{long: "encoding", arg: "NAME", help: "read every input as NAME; list prints the names",
		choices: "auto none list binary utf-8 utf-16 utf-16le utf-16be utf-32 utf-32le utf-32be ibm037 ibm1047 " + commonCodePages,
		manual: "NAME is a UTF form, a WHATWG label, a DOS or EBCDIC code page, or a Windows code page number such as 1251. " +
			"Auto, the default, detects the encoding; none means raw bytes; " +
			"binary searches for UTF-8 and both forms of UTF-16 at every alignment.",
		set: (*settings).setEncoding},
	{long: "ignore-bom", help: "let a code page given to --encoding outrank a BOM",
		manual: "Otherwise an input that starts with a BOM is detected as usual, and the page serves only its 8-bit lines that are not UTF-8.",
		toggle: func(s *settings) *bool { return &s.scan.IgnoreBOM }},
	{long: "fallback-encoding", arg: "LIST", choices: "auto none " + commonCodePages,
		help: "the code pages for lines that are not UTF-8",
		manual: "Auto, the default, detects the code page of such lines. A comma-separated LIST limits the choice, " +
			"and none leaves them as bytes. " +
			"Under the names of grep the default is windows-1252, for needles beyond ASCII only.",
		set: (*settings).setFallback},
	{long: "binary-files", arg: "TYPE", choices: "binary text without-match",
		help:   "treat binary data as binary, text or without-match",
		manual: "With binary, the default, a message on standard error stands in for its lines.",
		set: func(s *settings, v string) error {
			i := slices.Index([]string{"binary", "text", "without-match"}, v)
			if i < 0 {
				return errors.New("unknown binary-files type")
			}
			s.scan.Binary = [...]records.BinaryFiles{records.BinaryQuiet, records.BinaryText, records.BinarySkip}[i]
			return nil
		}},
	{long: "text", short: "a", help: "print the lines of binary data, and its wide strings",
		manual: "On a terminal their control characters are spelled out, as in \\x1b.",
		on:     func(s *settings) { s.scan.Binary = records.BinaryText }},
	{long: "skip-binary", noLong: true, short: "I", help: "take binary data to have no match",
		on: func(s *settings) { s.scan.Binary = records.BinarySkip }},
	{long: "binary", short: "U", help: "treat the CR of CRLF as ordinary text", toggle: func(s *settings) *bool { return &s.scan.KeepCR }},
}

const commonCodePages = "windows-1250 windows-1251 windows-1252 cp437 cp850 cp866 koi8-r shift_jis euc-jp gbk gb18030 big5 euc-kr"

func (s *settings) setEncoding(label string) (err error) {
	s.encodingList = strings.EqualFold(label, "list")
	if s.encodingList {
		return nil
	}
	s.scan.Forced, err = s.lookUpEncoding(label, "--encoding")
	return err
}

func (s *settings) lookUpEncoding(label, option string) (charset.Encoding, error) {
	e, err := charset.Lookup(label)
	if err != nil {
		return e, fmt.Errorf("unknown encoding %q for '%s'; try '%s --encoding list'", label, option, s.dialect.name)
	}
	return e, nil
}

func (s *settings) setFallback(list string) error {
	const option = "--fallback-encoding"
	labels := strings.Split(list, ",")
	var pages []charset.Encoding
	for _, label := range labels {
		if strings.TrimSpace(label) == "" {
			return fmt.Errorf("invalid argument %q for '%s': a name is missing", list, option)
		}
		e, err := s.lookUpEncoding(label, option)
		if err != nil {
			return err
		}
		switch standsAlone := e == charset.Auto || e == charset.Raw || e == charset.UTF8; {
		case standsAlone && len(labels) > 1:
			return fmt.Errorf("invalid argument %q for '%s': a list takes only code pages, not %v", list, option, e)
		case !standsAlone && !e.ExtendsASCII():
			return fmt.Errorf("invalid argument %q for '%s': the fallback encoding must be a code page that extends ASCII; "+
				"name %v with --encoding", list, option, e)
		}
		pages = append(pages, e)
	}
	if len(pages) == 1 {
		s.scan.Pages.Fallback, s.scan.Pages.Choices = pages[0], nil
	} else {
		s.scan.Pages.Fallback, s.scan.Pages.Choices = charset.Auto, pages
	}
	return nil
}

// pageOfList returns the encoding of those lines of a list of needles that are not UTF-8.
func (s *settings) pageOfList(list []string) charset.Encoding {
	if s.scan.Pages.Fallback != charset.Auto {
		return s.scan.Pages.Fallback
	}
	return cmp.Or(codepage.NewContext(s.scan.Pages.Choices).After([]byte(strings.Join(list, "\n"))).Best(), charset.Windows1252)
}

// encodingListText returns a line for each encoding: its name, whether it is
// detected, and its other names.
func encodingListText() string {
	var text strings.Builder
	for value, names := range charset.Names() {
		how := ""
		if e := charset.Encoding(value); slices.Contains(charset.Detected(), e) || charset.UTF8 <= e && e <= charset.UTF32BE {
			how = "detected"
		}
		text.WriteString(strings.TrimSpace(fmt.Sprintf("%-15s %-9s %s", names[0], how, strings.Join(names[1:], " "))) + "\n")
	}
	return text.String()
}

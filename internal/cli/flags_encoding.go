package cli

import (
	"errors"
	"slices"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

var encodingFlags = [...]flag{
	{long: "encoding", own: true, arg: "NAME", help: "read every input as NAME; none means raw bytes",
		choices: "auto none binary utf-8 utf-16 utf-16le utf-16be utf-32 utf-32le utf-32be " + commonCodePages,
		manual: "NAME is a UTF form, a WHATWG label, or cp437, cp850 or cp852. Auto, the default, detects the encoding; " +
			"binary searches for UTF-8 and both forms of UTF-16 at every alignment.",
		set: func(s *settings, v string) (err error) {
			s.scan.Encoding, err = decode.Lookup(v)
			return err
		}},
	{long: "fallback-encoding", own: true, arg: "NAME", choices: "none " + commonCodePages,
		help:   "try NAME on 8-bit lines that are not UTF-8",
		manual: "The default is windows-1252. A terminal and --json also show such lines in it.",
		set: func(s *settings, v string) (err error) {
			s.pages.Fallback, err = decode.Lookup(v)
			return err
		}},
	{long: "binary-files", arg: "TYPE", choices: "binary text without-match",
		help:   "treat binary data as binary, text or without-match",
		manual: "With binary, the default, a message on standard error stands in for its lines.",
		set: func(s *settings, v string) error {
			i := slices.Index([]string{"binary", "text", "without-match"}, v)
			if i < 0 {
				return errors.New("unknown binary-files type")
			}
			s.scan.Binary = [...]scan.BinaryFiles{scan.BinaryQuiet, scan.BinaryText, scan.BinarySkip}[i]
			return nil
		}},
	{long: "text", short: "a", help: "print the lines of binary data, and its wide strings",
		on: func(s *settings) { s.scan.Binary = scan.BinaryText }},
	{long: "skip-binary", noLong: true, short: "I", help: "take binary data to have no match",
		on: func(s *settings) { s.scan.Binary = scan.BinarySkip }},
	{long: "binary", short: "U", help: "treat the CR of CRLF as ordinary text", on: func(s *settings) { s.scan.KeepCR = true }},
}

const commonCodePages = "windows-1250 windows-1251 windows-1252 cp437 cp850 cp866 koi8-r shift_jis euc-jp gbk gb18030 big5 euc-kr"

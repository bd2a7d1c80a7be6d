package cli

import (
	"errors"
	"fmt"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/decode/unpack"
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match/disguise"
	"github.com/u16find/u16find/internal/records"
)

// planUnpacking sets up decompression, once the number of threads is settled.
func (s *settings) planUnpacking() (err error) {
	if !s.decompress {
		return nil
	}
	s.unpack.Threads, s.scan.Render = s.command.Threads, s.dialect.renders
	pages := s.scan.Pages.Choices
	if page := s.scan.Pages.Fallback; page != charset.Auto && page != charset.Raw {
		pages = []charset.Encoding{page}
	}
	for _, page := range pages {
		s.unpack.NameEncodings = append(s.unpack.NameEncodings, decode.Encoding(page))
	}
	s.command.Unopened.SkipBinary = s.scan.Binary == records.BinarySkip
	s.command.Unopened.Decoded = s.scan.Also&disguise.Escapes != 0 && s.scan.Also&disguise.Base64 != 0
	// The limits were checked as they were read, so only a dictionary can be at fault.
	if s.command.Unpacker, err = unpack.New(s.unpack); err != nil {
		return fmt.Errorf("--zstd-dict: %w", errors.Unwrap(err))
	}
	return nil
}

var limitFlags = [...]flag{
	{long: "no-decompress", help: "search archives, event logs and the like as stored",
		manual: "Otherwise zstd, gzip, zlib, xz, bzip2, lz4, lzip, lzma, compress, tar, zip, 7z, CAB, RAR, ar, deb, cpio, rpm and compound files such as MSI are recognised by content, " +
			"and Brotli by the suffix .br. A member is named outer.zip{dir/a.log}.",
		on: func(s *settings) { s.decompress = false }},
	{long: "outer", help: "make -l, -L and -c report archives, not members",
		toggle: func(s *settings) *bool { return &s.command.Outer }},
	{long: "strict", help: "make each input that was not looked inside an error",
		manual: "Otherwise one line at the end counts the PDFs, disk images, installers and other files whose text is packed out of reach, " +
			"the Office documents, RTF and encoded mail that gave no match, the hard links whose target could not be read again, the hives with changes still in their transaction logs, " +
			"and the damaged archives that a glob or a type did not ask for; -s and -q silence it, and -I leaves out the binary kinds.",
		toggle: func(s *settings) *bool { return &s.command.Unopened.Strict }},
	{long: "zstd-dict", arg: "FILE", help: "use the zstd dictionary in FILE", manual: "It may be repeated.",
		set: func(s *settings, v string) error {
			dictionary, err := s.readFile(v)
			s.unpack.ZstdDicts = append(s.unpack.ZstdDicts, dictionary)
			return err
		}},
	{long: "max-line", arg: "SIZE", help: "hold lines of up to SIZE (256M)",
		manual: "A longer line that must be printed, or searched with a regular expression, is an error; the search goes on after it. " +
			"SIZE is in bytes, or has the suffix K, M, G or T.",
		set: func(s *settings, v string) error { return parsePositive("max-line", v, true, &s.scan.MaxLine) }},
	{long: "archive-depth", arg: "NUM", help: "open archives nested up to NUM deep (4)",
		set: func(s *settings, v string) error { return parsePositive("archive-depth", v, false, &s.unpack.MaxDepth) }},
	{long: "max-window", arg: "SIZE", help: "give all decompressor windows up to SIZE (2G)",
		set: func(s *settings, v string) error { return parsePositive("max-window", v, true, &s.unpack.MaxWindow) }},
	{long: "max-spool", arg: "SIZE", help: "spool a piped or nested archive of up to SIZE (16G)",
		manual: "A zip, 7z, CAB or RAR is copied to memory, and past 4 MiB to an unlinked file in TMPDIR.",
		set:    func(s *settings, v string) error { return parsePositive("max-spool", v, true, &s.unpack.MaxSpool) }},
	{long: "max-ratio", arg: "NUM", help: "let an input expand NUM times, once past 1G (100000)",
		set: func(s *settings, v string) error { return parsePositive("max-ratio", v, false, &s.unpack.MaxRatio) }},
}

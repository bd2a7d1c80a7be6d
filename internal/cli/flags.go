package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/search"
	"github.com/u16find/u16find/internal/source"
	"github.com/u16find/u16find/internal/walk"
	"github.com/u16find/u16find/kernel"
	"github.com/u16find/u16find/scan"
)

// A flag is one option: its syntax, its effect, and what the help, the manual
// and the completions say of it.
type flag struct {
	long     string
	short    string // its letters, the documented one first
	alias    string // another long name
	noLong   bool   // grep has only the letter; long is for the parser alone
	own      bool   // not one of GNU grep's, so their abbreviations come first
	arg      string // the name of its argument, if it takes one
	optional bool   // the argument may be left out, and must be attached
	choices  string // the usual arguments, separated by spaces
	help     string // one short line; none hides the flag
	manual   string // what the manual adds
	set      func(s *settings, value string) error
	on       func(s *settings) // in place of set, for a flag with no argument
}

// A section is a group of flags under a heading.
type section struct {
	title string
	flags []flag
}

func (s *settings) setSyntax(syntax scan.Syntax) { s.scan.Syntax, s.syntaxGiven = syntax, true }

// sections is the one table of flags. It is static data, and costs nothing at start-up.
var sections = [...]section{
	{"Patterns", patternFlags[:]},
	{"Output", outputFlags[:]},
	{"Context", contextFlags[:]},
	{"Offsets", offsetFlags[:]},
	{"Encodings and binary data", encodingFlags[:]},
	{"Files and directories", fileFlags[:]},
	{"Compressed input and limits", limitFlags[:]},
	{"Speed and diagnosis", diagnosisFlags[:]},
}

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
	{long: "no-ignore-case", help: "undo -i", on: func(s *settings) { s.scan.IgnoreCase = false }},
	{long: "word-regexp", short: "w", help: "match only whole words",
		manual: "Words are made of Unicode letters, digits and the underscore.",
		on:     func(s *settings) { s.scan.Word = true }},
	{long: "line-regexp", short: "x", help: "match only whole lines", on: func(s *settings) { s.scan.WholeLine = true }},
	{long: "invert-match", short: "v", help: "select the lines that do not match", on: func(s *settings) { s.scan.Invert = true }},
	{long: "null-data", short: "z", help: "lines end with NUL, not newline",
		manual: "Only a BOM or --encoding then makes an input wide.",
		on:     func(s *settings) { s.scan.NullData = true }},
}

var outputFlags = [...]flag{
	{long: "count", short: "c", help: "print only the number of results in each input", on: func(s *settings) { s.count = true }},
	{long: "files-with-matches", short: "l", help: "print only the names of inputs with a result",
		on: func(s *settings) { s.list = search.NameIfAny }},
	{long: "files-without-match", short: "L", help: "print only the names of inputs with none",
		on: func(s *settings) { s.list = search.NameIfNone }},
	{long: "quiet", short: "q", alias: "silent", help: "print nothing, and exit at the first result",
		on: func(s *settings) { s.quiet = true }},
	{long: "max-count", short: "m", arg: "NUM", help: "stop reading an input after NUM results",
		manual: "A seekable standard input is left just after the last selected line.",
		set: func(s *settings, v string) (err error) {
			if s.maxCount, err = parseCount(v); err != nil {
				return errors.New("invalid max count")
			}
			return nil
		}},
	{long: "only-matching", short: "o", help: "print each match, not its line",
		on: func(s *settings) { s.command.Print.OnlyMatching = true }},
	{long: "line-number", short: "n", help: "print line numbers", on: func(s *settings) { s.command.Print.LineNumber = true }},
	{long: "byte-offset", short: "b", help: "print offsets in bytes as stored",
		manual: "They count the BOM, and apply after decompression.",
		on:     func(s *settings) { s.command.Print.ByteOffset = true }},
	{long: "column", own: true, help: "print the column of the first match; implies -n",
		manual: "Columns count characters, from 1.",
		on:     func(s *settings) { s.command.Print.Column, s.command.Print.LineNumber = true, true }},
	{long: "vimgrep", own: true, help: "print NAME:LINE:COLUMN:TEXT for every match",
		on: func(s *settings) {
			p := &s.command.Print
			p.EachMatch, p.Column, p.LineNumber, s.command.Names = true, true, true, search.NamesAlways
		}},
	{long: "json", own: true, help: "print JSON Lines, in ripgrep's format",
		manual: "Each match also has encoding, and each submatch byte_offset, byte_length and utf16_index.",
		on:     func(s *settings) { s.command.Print.JSON = true }},
	{long: "with-filename", short: "H", help: "print the input's name with each result",
		on: func(s *settings) { s.command.Names = search.NamesAlways }},
	{long: "no-filename", short: "h", help: "never print it", on: func(s *settings) { s.command.Names = search.NamesNever }},
	{long: "label", arg: "NAME", help: "call standard input NAME",
		set: func(s *settings, v string) error {
			s.command.Label, s.labelGiven = v, true
			return nil
		}},
	{long: "null", short: "Z", help: "print NUL after each name", on: func(s *settings) { s.command.Print.NullName = true }},
	{long: "initial-tab", short: "T", help: "line the text up after a tab", on: func(s *settings) { s.command.Print.InitialTab = true }},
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
		on:     func(s *settings) { s.command.Print.LineBuffered = true }},
	{long: "no-messages", short: "s", help: "say nothing of files that cannot be read",
		on: func(s *settings) { s.command.NoMessages = true }},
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
	{long: "no-group-separator", help: "print nothing between them", on: func(s *settings) { s.noSeparator = true }},
}

var offsetFlags = [...]flag{
	{long: "first", own: true, help: "print the offset of each input's first match",
		manual: "An offset counts UTF-16 code units from the start of the text, as IndexOf does in .NET, Java and " +
			"JavaScript; with -b, stored bytes. The format is [NAME:][LINE:]OFFSET.",
		on: func(s *settings) { s.first, s.all = true, false }},
	{long: "all", own: true, help: "print the offset of every match",
		manual: "-c then counts matches, and -m caps them.",
		on:     func(s *settings) { s.first, s.all = false, true }},
	{long: "overlap", own: true, help: "with --all, let matches of fixed needles overlap",
		on: func(s *settings) { s.scan.Overlap = true }},
	{long: "multiline", own: true, help: "take a fixed needle whole, newlines and all",
		manual: "CR is then ordinary text. It needs --first, --all, -c, -l, -L or -q.",
		on:     func(s *settings) { s.scan.Multiline = true }},
}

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
			s.scan.Fallback, err = decode.Lookup(v)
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

var fileFlags = [...]flag{
	{long: "recursive", short: "r", help: "search directories, following only named links",
		manual: "With no FILE it searches the working directory. Entries are taken in order of name.",
		on:     func(s *settings) { s.command.Walk.Directories = walk.Recurse }},
	{long: "dereference-recursive", short: "R", help: "search directories, following all links",
		on: func(s *settings) { s.command.Walk.Directories, s.command.Walk.FollowLinks = walk.Recurse, true }},
	{long: "directories", short: "d", arg: "ACTION", choices: "read skip recurse", help: "read, skip or recurse into directories",
		set: func(s *settings, v string) error {
			i, err := choose("directories", v, []string{"read", "skip", "recurse"})
			s.command.Walk.Directories = [...]walk.Directories{walk.ReadDirectories, walk.SkipDirectories, walk.Recurse}[i]
			return err
		}},
	{long: "devices", short: "D", arg: "ACTION", choices: "read skip", help: "read or skip devices, FIFOs and sockets",
		set: func(s *settings, v string) error {
			i, err := choose("devices", v, []string{"read", "skip"})
			s.command.Walk.Devices = [...]walk.Devices{walk.ReadDevices, walk.SkipDevices}[i]
			return err
		}},
	{long: "include", arg: "GLOB", help: "search only files and members that match GLOB",
		manual: "A name such as a.log.gz also counts as a.log, and an archive is opened whether or not its own name matches.",
		set:    func(s *settings, v string) error { return s.addRules(true, v) }},
	{long: "exclude", arg: "GLOB", help: "skip files and members that match GLOB",
		manual: "Of the --include and --exclude options that match a name, the last wins.",
		set:    func(s *settings, v string) error { return s.addRules(false, v) }},
	{long: "exclude-from", arg: "FILE", help: "skip those that match a glob in FILE", set: (*settings).excludeFrom},
	{long: "exclude-dir", arg: "GLOB", help: "skip directories that match GLOB",
		set: func(s *settings, v string) error {
			filter := &s.command.Walk.Filter
			filter.ExcludeDirs = append(filter.ExcludeDirs, strings.TrimRight(v, "/"))
			return nil
		}},
}

var limitFlags = [...]flag{
	{long: "no-decompress", own: true, help: "search compressed files and archives as stored",
		manual: "Otherwise zstd, gzip, xz, bzip2, lz4, tar, zip and 7z are recognised by content, and a member is named outer.zip{dir/a.log}.",
		on:     func(s *settings) { s.decompress = false }},
	{long: "outer", own: true, help: "make -l, -L and -c report archives, not members",
		on: func(s *settings) { s.command.Outer = true }},
	{long: "zstd-dict", own: true, arg: "FILE", help: "use the zstd dictionary in FILE", manual: "It may be repeated.",
		set: func(s *settings, v string) error {
			dictionary, err := s.readFile(v)
			s.unpack.ZstdDicts = append(s.unpack.ZstdDicts, dictionary)
			return err
		}},
	{long: "max-line", own: true, arg: "SIZE", help: "hold lines of up to SIZE (256M)",
		manual: "A longer line that must be printed, or searched with a regular expression, is an error; the search goes on after it. " +
			"SIZE is in bytes, or has the suffix K, M, G or T.",
		set: func(s *settings, v string) error { return parsePositive("max-line", v, true, &s.scan.MaxLine) }},
	{long: "archive-depth", own: true, arg: "NUM", help: "open archives nested up to NUM deep (4)",
		set: func(s *settings, v string) error { return parsePositive("archive-depth", v, false, &s.unpack.MaxDepth) }},
	{long: "max-window", own: true, arg: "SIZE", help: "give all decompressor windows up to SIZE (2G)",
		set: func(s *settings, v string) error { return parsePositive("max-window", v, true, &s.unpack.MaxWindow) }},
	{long: "max-spool", own: true, arg: "SIZE", help: "spool a piped or nested zip or 7z of up to SIZE (16G)",
		manual: "It is copied to memory, and past 4 MiB to an unlinked file in TMPDIR.",
		set:    func(s *settings, v string) error { return parsePositive("max-spool", v, true, &s.unpack.MaxSpool) }},
	{long: "max-ratio", own: true, arg: "NUM", help: "let an input expand NUM times, once past 1G (100000)",
		set: func(s *settings, v string) error { return parsePositive("max-ratio", v, false, &s.unpack.MaxRatio) }},
}

var diagnosisFlags = [...]flag{
	{long: "algo", own: true, arg: "NAME", choices: "auto simd naive kmp bmh", help: "search with auto, simd, naive, kmp or bmh",
		manual: "All give the same answers. One that cannot serve is an error, never replaced.",
		set: func(s *settings, v string) error {
			algorithms := [...]kernel.Algorithm{kernel.Auto, kernel.SIMD, kernel.Naive, kernel.KMP, kernel.BMH}
			i, err := choose("algo", v, []string{"auto", "simd", "naive", "kmp", "bmh"})
			s.scan.Algorithm = algorithms[i]
			return err
		}},
	{long: "threads", own: true, arg: "NUM", help: "search on NUM threads (one for each core)", manual: "The output is the same for any NUM.",
		set: func(s *settings, v string) error {
			if s.command.Threads = 0; v == "0" {
				return nil
			}
			return parsePositive("threads", v, false, &s.command.Threads)
		}},
	{long: "mmap", own: true, help: "map every regular file into memory", manual: "By default only large ones are.",
		on: func(s *settings) { s.command.Mapping = source.MapAlways }},
	{long: "no-mmap", own: true, help: "read every file", on: func(s *settings) { s.command.Mapping = source.MapNever }},
	{long: "stats", own: true, help: "report files, bytes, results, time and throughput", manual: "The report goes to standard error.",
		on: func(s *settings) { s.stats = true }},
	{long: "explain", own: true, help: "report each input's container, encodings and engine",
		manual: "The report goes to standard error, with the anchors chosen, the candidates and any fallback.",
		on:     func(s *settings) { s.command.Explain = true }},
	{long: "no-progress", own: true, help: "never show a progress line",
		manual: "Otherwise one appears after a second, if standard error is a terminal.",
		on:     func(s *settings) { s.noProgress = true }},
	{long: "completion", own: true, arg: "SHELL", choices: "bash zsh fish powershell",
		help: "print completions for bash, zsh, fish or powershell",
		set: func(s *settings, v string) error {
			shells := []string{"bash", "zsh", "fish", "powershell"}
			i, err := choose("completion", v, shells)
			s.completion = shells[i]
			return err
		}},
	{long: "man", own: true, help: "print the manual page, in roff", on: func(s *settings) { s.man = true }},
	{long: "version", short: "V", help: "print the version and the kernel in use", on: func(s *settings) { s.version = true }},
	{long: "help", help: "print this help", on: func(s *settings) { s.help = true }},
}

// allFlags yields every flag, in the table's order.
func allFlags(yield func(*flag) bool) {
	for _, s := range &sections {
		for i := range s.flags {
			if !yield(&s.flags[i]) {
				return
			}
		}
	}
}

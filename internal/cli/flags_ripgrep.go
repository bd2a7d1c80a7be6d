package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/search"
)

// ripgrepFlags has the letters and long names of ripgrep 15. Under our own name the
// long ones serve too, as far as grepFlags lacks them.
var ripgrepFlags = flagTable{
	{"Input", ripgrepInputFlags[:]},
	{"Search", ripgrepSearchFlags[:]},
	{"Filters", ripgrepFilterFlags[:]},
	{"Output", ripgrepOutputFlags[:]},
	{"Output modes", ripgrepModeFlags[:]},
	{"Messages and information", ripgrepOtherFlags[:]},
}

var ripgrepInputFlags = [...]flag{
	{long: "regexp", short: "e", arg: "PATTERN", help: "search for PATTERN; it may be repeated",
		set: (*settings).takePattern},
	{long: "file", short: "f", arg: "FILE", help: "take patterns from FILE, one to a line",
		set: (*settings).takePatternFile},
	{long: "pre", negation: "no-pre", arg: "COMMAND", help: "search what COMMAND prints for each file",
		set: func(s *settings, v string) error {
			s.command.Pre.Command, s.decompress = v, s.decompress && v == ""
			return nil
		}},
	{long: "pre-glob", arg: "GLOB", help: "use --pre only for files that match GLOB",
		set: func(s *settings, v string) error { return s.command.Pre.Globs.AddGlob(v) }},
	{long: "search-zip", short: "z", negation: "no-search-zip", help: "search inside compressed files",
		turn: func(s *settings, on bool) {
			if s.decompress = on; on && s.command.UnpacksBySuffix {
				s.command.Pre.Command = ""
			}
		}},
}

var ripgrepSearchFlags = [...]flag{
	{long: "case-sensitive", short: "s", help: "undo -i and -S", on: func(s *settings) { s.scan.Fold, s.smartCase = false, false }},
	{long: "ignore-case", short: "i", help: "ignore case", on: func(s *settings) { s.scan.Fold, s.smartCase = true, false }},
	{long: "smart-case", short: "S", help: "ignore case unless a pattern has a capital",
		on: func(s *settings) { s.scan.Fold, s.smartCase = false, true }},
	{long: "fixed-strings", short: "F", negation: "no-fixed-strings", help: "patterns are fixed strings",
		toggle: func(s *settings) *bool { return &s.scan.Rust.Fixed }},
	{long: "engine", arg: "ENGINE", choices: "default pcre2 auto", help: "patterns are Rust's (default), Perl's (pcre2) or either (auto)",
		pick: func(s *settings, i int) {
			s.setEngine([...]match.Syntax{match.Rust, match.Perl, match.Rust}[i], i == 2)
		}},
	{long: "pcre2", short: "P", negation: "no-pcre2", help: "patterns are Perl regular expressions",
		turn: func(s *settings, on bool) {
			if s.setEngine(s.dialect.syntax, false); on {
				s.setEngine(match.Perl, false)
			}
		}},
	{long: "auto-hybrid-regex", negation: "no-auto-hybrid-regex", help: "the same as --engine=auto",
		turn: func(s *settings, on bool) {
			if s.setEngine(s.dialect.syntax, false); on {
				s.setEngine(match.Rust, true)
			}
		}},
	{long: "word-regexp", short: "w", help: "match only whole words", on: func(s *settings) { s.scan.Word, s.scan.Line = true, false }},
	{long: "line-regexp", short: "x", help: "match only whole lines", on: func(s *settings) { s.scan.Word, s.scan.Line = false, true }},
	{long: "invert-match", short: "v", negation: "no-invert-match", help: "select the lines that do not match",
		toggle: func(s *settings) *bool { return &s.scan.Invert }},
	{long: "multiline", short: "U", negation: "no-multiline", help: "let a match span lines",
		turn: func(s *settings, on bool) { s.scan.Multiline, s.scan.Contiguous = on, s.scan.Contiguous && !on }},
	{long: "multiline-dotall", negation: "no-multiline-dotall", help: "with --multiline, let . match a newline",
		toggle: func(s *settings) *bool { return &s.scan.Rust.DotAll }},
	{long: "no-unicode", negation: "unicode", help: "classes, case and . know only bytes and ASCII",
		toggle: func(s *settings) *bool { return &s.scan.Rust.NoUnicode }},
	{long: "no-pcre2-unicode", negation: "pcre2-unicode", help: "the same as --no-unicode",
		toggle: func(s *settings) *bool { return &s.scan.Rust.NoUnicode }},
	{long: "crlf", negation: "no-crlf", help: "the CR of CRLF belongs to the line ending",
		turn: func(s *settings, on bool) { s.scan.KeepCR, s.scan.NullData = !on, s.scan.NullData && !on }},
	{long: "null-data", help: "lines end with NUL, not newline", on: func(s *settings) { s.scan.KeepCR, s.scan.NullData = true, true }},
	{long: "encoding", short: "E", negation: "no-encoding", arg: "NAME", choices: "auto none utf-8 utf-16le utf-16be " + commonCodePages,
		help: "read files as NAME, instead of detecting it", set: (*settings).setRipgrepEncoding},
	{long: "text", short: "a", negation: "no-text", help: "search and print binary data as text",
		turn: func(s *settings, on bool) { s.setBinary(on, false) }},
	{long: "max-count", short: "m", arg: "NUM", help: "stop reading a file after NUM lines are selected",
		set: func(s *settings, v string) error { return parseNumber(v, &s.maxCount) }},
	{long: "stop-on-nonmatch", help: "stop reading a file at the first line after a match that has none",
		on: func(s *settings) { s.scan.Multiline, s.scan.Contiguous = false, true }},
	{long: "threads", short: "j", arg: "NUM", help: "search on NUM threads (one for each core)",
		set: func(s *settings, v string) error { return parseNumber(v, &s.command.Threads) }},
	{long: "mmap", negation: "no-mmap", help: "map every regular file into memory",
		turn: func(s *settings, on bool) {
			if s.command.Mapping = input.MapNever; on {
				s.command.Mapping = input.MapAlways
			}
		}},
	{long: "dfa-size-limit", arg: "SIZE", help: "accepted, with no effect", set: checkSize},
	{long: "regex-size-limit", arg: "SIZE", help: "accepted, with no effect", set: checkSize},
}

var ripgrepModeFlags = [...]flag{
	{long: "count", short: "c", help: "print the number of selected lines in each file",
		on: func(s *settings) { s.clearMode().count = true }},
	{long: "count-matches", help: "print the number of matches in each file",
		on: func(s *settings) { s.clearMode().count, s.command.CountsMatches = true, true }},
	{long: "files-with-matches", short: "l", help: "print only the names of files with a match",
		on: func(s *settings) { s.clearMode().list = search.NameIfAny }},
	{long: "files-without-match", help: "print only the names of files with none",
		on: func(s *settings) { s.clearMode().list = search.NameIfNone }},
	{long: "json", negation: "no-json", help: "print JSON Lines",
		turn: func(s *settings, on bool) {
			if on {
				s.clearMode()
			}
			s.command.Print.JSON = on
		}},
	{long: "files", help: "print the files that would be searched; no PATTERN", on: func(s *settings) { s.clearMode().listFiles = true }},
	{long: "quiet", short: "q", help: "print nothing, and exit at the first match", toggle: func(s *settings) *bool { return &s.quiet }},
}

var ripgrepOtherFlags = [...]flag{
	{long: "no-messages", negation: "messages", help: "say nothing of files that cannot be read",
		toggle: func(s *settings) *bool { return &s.command.NoMessages }},
	{long: "no-ignore-messages", negation: "ignore-messages", help: "say nothing of faults in ignore files",
		toggle: func(s *settings) *bool { return &s.command.Walk.Ignore.NoMessages }},
	{long: "stats", negation: "no-stats", help: "print figures after the results", toggle: func(s *settings) *bool { return &s.printsStats }},
	{long: "debug", help: "report why files are skipped, and the others' encodings and engine", on: (*settings).setDebug},
	{long: "trace", help: "the same as --debug", on: (*settings).setDebug},
	{long: "no-config", help: "ignore the file of options in " + ripgrepConfigVariable},
	{long: "type-list", help: "print each type with its globs"},
	{long: "generate", arg: "KIND", choices: "man complete-bash complete-zsh complete-fish complete-powershell",
		help: "print the manual page, or completions for a shell",
		pick: func(s *settings, i int) { s.completion = [...]string{"", "bash", "zsh", "fish", "powershell"}[i] }},
	{long: "pcre2-version", help: "say what serves --pcre2"},
	{long: "version", short: "V", help: "print the version"},
	{long: "help", short: "h", help: "print this help"},
}

func (s *settings) setEngine(syntax match.Syntax, fallsBack bool) {
	s.scan.Syntax, s.fallsBackToPerl = syntax, fallsBack
}

func (s *settings) setDebug() { s.command.Explain, s.command.Walk.TellsSkips = true, true }

// setBinary applies the later of --text and --binary.
func (s *settings) setBinary(asText, searched bool) {
	if s.scan.Binary, s.searchesBinary = records.BinaryQuiet, searched; asText {
		s.scan.Binary = records.BinaryText
	}
}

// clearMode undoes the options that say what is printed of a file, since the last of them wins.
func (s *settings) clearMode() *settings {
	s.count, s.list, s.listFiles = false, search.Results, false
	s.command.CountsMatches, s.command.Print.JSON = false, false
	return s
}

func (s *settings) setRipgrepEncoding(label string) (err error) {
	if label == "" {
		label = "auto"
	}
	if s.scan.Forced, err = charset.Lookup(label); err != nil {
		return errors.New("grep config error: unknown encoding: " + label) // editors look for these words
	}
	return nil
}

// numberFault says what is wrong with a number as Rust does.
func numberFault(text string, err error) string {
	switch {
	case text == "":
		return "cannot parse integer from empty string"
	case errors.Is(err, strconv.ErrRange):
		return "number too large to fit in target type"
	}
	return "invalid digit found in string"
}

// parseNumber reads a number of at least 0.
func parseNumber[T int | int64](text string, to *T) error {
	n, err := strconv.ParseUint(strings.TrimPrefix(text, "+"), 10, 64)
	if err != nil {
		return errors.New("value is not a valid number: " + numberFault(text, err))
	}
	*to = T(min(n, math.MaxInt))
	return nil
}

// parseSize reads a number of bytes, which may end in K, M or G.
func parseSize(text string, to *int64) error {
	digits, shift := text, 0
	if n := len(text); n > 1 && strings.IndexByte("KMG", text[n-1]) >= 0 {
		digits, shift = text[:n-1], 10*(1+strings.IndexByte("KMG", text[n-1]))
	}
	switch n, err := strconv.ParseUint(digits, 10, 64); {
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("invalid size: invalid integer found in size '%s': %s", text, numberFault(text, err))
	case err != nil:
		return fmt.Errorf("invalid size: invalid format for size '%s', which should be a non-empty sequence of digits "+
			"followed by an optional 'K', 'M' or 'G' suffix", text)
	case n<<shift>>shift != n:
		return fmt.Errorf("invalid size: size too big in '%s'", text)
	default:
		*to = int64(min(n<<shift, math.MaxInt64))
		return nil
	}
}

func checkSize(_ *settings, text string) error { return parseSize(text, new(int64)) }

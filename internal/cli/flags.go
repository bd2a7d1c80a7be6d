package cli

import (
	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/kernel"
)

// A flag is one option: its syntax, its effect, and what the help, the manual
// and the completions say of it.
type flag struct {
	long     string
	short    string // its letters, the documented one first
	alias    string // another long name
	noLong   bool   // grep has only the letter; long is for the parser alone
	arg      string // the name of its argument, if it takes one
	optional bool   // the argument may be left out, and must be attached
	choices  string // the usual arguments, separated by spaces
	help     string // one short line; none hides the flag
	manual   string // what the manual adds
	set      func(s *settings, value string) error
	on       func(s *settings)       // in place of set, for a flag with no argument
	toggle   func(s *settings) *bool // in place of on, for one that only turns a field on
}

// A section is a group of flags under a heading.
type section struct {
	title string
	flags []flag
}

func (s *settings) setSyntax(syntax match.Syntax) { s.scan.Syntax, s.syntaxGiven = syntax, true }

// sections is the one table of flags. It is static data, and costs nothing at start-up.
var sections = [...]section{
	{"Patterns", patternFlags[:]},
	{"Output", outputFlags[:]},
	{"Context", contextFlags[:]},
	{"Offsets", offsetFlags[:]},
	{"Encodings and binary data", encodingFlags[:]},
	{"Files and directories", fileFlags[:]},
	{"Source trees", treeFlags[:]},
	{"Compressed input and limits", limitFlags[:]},
	{"Documents", preFlags[:]},
	{"Speed and diagnosis", diagnosisFlags[:]},
}

var diagnosisFlags = [...]flag{
	{long: "algo", arg: "NAME", choices: "auto simd naive kmp bmh", help: "search with auto, simd, naive, kmp or bmh",
		manual: "All give the same answers. One that cannot serve is an error, never replaced.",
		set: func(s *settings, v string) error {
			algorithms := [...]kernel.Algorithm{kernel.Auto, kernel.SIMD, kernel.Naive, kernel.KMP, kernel.BMH}
			i, err := choose("algo", v, []string{"auto", "simd", "naive", "kmp", "bmh"})
			s.scan.Algorithm = algorithms[i]
			return err
		}},
	{long: "threads", short: "j", arg: "NUM", help: "search on NUM threads (one for each core)", manual: "The output is the same for any NUM.",
		set: func(s *settings, v string) error {
			if v == "0" {
				s.command.Threads = 0
				return nil
			}
			return parsePositive("threads", v, false, &s.command.Threads)
		}},
	{long: "mmap", help: "map every regular file into memory", manual: "By default only large ones are.",
		on: func(s *settings) { s.command.Mapping = input.MapAlways }},
	{long: "no-mmap", help: "read every file", on: func(s *settings) { s.command.Mapping = input.MapNever }},
	{long: "stats", help: "report files, bytes, results, time and throughput", manual: "The report goes to standard error.",
		toggle: func(s *settings) *bool { return &s.stats }},
	{long: "explain", help: "report each input's container, encodings and engine",
		manual: "The report goes to standard error, with the anchors chosen, the candidates and any fallback.",
		toggle: func(s *settings) *bool { return &s.command.Explain }},
	{long: "no-progress", help: "never show a progress line",
		manual: "Otherwise one appears after a second, if standard error is a terminal.",
		toggle: func(s *settings) *bool { return &s.noProgress }},
	{long: "no-config", help: "ignore the file of options in U16FIND_CONFIG",
		on: func(*settings) {}}, // wantsConfig has seen to it
	{long: "completion", arg: "SHELL", choices: "bash zsh fish powershell",
		help: "print completions for bash, zsh, fish or powershell",
		set: func(s *settings, v string) error {
			shells := []string{"bash", "zsh", "fish", "powershell"}
			i, err := choose("completion", v, shells)
			s.completion = shells[i]
			return err
		}},
	{long: "man", help: "print the manual page, in roff", toggle: func(s *settings) *bool { return &s.man }},
	{long: "version", short: "V", help: "print the version and the kernel in use", toggle: func(s *settings) *bool { return &s.version }},
	{long: "help", help: "print this help", toggle: func(s *settings) *bool { return &s.help }},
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

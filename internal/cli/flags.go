package cli

import (
	"strings"

	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/kernel"
)

// A flag is one option: its syntax, its effect, and what the help, the manual
// and the completions say of it.
type flag struct {
	long     string
	short    string // its letters, the documented one first
	alias    string // another long name
	negation string // the long name that undoes it: a switch is turned off, and any other flag gets no text
	noLong   bool   // grep has only the letter; long is for the parser alone
	inFull   bool   // its name cannot be abbreviated
	arg      string // the name of its argument, if it takes one
	optional bool   // the argument may be left out, and must be attached
	choices  string // the usual arguments, separated by spaces
	help     string // one short line; none hides the flag
	manual   string // what the manual adds

	// At most one of these gives its effect. Without any, the plan asks whether it is given.
	toggle func(s *settings) *bool     // the field that it turns on
	text   func(s *settings) *string   // the field that holds its argument
	list   func(s *settings) *[]string // the field to which its argument is added
	on     func(s *settings)
	turn   func(s *settings, on bool) // for a switch with a negation
	pick   func(s *settings, i int)   // its argument is the i-th of choices
	set    func(s *settings, value string) error
}

// A section is a group of flags under a heading.
type section struct {
	title string
	flags []flag
}

// A flagTable is the options of a dialect. It is static data, and costs nothing at start-up.
type flagTable []section

// grepFlags has grep's letters and long names, and u16find's own beside them.
var grepFlags = flagTable{
	{"Patterns", patternFlags[:]},
	{"Output", outputFlags[:]},
	{"Changing files", editFlags[:]},
	{"Context", contextFlags[:]},
	{"Offsets", offsetFlags[:]},
	{"Encodings and binary data", encodingFlags[:]},
	{"Files and directories", fileFlags[:]},
	{"Growing files", tailFlags[:]},
	{"Source trees", treeFlags[:]},
	{"Compressed input and limits", limitFlags[:]},
	{"Documents", preFlags[:]},
	{"Speed and diagnosis", diagnosisFlags[:]},
}

var diagnosisFlags = [...]flag{
	{long: "algo", arg: "NAME", choices: "auto simd naive kmp bmh", help: "search with auto, simd, naive, kmp or bmh",
		manual: "All give the same answers. One that cannot serve is an error, never replaced.",
		pick: func(s *settings, i int) {
			s.scan.Algorithm = [...]kernel.Algorithm{kernel.Auto, kernel.SIMD, kernel.Naive, kernel.KMP, kernel.BMH}[i]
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
	{long: "stats", help: "report files, bytes, results, time and throughput", manual: "The report goes to standard error."},
	{long: "explain", help: "report each input's container, encodings and engine",
		manual: "The report goes to standard error, with the anchors chosen, the candidates and any fallback.",
		toggle: func(s *settings) *bool { return &s.command.Explain }},
	{long: "no-progress", help: "never show a progress line",
		manual: "Otherwise one appears after a second, if standard error is a terminal.",
		toggle: func(s *settings) *bool { return &s.noProgress }},
	{long: "no-config", help: "ignore the file of options in U16FIND_CONFIG"},
	{long: "completion", arg: "SHELL", choices: "bash zsh fish powershell",
		help: "print completions for bash, zsh, fish or powershell",
		pick: func(s *settings, i int) { s.completion = [...]string{"bash", "zsh", "fish", "powershell"}[i] }},
	{long: "man", help: "print the manual page, in roff"},
	{long: "version", short: "V", help: "print the version and the kernel in use"},
	{long: "help", help: "print this help"},
}

// all yields every flag, in the table's order.
func (t flagTable) all(yield func(*flag) bool) {
	for _, s := range t {
		for i := range s.flags {
			if !yield(&s.flags[i]) {
				return
			}
		}
	}
}

// documented yields the flags that are worth offering.
func (t flagTable) documented(yield func(*flag) bool) {
	for f := range t.all {
		if f.help != "" && !yield(f) {
			return
		}
	}
}

// withLetter returns the flag that has a letter, or nil.
func (t flagTable) withLetter(letter byte) *flag {
	for f := range t.all {
		if strings.IndexByte(f.short, letter) >= 0 {
			return f
		}
	}
	return nil
}

// named returns the flags that have a long name which fits.
func (t flagTable) named(fits func(long string) bool) (found []*flag) {
	for f := range t.all {
		if !f.noLong && (fits(f.long) || f.alias != "" && fits(f.alias)) {
			found = append(found, f)
		}
	}
	return found
}

// exactly returns the flag with a long name or a negation, or nil.
func (t flagTable) exactly(name string) (found *flag, negated bool) {
	for f := range t.all {
		if name != "" && !f.noLong && (f.long == name || f.alias == name || f.negation == name) {
			return f, f.negation == name
		}
	}
	return nil, false
}

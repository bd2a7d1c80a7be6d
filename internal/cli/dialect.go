package cli

import (
	"path/filepath"
	"strings"

	"github.com/u16find/u16find/internal/match"
)

const programName = "u16find"

// A dialect is all that depends on the program's name: how options are spelled,
// and what holds before any is given. The rest of the program sees only settings.
type dialect struct {
	name           string // starts each message
	flags          flagTable
	borrowed       flagTable // further long names, which the help leaves out
	configVariable string    // names the config file; empty if there is none
	advises        bool      // hints, warnings and notices may go beyond grep's messages
	syntax         match.Syntax
	decompress     bool
	renders        bool                          // event logs and the like are searched as their lines
	defaults       func(s *settings, p *Process) // sets the rest

	// read puts the options of the config file and of args in s.options.
	read func(s *settings, p *Process, args []string) (operands []string, err error)
	// inferDefaults, if set, fills in the defaults that depend on options and operands.
	inferDefaults func(s *settings, p *Process) error
}

// isRipgrep reports whether documents, failures and the exit status follow ripgrep's.
func (d *dialect) isRipgrep() bool { return d.syntax == match.Rust }

// ownConfigVariable names u16find's config file.
const ownConfigVariable = "U16FIND_CONFIG"

// dialects starts with the one that serves any other name.
var dialects = [...]dialect{
	{name: programName, flags: grepFlags, borrowed: ripgrepFlags, read: readAsGNU, configVariable: ownConfigVariable, advises: true,
		syntax: match.Fixed, decompress: true, renders: true, defaults: ownDefaults},
	{name: "rg", flags: ripgrepFlags, read: readAsRipgrep, configVariable: ripgrepConfigVariable,
		syntax: match.Rust, defaults: ripgrepDefaults, inferDefaults: inferRipgrepDefaults},
	{name: "grep", flags: grepFlags, read: readAsGNU, syntax: match.Basic, defaults: grepDefaults},
	{name: "egrep", flags: grepFlags, read: readAsGNU, syntax: match.Extended, defaults: grepDefaults},
	{name: "fgrep", flags: grepFlags, read: readAsGNU, syntax: match.Fixed, defaults: grepDefaults},
	{name: "zgrep", flags: grepFlags, read: readAsGNU, syntax: match.Basic, decompress: true, defaults: grepDefaults},
	{name: "zstdgrep", flags: grepFlags, read: readAsGNU, syntax: match.Basic, decompress: true, defaults: grepDefaults},
}

// dialectOf returns the dialect of a program that was started by the given path.
func dialectOf(path string) *dialect {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
	for i := range dialects {
		if dialects[i].name == name {
			return &dialects[i]
		}
	}
	return &dialects[0]
}

func ownDefaults(s *settings, _ *Process) {
	s.tidyLists, s.escapeBinary, s.command.Print.ToUTF8 = true, true, true
}

// grepBuffer is how much GNU grep reads at a time, and so how far back a NUL hides lines.
const grepBuffer = 96 << 10

func grepDefaults(s *settings, p *Process) {
	s.scan.BinaryBuffer = grepBuffer
	locale := p.getenv("LC_ALL")
	s.scan.Plain8, s.scan.Pages.NoDetection, s.scan.GNUEscapes = true, true, true
	s.scan.Bytes = locale == "C" || locale == "POSIX"
}

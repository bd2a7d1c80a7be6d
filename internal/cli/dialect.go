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
	abbreviates    bool   // a long name may be cut short
	configVariable string // names the config file; empty if there is none
	advises        bool   // hints, warnings and notices may go beyond grep's messages
	syntax         match.Syntax
	decompress     bool
	renders        bool                          // event logs and the like are searched as their lines
	defaults       func(s *settings, p *Process) // sets the rest
}

// ownConfigVariable names u16find's config file.
const ownConfigVariable = "U16FIND_CONFIG"

// dialects starts with the one that serves any other name.
var dialects = [...]dialect{
	{name: programName, flags: grepFlags, abbreviates: true, configVariable: ownConfigVariable, advises: true,
		syntax: match.Fixed, decompress: true, renders: true, defaults: ownDefaults},
	{name: "grep", flags: grepFlags, abbreviates: true, syntax: match.Basic, defaults: grepDefaults},
	{name: "egrep", flags: grepFlags, abbreviates: true, syntax: match.Extended, defaults: grepDefaults},
	{name: "fgrep", flags: grepFlags, abbreviates: true, syntax: match.Fixed, defaults: grepDefaults},
	{name: "zgrep", flags: grepFlags, abbreviates: true, syntax: match.Basic, decompress: true, defaults: grepDefaults},
	{name: "zstdgrep", flags: grepFlags, abbreviates: true, syntax: match.Basic, decompress: true, defaults: grepDefaults},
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

func grepDefaults(s *settings, p *Process) {
	locale := p.getenv("LC_ALL")
	s.scan.Plain8, s.scan.Pages.NoDetection, s.scan.GNUEscapes = true, true, true
	s.scan.Bytes = locale == "C" || locale == "POSIX"
}

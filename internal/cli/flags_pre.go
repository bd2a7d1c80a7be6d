package cli

import (
	"errors"
	"fmt"
)

var preFlags = [...]flag{
	{long: "pre", arg: "COMMAND", help: "search what COMMAND prints for each file",
		manual: "COMMAND is one program, run with no shell. It gets the path as its only argument and the content on its standard input. " +
			"Its failure is that file's error. It is not run for standard input or for the members of an archive. --no-pre turns it off.",
		text: func(s *settings) *string { return &s.command.Pre.Command }},
	{long: "pre-glob", arg: "GLOB", help: "use --pre only for files that match GLOB",
		manual: "It may be repeated, and has the syntax of --glob. Other files are searched as usual.",
		set: func(s *settings, v string) error {
			if err := s.command.Pre.Globs.AddGlob(v); err != nil {
				return fmt.Errorf("invalid --pre-glob '%s': %w", v, errors.Unwrap(err))
			}
			return nil
		}},
}

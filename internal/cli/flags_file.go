package cli

import (
	"strings"

	"github.com/u16find/u16find/internal/walk"
)

var fileFlags = [...]flag{
	{long: "recursive", short: "r", help: "search directories, following only named links",
		manual: "With no FILE it searches the working directory. Entries are taken in order of name.",
		on:     func(s *settings) { s.command.Walk.Directories = walk.Recurse }},
	{long: "dereference-recursive", short: "R", help: "search directories, following all links",
		on: func(s *settings) { s.command.Walk.Directories, s.command.Walk.FollowLinks = walk.Recurse, true }},
	{long: "directories", short: "d", arg: "ACTION", choices: "read skip recurse", help: "read, skip or recurse into directories",
		pick: func(s *settings, i int) {
			s.command.Walk.Directories = [...]walk.Directories{walk.ReadDirectories, walk.SkipDirectories, walk.Recurse}[i]
		}},
	{long: "devices", short: "D", arg: "ACTION", choices: "read skip", help: "read or skip devices, FIFOs and sockets",
		pick: func(s *settings, i int) {
			s.command.Walk.Devices = [...]walk.Devices{walk.ReadDevices, walk.SkipDevices}[i]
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
			filter.ExcludeDirs = append(filter.ExcludeDirs, walk.NewGlob(strings.TrimRight(v, "/")))
			return nil
		}},
}

package cli

import (
	"errors"

	"github.com/u16find/u16find/internal/walk"
)

var ripgrepFilterFlags = [...]flag{
	{long: "glob", short: "g", arg: "GLOB", help: "search only what GLOB matches; with !GLOB, skip it",
		list: func(s *settings) *[]string { return &s.command.Walk.Selection.Globs }},
	{long: "iglob", arg: "GLOB", help: "the same as --glob, in any case",
		list: func(s *settings) *[]string { return &s.command.Walk.Selection.FoldedGlobs }},
	{long: "glob-case-insensitive", negation: "no-glob-case-insensitive", help: "make every --glob an --iglob",
		toggle: func(s *settings) *bool { return &s.command.Walk.Selection.FoldGlobs }},
	{long: "type", short: "t", arg: "TYPE", help: "search only files of TYPE", set: func(s *settings, v string) error { return s.addType(v, false) }},
	{long: "type-not", short: "T", arg: "TYPE", help: "skip files of TYPE", set: func(s *settings, v string) error { return s.addType(v, true) }},
	{long: "type-add", arg: "SPEC", help: "add to a type, as in web:*.html or src:include:c,go",
		set: func(s *settings, v string) error { return s.command.Walk.Selection.Table.Add(v) }},
	{long: "type-clear", arg: "TYPE", help: "forget the globs of TYPE",
		set: func(s *settings, v string) error {
			s.command.Walk.Selection.Table.Clear(v)
			return nil
		}},
	{long: "hidden", short: ".", negation: "no-hidden", help: "search hidden files and directories",
		turn: func(s *settings, on bool) { s.command.Walk.SkipHidden = !on }},
	{long: "binary", negation: "no-binary", help: "search the binary files in directories too",
		turn: func(s *settings, on bool) { s.setBinary(false, on) }},
	{long: "unrestricted", short: "u", help: "once --no-ignore; twice also --hidden; thrice also --binary",
		set: (*settings).unrestrict},
	{long: "follow", short: "L", negation: "no-follow", help: "follow symbolic links",
		toggle: func(s *settings) *bool { return &s.command.Walk.FollowLinks }},
	{long: "max-depth", short: "d", alias: "maxdepth", arg: "NUM", help: "go at most NUM levels below a PATH",
		set: func(s *settings, v string) error {
			s.command.Walk.LimitDepth = true
			return parseNumber(v, &s.command.Walk.MaxDepth)
		}},
	{long: "max-filesize", arg: "SIZE", help: "skip files larger than SIZE",
		set: func(s *settings, v string) error {
			s.command.Walk.LimitSize = true
			return parseSize(v, &s.command.Walk.MaxSize)
		}},
	{long: "one-file-system", negation: "no-one-file-system", help: "skip directories on another file system",
		toggle: func(s *settings) *bool { return &s.command.Walk.OneFileSystem }},
	{long: "ignore-file", arg: "FILE", help: "also skip what FILE names, as a .gitignore would",
		list: func(s *settings) *[]string { return &s.command.Walk.Ignore.Files }},
	{long: "ignore-file-case-insensitive", negation: "no-ignore-file-case-insensitive", help: "ignore files match in any case",
		toggle: func(s *settings) *bool { return &s.command.Walk.Ignore.FoldCase }},
	{long: "no-ignore", negation: "ignore", help: "obey no ignore file but those of --ignore-file",
		turn: func(s *settings, on bool) { s.command.Walk.Ignore.SetAll(!on) }},
	{long: "no-ignore-dot", negation: "ignore-dot", help: "obey no .ignore or .rgignore",
		toggle: func(s *settings) *bool { return &s.command.Walk.Ignore.NoDot }},
	{long: "no-ignore-vcs", negation: "ignore-vcs", help: "obey none of git's ignore files",
		toggle: func(s *settings) *bool { return &s.command.Walk.Ignore.NoVCS }},
	{long: "no-ignore-exclude", negation: "ignore-exclude", help: "obey no .git/info/exclude",
		toggle: func(s *settings) *bool { return &s.command.Walk.Ignore.NoExclude }},
	{long: "no-ignore-global", negation: "ignore-global", help: "obey no core.excludesFile",
		toggle: func(s *settings) *bool { return &s.command.Walk.Ignore.NoGlobal }},
	{long: "no-ignore-parent", negation: "ignore-parent", help: "obey no ignore file above a PATH",
		toggle: func(s *settings) *bool { return &s.command.Walk.Ignore.NoParent }},
	{long: "no-ignore-files", negation: "ignore-files", help: "obey no --ignore-file",
		toggle: func(s *settings) *bool { return &s.command.Walk.Ignore.NoFiles }},
	{long: "no-require-git", negation: "require-git", help: "obey .gitignore outside a repository too",
		turn: func(s *settings, on bool) { s.command.Walk.Ignore.RequireGit = !on }},
	{long: "sort", arg: "KEY", choices: sortKeys, help: "take files in order of path, or time modified, accessed or created",
		pick: func(s *settings, i int) { s.sortBy(i, false) }},
	{long: "sortr", arg: "KEY", choices: sortKeys, help: "the same as --sort, in reverse", pick: func(s *settings, i int) { s.sortBy(i, i > 0) }},
	{long: "sort-files", negation: "no-sort-files", help: "the same as --sort=path", turn: func(s *settings, _ bool) { s.sortBy(0, false) }},
}

const sortKeys = "none path modified accessed created"

func (s *settings) sortBy(key int, reverse bool) {
	w := &s.command.Walk
	w.Sort, w.Reverse = [...]walk.SortKey{walk.ByName, walk.ByName, walk.ByModified, walk.ByAccessed, walk.ByCreated}[key], reverse
}

func (s *settings) unrestrict(string) error {
	switch s.unrestricted++; s.unrestricted {
	case 1:
		s.command.Walk.Ignore.SetAll(false)
	case 2:
		s.command.Walk.SkipHidden = false
	case 3:
		s.setBinary(false, true)
	default:
		return errors.New("--unrestricted may be given at most three times")
	}
	return nil
}

package cli

var treeFlags = [...]flag{
	{long: "ignore-files", help: "skip .git, and what .gitignore and .ignore name",
		manual: "The rules are git's, and so are the further sources: parent directories, .git/info/exclude and core.excludesFile. " +
			"Like the other options of this section, it never skips an operand.",
		toggle: func(s *settings) *bool { return &s.command.Walk.IgnoreFiles }},
	{long: "skip-hidden", help: "skip names that start with a dot",
		manual: "On Windows it also skips what has the hidden attribute. A glob, a type or a ! line of an ignore file can still ask for one.",
		toggle: func(s *settings) *bool { return &s.command.Walk.SkipHidden }},
	{long: "glob", short: "g", arg: "GLOB", help: "search only what GLOB matches; with !GLOB, skip it",
		manual: "GLOB is a line of a .gitignore in the working directory, and may have {a,b}. It applies to members too. " +
			"The last that matches wins, also over ignore files and types.",
		list: func(s *settings) *[]string { return &s.command.Walk.Selection.Globs }},
	{long: "type", short: "t", arg: "TYPE", help: "search only files and members of TYPE", manual: "It may be repeated. A suffix may be in capitals. The TYPE all is every type.",
		set: func(s *settings, v string) error { return s.addType(v, false) }},
	{long: "type-not", arg: "TYPE", help: "skip those of TYPE", set: func(s *settings, v string) error { return s.addType(v, true) }},
	{long: "type-list", help: "print each type with its globs"},
	{long: "max-depth", arg: "NUM", help: "go at most NUM levels below an operand", manual: "With 1, only a directory's own files are searched.",
		set: func(s *settings, v string) error {
			s.command.Walk.LimitDepth = true
			return parseWhole("max-depth", v, &s.command.Walk.MaxDepth)
		}},
	{long: "files", help: "print the files that -r would search; no NEEDLE", manual: "It opens none of them, so it lists no members.",
		toggle: func(s *settings) *bool { return &s.listFiles }},
}

package cli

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

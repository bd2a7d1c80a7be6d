package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/search"
	"github.com/u16find/u16find/internal/search/edit"
	"github.com/u16find/u16find/internal/walk"
)

var editFlags = [...]flag{
	{long: "in-place", inFull: true, help: "with --replace, change the files; print NAME:COUNT",
		manual: "Only the matched bytes change, and the replacement is stored in the encoding of its line. " +
			"A file is replaced whole or not at all, and keeps its owner and permissions. " +
			"One that cannot be changed safely is an error, and stays as it is: binary or packed data, a read-only file, " +
			"or text whose code page lacks a character or is in doubt. A walk leaves out .git, .hg and .svn. " +
			"The option cannot be abbreviated, or stand in a config file.",
		set: func(s *settings, _ string) error { return s.checkEditingIsMeant("in-place") }},
	{long: "diff", help: "with --replace, print the changes as a unified diff",
		manual: "No file is changed. The diff is in UTF-8, with three lines of context unless -C says otherwise. " +
			"For files in UTF-8, git apply and patch -p1 take it.",
		set: func(s *settings, _ string) error { return s.checkEditingIsMeant("diff") }},
}

// checkEditingIsMeant refuses an option wherever a mere search may be expected.
func (s *settings) checkEditingIsMeant(name string) error {
	switch {
	case s.dialect.name != programName:
		return fmt.Errorf("--%s works only under the name %s", name, programName)
	case slices.ContainsFunc(s.options, func(o option) bool { return o.flag.long == name && o.origin.file != "" }):
		return fmt.Errorf("--%s must be typed; it cannot stand in a config file", name)
	case s.isTyped("files"):
		return fmt.Errorf("--%s cannot be used with --files", name)
	}
	return nil
}

// isTyped reports whether a flag is in force by the command line, not just by the config file.
func (s *settings) isTyped(name string) bool {
	return slices.ContainsFunc(s.options, func(o option) bool { return o.flag.long == name && o.origin.file == "" })
}

// notForEditing lists the options that have no meaning for a change, or not the one that a
// user would expect. Those that only decorate lines are ignored, as they are by -c.
var notForEditing = [...]struct{ long, shown, why string }{
	{"invert-match", "-v", "selects lines that have no match to replace"},
	{"only-matching", "-o", "prints matches; a change keeps the rest of their lines"},
	{"files-without-match", "-L", "lists files that have no match to replace"},
	{"count-needles", "--count-needles", "only counts"},
	{"count-matches", "--count-matches", "only counts; -c prints the number of matches here"},
	{"stop-on-nonmatch", "--stop-on-nonmatch", "does not read a file to its end"},
	{"json", "--json", "prints lines"},
	{"first", "--first", "prints offsets; -m1 changes only the first line that matches"},
	{"all", "--all", "prints offsets; every match is replaced anyway"},
	{"overlap", "--overlap", "finds matches that cannot all be replaced"},
	{"also", "--also", "finds spellings that the replacement would not have"},
	{"hex", "--hex", "seeks bytes, while a replacement is text"},
	{"strings", "--strings", "is for binary data"},
	{"range", "--range", "is for parts that are searched at the same time"},
	{"tail", "--tail", "never comes to the end of a file"},
}

func (s *settings) checkEditing(name string) error {
	c := &s.command
	for _, o := range &notForEditing {
		if uses(s.options, o.long) {
			return fmt.Errorf("%s cannot be used with %s, which %s", name, o.shown, o.why)
		}
	}
	switch {
	case s.isGiven("in-place") && s.isGiven("diff"):
		return errors.New("--diff changes no file; it cannot be used with --in-place")
	case !s.isTyped("replace"):
		return fmt.Errorf("%s needs --replace TEMPLATE", name)
	case s.isGiven("diff") && s.scan.NullData:
		return errors.New("--diff shows lines that end in newlines; use --multiline, not -z")
	case slices.Contains(c.Operands, "-") || len(c.Operands) == 0 && (c.Walk.Directories != walk.Recurse || !s.recursionTyped):
		return fmt.Errorf("%s needs the names of files, or -r; it cannot take standard input", name)
	}
	return nil
}

// planEditing sets up --in-place or --diff, if one is given, and makes the search that
// comes before each change a count of the whole file.
func (s *settings) planEditing() error {
	const usualContext = 3
	c, diff, name := &s.command, s.isGiven("diff"), "--diff"
	if s.isGiven("in-place") {
		name = "--in-place"
	} else if !diff {
		return nil
	}
	if err := s.checkEditing(name); err != nil {
		return err
	}
	opts := edit.Options{
		Query: s.query(), Threads: min(cmp.Or(c.Threads, runtime.GOMAXPROCS(0)), maxThreads),
		Diff: diff, Context: usualContext, Color: c.Print.Colors != print.Colors{},
	}
	opts.Query.MaxCount = s.maxCount
	if s.wantsContext() {
		opts.Context = int(min(max(s.before, s.after, s.context), math.MaxInt32))
	}
	editor, err := edit.New(opts)
	if err != nil {
		return err
	}
	c.Edit = &search.Editing{Editor: editor, Replacer: s.replacer, Diff: diff, Report: c.Report}
	if !diff && c.Report == search.Results {
		c.Edit.Report = search.Count
	}
	// Unlike a search, a quiet change goes on to the end, and its errors count.
	c.Report, s.quiet = search.Count, false
	if s.maxCount > 0 {
		s.maxCount = -1
	}
	for _, directory := range &search.Repositories {
		c.Walk.Filter.ExcludeDirs = append(c.Walk.Filter.ExcludeDirs, walk.NewGlob(directory))
	}
	return nil
}

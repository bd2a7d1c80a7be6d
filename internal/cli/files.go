package cli

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/input/packed"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/search"
	"github.com/u16find/u16find/internal/walk"
)

// planWalk settles which files the operands stand for.
func (s *settings) planWalk(p *Process, operands []string) {
	w := &s.command.Walk
	s.command.Operands, w.Getenv = expandWildcards(operands), p.getenv
	if s.decompress {
		w.Filter.Packed = &walk.Suffixes{Stem: packed.Stem, IsArchive: packed.HasArchiveSuffix}
	}
	switch {
	case s.listFiles:
		w.Directories = walk.Recurse
	case len(operands) == 0 && w.Directories == walk.Recurse && !s.recursionTyped && isRedirected(p.Stdin) && !s.consumesStdin():
		// A standing -r in the config file must not make every pipeline search the working directory.
		w.Directories = walk.ReadDirectories
	}
	if w.Directories == walk.Recurse {
		w.ExtraReaders = s.extraReaders()
	}
}

// consumesStdin reports whether an option such as -f reads standard input.
func (s *settings) consumesStdin() bool {
	return slices.ContainsFunc(s.options, func(o option) bool { return o.flag.takesFile() && o.value == "-" })
}

// extraReaders returns how many more threads than one are to read directories.
func (s *settings) extraReaders() int {
	// One reader finds files about as fast as four threads search them.
	const searchersPerReader, maxReaders = 4, 8
	threads := min(cmp.Or(s.command.Threads, runtime.GOMAXPROCS(0)), input.MaxOpenInputs())
	if !s.listFiles {
		threads /= searchersPerReader
	}
	return min(max(threads, 1), maxReaders) - 1
}

// isRedirected reports whether a file is a pipe or has content, unlike a terminal
// or the null device.
func isRedirected(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice == 0
}

// printFiles carries out --files.
func (s *settings) printFiles(p *Process) (int, error) {
	c := &s.command
	screen := s.openScreen(p)
	defer screen.close()
	if s.quiet {
		c.Report = search.Quiet
	}
	outcome, err := search.List(c, output.NewStreams(screen.stdout, screen.stderr, c.Print.LineBuffered))
	return writeStatus(s.status(outcome), err)
}

func (s *settings) addType(name string, take bool) error {
	if err := s.command.Walk.Filter.AddType(name, take); err != nil {
		return fmt.Errorf("%w '%s'; try '%s --type-list'", err, name, s.dialect.name)
	}
	return nil
}

// typeListText returns a line for each name of a file type.
func typeListText() string {
	var lines []string
	for _, t := range &walk.FileTypes {
		for name := range strings.FieldsSeq(t.Names) {
			lines = append(lines, name+": "+strings.ReplaceAll(t.Globs, " ", ", ")+"\n")
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

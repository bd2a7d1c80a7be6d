package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"

	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/input/packed"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/search"
	"github.com/u16find/u16find/internal/walk"
)

// planWalk settles which files the operands stand for.
func (s *settings) planWalk(p *Process, operands []string) error {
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
	if s.dialect.inferDefaults != nil {
		return s.dialect.inferDefaults(s, p)
	}
	return nil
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
	return s.writeStatus(s.status(outcome), err)
}

func (s *settings) addType(name string, skip bool) error {
	selection := &s.command.Walk.Selection
	selection.Types = append(selection.Types, walk.TypeChoice{Name: name, Skip: skip})
	return nil
}

// selectFiles compiles the globs and types, once all the options that bear on them are in.
func (s *settings) selectFiles() error {
	err := s.command.Walk.Select()
	bad, ok := errors.AsType[*walk.SelectionError](err)
	if !ok {
		return err
	}
	if errors.Is(err, walk.ErrUnknownType) {
		if s.dialect.isRipgrep() {
			return errors.New("unrecognized file type: " + bad.Value)
		}
		err = fmt.Errorf("%w; try '%s --type-list'", err, s.dialect.name)
	}
	for _, o := range s.options {
		if o.value == bad.Value && slices.Contains([]string{"glob", "iglob", "type", "type-not"}, o.flag.long) {
			return o.origin.blame(err)
		}
	}
	return err
}

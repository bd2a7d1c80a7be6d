// Package cli is the command line: it turns arguments into a search, runs it, and
// gives the exit status.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/input/follow"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/search"
	"github.com/u16find/u16find/internal/search/progress"
)

// Exit statuses, as in grep.
const (
	exitFound   = 0
	exitNone    = 1
	exitTrouble = 2
)

// Process is the program's surroundings.
type Process struct {
	Args           []string // with the program's name first
	Stdin          *os.File
	Stdout, Stderr io.Writer
	LookupEnv      func(name string) (string, bool)
	BlockSize      int           // 0 for the default; tests shrink it
	System         follow.System // for --tail; nil for the real one
}

func (p *Process) getenv(name string) string {
	value, _ := p.LookupEnv(name)
	return value
}

// Run runs the program and returns its exit status.
func Run(p Process) int {
	path, args := programName, p.Args
	if len(args) > 0 {
		path, args = args[0], args[1:]
	}
	s := newSettings(dialectOf(path), &p)
	status, err := s.run(&p, args)
	if err == nil {
		return status
	}
	if text, ok := errors.AsType[linesError](err); ok {
		s.say(&p, strings.Split(string(text), "\n")...)
		return exitTrouble
	}
	list, several := errors.AsType[errorList](err)
	if !several {
		list = errorList{err}
	}
	for _, err := range list {
		s.say(&p, err.Error())
	}
	return exitTrouble
}

// say writes one message.
func (s *settings) say(p *Process, lines ...string) {
	for i := range lines {
		lines[i] = print.Escape(lines[i])
	}
	_, _ = io.WriteString(p.Stderr, s.dialect.name+": "+strings.Join(lines, "\n")+"\n") // there is nowhere left to report a failure
}

func (s *settings) run(p *Process, args []string) (int, error) {
	operands, err := s.parse(p, args)
	if err != nil {
		return 0, err
	}
	if text := s.document(); text != "" {
		_, err := io.WriteString(p.Stdout, text)
		return s.writeStatus(exitFound, err)
	}
	if s.listFiles {
		if err := s.planWalk(p, operands); err != nil {
			return 0, err
		}
		return s.printFiles(p)
	}
	if len(s.patterns) == 0 {
		if len(operands) == 0 && s.dialect.isRipgrep() {
			return 0, errors.New("ripgrep requires at least one pattern to execute a search")
		}
		if len(operands) == 0 {
			return 0, fmt.Errorf("no needle given. Usage: %[1]s [OPTION]... NEEDLE [FILE]...; try '%[1]s --help'", s.dialect.name)
		}
		s.patterns, operands = []patternSource{{text: operands[0]}}, operands[1:]
	}
	if err := s.planWalk(p, operands); err != nil {
		return 0, err
	}
	if err := s.loadPatterns(); err != nil {
		return 0, err
	}
	screen := s.openScreen(p)
	defer screen.close()
	if err := s.planEngines(); err != nil {
		return 0, err
	}
	for _, warning := range s.warnings {
		s.say(p, "warning: "+warning)
	}
	if c := &s.command; c.Searcher == nil && (s.dialect.isRipgrep() || c.Report != search.NameIfNone && !c.Print.JSON) {
		if s.tellsStats() {
			s.say(p, s.statistics(print.Tally{}, 0))
		}
		return exitNone, nil
	}
	return s.search(p, screen)
}

func (s *settings) search(p *Process, screen *screen) (int, error) {
	c := &s.command
	// As in grep: only a search that prints without bound can feed on itself.
	if file, ok := p.Stdout.(*os.File); ok && (c.Report == search.Results && s.scan.MaxCount != 1 || c.Edit != nil || c.SkipsFoundOutput) {
		c.Output = input.Identify(file)
	}
	if c.Tail != nil {
		c.Tail.System = cmp.Or[follow.System](p.System, follow.OS{})
	}
	c.Tallies = s.tellsStats() || s.printsStats || c.Print.JSON
	began := time.Now()
	outcome, err := search.Run(c, output.NewStreams(screen.stdout, screen.stderr, c.Print.LineBuffered))
	c.Meter.Stop()
	status := s.status(outcome)
	if status == exitNone && err == nil && c.Searcher != nil && c.Searcher.Query().Inexpressible() != nil {
		return 0, c.Searcher.Query().Inexpressible()
	}
	if status == exitNone && c.Hints && screen.watched && !s.quiet && s.mayMeanRegexp() {
		s.say(p, "hint: needles are fixed strings; add -E for a regular expression")
	}
	switch {
	case err != nil:
	case s.tellsStats():
		s.say(p, s.statistics(outcome.Tally, time.Since(began)))
	case s.printsStats:
		_, err = screen.stdout.Write(print.Report(outcome.Tally, time.Since(began)))
	}
	if s.needsInput && !outcome.Met {
		if status = exitTrouble; !c.NoMessages {
			s.say(p, "No files were searched, which means ripgrep probably applied a filter you didn't expect.",
				"Running with --debug will show why files are being skipped.")
		}
	}
	return s.writeStatus(status, err)
}

func (s *settings) status(outcome search.Outcome) int {
	switch {
	case outcome.Failed && (!outcome.Found || !s.quiet):
		return exitTrouble
	case outcome.Found:
		return exitFound
	}
	return exitNone
}

// writeStatus returns status, unless err says that writing the output failed.
func (s *settings) writeStatus(status int, err error) (int, error) {
	switch {
	case err == nil:
		return status, nil
	case isClosedPipe(err) && s.dialect.isRipgrep():
		return exitFound, nil
	case isClosedPipe(err): // the reader has what it wants
		return exitTrouble, nil
	}
	return 0, errors.New("write error: " + search.Cause(err))
}

// mayMeanRegexp reports whether the needles are fixed strings only by default, and
// look like something else.
func (s *settings) mayMeanRegexp() bool {
	return s.scan.Syntax == match.Fixed && !s.isGiven("fixed-strings") && slices.ContainsFunc(s.scan.Patterns, looksLikeRegexp)
}

// looksLikeRegexp reports whether a needle has what hardly occurs but in a
// regular expression. A path or a word in brackets does not count.
func looksLikeRegexp(needle string) bool {
	isPath := strings.Contains(needle, `:\`) || strings.HasPrefix(needle, `\\`)
	return strings.HasPrefix(needle, "^") || len(needle) > 1 && strings.HasSuffix(needle, "$") ||
		slices.ContainsFunc([]string{".*", ".+", ".?", "|", "]+", "]*", "]{", ")+", ")*", ")?", "[^", "[[:", "0-9]", "a-z", "A-Z"},
			func(sign string) bool { return strings.Contains(needle, sign) }) ||
		!isPath && slices.ContainsFunc([]string{`\d`, `\w`, `\s`, `\b`, `\.`, `\<`, `\(`},
			func(sign string) bool { return strings.Contains(needle, sign) })
}

// tellsStats reports whether our own --stats is given, which is a message.
func (s *settings) tellsStats() bool { return s.isGiven("stats") && !s.dialect.isRipgrep() }

func (s *settings) statistics(t print.Tally, elapsed time.Duration) string {
	results := "matching lines"
	if s.scan.Mode == records.Offsets || s.scan.Mode == records.CountOffsets {
		results = "matches"
	}
	rate := int64(float64(t.Searched) / max(elapsed, time.Microsecond).Seconds())
	return fmt.Sprintf("stats: %d files, %d with a match; %d bytes; %d %s; %.3f s; %s/s",
		t.Searches, t.WithMatch, t.Searched, t.MatchedLines, results, elapsed.Seconds(), progress.Bytes(rate))
}

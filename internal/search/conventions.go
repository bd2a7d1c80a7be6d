package search

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/u16find/u16find/internal/pipeline"
)

// Conventions are the points on which ripgrep treats an input otherwise than grep.
// The zero value is grep's.
type Conventions struct {
	SkipsFoundBinary bool // binary data ends the search of a file that was found in a directory
	SkipsFoundOutput bool // it is no error if Command.Output is found there
	RemarksOnBinary  bool // a match in binary data is told among the results, not as a message
	OmitsZero        bool // a count of 0 is not printed
	CountsMatches    bool // a count is of matches; it needs print.Options.Silent
	SeeksAbsence     bool // an input with no result is what counts as found
	UnpacksBySuffix  bool // only a file with the suffix of a compressed one is unpacked
	NumbersErrors    bool // a system error comes with its number
}

var errNotCompressed = errors.New("not compressed, despite its suffix; searched as it is")

// hasCompressedSuffix reports whether ripgrep's -z would decompress a file.
func hasCompressedSuffix(name string) bool {
	return slices.Contains(strings.Fields(".gz .tgz .bz2 .tbz2 .xz .txz .lz4 .lzma .br .zst .zstd .Z"), filepath.Ext(name))
}

// Cause is like the function, and adds an error's number if that is the convention.
func (c *Conventions) Cause(err error) string {
	if number, ok := bare(err).(syscall.Errno); ok && c.NumbersErrors { //nolint:errorlint // bare has unwrapped it
		return fmt.Sprintf("%s (os error %d)", Cause(err), uint64(number))
	}
	return Cause(err)
}

// rulesOut reports whether a whole input surely has no result, and nothing else to be told of it.
func (w *worker) rulesOut(data *pipeline.Input) bool {
	if data.Reader != nil || data.Refresh != nil || data.Trace != nil || data.Range != nil && w.Tallies {
		return false
	}
	// Binary data that is skipped is neither tallied nor listed.
	showsBinary := w.Tallies || data.SkipsBinary && (w.Report == NameIfNone || w.Report == Count && !w.OmitsZero)
	return (!showsBinary || bytes.IndexByte(data.Data, 0) < 0) && w.session.RulesOut(data.Data)
}

// remarkOnBinary tells, in ripgrep's words, of binary data in an input that has results.
func (w *worker) remarkOnBinary(result *pipeline.Result) error {
	remark := func(text string) error {
		return w.printer.Remark(fmt.Sprintf(`%s (found "\0" byte around offset %d)`, text, max(result.FirstNUL, 0)))
	}
	switch {
	case w.Report != Results || w.Print.JSON || w.Print.Silent:
	case result.Dropped > 0:
		return remark("WARNING: stopped searching binary file after match")
	case result.BinaryMatch, result.Selected > 0 && result.FirstNUL >= 0 && !w.Print.BinaryIsText && !w.Print.Multiline:
		return remark("binary file matches")
	}
	return nil
}

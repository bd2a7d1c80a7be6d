package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"github.com/u16find/u16find/decode/unpack"
	"github.com/u16find/u16find/internal/input/replace"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/search"
)

// settings is what the options say. Most write straight into the configuration
// of the package that they concern; the rest are reconciled in plan.go.
type settings struct {
	dialect *dialect
	options []option        // those of the config file, then those typed
	given   *urfave.Context // which flags are among them

	command search.Command
	scan    pipeline.Options
	unpack  unpack.Options

	replacer *replace.Replacer

	patterns       []patternSource
	origins        []place // of each of scan.Patterns
	needles        int     // how many scan.Patterns stand for
	tidyLists      bool    // a list of needles loses its blank lines, and is converted from a code page
	escapeBinary   bool    // on a terminal
	smartCase      bool
	maxCount       int64 // negative for no limit
	before, after  int64 // negative if not given
	context        int64
	quiet          bool
	list           search.Report // Results, NameIfAny or NameIfNone
	first, all     bool
	strings        bool
	color          string // "always", "never" or "auto"
	noSeparator    bool
	decompress     bool
	completion     string
	encodingList   bool
	listFiles      bool
	recursionTyped bool // -r, -R or -d is on the command line, and not just in the config file
	count          bool
	noProgress     bool
	warnings       []string

	// What only ripgrep's options say:
	joinsPatterns   bool // Perl's are compiled as one
	fallsBackToPerl bool
	passthru        bool
	printsStats     bool
	searchesBinary  bool
	blockBuffered   bool
	needsInput      bool // it is an error if the filters leave no file
	unrestricted    int
	palette         *print.Palette // nil for grep's colours
	link            *print.LinkFormat
	hostnameCommand string
}

// A patternSource is the argument of one -e, or of one -f.
type patternSource struct {
	text   string
	isFile bool
}

// newSettings returns what holds in a dialect before any option is given.
func newSettings(d *dialect, p *Process) *settings {
	s := &settings{dialect: d, replacer: new(replace.Replacer), decompress: d.decompress, maxCount: -1, before: -1, after: -1, context: -1, color: "auto"}
	s.command = search.Command{Program: d.name, Label: "(standard input)", Stdin: p.Stdin}
	s.command.Print.GroupSeparator = "--"
	s.command.Hints, s.command.Unopened.Silent = d.advises, !d.advises
	s.scan.Syntax, s.scan.BlockSize = d.syntax, p.BlockSize
	d.defaults(s, p)
	return s
}

// parseCount reads a decimal number. As in grep, one too large is the largest.
func parseCount(text string) (int64, error) {
	n, err := strconv.ParseInt(strings.TrimLeft(text, " \t\n"), 10, 64)
	if errors.Is(err, strconv.ErrRange) {
		err = nil
	}
	return n, err
}

func parseContext(text string, to *int64) (err error) {
	*to, err = parseCount(text)
	if err != nil || *to < 0 {
		return fmt.Errorf("%s: invalid context length argument", text)
	}
	return nil
}

// parseWhole reads a number of at least 0 for an option.
func parseWhole(option, text string, to *int) error {
	n, err := parseCount(text)
	if err != nil || n < 0 {
		return fmt.Errorf("invalid argument '%s' for '--%s': want a whole number", text, option)
	}
	*to = int(min(n, math.MaxInt32))
	return nil
}

// parsePositive reads a number of at least 1 for an option, with a binary
// suffix such as K or GiB if sized.
func parsePositive[T int | int64](option, text string, sized bool, to *T) error {
	digits, shift := text, 0
	if sized {
		digits = strings.TrimSuffix(strings.ToUpper(text), "B")
		if unit := strings.IndexAny(digits, "KMGT"); unit >= 0 && (digits[unit+1:] == "" || digits[unit+1:] == "I") {
			digits, shift = digits[:unit], 10*(1+strings.IndexByte("KMGT", digits[unit]))
		}
	}
	n, err := parseCount(digits)
	if err != nil || n < 1 {
		want := "a whole number of at least 1"
		if sized {
			want = "a size such as 4096, 64K, 512M or 4G"
		}
		return fmt.Errorf("invalid argument '%s' for '--%s': want %s", text, option, want)
	}
	n = min(n, math.MaxInt64>>shift) << shift
	*to = T(n)
	if int64(*to) != n {
		*to = math.MaxInt
	}
	return nil
}

// choose returns the index of the choice that text names, or starts like alone.
func choose(option, text string, choices []string) (int, error) {
	found, matches := 0, 0
	for i, choice := range choices {
		if choice == text {
			return i, nil
		}
		if strings.HasPrefix(choice, text) {
			found, matches = i, matches+1
		}
	}
	if matches != 1 {
		return 0, fmt.Errorf("invalid argument '%s' for '--%s': want one of %s", text, option, strings.Join(choices, ", "))
	}
	return found, nil
}

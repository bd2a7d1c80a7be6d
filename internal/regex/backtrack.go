package regex

import (
	"errors"
	"fmt"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/u16find/u16find/internal/regex/dfa"
	"github.com/u16find/u16find/internal/regex/syntax"
)

const (
	// One match may take baseTime, and timePerChar for each character of its line:
	// far more than any linear pattern needs, even on a busy machine.
	baseTime    = 2 * time.Second
	timePerChar = 2 * time.Microsecond
	// maxStack is in words, and allows a group to repeat about a million times.
	maxStack = 8 << 20
)

// ErrRunaway is the error for a line on which backtracking ran out of time or
// memory.
var ErrRunaway = errors.New("regular expression exceeded its backtracking limit")

var errUnsupported = errors.New("regular expression is not supported by the backtracking engine")

// backtracker runs regexp2 on one line at a time. Under Multiline its line is the
// whole text.
type backtracker struct {
	tree      *syntax.Node
	opts      Options
	reader    *dfa.Reader
	allGroups bool // captures are wanted, not just marks

	// Each is compiled on first use. They are not shared between goroutines,
	// because the time limit follows the line.
	first  *regexp2.Regexp
	longer [2]*regexp2.Regexp

	loaded bool
	line   line
	chars  []rune
	// A character's index and byte offset, from which others are found by
	// walking: matches come in order, so the walks add up to one line.
	index, offset int
	slots         []int // the start and end of each group, or -1
}

func (b *backtracker) load(data []byte, l line) {
	b.loaded, b.line, b.chars, b.index, b.offset = true, l, b.chars[:0], 0, l.start
	narrow := b.reader.Size() == 1
	for i := l.start; i < l.end; {
		r, size := rune(data[i]), 1
		if !narrow || r >= 0x80 || r == '\r' {
			r, size = b.reader.Char(data, i)
		}
		b.chars, i = append(b.chars, r), i+size
	}
}

// matches reports whether the line holds a match.
func (b *backtracker) matches(data []byte, l line) (bool, error) {
	b.load(data, l)
	start, _, err := b.search(&b.first, "%s", 0, 0)
	return start >= 0, err
}

// find returns the first match in the line at or after from, and the start and
// end of each group below the given number. The slice lasts until the next call.
func (b *backtracker) find(data []byte, l line, from, groups int) (match dfa.Match, slots []int, err error) {
	if !b.loaded || b.line != l {
		b.load(data, l)
	}
	if len(b.slots) != 2*groups {
		b.slots = make([]int, 2*groups)
	}
	for b.offset > from {
		b.offsetOf(data, b.index-1)
	}
	for b.offset < from {
		b.offsetOf(data, b.index+1)
	}
	start, end, err := b.search(&b.first, "%s", 0, b.index)
	if start >= 0 && b.opts.Syntax != Perl {
		end, err = b.lengthen(start, end)
	}
	if start < 0 || err != nil {
		return dfa.Match{Start: -1}, nil, err
	}
	match.Start = b.offsetOf(data, start)
	for i, index := range b.slots {
		if index >= 0 {
			b.slots[i] = b.offsetOf(data, index)
		}
	}
	match.End = b.offsetOf(data, end)
	return match, b.slots, nil
}

// offsetOf moves to the character with the given index, and returns its offset.
func (b *backtracker) offsetOf(data []byte, index int) int {
	b.offset, b.index = b.reader.Move(data, b.offset, index-b.index), index
	return b.offset
}

// lengthen returns the end of the longest match at start, given one that ends at
// end. regexp2 stops at its first match, so it is asked again and again for one
// that reaches a given place. That place is passed as \G, from where a
// look-behind returns to the start of the text: the match's start, or the one
// character before it that POSIX assertions can see.
func (b *backtracker) lengthen(start, end int) (int, error) {
	context := min(start, 1)
	template := [...]string{
		`\G(?<=(?=(?<2>%s)(?<=\G(?s:.*?)))(?>(?s:.*)))`,
		`\G(?<=(?=(?s:.)(?<2>%s)(?<=\G(?s:.*?)))(?>(?s:.*)))`,
	}[context]
	for end < len(b.chars) {
		found, longer, err := b.search(&b.longer[context], template, start-context, end+1)
		if found < 0 {
			return end, err
		}
		end = longer
	}
	return end, nil
}

// search runs *re, compiling the pattern into template if need be, on the
// characters from base on. It returns the indexes of its first match at or after
// from, and leaves those of its groups in b.slots, or else returns -1, -1.
func (b *backtracker) search(re **regexp2.Regexp, template string, base, from int) (start, end int, err error) {
	if *re == nil {
		*re, err = regexp2.Compile(fmt.Sprintf(template, translate(b.tree, b.opts, b.allGroups)), regexp2.OptionMaxBacktrackingStackSize(maxStack))
		if err != nil {
			return -1, -1, errUnsupported
		}
	}
	(*re).MatchTimeout = baseTime + timePerChar*time.Duration(len(b.chars)-base)
	start, end = -1, -1
	err = (*re).FindRunesMatches(b.chars[base:], from-base, func(match regexp2.MatchView) bool {
		bounds := func(group int) (start, end int) {
			if index, length, ok := match.GroupRange(group); ok {
				return base + index, base + index + length
			}
			return -1, -1
		}
		start, end = bounds(wholeGroup)
		if start < 0 {
			start, end = bounds(0)
		}
		for i := 0; i < len(b.slots); i += 2 {
			b.slots[i], b.slots[i+1] = bounds(firstGroup + i/2)
		}
		return false
	})
	if err != nil {
		// regexp2's own message quotes the whole line.
		return -1, -1, ErrRunaway
	}
	return start, end, nil
}

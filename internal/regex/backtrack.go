package regex

import (
	"errors"
	"fmt"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/u16find/u16find/internal/regex/dfa"
	"github.com/u16find/u16find/internal/regex/syntax"
	"github.com/u16find/u16find/kernel"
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

// backtracker runs regexp2 on one line at a time.
type backtracker struct {
	tree    *syntax.Node
	form    kernel.Form
	longest bool

	// Each is compiled on first use. They are not shared between goroutines,
	// because the time limit follows the line.
	first  *regexp2.Regexp
	longer [2]*regexp2.Regexp

	loaded bool
	chars  []rune
	// A character's index and byte offset, from which others are found by
	// walking: matches come in order, so the walks add up to one line.
	index, offset int
}

func (b *backtracker) load(line []byte) {
	b.chars, b.index, b.offset = b.chars[:0], 0, 0
	for i := 0; i < len(line); {
		r, size := rune(line[i]), 1
		if b.form != kernel.UTF8 || r >= 0x80 {
			r, size = dfa.Decode(line, b.form, i)
		}
		b.chars, i = append(b.chars, r), i+size
	}
}

// matches reports whether line holds a match. A backtracker serves this or find.
func (b *backtracker) matches(line []byte) (bool, error) {
	b.load(line)
	start, _, err := b.search(&b.first, "%s", b.chars, 0)
	return start >= 0, err
}

// find is Matcher.Find.
func (b *backtracker) find(line []byte, from int) (start, end int, err error) {
	if !b.loaded {
		b.load(line)
		b.loaded = true
	}
	if from < b.offset {
		b.index, b.offset = 0, 0
	}
	for b.offset < from {
		b.advance(line, b.index+1)
	}
	start, end, err = b.search(&b.first, "%s", b.chars, b.index)
	if start >= 0 && b.longest {
		end, err = b.lengthen(start, end)
	}
	if start < 0 || err != nil {
		return -1, -1, err
	}
	return b.advance(line, start), b.advance(line, end), nil
}

// advance moves on to the character with the given index, and returns its offset.
func (b *backtracker) advance(line []byte, index int) int {
	for ; b.index < index; b.index++ {
		_, size := dfa.Decode(line, b.form, b.offset)
		b.offset += size
	}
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
	base := start - context
	for end < len(b.chars) {
		found, longer, err := b.search(&b.longer[context], template, b.chars[base:], end+1-base)
		if found < 0 {
			return end, err
		}
		end = base + longer
	}
	return end, nil
}

// search runs *re, compiling the pattern into template if need be, and returns
// the character indexes of its first match, or -1, -1.
func (b *backtracker) search(re **regexp2.Regexp, template string, chars []rune, from int) (start, end int, err error) {
	if *re == nil {
		*re, err = regexp2.Compile(fmt.Sprintf(template, translate(b.tree)), regexp2.OptionMaxBacktrackingStackSize(maxStack))
		if err != nil {
			return -1, -1, errors.New("regular expression is not supported by the backtracking engine")
		}
	}
	(*re).MatchTimeout = baseTime + timePerChar*time.Duration(len(chars))
	start, end = -1, -1
	err = (*re).FindRunesMatches(chars, from, func(match regexp2.MatchView) bool {
		index, length, ok := match.GroupRange(wholeGroup)
		if !ok {
			index, length, _ = match.GroupRange(0)
		}
		start, end = index, index+length
		if index, _, ok = match.GroupRange(keepGroup); ok {
			start = index
		}
		return false
	})
	if err != nil {
		// regexp2's own message quotes the whole line.
		return -1, -1, ErrRunaway
	}
	return start, end, nil
}

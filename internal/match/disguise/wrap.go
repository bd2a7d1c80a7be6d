package disguise

import (
	"strconv"
	"strings"

	"github.com/u16find/u16find/internal/text"
)

const (
	// softBreak is where quoted-printable wraps a line.
	softBreak = `(?:=[^\S\n]*\n)?`
	// lineBreak is where base64 is wrapped, perhaps with an indent as in YAML and LDIF.
	lineBreak = `(?:[^\S\n]*\n[ \t]*)?`

	// wrappedRun is the fewest digits of base64 that end a line which is wrapped. If any line
	// might go on, a live log's latest could never be judged.
	wrappedRun = 16
	// Wrapped lines have at least shortestLine characters, but for the first and the last.
	shortestLine = 40
	// A literal of longEnough characters makes a good filter.
	longEnough = 12
)

// inWrappedLine is a look-ahead for a place among digits of base64 that end a wrapped line.
func inWrappedLine() string {
	const digit = `[A-Za-z0-9+/_-]`
	return `(?=` + digit + `{1,128}+(?<=` + digit + `{` + strconv.Itoa(wrappedRun) + `})[^\S\n]*\n)`
}

// A part is a piece of a spelling that may be wrapped.
type part struct {
	intact, broken string // the patterns without breaks, and with them
	width          int    // the most characters that it takes
}

// newPart returns the part for some ways to write a piece, each a list of patterns between which
// there may be a break. None of those takes more than width characters.
func newPart(ways [][]string, width int, lineBreak string) (p part) {
	intact, broken := make([]string, len(ways)), make([]string, len(ways))
	for i, way := range ways {
		intact[i], broken[i], p.width = strings.Join(way, ""), strings.Join(way, lineBreak), max(p.width, width*len(way))
	}
	p.intact, p.broken = anyOf(intact), anyOf(broken)
	return p
}

func joinIntact(parts []part) string {
	var pattern strings.Builder
	for _, p := range parts {
		pattern.WriteString(p.intact)
	}
	return pattern.String()
}

func joinBroken(parts []part, lineBreak string) string {
	broken := make([]string, len(parts))
	for i, p := range parts {
		broken[i] = p.broken
	}
	return strings.Join(broken, lineBreak)
}

// wrapped returns the pattern for parts with breaks anywhere. Two short stretches in a row cannot
// both have one, and saying so leaves the engine literals to filter by.
func wrapped(parts []part, lineBreak string) string {
	var ends [2]int // of the stretches
	end, total := 0, 0
	for i := range ends {
		limit := len(parts) * (i + 1) / 2
		for start := total; end < limit && total-start < longEnough; end++ {
			total += parts[end].width
		}
		ends[i] = end
	}
	if ends[0] == 0 || total > shortestLine {
		return joinBroken(parts, lineBreak)
	}
	first, second := parts[:ends[0]], parts[ends[0]:end]
	pattern := anyOf([]string{
		joinIntact(first) + lineBreak + joinBroken(second, lineBreak),
		joinBroken(first, lineBreak) + lineBreak + joinIntact(second),
	})
	if end < len(parts) {
		pattern += lineBreak + joinBroken(parts[end:], lineBreak)
	}
	return pattern
}

// Wraps reports whether a spelling may go on over a line ending.
func (s Set) Wraps() bool { return s&(Hex|Escapes|Base64) != 0 }

// Continues reports whether a spelling may go on over the ending of a line of UTF-8 or UTF-16.
func (s Set) Continues(line []byte, form text.Form) bool {
	size, end := form.Size(), len(line)
	isBlank := func(at int) bool { return form.Unit(line[at:]) <= ' ' }
	for end >= size && isBlank(end-size) {
		end -= size
	}
	if end < size {
		return false
	}
	switch form.Unit(line[end-size:]) {
	case '\\':
		return s&Hex != 0
	case '=':
		return s&Escapes != 0
	}
	start := end
	for ; start >= size && end-start < wrappedRun*size; start -= size {
		if unit := form.Unit(line[start-size:]); unit > 0xFF || base64Values()[unit] >= separator {
			break
		}
	}
	long := end-start == wrappedRun*size
	for start >= size && isBlank(start-size) {
		start -= size
	}
	return s&Base64 != 0 && (long || start == 0)
}

package loose

import (
	"math"
	"sort"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/regex"
	"github.com/u16find/u16find/internal/text"
)

// A Match is where a needle is. It starts with a letter, and takes in the marks after its last.
type Match struct {
	Start, End int
	Needle     int // its index among those compiled
	Keys       int // its length
}

// A plan is adapted again after so many false candidates, a number that doubles each time.
// The last take several times as long as adapting does.
const firstPatience, lastPatience = 4 << 10, 256 << 10

// An interval is a candidate from one of the two searches.
type interval struct{ start, end int }

var (
	unknown = interval{-1, -1}
	none    = interval{math.MaxInt, math.MaxInt}
)

// A Scanner searches one text at a time, for one goroutine.
type Scanner struct {
	// Candidates counts the places at which keys were compared, and FalseCandidates those
	// among them with no match.
	Candidates, FalseCandidates int64

	reader
	finder  *Finder
	framing text.Framing
	crlf    bool

	plan
	misses, patience int // false candidates since the plan was adapted, and how many it is allowed

	regular interval // the next hit of literals or classes
	// The next relevant irregular character is at end. A match in which it is the first starts
	// from start to there.
	irregular interval

	keys    []rune
	matches []Match
}

// NewScanner returns a Scanner for UTF-8 or UTF-16 text. With crlf, the CRs before an LF
// belong to the line ending.
func (f *Finder) NewScanner(framing text.Framing, crlf bool) *Scanner {
	return &Scanner{reader: reader{table: f.table, form: framing.Form}, finder: f, framing: framing, crlf: crlf}
}

// Reset points s at some whole lines.
func (s *Scanner) Reset(data []byte) {
	s.data, s.regular, s.irregular = data[:s.form.Whole(len(data))], unknown, unknown
}

// Find returns the leftmost match that starts at or after from, the longest if several start
// there, or -1, -1. Between calls of Reset, from must not decrease.
func (s *Scanner) Find(from int) (start, end int) {
	for from < len(s.data) {
		if s.misses >= s.patience {
			s.adaptAt(from)
		}
		if s.regular.start < from {
			s.regular = s.nextRegular(from)
		}
		if s.irregular.end < from {
			s.irregular = s.nextIrregular(from)
		}
		if start = min(s.regular.start, max(s.irregular.start, from)); start == none.start {
			break
		}
		if s.regular.start < s.irregular.start && s.isWhole(s.regular) {
			return start, s.regular.end
		}
		s.Candidates++
		if found := s.MatchesAt(start); len(found) > 0 {
			return start, found[len(found)-1].End
		}
		s.FalseCandidates, s.misses = s.FalseCandidates+1, s.misses+1
		_, _, from = s.char(start)
		from = max(from, s.skip(start))
	}
	return -1, -1
}

func (s *Scanner) adaptAt(at int) {
	s.adapt(s.finder, reader{s.table, s.form, s.data[at:min(at+sampleUnits*s.form.Size(), len(s.data))]})
	s.regular, s.irregular = unknown, unknown
	s.misses, s.patience = 0, min(max(2*s.patience, firstPatience), lastPatience)
}

// nextRegular finds the first candidate at or after from that needs none of the sought characters.
func (s *Scanner) nextRegular(from int) interval {
	if s.classes != nil {
		return s.nextInClasses(from)
	}
	if s.regular == unknown {
		s.literals.Reset(s.data)
	}
	if start, end := s.literals.Find(from); start >= 0 {
		return interval{start, end}
	}
	return none
}

// isWhole reports whether a hit of regular characters is surely a match as it is.
func (s *Scanner) isWhole(hit interval) bool {
	if !s.whole && s.classes == nil || hit.start == hit.end || s.irregular.end < hit.end {
		return false
	}
	if hit.end < len(s.data) {
		if _, e, _ := s.char(hit.end); e&(contextual|mark) != 0 {
			return false
		}
	}
	return !s.finder.opts.Word && !s.finder.opts.Line || s.opens(hit.start) && s.closes(hit.end)
}

// nextIrregular finds the first irregular character at or after from that may be in a match.
// It stops at any character once the plan is due to be adapted.
func (s *Scanner) nextIrregular(from int) interval {
	for at := from; ; s.misses++ {
		if at = s.prefilter.Next(s.data, at, len(s.data), false); at == len(s.data) {
			return none
		}
		c, e, next := s.char(at)
		if s.sought.mayHave(uint32(c)) && (e&contextual != 0 || s.fitsNeighbours(e.key(c), at, next)) || s.misses >= s.patience {
			at = s.startOf(at)
			return interval{s.earliestStart(from, at), max(at, from)}
		}
		at = next
	}
}

// fitsNeighbours reports whether some needle may have a key between the characters around it.
// In text full of accents, that rules out nearly all of them.
func (s *Scanner) fitsNeighbours(key rune, start, end int) bool {
	pairs := &s.finder.pairs
	if end < len(s.data) && !pairs.mayHave(pair(key, edge)) {
		if c, e, _ := s.char(end); e&contextual == 0 && !pairs.mayHave(pair(key, e.key(c))) {
			return false
		}
	}
	if start == 0 || pairs.mayHave(pair(edge, key)) {
		return true
	}
	c, e, _ := s.before(start)
	return e&contextual == 0 && pairs.mayHave(pair(e.key(c), key))
}

// earliestStart steps back from an offset over the characters that a match may have before its
// first irregular one.
func (s *Scanner) earliestStart(floor, at int) int {
	for n := 0; n < s.finder.longest && at > floor; n++ {
		c, e, start := s.before(at)
		if e&contextual != 0 || !s.finder.keys.mayHave(uint32(e.key(c))) {
			break
		}
		at = start
	}
	return at
}

// MatchesAt returns the matches of all needles that start at an offset, the shortest first.
// They are valid until the next call.
func (s *Scanner) MatchesAt(start int) []Match {
	s.matches = s.matches[:0]
	if start == len(s.data) || s.skip(start) > start || !s.opens(start) {
		return nil
	}
	left, depth := s.finder.needles, 0
	for at := start; at < len(s.data) && len(left) > 0; {
		var end int
		s.keys, end, at = s.letter(s.keys[:0], at)
		for _, key := range s.keys {
			left, depth = narrow(left, depth, key), depth+1
		}
		for ; len(left) > 0 && len(left[0].keys) == depth; left = left[1:] {
			if s.closes(at) {
				s.matches = append(s.matches, Match{start, s.afterMarks(end), left[0].index, depth})
			}
		}
	}
	return s.matches
}

// narrow returns those of some needles, which agree up to a place, that have key there.
func narrow(needles []needle, place int, key rune) []needle {
	at := func(i int) rune {
		if place < len(needles[i].keys) {
			return needles[i].keys[place]
		}
		return math.MinInt32
	}
	if n := len(needles); n == 0 || at(0) == key && at(n-1) == key {
		return needles
	} else if key < at(0) || key > at(n-1) {
		return nil
	}
	needles = needles[sort.Search(len(needles), func(i int) bool { return at(i) >= key }):]
	return needles[:sort.Search(len(needles), func(i int) bool { return at(i) > key })]
}

// opens reports whether Word and Line let a match start at an offset.
func (s *Scanner) opens(at int) bool {
	opts := &s.finder.opts
	if !opts.Word && !opts.Line {
		return true
	}
	switch at = s.visibleEnd(at); {
	case at == 0:
		return true
	case opts.Line:
		return s.framing.Terminated(s.data[:at])
	}
	c, e, _ := s.before(at)
	return !inWord(c, e)
}

// closes reports whether they let one end before the letter at an offset.
func (s *Scanner) closes(at int) bool {
	opts := &s.finder.opts
	if !opts.Word && !opts.Line || at == len(s.data) {
		return true
	}
	c, e, next := s.char(at)
	if !opts.Line {
		return !inWord(c, e)
	}
	if c < utf8.RuneSelf && s.framing.Ends(uint32(c)) {
		return true
	}
	for s.crlf && c == '\r' && next < len(s.data) {
		if c, _, next = s.char(next); c == '\n' {
			return true
		}
	}
	return false
}

func inWord(c rune, e entry) bool { return e&mark != 0 || regex.IsWord(c) }

// Describe says in one line how s searches.
func (s *Scanner) Describe() string {
	if s.classes != nil {
		return "loose comparison where a Teddy filter finds the needles' letters with any accents"
	}
	if s.literals == nil {
		return "loose comparison"
	}
	return "loose comparison around irregular characters; elsewhere " + s.literals.Describe()
}

package codepage

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text/window"
)

// History is how much of the input a Detector may look at before the margin of its text.
const History = 2 * cellLen

// surroundings is the evidence outside a line: the input's declaration, its sample, and
// the last whole cell before the line. Each is weighed when it is first asked for.
type surroundings struct {
	choices []charset.Encoding // the policy's
	open    *Context           // that knows nothing
	usual   []charset.Encoding // its choices

	place window.Place
	input inputEvidence
	cell  cellEvidence
	valid struct{ from, to int64 } // a stretch of the input that is known to be UTF-8
	plain interval                 // and one of the window that is known to be plain
}

type inputEvidence struct {
	declared, sampled *Context
	usual             *Context      // sampled, if that is decisive and the sample leans to a page
	test              *lineTest     // for usual; nil until it is needed
	sample            window.Sample // in whole lines
	votes             int
	noise             bool
}

type cellEvidence struct {
	end     int64
	context *Context
}

// moveTo forgets what does not hold in another window.
func (s *surroundings) moveTo(place window.Place) {
	if place.Head != s.place.Head {
		s.input = inputEvidence{}
	}
	if place != s.place || place == (window.Place{}) {
		s.cell, s.valid.from, s.valid.to, s.plain = cellEvidence{}, 0, 0, interval{}
	}
	s.place = place
}

func (s *surroundings) blank() *Context {
	if s.open == nil {
		s.open = NewContext(s.choices)
		s.usual = s.open.Choices()
	}
	return s.open
}

func (s *surroundings) declared() *Context {
	if s.input.declared == nil {
		s.input.declared = s.blank()
		if head := s.place.Head; head != nil {
			s.input.declared = s.blank().Declared(head.Bytes)
		}
	}
	return s.input.declared
}

func (s *surroundings) declaredChoices() []charset.Encoding {
	if declared := s.declared(); declared != s.open {
		if choices := declared.Choices(); !slices.Equal(choices, s.usual) {
			return choices
		}
	}
	return s.usual
}

// sampled takes the input's sample, and what is quick to learn from it.
func (s *surroundings) sampled() *inputEvidence {
	in := &s.input
	if in.sample.Bytes != nil {
		return in
	}
	in.sample, in.sampled, in.usual = s.place.Head.Sample(), nil, nil
	if lines := in.sample.Bytes; len(lines) == window.HeadLen {
		end := bytes.LastIndexByte(lines, '\n') + 1
		if end < len(lines)/2 {
			end = runeStart(lines, len(lines)-1)
		}
		in.sample.Bytes = lines[:end]
	}
	if lines := in.sample.Bytes; simd.ValidPrefix(lines) < len(lines) || bytes.IndexByte(lines, 0) >= 0 {
		in.votes, in.noise = votes(lines, sampleVoters), isNoise(lines)
	}
	return in
}

// start returns the context that the declaration and the sample give.
func (s *surroundings) start() *Context {
	in := s.sampled()
	if in.sampled == nil {
		in.sampled = s.declared().After(in.sample.Bytes)
		if in.sampled.Decisive() && in.votes > 0 {
			in.usual = in.sampled
		}
	}
	return in.sampled
}

// isNoise reports whether binary data is mostly something else than text.
func (s *surroundings) isNoise() bool { return s.sampled().noise }

// cellBefore makes s.cell the last whole one before t.Data[at], and returns its whole lines.
// Cells are counted from the sample, so that what stands before that makes no difference.
func (s *surroundings) cellBefore(t *window.Text, at int) func() []byte {
	offset := t.Offset(at)
	end := offset - max(offset-s.sampled().sample.Offset, 0)%cellLen
	if end != s.cell.end {
		s.cell = cellEvidence{end: end}
	}
	return func() []byte {
		before := t.Before(at)
		before = before[:max(len(before)-int(offset-end), 0)]
		_, lines, _ := bytes.Cut(before[max(len(before)-cellLen, 0):], []byte{'\n'})
		return lines[:bytes.LastIndexByte(lines, '\n')+1]
	}
}

// near returns the context for the line at t.Data[at].
func (s *surroundings) near(t *window.Text, at int) *Context {
	first, lines := s.start(), s.cellBefore(t, at)
	if sample := s.input.sample; !first.Decisive() && s.cell.end <= sample.Offset+int64(len(sample.Bytes)) {
		return first // which has had this evidence
	}
	if s.cell.context == nil {
		s.cell.context = first.Near(lines())
	}
	return s.cell.context
}

// leansToPage reports whether the lines before t.Data[at] are rather in a code page than in
// UTF-8, or if they do not tell, whether those of the sample are.
func (s *surroundings) leansToPage(t *window.Text, at int) bool {
	if s.isUTF8Before(t, at) {
		return false
	}
	const enough = 3
	before, lead := t.Before(at), 0
	before = before[max(len(before)-cellLen, 0):]
	for voters := 0; voters < enough && len(before) > 0; {
		start := bytes.LastIndexByte(before[:len(before)-1], '\n') + 1
		if start == 0 && t.Offset(at) > cellLen {
			break // the line may be cut
		}
		if vote := votes(before[start:], 1); vote != 0 {
			lead, voters = lead+vote, voters+1
		}
		before = before[:start]
	}
	return lead > 0 || lead == 0 && s.input.votes > 0
}

// isUTF8Before reports whether nothing leans to a page at t.Data[at], nor will for as long
// as the text stays valid.
func (s *surroundings) isUTF8Before(t *window.Text, at int) bool {
	if s.sampled().votes > 0 {
		return false
	}
	before, offset := t.Before(at), t.Offset(at)
	unknown := min(len(before), History)
	if from := offset - int64(unknown); s.valid.from <= from && from <= s.valid.to {
		unknown = int(max(offset-s.valid.to, 0))
	}
	if unknown == 0 {
		return true
	}
	before = before[runeStart(before, len(before)-unknown):]
	if simd.ValidPrefix(before) < len(before) {
		return false
	}
	s.passUTF8(offset-int64(len(before)), offset)
	return true
}

// passUTF8 notes that the input between two offsets is valid.
func (s *surroundings) passUTF8(from, to int64) {
	if to < s.valid.from || from > s.valid.to {
		s.valid.from, s.valid.to = from, to
	}
	s.valid.from, s.valid.to = min(s.valid.from, from), max(s.valid.to, to)
}

// sampleVoters is how many lines vote on whether an input starts in a code page.
const sampleVoters = 16

// votes returns how many more of the first lines of text are evidently in a code page than
// in UTF-8.
func votes(text []byte, enough int) (lead int) {
	for counted := 0; counted < enough; {
		first := ASCIIPrefix(text)
		if first == len(text) {
			break
		}
		var line []byte
		line, text = cutLine(text, first)
		switch score := scoreUTF8(line); {
		case score.invalid > 0 && !score.mostlyValid() && !holdsControl(line):
			lead, counted = lead+1, counted+1
		case score.valid > longestChance || score.invalid == 0 && score.beyondChance():
			lead, counted = lead-1, counted+1
		}
	}
	return lead
}

// cutLine returns the line that holds text[at], and what follows it. Next to a NUL only
// a long string counts as a line, since wide text and binary data are full of short ones.
func cutLine(text []byte, at int) (line, rest []byte) {
	const shortestString = 16
	start, end := at, at
	for start > 0 && text[start-1] != '\n' && text[start-1] != 0 {
		start--
	}
	for end < len(text) && text[end] != '\n' && text[end] != 0 {
		end++
	}
	line, rest = text[start:end], text[min(end+1, len(text)):]
	if start > 0 && text[start-1] == 0 || end < len(text) && text[end] == 0 {
		if len(line) < shortestString || !fewControls(line) {
			return nil, rest
		}
	}
	return line, rest
}

// mayBeChance reports whether a valid line has so few bytes beyond ASCII that it could be
// in a code page.
func mayBeChance(line []byte) bool {
	beyond := 0
	for i := ASCIIPrefix(line); i < len(line) && beyond <= longestChance; i++ {
		if line[i] >= utf8.RuneSelf {
			beyond++
		}
	}
	return beyond <= longestChance
}

package edit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/internal/text/window"
)

// telling is the length, as stored, at which the bytes of a needle prove their page.
const telling = 6

// A judge says in which encodings a replacement may have to be stored. A search gives a line
// the benefit of the doubt, since that costs at most a line too many. A change must not.
type judge struct {
	pattern  *match.Pattern
	detector *codepage.Detector

	file    *io.SectionReader
	head    *window.Head     // nil until it is needed
	shifted charset.Encoding // the file's, if it is all ISO-2022-JP
	origin  window.Origin

	end       int64 // the input offset up to which plausible holds
	long      bool  // its line is
	plausible []charset.Encoding
	left      []charset.Encoding
	text      [2][]byte
}

func newJudge(p *match.Pattern) judge {
	return judge{pattern: p, detector: codepage.NewDetector(p.Spec().Pages)}
}

func (j *judge) start(file *io.SectionReader) {
	j.file, j.head, j.shifted, j.origin, j.end = file, nil, charset.Auto, window.Origin{}, 0
}

// encodings returns those that must agree on the replacement of a match, the
// likeliest first. Plain says that the template is ASCII, on which all do.
func (j *judge) encodings(page *records.Page, s *records.Span, plain bool) ([]charset.Encoding, error) {
	reading, spec := page.Shown, j.pattern.Spec()
	j.left = append(j.left[:0], reading)
	if page.Encoding != charset.UTF8 || spec.Forced != charset.Auto || spec.Pages.None() || plain && !j.pattern.DependsOnPage() && !reading.Modal() {
		return j.left, nil
	}
	if err := j.judgeLine(page, s.Offset); err != nil {
		return nil, err
	}
	if j.long && (j.shifted != charset.Auto || reading.Modal()) {
		return nil, errors.New("it is too long to tell which of it is ISO-2022-JP; name the encoding with --encoding")
	}
	from := page.Position(s.Offset)
	to := from + s.Length
	stored := page.Stored().Data[from:to]
	// A needle beyond ASCII is evidence of its page, or if it is short, may be there by chance
	// in a close one. Any other match need only be there in the likeliest.
	rivals, proves := j.plausible[:1], j.pattern.Literal() && codepage.ASCIIPrefix(stored) < len(stored)
	if proves && len(stored) >= telling {
		rivals = nil
	} else if proves {
		rivals = j.plausible
	}
	for _, e := range rivals {
		if e != reading && (e != charset.UTF8 || utf8.Valid(stored)) && !j.readsAlike(page, from, to, e) {
			return nil, fmt.Errorf("it matches as %v, but may be %v; name the encoding with --encoding", reading, e)
		}
	}
	if plain {
		return j.left, nil
	}
	if !proves && reading == charset.UTF8 { // as a line of ASCII is, in any file
		if charset.ByBOM(j.head.Bytes) == charset.UTF8 { // by which editors go, whatever else has been appended
			return j.left, nil
		}
		j.left = j.left[:0]
	}
	for _, e := range j.plausible {
		if !slices.Contains(j.left, e) && (!proves || j.readsAlike(page, from, to, e)) {
			j.left = append(j.left, e)
		}
	}
	return j.left, nil
}

// readsAlike reports whether a match is the same characters in e as in its line's reading.
func (j *judge) readsAlike(page *records.Page, from, to int, e charset.Encoding) bool {
	data := page.Stored().Data
	if !e.SelfSynchronizing() && !e.Modal() {
		start := charset.KnownStart(data, 0, from)
		rest := data[start:min(to+4, len(data))]
		if e.Floor(rest, from-start) != from-start || e.Floor(rest, to-start) != to-start {
			return false
		}
	}
	j.text[0], j.text[1] = e.AppendUTF8(j.text[0][:0], data[from:to]), page.Shown.AppendUTF8(j.text[1][:0], data[from:to])
	return bytes.Equal(j.text[0], j.text[1])
}

// judgeLine makes j.plausible those of the line at an input offset.
func (j *judge) judgeLine(page *records.Page, offset int64) error {
	if offset < j.end {
		return nil
	}
	if j.head == nil {
		if err := j.readHead(); err != nil {
			return err
		}
	}
	t, at := *page.Stored(), page.Position(offset)
	j.origin, t.Origin = *t.Origin, &j.origin
	j.origin.Head = j.head
	if before := t.Before(0); !j.pattern.Spec().NullData { // wide lines before it are no evidence either
		near := max(len(before)-codepage.History, 0)
		if nul := text.UTF8.LastIndex(before[near:], 0); nul >= 0 {
			cut := near + nul + 1
			j.origin.Window, j.origin.Base, t.At = j.origin.Window[cut:], j.origin.Base+int64(cut), t.At-cut
		}
	}
	j.detector.Reset(t, j.pattern.Framing(charset.UTF8), false)
	var run codepage.Run
	j.plausible, run = j.detector.Plausible(j.plausible[:0], min(at, len(t.Data)-1), page.IsPiece())
	j.end, j.long = offset+int64(run.End-at), run.Long
	if j.shifted != charset.Auto {
		j.plausible = append(j.plausible[:0], j.shifted)
	}
	return nil
}

// readHead finds the first evidence of the file's page, in its 8-bit lines alone. The search
// knows only what it has come to, and the first line may be ASCII for its page to show in the last.
func (j *judge) readHead() error {
	const lead = 1 << 10 // of ASCII, which stays to start the sample's first line
	spec := j.pattern.Spec()
	splitter := detect.Splitter{NullData: spec.NullData, KeepCR: true, KeepBOM8: true}
	shifts := codepage.NewContext(spec.Pages.Choices)
	j.head = new(window.Head)
	buffer := make([]byte, min(bufferSize, j.file.Size()))
	var state detect.State
	var runs []detect.Run
	var narrow []byte // the 8-bit text, from its offset base on
	var base int64
	for more := true; more; {
		start, end := state.Offset(), detect.More
		n, err := j.file.ReadAt(buffer, start)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if err != nil || start+int64(n) == j.file.Size() {
			end = detect.EOF
		}
		if start == 0 {
			j.head.Bytes = bytes.Clone(buffer[:min(n, window.HeadLen)])
		}
		runs, state = splitter.Split(runs[:0], buffer[:n], state, n, end)
		for _, run := range runs {
			if run.Encoding == charset.UTF8 {
				narrow = append(narrow, buffer[run.Offset-start:][:run.Len]...)
			}
		}
		more = start < state.Offset() && state.Offset() < j.file.Size()
		if !j.head.Offer(narrow, base, more) {
			continue
		}
		if j.head.Sample().Bytes != nil {
			j.shifted = charset.Auto
			break
		}
		j.shifted = cmp.Or(j.shifted, shifts.Shifted(narrow))
		done := max(len(narrow)-lead, 0)
		narrow, base = append(narrow[:0], narrow[done:]...), base+int64(done)
	}
	return nil
}

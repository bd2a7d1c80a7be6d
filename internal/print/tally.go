package print

import (
	"fmt"
	"strconv"
	"time"

	"github.com/u16find/u16find/internal/records"
)

// Tally holds the figures of ripgrep's "stats" object.
type Tally struct {
	Elapsed               time.Duration
	Searches, WithMatch   int64
	Searched, Printed     int64
	MatchedLines, Matches int64
}

// Add adds other to t.
func (t *Tally) Add(other Tally) {
	t.Elapsed += other.Elapsed
	t.Searches += other.Searches
	t.WithMatch += other.WithMatch
	t.Searched += other.Searched
	t.Printed += other.Printed
	t.MatchedLines += other.MatchedLines
	t.Matches += other.Matches
}

// End finishes the input, of which so many bytes were searched, and returns its
// figures. Its error is one of writing.
func (p *Printer) End(result records.Result, searched int64, elapsed time.Duration) (Tally, error) {
	var failed error
	if len(p.held.offsets) > 0 {
		f := p.open(new(records.Batch))
		failed = f.Close(f.release())
	}
	t := p.tally
	t.Elapsed, t.Searches, t.WithMatch = elapsed, 1, min(result.Selected, 1)
	t.Searched, t.MatchedLines = searched, t.MatchedLines+result.Selected
	if !p.opts.JSON || !p.started || p.opts.Silent || failed != nil {
		return t, failed
	}
	b := append(p.openMessage(p.scratch[:0], "end"), `,"binary_offset":`...)
	if result.FirstNUL >= 0 && !p.opts.BinaryIsText {
		b = appendDecimal(b, result.FirstNUL)
	} else {
		b = append(b, "null"...)
	}
	p.scratch = append(t.appendJSON(b), "}}\n"...)
	return t, p.out.Write(p.scratch)
}

// Report returns the figures as ripgrep's --stats prints them.
func Report(t Tally, elapsed time.Duration) []byte {
	return fmt.Appendf(nil, "\n%d matches\n%d matched lines\n%d files contained matches\n%d files searched\n%d bytes printed\n%d bytes searched\n"+
		"%.6f seconds spent searching\n%.6f seconds total\n",
		t.Matches, t.MatchedLines, t.WithMatch, t.Searches, t.Printed, t.Searched, t.Elapsed.Seconds(), elapsed.Seconds())
}

// Summary returns the last message of JSON output.
func Summary(t Tally, elapsed time.Duration) []byte {
	b := appendDuration([]byte(`{"type":"summary","data":{"elapsed_total":`), elapsed)
	return append(t.appendJSON(b), "}}\n"...)
}

func (t *Tally) appendJSON(b []byte) []byte {
	b = appendDuration(append(b, `,"stats":{"elapsed":`...), t.Elapsed)
	b = appendNumber(b, "searches", t.Searches)
	b = appendNumber(b, "searches_with_match", t.WithMatch)
	b = appendNumber(b, "bytes_searched", t.Searched)
	b = appendNumber(b, "bytes_printed", t.Printed)
	b = appendNumber(b, "matched_lines", t.MatchedLines)
	return append(appendNumber(b, "matches", t.Matches), '}')
}

func appendDuration(b []byte, d time.Duration) []byte {
	b = strconv.AppendInt(append(b, `{"secs":`...), int64(d/time.Second), 10)
	b = append(appendNumber(b, "nanos", int64(d%time.Second)), `,"human":"`...)
	return append(strconv.AppendFloat(b, d.Seconds(), 'f', 6, 64), `s"}`...)
}

// appendNumber appends a member that is not its object's first.
func appendNumber(b []byte, key string, n int64) []byte {
	return strconv.AppendInt(append(append(append(b, `,"`...), key...), `":`...), n, 10)
}

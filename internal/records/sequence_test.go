package records

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/render"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/text/window"
)

// modelled selects the lines that hold "fox", or with q.Record the records from one
// "#" to the next, in the simplest way. The terms are "dog" and "cat", in that order.
func modelled(q *Query, lines []string) (shown string, count int64) {
	var units [][2]int
	for i, line := range lines {
		if q.Record == nil || i == 0 || strings.HasPrefix(line, "#") {
			units = append(units, [2]int{i, i})
		}
		units[len(units)-1][1]++
	}
	marks := make([]rune, len(units))
	for i, u := range units {
		text := strings.Join(lines[u[0]:u[1]], "\n")
		ok := strings.Contains(text, "fox") != q.Invert && (q.MaxCount == 0 || count < q.MaxCount)
		for j, term := range q.Terms {
			ok = ok && strings.Contains(text, []string{"dog", "cat"}[j]) != term.Absent
		}
		if ok {
			for j := max(i-q.Before, 0); j <= min(i+q.After, len(units)-1); j++ {
				marks[j] = max(marks[j], '-')
			}
			marks[i] = ':'
			count++
		}
	}
	var out strings.Builder
	for i, u := range units {
		if marks[i] == 0 || q.Mode != Lines {
			continue
		}
		if i == 0 || marks[i-1] == 0 {
			out.WriteString("--\n")
		}
		for n := u[0]; n < u[1]; n++ {
			fmt.Fprintf(&out, "%d%c%s\n", n+1, marks[i], lines[n])
		}
	}
	return out.String(), count
}

func TestSelectionIsTheModelsHoweverTheInputIsCut(t *testing.T) {
	specs := []match.Spec{{}, {Syntax: match.Extended}, {Syntax: match.Extended, Multiline: true}}
	patterns := []*match.Pattern{compiled(t, specs[0], "fox"), compiled(t, specs[1], "fo+x"), compiled(t, specs[2], `f[o\n]+x`)}
	terms := []Term{{Pattern: compiled(t, specs[0], "dog")}, {Pattern: compiled(t, specs[0], "cat"), Absent: true}}
	records := []*match.Pattern{nil, compiled(t, specs[1], "^#")}
	for seed := range uint64(3000) {
		rng := rand.New(rand.NewPCG(seed, 0))
		lines := make([]string, 1+rng.IntN(30))
		for i := range lines {
			for range rng.IntN(4) {
				lines[i] += []string{"# ", "fox ", "dog ", "cat ", "other words "}[rng.IntN(5)]
			}
		}
		q := Query{Pattern: patterns[rng.IntN(3)], Terms: terms[:rng.IntN(3)*rng.IntN(2)], Record: records[rng.IntN(2)]}
		q.Rules = Rules{Mode: Mode(rng.IntN(4) / 3), Invert: rng.IntN(3) == 0, Before: rng.IntN(3), After: rng.IntN(3), MaxCount: rng.Int64N(4) * rng.Int64N(2)}
		e := charset.UTF8 + charset.Encoding(rng.IntN(3))
		data, _ := e.Encode(strings.Join(lines, "\n") + "\n")
		b := newHarness(t, q, e, data)
		want, count := modelled(&q, lines)
		if got := b.run(rng); got != want || b.sequence.Result().Selected != count {
			t.Fatalf("seed %d, %+v in %q: %d selected, want %d\n%s\nwant\n%s", seed, q, lines, b.sequence.Result().Selected, count, got, want)
		}
	}
}

// capitals renders each field between NULs as a line in capitals, once it has seen all the data.
type capitals struct {
	offset int64
	data   []byte
}

func (s *capitals) Offset() int64 { return s.offset }

func (s *capitals) Render(data []byte, last bool) []*render.Text {
	s.data = append(s.data, data...)
	if !last {
		return nil
	}
	t := new(render.Text)
	for word := range bytes.SplitSeq(s.data, []byte{0}) {
		t.Append(bytes.ToUpper(word), s.offset, charset.UTF8)
		t.Data, s.offset = append(t.Data, '\n'), s.offset+int64(len(word))+1
	}
	return []*render.Text{t}
}

func TestStages(t *testing.T) {
	fixed, extended, lines := match.Spec{}, match.Spec{Syntax: match.Extended}, match.Spec{Syntax: match.Extended, Multiline: true}
	spans := Rules{Detail: Detail{Spans: AllSpans}}
	for _, c := range []struct {
		name        string
		query       Query
		encoding    charset.Encoding
		input, want string
	}{
		{"spans", Query{Rules: spans, Pattern: compiled(t, fixed, "ab")}, charset.UTF16LE,
			"ab ab\nc\nxab", "--\n1:ab ab [ab@0] [ab@6]\n--\n3:xab [ab@18]\n"},
		{"offsets up to a limit", Query{Rules: Rules{Mode: Offsets, MaxCount: 3}, Pattern: compiled(t, fixed, "aa")}, charset.UTF8,
			"aaaaa\nbaaaa\n", "1@0\n1@2\n2@7\n"},
		{"a match across lines", Query{Pattern: compiled(t, lines, `b\n+c`)}, charset.UTF16BE,
			"a\nb\n\nc\nb\nd\n", "--\n2:b\n3:\n4:c\n"},
		{"each needle across lines", Query{Rules: Rules{Detail: Detail{Spans: AllSpans, EachNeedle: true}}, Pattern: compiled(t, lines, `é\nb`, `b\n.`)}, charset.UTF8,
			"é\nb\nc\nx\nx\né\nb\nd\n", "--\n1:é\n2:b\n3:c\n--\n6:é\n7:b\n8:d\n"},
		{"a record past the limit", Query{Rules: Rules{MaxLine: 12}, Pattern: compiled(t, fixed, "x"), Record: compiled(t, extended, "^#")}, charset.UTF8,
			"#a\nx\n#b\nx\n1234\n5678\n#c x\n", "--\n1:#a\n2:x\nthe record at byte 5 is longer than the limit of 12 bytes\n--\n7:#c x\n"},
		{"rendered lines", Query{Rules: spans, Pattern: compiled(t, fixed, "WO"), Renderer: func(at int64, _ *window.Head) render.Renderer { return &capitals{offset: at} }},
			charset.Binary, "one\x00two\x00words", "--\n2:TWO [WO@5]\n3:WORDS [WO@8]\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			data, _ := c.encoding.Encode(c.input)
			for seed := range uint64(100) {
				if seed == 50 {
					t.Cleanup(shortcut.Disable())
				}
				if got := newHarness(t, c.query, c.encoding, data).run(rand.New(rand.NewPCG(seed, 0))); got != c.want {
					t.Fatalf("seed %d: got %q, want %q", seed, got, c.want)
				}
			}
		})
	}
}

func TestLinePastTheLimitCostsOnlyItself(t *testing.T) {
	b := newHarness(t, Query{Rules: Rules{MaxLine: 8}, Pattern: compiled(t, match.Spec{}, "x")}, charset.UTF8, []byte("x\n0123456789x\nxx\n"))
	for _, end := range []int{2, 8, 14, 17} {
		b.add(end)
		b.commit()
	}
	if want := "--\n1:x\nthe line at byte 2 is longer than the limit of 8 bytes\n--\n3:xx\n"; b.String() != want {
		t.Errorf("got %q, want %q", b.String(), want)
	}
}

func TestStalledRecordIsShownAsItComes(t *testing.T) {
	q := Query{Pattern: compiled(t, match.Spec{}, "x"), Record: compiled(t, match.Spec{Syntax: match.Extended}, "^#")}
	b := newHarness(t, q, charset.UTF8, []byte("#\nx\ny\n#\n"))
	var steps []string
	for end := 2; end <= 8; end += 2 {
		b.add(end)
		b.batch.Stalled = true
		b.commit()
		steps = append(steps, b.String())
		b.Reset()
	}
	if want := []string{"", "--\n1:#\n2:x\n", "3:y\n", ""}; !slices.Equal(steps, want) {
		t.Errorf("got %q, want %q", steps, want)
	}
}

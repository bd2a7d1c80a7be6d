package evtx

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/dev/rendertest"
	w "github.com/u16find/u16find/internal/dev/winfiles"
	"github.com/u16find/u16find/internal/render"
)

func TestDamageCostsOnlyItsOwn(t *testing.T) {
	l := securityLog(3)
	sound, offsets := l.Bytes(), l.Offsets
	const second, third = fileHeaderLen + chunkLen, fileHeaderLen + 2*chunkLen
	one, last := offsets[40], offsets[len(offsets)-1]
	put := func(at int, data string) func([]byte) []byte {
		return func(log []byte) []byte { copy(log[at:], data); return log }
	}
	u32 := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	cut := func(n int) func([]byte) []byte { return func(log []byte) []byte { return log[:n] } }
	for _, c := range []struct {
		name             string
		damage           func([]byte) []byte
		lostFrom, lostTo int
		message          string
	}{
		{"none", put(0, ""), 0, 0, ""},
		{"a file header that knows of no chunk", put(42, "\x00\x00"), 0, 0, ""},
		{"a chunk header that is behind", put(third+44, u32(0)+u32(chunkHeaderLen)), 0, 0, ""},
		{"padding, as in a saved log", put(third+48, u32(chunkLen)), 0, 0, ""},
		{"chunks not yet in use", func(log []byte) []byte { return append(log, make([]byte, chunkLen+9)...) }, 0, 0, ""},
		{"a deleted record", func(log []byte) []byte { return put(last+8, u32(1))(put(third+48, u32(last-third))(log)) }, last, last + 1, ""},
		{"a cut after the records", cut(len(sound) - 1), 0, 0, "truncated"},

		{"a signature", put(one, "x"), one, one + 1, fmt.Sprintf("the record at byte %d is damaged: its signature or size", one)},
		{"a size", put(one+4, u32(-1)), one, one + 1, "its signature or size"},
		{"a token", put(one+24, "\x33"), one, one + 1, "malformed"},
		{"a template's offset", put(one+34, u32(-1)), one, one + 1, "outside its chunk"},
		{"a count of values", put(one+38, u32(-1)), one, one + 1, "past its end"},
		{"a value's size", put(one+42, "\xff\xff"), one, one + 1, "past its end"},
		{"zeros among records", put(one, strings.Repeat("\x00", offsets[43]-one)), one, offsets[43], "its signature or size"},
		{"a chunk's header", put(second, "x"), 0, 0, fmt.Sprintf("the chunk at byte %d is damaged", second)},
		{"a chunk", put(second, strings.Repeat("\xaa", chunkLen)), second, third, "the chunk at byte"},
		{"a chunk of zeros", put(second, strings.Repeat("\x00", chunkLen)), second, third, "all zeros"},
		{"a cut in a record", cut(one + 30), one, len(sound), fmt.Sprintf("truncated at byte %d", one+30)},
		{"a cut between chunks", cut(third), third, len(sound), "truncated"},
		{"a cut in a chunk's header", cut(third + 100), third, len(sound), "truncated"},
		{"a cut in the file's header", cut(100), 0, len(sound), "truncated"},
	} {
		got := rendertest.Render(t, &Format, c.damage(slices.Clone(sound)))
		want := slices.DeleteFunc(slices.Clone(offsets), func(at int) bool { return at >= c.lostFrom && at < c.lostTo })
		if !slices.Equal(got.Offsets, want) {
			t.Errorf("%s: got %d records, want %d", c.name, len(got.Offsets), len(want))
		}
		if len(got.Errors) != min(len(c.message), 1) || !strings.Contains(strings.Join(got.Errors, ""), c.message) {
			t.Errorf("%s: got %q, want %q", c.name, got.Errors, c.message)
		}
	}
}

func TestExpansionIsBounded(t *testing.T) {
	nested := func(root *w.Element, levels int) w.XML {
		x := w.XML{Root: root, Values: []w.Value{w.String("x")}}
		for range levels {
			x = w.XML{Root: root, Values: []w.Value{{XML: new(x)}}}
		}
		return x
	}
	deep := w.Tag("A")
	for range 500 {
		deep = w.Tag("A", deep)
	}
	for _, c := range []struct {
		data w.XML
		want error
	}{
		{w.XML{Root: deep}, errDepth},
		{nested(w.Tag("A", w.Substitution(0)), 100), errDepth},
		{nested(w.Tag("A", slices.Repeat([]w.Node{w.Substitution(0)}, 10)...), 20), errWork},
		{w.XML{Root: w.EventData(strings.Repeat("n", 10_000)), Values: []w.Value{{Type: 0x84, Data: make([]byte, 40_000)}}}, errWork},
	} {
		got := rendertest.Render(t, &Format, logOf(c.data))
		if len(got.Lines) != 0 || len(got.Errors) != 1 || !strings.HasSuffix(got.Errors[0], c.want.Error()) {
			t.Errorf("got %d lines and %q, want %q", len(got.Lines), got.Errors, c.want)
		}
	}
}

func TestVerbatim(t *testing.T) {
	for needle, want := range map[string]string{
		"EventID=4624": "EventID", "a b\tagent.exe": "agent.exe", "192.0.2.7": "192.0.2.7", "оператор": "оператор",
		"4624": "", "s-1-5-18": "", "0x3e7": "", "2026-03-02T12:00:00.1": "", "ſ-1": "", "RUE": "", "=": "", "": "",
	} {
		if got := verbatim(needle); got != want {
			t.Errorf("%q: got %q, want %q", needle, got, want)
		}
	}
}

// FuzzChunk also checks the shortcut: it finds the same records and damage, and leaves a line
// empty only if all its verbatim parts are stored.
func FuzzChunk(f *testing.F) {
	add := func(log []byte) { f.Add(bytes.TrimRight(log[fileHeaderLen:], "\x00")) }
	for _, c := range values {
		add(logOf(w.XML{Root: w.EventData("V"), Values: []w.Value{c.value}}))
	}
	for _, c := range shapes {
		add(logOf(c.data))
	}
	add(w.SecurityLog(func(l *w.Log) bool { return len(l.Offsets) == 6 }).Bytes())
	f.Fuzz(func(t *testing.T, chunk []byte) {
		log := slices.Concat([]byte(Format.Signature), make([]byte, fileHeaderLen-len(Format.Signature)), chunk, make([]byte, 8))
		full := rendertest.Render(t, &Format, log)
		short := rendertest.Run(&Format, &render.Source{Data: log}, true)
		if !slices.Equal(short.Offsets, full.Offsets) || !slices.Equal(short.Errors, full.Errors) {
			t.Fatalf("unwanted, it has %v and %q; otherwise %v and %q", short.Offsets, short.Errors, full.Offsets, full.Errors)
		}
		for i, line := range full.Lines {
			for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return r <= ' ' || r == '=' }) {
				part := verbatim(word)
				if short.Lines[i] != line && !bytes.Contains(log, w.Wide(part)) && !bytes.Contains(log, []byte(part)) {
					t.Fatalf("%q is in a line, but not stored", part)
				}
			}
		}
	})
}

func BenchmarkRender(b *testing.B) {
	log := securityLog(2).Bytes()
	for _, unwanted := range []bool{false, true} {
		b.Run(fmt.Sprint("unwanted=", unwanted), func(b *testing.B) {
			b.SetBytes(chunkLen)
			var p render.Piece
			c := &chunk{templates: map[int]template{}}
			for b.Loop() {
				p.Reset('\n')
				p.Stored, p.Unwanted = log[fileHeaderLen:][:chunkLen], unwanted
				c.render(&p)
			}
		})
	}
}

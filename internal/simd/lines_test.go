package simd

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/u16find/u16find/internal/dev/guard"
)

func TestAppendLinesAgreesWithItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	texts, heads, outputs := guard.New(t, 1024), guard.New(t, 1024), guard.New(t, 4096)
	for round := range 6000 {
		text, head := make([]byte, 1+rng.IntN(400)), make([]byte, rng.IntN(100))
		for i := range text {
			text[i] = 'a' + byte(i%26)
		}
		for i := range head {
			head[i] = 'A' + byte(i%26)
		}
		h := Heading{Head: head, Counter: rng.IntN(len(head) + 1), Lines: 1 + rng.IntN(10), Terminator: '\n' * byte(round&1)}
		for range rng.IntN(20) {
			text[rng.IntN(len(text))] = h.Terminator
		}
		end := 1 + rng.IntN(len(text))
		for _, place := range []func(guard.Region, []byte) []byte{guard.Region.Head, guard.Region.Tail} {
			h.Head = place(heads, append(head, make([]byte, lineOverrun)...))[:len(head)]
			room := max(min(end, len(text)-lineOverrun), 0) + h.Lines*len(head) + lineOverrun
			got, read, lines := h.AppendLines(place(outputs, make([]byte, room))[:0:room], place(texts, text), end)
			twin := Heading{Head: head, Counter: h.Counter, Lines: lines, Terminator: h.Terminator}
			want, wantRead, _ := twin.appendPortable(nil, text[:end])
			if lines < 1 || lines > h.Lines || read != wantRead || !bytes.Equal(got, want) {
				t.Fatalf("round %d: took %d lines of %d bytes as %q, want %d bytes as %q", round, lines, read, got, wantRead, want)
			}
		}
	}
}

func TestAppendLinesCountsUp(t *testing.T) {
	h := Heading{Head: []byte("f:17:"), Counter: 3, Lines: 3, Terminator: '\n'}
	text := []byte("a\n\nb c\nnot reached\n" + string(make([]byte, 64)))
	if got, read, lines := h.AppendLines(nil, text, 19); string(got) != "f:17:a\nf:18:\nf:19:b c\n" || read != 7 || lines != 3 {
		t.Errorf("got %q, %d bytes, %d lines", got, read, lines)
	}
}

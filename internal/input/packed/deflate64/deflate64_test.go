package deflate64

import (
	"bytes"
	"compress/flate"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
)

// deflated returns data and its Deflate stream. That is also its Deflate64
// stream, because no match is 258 bytes long.
func deflated(t testing.TB, size, level int) (data, packed []byte) {
	random := rand.New(rand.NewPCG(1, uint64(size)))
	words := strings.Fields("error warning the of timeout \x00\x00\xff ë 1 22 333")
	for len(data) < size {
		data = append(append(data, words[random.IntN(len(words))]...), byte(random.NormFloat64()*20))
	}
	var b bytes.Buffer
	w, err := flate.NewWriter(&b, level)
	if err == nil {
		_, err = w.Write(data)
	}
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return data, b.Bytes()
}

func TestWhatItSharesWithDeflate(t *testing.T) {
	for _, size := range []int{0, 30, 700_000} {
		for _, level := range []int{flate.NoCompression, flate.HuffmanOnly, flate.DefaultCompression} {
			want, packed := deflated(t, size, level)
			for _, in := range []io.Reader{bytes.NewReader(packed), iotest.OneByteReader(bytes.NewReader(packed))} {
				if got, err := io.ReadAll(NewReader(in)); err != nil || !bytes.Equal(got, want) {
					t.Errorf("%d bytes at level %d: got %d, %v", size, level, len(got), err)
				}
			}
		}
	}
}

// fromBits packs a string of ones and zeros, the first bit lowest.
func fromBits(text string) []byte {
	text = strings.ReplaceAll(text, " ", "")
	b := make([]byte, (len(text)+7)/8)
	for i := range text {
		b[i/8] |= (text[i] - '0') << (i % 8)
	}
	return b
}

// The pieces of a last block with the fixed codes.
const (
	start, letterA, letterB, end = "1 10 ", "10010001 ", "10010010 ", "0000000"
	longestRun                   = "11000101 1111111111111111 00000 " // 65,538 bytes from 1 back
	farthestThree                = "0000001 11111 11111111111111 "    // 3 bytes from 65,536 back
)

func TestLongAndFarMatches(t *testing.T) {
	packed := fromBits(start + letterB + letterA + "11000101 1101111111111111 00000 " + farthestThree + strings.Repeat(longestRun, 9) + end)
	want := "b" + strings.Repeat("a", 65535) + "baa" + strings.Repeat("a", 9*65538)
	if got, err := io.ReadAll(NewReader(bytes.NewReader(packed))); err != nil || string(got) != want {
		t.Errorf("got %d bytes, %v; want %d", len(got), err, len(want))
	}
	if got, err := io.ReadAll(NewReader(bytes.NewReader(fromBits(start + letterA + farthestThree + end)))); string(got) != "a" || !errors.Is(err, errCorrupt) {
		t.Errorf("a match before the start gives %q, %v", got, err)
	}
}

func TestCutEverywhere(t *testing.T) {
	for _, level := range []int{flate.NoCompression, flate.DefaultCompression} {
		want, packed := deflated(t, 600, level)
		for n := range packed {
			if got, err := io.ReadAll(NewReader(bytes.NewReader(packed[:n]))); !bytes.HasPrefix(want, got) || !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Fatalf("level %d cut at %d: %d bytes, %v", level, n, len(got), err)
			}
		}
	}
}

func FuzzReader(f *testing.F) {
	_, packed := deflated(f, 600, flate.DefaultCompression)
	f.Add(packed)
	f.Add(fromBits(start + letterA + longestRun + farthestThree + end))
	f.Fuzz(func(t *testing.T, packed []byte) {
		whole, wholeErr := io.ReadAll(io.LimitReader(NewReader(bytes.NewReader(packed)), 1<<20))
		slow, slowErr := io.ReadAll(io.LimitReader(NewReader(iotest.OneByteReader(bytes.NewReader(packed))), 1<<20))
		if !bytes.Equal(whole, slow) || !errors.Is(wholeErr, slowErr) {
			t.Errorf("%d bytes, %v; but by single bytes %d, %v", len(whole), wholeErr, len(slow), slowErr)
		}
	})
}

package lzw

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"
)

func decode(packed []byte, wrap func(io.Reader) io.Reader) (string, error) {
	r, err := NewReader(bufio.NewReader(wrap(bytes.NewReader(packed))))
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(wrap(r), 1<<20))
	return string(data), err
}

func asIs(r io.Reader) io.Reader { return r }

// nineBitCodes writes a stream that is too short for its codes to widen.
func nineBitCodes(flags byte, codes ...int) []byte {
	b := make([]byte, (9*len(codes)+7)/8)
	for i, code := range codes {
		for bit := range 9 {
			b[(9*i+bit)/8] |= byte(code>>bit&1) << ((9*i + bit) % 8)
		}
	}
	return append([]byte{0x1f, 0x9d, flags}, b...)
}

func TestCodes(t *testing.T) {
	const canClear, cannot = 0x90, 0x10
	for _, c := range []struct {
		name   string
		packed []byte
		want   string
		err    error
	}{
		{"empty", nineBitCodes(canClear), "", nil},
		{"a code that defines itself", nineBitCodes(canClear, 'a', 257, 258), "aaaaaa", nil},
		{"no clear code", nineBitCodes(cannot, 'a', 'b', 256), "abab", nil},
		{"clear ends a group", nineBitCodes(canClear, 'a', 'b', 256, 0, 0, 0, 0, 0, 'c', 'd', 257), "abcdcd", nil},
		{"an undefined code", nineBitCodes(canClear, 'a', 258), "a", errCorrupt},
		{"too wide", nineBitCodes(0x91, 'a'), "", errCorrupt},
		{"cut inside a code", nineBitCodes(canClear, 'a')[:4], "", io.ErrUnexpectedEOF},
	} {
		if got, err := decode(c.packed, asIs); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s: got %q, %v", c.name, got, err)
		}
	}
}

func TestOutputOfCompress(t *testing.T) {
	packed, err := os.ReadFile("../../../../decode/unpack/testdata/cleared.Z")
	if err != nil {
		t.Fatal(err)
	}
	var want strings.Builder
	for i := range 6000 {
		fmt.Fprintf(&want, "line %d: error\n", i+1)
	}
	for _, wrap := range []func(io.Reader) io.Reader{asIs, iotest.OneByteReader} {
		if got, err := decode(packed, wrap); got != want.String() || err != nil {
			t.Errorf("got %d bytes, %v", len(got), err)
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add(nineBitCodes(0x90, 'a', 257, 258, 256, 0, 0, 0, 0, 'b'))
	f.Add(nineBitCodes(0x09, make([]int, 300)...))
	f.Fuzz(func(t *testing.T, packed []byte) {
		whole, wholeErr := decode(packed, asIs)
		slow, slowErr := decode(packed, iotest.HalfReader)
		if whole != slow || len(whole) < 1<<20 && !errors.Is(wholeErr, slowErr) {
			t.Errorf("%d bytes, %v; but by halves %d, %v", len(whole), wholeErr, len(slow), slowErr)
		}
	})
}

package simd

import (
	"bytes"
	"encoding/binary"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

func decodeUnits(p []byte, bigEndian bool) []uint16 {
	var order binary.ByteOrder = binary.LittleEndian
	if bigEndian {
		order = binary.BigEndian
	}
	units := make([]uint16, len(p)/2)
	for i := range units {
		units[i] = order.Uint16(p[2*i:])
	}
	return units
}

func encodeUnits(units []uint16, bigEndian bool) []byte {
	var order binary.AppendByteOrder = binary.LittleEndian
	if bigEndian {
		order = binary.BigEndian
	}
	var p []byte
	for _, u := range units {
		p = order.AppendUint16(p, u)
	}
	return p
}

func expect(t *testing.T, name string, p []byte, want, got, portable int) {
	t.Helper()
	if got != want || portable != want {
		t.Fatalf("%s of %d bytes %.400x: got %d, portable %d, want %d", name, len(p), p, got, portable, want)
	}
}

// checkNarrow holds the 8-bit routines and their portable twins to their contracts.
func checkNarrow(t *testing.T, p []byte) {
	t.Helper()
	checkSuspects8(t, p)

	valid := 0
	for valid < len(p) {
		r, size := utf8.DecodeRune(p[valid:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		valid += size
	}
	portable, _ := measurePortable(p, 0, len(p))
	expect(t, "ValidPrefix", p, valid, ValidPrefix(p), portable)

	if got, want := UTF16Len(p), len(utf16.Encode(bytes.Runes(p))); got != want {
		t.Fatalf("UTF16Len of %d bytes %.400x: got %d, want %d", len(p), p, got, want)
	}
}

// checkWide does the same for the 16-bit routines.
func checkWide(t *testing.T, p []byte, bigEndian bool) {
	t.Helper()
	units := decodeUnits(p, bigEndian)
	checkSuspects16(t, p, bigEndian)

	want := "kept" + string(utf16.Decode(units))
	portable, _ := transcodePortable([]byte("kept"), p, len(p)&^1, bigEndian)
	if got := AppendUTF8([]byte("kept"), p, bigEndian); string(got) != want || string(portable) != want {
		t.Fatalf("AppendUTF8 of %.400x: got %.400q, portable %.400q, want %.400q", p, got, portable, want)
	}
}

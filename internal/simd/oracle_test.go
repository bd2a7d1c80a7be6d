package simd

import (
	"bytes"
	"encoding/binary"
	"slices"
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
	suspect := bytes.IndexByte(p, 0)
	if mark := bytes.Index(p, []byte("\uFEFF")); mark >= 0 && (suspect < 0 || mark < suspect) {
		suspect = mark
	}
	expect(t, "Suspect8", p, suspect, Suspect8(p), suspect8Portable(p, 0))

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
	padded := append(append([]uint16{0}, units...), 0)
	from, above := 0, -1
	var suspects []int
	for i, u := range units {
		if above < 0 && (u == 0 || u > 0xFF) {
			above = 2 * i
		}
		excused := u < 0x900 && padded[i] < 0x900 || u == '\n' && (bigEndian || padded[i+2] >= 0x900)
		if u == 0 || u == 0xFEFF || u == 0xFFFE || (u>>8 == '\n' || u&0xFF == '\n') && !excused {
			expect(t, "Suspect16", p, 2*i, Suspect16(p, from, bigEndian), suspect16Portable(p, from, bigEndian))
			from, suspects = 2*i+2, append(suspects, 2*i)
		}
	}
	expect(t, "Suspect16", p, -1, Suspect16(p, from, bigEndian), suspect16Portable(p, from, bigEndian))
	if got := listAll(p, bigEndian); !slices.Equal(got, suspects) {
		t.Fatalf("Suspects16 of %.400x: got %v, want %v", p, got, suspects)
	}
	expect(t, "AboveLatin1", p, above, AboveLatin1(p, bigEndian), aboveLatin1Portable(p, 0, bigEndian))

	want := "kept" + string(utf16.Decode(units))
	portable, _ := transcodePortable([]byte("kept"), p, len(p)&^1, bigEndian)
	if got := AppendUTF8([]byte("kept"), p, bigEndian); string(got) != want || string(portable) != want {
		t.Fatalf("AppendUTF8 of %.400x: got %.400q, portable %.400q, want %.400q", p, got, portable, want)
	}
}

// listAll returns what Suspects16 lists, less the units that it may add.
func listAll(p []byte, bigEndian bool) (all []int) {
	var batch Batch
	for from := 0; from < len(p); {
		found, next := Suspects16(&batch, p, from, bigEndian)
		for _, at := range found {
			unit := p[from+int(at):][:2]
			if suspectUnit(p, from+int(at), bigEndian) || bytes.IndexByte(unit, '\n') < 0 {
				all = append(all, from+int(at))
			}
		}
		from = next
	}
	return all
}

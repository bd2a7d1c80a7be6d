package lzx

import (
	"bytes"
	"encoding/binary"
	"os"
	"testing"
)

type frame struct {
	stored []byte
	size   int
}

// frames returns those of a cabinet with one folder, and a window of one frame.
func frames(t testing.TB) (all []frame) {
	cab, err := os.ReadFile("../../../../decode/unpack/testdata/lzx.cab")
	if err != nil {
		t.Fatal(err)
	}
	le := binary.LittleEndian
	for rest := cab[le.Uint32(cab[36:]):]; len(rest) > 0; {
		end := 8 + int(le.Uint16(rest[4:]))
		all, rest = append(all, frame{rest[8:end], int(le.Uint16(rest[6:]))}), rest[end:]
	}
	return all
}

// storedFrame holds data in one stored block, after the header of a stream
// whose calls are converted up to an offset of 100.
func storedFrame(data string) []byte {
	le := binary.LittleEndian
	header := uint64(1)<<63 | 100<<31 | storedBlock<<28 | uint64(len(data))<<4
	var b []byte
	for shift := 48; shift >= 0; shift -= 16 {
		b = le.AppendUint16(b, uint16(header>>shift))
	}
	return append(le.AppendUint32(le.AppendUint32(le.AppendUint32(b, 1), 1), 1), data...)
}

func TestCalls(t *testing.T) {
	const tail = "\xe8\x20\x00\x00\x00....." // too near the end to be converted
	for stored, want := range map[string]string{
		"ab\xe8\x0a\x00\x00\x00": "ab\xe8\x08\x00\x00\x00",
		"ab\xe8\xfe\xff\xff\xff": "ab\xe8\x62\x00\x00\x00",
		"ab\xe8\xfd\xff\xff\xff": "ab\xe8\xfd\xff\xff\xff",
		"ab\xe8\x64\x00\x00\x00": "ab\xe8\x64\x00\x00\x00",
	} {
		if got, err := New(FrameSize).Frame(storedFrame(stored+tail), len(stored+tail)); string(got) != want+tail || err != nil {
			t.Errorf("%q: got %q, %v", stored, got, err)
		}
	}
}

func TestWindowSizes(t *testing.T) {
	for i, want := range []int{30, 32, 34, 36, 38, 42, 50} {
		if size, err := WindowSize(minWindowLog + i); err != nil || New(size).slots != want {
			t.Errorf("%d bits: want %d slots, and got %v", minWindowLog+i, want, err)
		}
	}
	if _, err := WindowSize(maxWindowLog + 1); err == nil {
		t.Error("too large a window is accepted")
	}
}

func TestCutEverywhere(t *testing.T) {
	first := frames(t)[0]
	want, err := New(FrameSize).Frame(first.stored, first.size)
	if err != nil || len(want) != FrameSize {
		t.Fatalf("got %d bytes, %v", len(want), err)
	}
	for n := 0; n < len(first.stored); n += 3 {
		if got, err := New(FrameSize).Frame(first.stored[:n], first.size); err == nil || !bytes.HasPrefix(want, got) {
			t.Fatalf("cut at %d: got %d bytes, %v", n, len(got), err)
		}
	}
}

func FuzzFrames(f *testing.F) {
	all := frames(f)
	f.Add(all[0].stored, all[1].stored, uint16(all[1].size))
	f.Add(storedFrame("abc"), []byte{}, uint16(1))
	f.Fuzz(func(t *testing.T, first, second []byte, size uint16) {
		d := New(FrameSize)
		for _, next := range []frame{{first, FrameSize}, {second, int(size)}} {
			got, err := d.Frame(next.stored, next.size)
			if len(got) > next.size || err == nil && len(got) < next.size {
				t.Fatalf("got %d bytes of %d, %v", len(got), next.size, err)
			}
		}
	})
}

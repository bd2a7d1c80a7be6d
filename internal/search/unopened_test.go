package search

import (
	"encoding/binary"
	"io"
	"strings"
	"testing"
)

func TestKindsAreTheSameInAFileAndInReadsOfAnySize(t *testing.T) {
	zeros := strings.Repeat("\x00", isoSignatureAt)
	bootable := "\xeb" + zeros[:sectorLen-3] + "\x55\xaa" + zeros[sectorLen:]
	// A PE program whose one section ends at the given offset.
	program := func(end int) string {
		b := make([]byte, end)
		copy(b, "MZ")
		b[60] = 64
		copy(b[64:], "PE\x00\x00\x00\x00\x01")
		binary.LittleEndian.PutUint32(b[88+16:], uint32(end))
		return string(b)
	}
	const installer, fields, encoded = "\x00\x00\x00\x00\xef\xbe\xad\xdeNullsoftInst", "Received: by a\r\n\tfrom b\r\nTo: c\r\n", "content-transfer-encoding: BASE64\r\n"
	body := strings.Repeat("words\r\n", 9000)
	for want, samples := range map[opaqueKind][]string{
		searchable: {
			"", "%PDF", "see %PDF-1.4\n", "MAMMAL\n", zeros + "CD00", "text" + zeros[4:] + "CD001", program(9000), program(9000) + `{\rtf1`,
			"PAR1 is a protein\n", "hsqs\n", "KDMV radio\n", "ls-lh5- and more than twenty letters\n", body + "koly\x00\x00\x00\x04" + zeros[:504],
			fields + body, fields + "> " + encoded, "Date: today\nsome words\n" + encoded, "Note: a\n" + encoded,
		},
		pdf:           {"%PDF-1.4\n", "\uFEFF\r\n%PDF-1.7\n"},
		rtf:           {`{\rtf1\ansi`},
		mail:          {fields + encoded, fields + body + encoded, "From a Mon Jan  1\nX-A: b\nContent-Transfer-Encoding: quoted-printable"},
		wim:           {"MSWIM\x00\x00\x00"},
		iso:           {zeros + "CD001\x01", bootable + "CD001"},
		dmg:           {zeros + "koly\x00\x00\x00\x04" + zeros[:504], "bvx2\x01" + body + "koly\x00\x00\x00\x04" + zeros[:504]},
		squashfs:      {"hsqs\x02\x00"},
		appImage:      {program(9000) + "hsqs\x02\x00" + body},
		nsis:          {program(200) + installer, program(4090) + installer + body, program(9000) + installer + body},
		vhdx:          {"vhdxfileQ\x00"},
		androidBackup: {"ANDROID BACKUP\n5\n1\nnone\n"},
		lzh:           {"\x20\x51-lh5-" + zeros[:30]},
		arj:           {"\x60\xea\x2b\x00\x22" + zeros[:50]},
		otherPacking:  {"xar!\x00\x1c\x00\x01", "MAM\x04\x10\x20", program(9000) + "zlb\x1a"},
	} {
		for _, data := range samples {
			got := opaqueKindOf([]byte(data[:min(len(data), sectorLen)]), strings.NewReader(data), int64(len(data)))
			if got == mail && !hasEncodedParts(strings.NewReader(data)) {
				got = searchable
			}
			if got != want {
				t.Errorf("%.12q of %d bytes in a file: got kind %d, want %d", data, len(data), got, want)
			}
			for _, size := range []int{1, 3, sectorLen, isoSignatureAt + 2, 1 << 17} {
				s := newSampler(strings.NewReader(data))
				for buf, err := make([]byte, size), error(nil); err == nil; {
					_, err = s.Read(buf)
				}
				if got := s.kind("", false); got != want {
					t.Errorf("%.12q of %d bytes, read by %d: got kind %d, want %d", data, len(data), size, got, want)
				}
			}
		}
	}
}

type unreadable struct{ t *testing.T }

func (u unreadable) ReadAt([]byte, int64) (int, error) {
	u.t.Error("text was read a second time")
	return 0, io.EOF
}

func TestTextIsJudgedByItsHead(t *testing.T) {
	for _, line := range []string{"package main\n", "\xff\xfe\x2f\x04", "a\x00", "From: a\n", "#!/bin/sh\n"} {
		opaqueKindOf([]byte(strings.Repeat(line, sectorLen)[:sectorLen]), unreadable{t}, 1<<30)
	}
}

// BenchmarkOpaqueKindOf is what every file of text pays.
func BenchmarkOpaqueKindOf(b *testing.B) {
	head := []byte(strings.Repeat("package main\n", 40)[:sectorLen])
	for b.Loop() {
		opaqueKindOf(head, nil, 1<<20)
	}
}

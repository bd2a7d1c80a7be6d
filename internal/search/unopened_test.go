package search

import (
	"io"
	"strings"
	"testing"
)

func TestSamplerSeesTheSameInReadsOfAnySize(t *testing.T) {
	zeros := strings.Repeat("\x00", isoSignatureAt)
	bootable := "\xeb" + zeros[:sectorLen-3] + "\x55\xaa" + zeros[sectorLen:]
	for data, want := range map[string]opaqueKind{
		"": searchable, "%PDF": searchable, "see %PDF-1.4\n": searchable, "%PDF-1.4\n": pdf, "MSWIM\x00\x00\x00": wim,
		"\uFEFF\r\n%PDF-1.7\n": pdf, "xar!\x00\x1c\x00\x01": otherPacking, "MAM\x04\x10\x20": otherPacking, "MAMMAL\n": searchable,
		zeros + "CD001\x01": iso, bootable + "CD001": iso, zeros + "CD00": searchable, "text" + zeros[4:] + "CD001": searchable,
	} {
		for _, size := range []int{1, 3, sectorLen, isoSignatureAt + 2, 1 << 16} {
			s := &sampler{r: strings.NewReader(data)}
			for buf, err := make([]byte, size), error(nil); err != io.EOF; { //nolint:errorlint // a strings.Reader wraps nothing
				_, err = s.Read(buf)
			}
			if got := s.kind(); got != want {
				t.Errorf("%.12q of %d bytes, read by %d: got kind %d, want %d", data, len(data), size, got, want)
			}
		}
	}
}

package scan_test

import (
	"bytes"
	"testing"

	"github.com/u16find/u16find/scan"
)

func TestMatchOfASCIIHasItsLinesPage(t *testing.T) {
	line := "\xCE\xDE\xB7\xA8\xC1\xAC\xBD\xD3\xB7\xFE\xCE\xF1\xC6\xF7\xA3\xAC\xC7\xEB\xC9\xD4\xBA\xF3\xD4\xD9\xCA\xD4 id=7 timeout\n"
	for _, needle := range []string{"id", "timeout"} {
		s, err := scan.New(scan.Options{Patterns: []string{needle}, Mode: scan.Offsets})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for m, err := range s.Matches(t.Context(), bytes.NewReader([]byte(line+"id timeout\n"))) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, m.Encoding.String())
		}
		if len(got) != 2 || got[0][:2] != "gb" || got[1] != "utf-8" {
			t.Errorf("%s: got %q, want GBK and then UTF-8", needle, got)
		}
	}
}

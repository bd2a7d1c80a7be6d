package charset

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

func TestLabelsAgreeWithWHATWG(t *testing.T) {
	ours := strings.Fields("latin-1 cp874 cp932 cp936 cp949 cp950 ibm437 cp437 ibm850 cp850 ibm852 cp852 mac-roman macroman")
	sample := []byte("\xA4\xA2\xB0\xA1 \xE0\xA0 \x1B$B$\"\x1B(B")
	for b := 0xA0; b <= 0xFF; b++ {
		sample = append(sample, byte(b), ' ')
	}
	for _, e := range CodePages()[:mustLookup(t, "ibm037")-firstCodePage] {
		for _, label := range strings.Fields(e.labels()) {
			if got, err := Lookup(" " + strings.ToUpper(label)); got != e || err != nil {
				t.Errorf("%s: got %v, %v, want %v", label, got, err, e)
			}
			standard, err := htmlindex.Get(label)
			if err != nil {
				if !slices.Contains(ours, label) {
					t.Errorf("%s: %v", label, err)
				}
				continue
			}
			if want, _ := standard.NewDecoder().Bytes(sample); string(e.AppendUTF8(nil, sample)) != string(want) {
				t.Errorf("%s is not %v", label, standard)
			}
		}
	}
}

func TestEveryWHATWGEncodingIsKnown(t *testing.T) {
	for _, e := range slices.Concat(charmap.All, japanese.All, korean.All, simplifiedchinese.All, traditionalchinese.All) {
		if name, err := htmlindex.Name(e); err == nil && name != "replacement" {
			if _, err := Lookup(name); err != nil {
				t.Error(err)
			}
		}
	}
	if _, err := Lookup("utf-9"); err == nil || !strings.Contains(err.Error(), `"utf-9"`) {
		t.Errorf("an unknown label gives %v", err)
	}
}

func TestRoundTrip(t *testing.T) {
	for label, text := range map[string]string{
		"utf-16le": "aж上😀", "utf-16be": "aж上😀", "utf-32le": "aж上😀", "utf-32be": "aж上😀", "gb18030": "aж上😀",
		"cp1251": "aж", "sjis": "a表ｱ", "iso-2022-jp": "a表b",
	} {
		e, _ := Lookup(label)
		stored, ok := e.Encode(text)
		if got := string(e.AppendUTF8(nil, stored)); !ok || got != text || e.UTF16Len(stored) != UTF8.UTF16Len([]byte(text)) {
			t.Errorf("%s: got %q of %d units, want %q", label, got, e.UTF16Len(stored), text)
		}
	}
	if _, ok := Windows1252.Encode("ж"); ok {
		t.Error("windows-1252 has no Cyrillic")
	}
}

func mustLookup(t *testing.T, label string) Encoding {
	t.Helper()
	e, err := Lookup(label)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestEachNameLeadsToItsOwnEncoding(t *testing.T) {
	for value, names := range Names() {
		for _, name := range names {
			if got := mustLookup(t, name); int(got) != value {
				t.Errorf("%s is listed under %s but gives %v", name, names[0], got)
			}
		}
	}
	for label, want := range map[string]string{
		"1251": "windows-1251", "932": "shift_jis", "65001": "utf-8", "CP65001": "utf-8", "1200": "utf-16le",
		"866": "ibm866", "cp037": "ibm037", "1047": "ibm1047",
	} {
		if got := mustLookup(t, label).String(); got != want {
			t.Errorf("%s: got %s, want %s", label, got, want)
		}
	}
}

func TestReleasedValuesStay(t *testing.T) {
	for label, want := range map[string]Encoding{"windows-1252": 10, "koi8-r": 32, "shift_jis": 41, "euc-kr": 47} {
		if got := mustLookup(t, label); got != want {
			t.Errorf("%s: got %d, want %d", label, got, want)
		}
	}
}

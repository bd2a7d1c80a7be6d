package charset

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

func TestTablesAgreeWithDecoders(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, e := range CodePages() {
		for _, size := range []int{0, 1, 2, 3, 7, 3*sampleLen + 1} {
			text := make([]byte, size)
			for i := range text {
				text[i] = byte(random.Uint32())
			}
			want, _, err := transform.Bytes(e.NewDecoder(), text)
			if got := e.AppendUTF8([]byte("x"), text); err != nil || !bytes.Equal(got[1:], want) {
				t.Errorf("%v, %d bytes: the table and the decoder differ (%v)", e, size, err)
			}
		}
	}
}

func TestConversions(t *testing.T) {
	for _, c := range []struct{ label, stored, text string }{
		{"windows-1252", "\x80\x81\x8D\x9D", "€\u0081\u008D\u009D"},
		{"windows-1251", "\x98", "\u0098"},
		{"iso-8859-2", "\x85", "\u0085"},
		{"gbk", "\x81\x30\x89\x38", "ß"},
		{"ibm037", "\xC1\xBA\x25", "A[\n"},
		{"ibm1047", "\xC1\xAD\x25", "A[\n"},
	} {
		e := mustLookup(t, c.label)
		stored, _ := e.Encode(c.text)
		if text := e.AppendUTF8(nil, []byte(c.stored)); string(text) != c.text || string(stored) != c.stored {
			t.Errorf("%s: got %q and %q, want %q and %q", c.label, text, stored, c.text, c.stored)
		}
	}
	if got := mustLookup(t, "ibm1047").AppendUTF8(nil, []byte{0xC1, ebcdicNL}); string(got) != "A\n" {
		t.Errorf("NL gives %q", got)
	}
}

func TestCodesListsEveryShortCode(t *testing.T) {
	for _, label := range []string{"shift_jis", "euc-jp", "gbk", "big5", "euc-kr"} {
		e := mustLookup(t, label)
		for pair := 0x8000; pair <= 0xFFFF; pair++ {
			code := []byte{byte(pair >> 8), byte(pair)}
			text := e.AppendUTF8(nil, code)
			if r, size := utf8.DecodeRune(text); r != utf8.RuneError && size == len(text) && !slices.Contains(e.Codes(r), string(code)) {
				t.Errorf("%s: %X is missing from the codes of %q", label, code, r)
			}
		}
	}
	if got := mustLookup(t, "iso-2022-jp").Codes('一'); !slices.Equal(got, []string{"0l"}) {
		t.Errorf("a modal code is %q", got)
	}
}

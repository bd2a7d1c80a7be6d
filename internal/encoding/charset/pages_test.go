package charset

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

func TestKnownCodes(t *testing.T) {
	for _, c := range []struct{ label, stored, text string }{
		{"720", "\xEA\xA9\xA5\xA0\x9F\x82", "مرحباé"},
		{"cp737", "\x91\xE7\xA4\x9B\x9C\xA9\x9E", "Σύνδεση"},
		{"ibm775", "v\xD3liau \xB5\xBE", "vėliau ĄŠ"},
		{"857", "ba\xA7lant\x8D \x98\x9E", "bağlantı İŞ"},
		{"862", "\x99\x8C\x85\x8D", "שלום"},
		{"500", "\x4A\xC1\x5A\x4F\x25", "[A]!\n"},
		{"1258", "Ti\xEA\xECng Vi\xEA\xF2t, ng\xFD\xF5\xCCi \xD0\xE0 N\xC3\xDENG", "Tiếng Việt, người Đà NẴNG"},
		{"sjis", "a\xF0\x40\xF0\x7E\xF0\x80b\xF1\x40\xF9\xFC", "a\uE000\uE03E\uE03Fb\uE0BC\uE757"},
		{"gb18030", "\xAA\xA1\xAF\xFE\xF8\xA1\xFE\xFE", "\uE000\uE233\uE234\uE4C5"},
		{"gbk", "\xA1\x40\xA1\x80\xA7\xA0\xA2\xAB\xFE\xA0\x83\x36\xD0\x30", "\uE4C6\uE505\uE765\uE766\uE864\uE865"},
	} {
		e := mustLookup(t, c.label)
		stored, _ := e.Encode(c.text)
		if text := e.AppendUTF8(nil, []byte(c.stored)); string(text) != c.text || string(stored) != c.stored {
			t.Errorf("%s: got %+q and %q, want %+q and %q", c.label, text, stored, c.text, c.stored)
		}
	}
}

func TestEveryCodeDecodesToItsCharacter(t *testing.T) {
	for _, e := range CodePages() {
		private := 0
		for r := range rune(0xFFFD) {
			if e.Modal() || !utf8.ValidRune(r) || !e.MultiByte() && r > 0x2700 && r < 0xF700 {
				continue
			}
			codes := e.Codes(r)
			for _, code := range codes {
				if got := e.AppendUTF8(nil, []byte(code)); string(got) != string(e.decoded(r)) {
					t.Fatalf("%v: %X is a code of %U, and decodes to %+q", e, code, r, got)
				}
			}
			if unicode.Is(unicode.Co, r) && len(codes) > 0 {
				private++
			}
		}
		// GB18030 has given the code of U+E5E5 to a space.
		if want, ok := map[string]int{"shift_jis": 1880, "gb18030": 6400 - 1}[e.String()]; ok && private != want {
			t.Errorf("%v has %d private characters, want %d", e, private, want)
		}
	}
}

func TestEveryByteEncodes(t *testing.T) {
	for _, e := range slices.DeleteFunc(CodePages(), Encoding.MultiByte) {
		for b := range 256 {
			if r := e.DecodeByte(byte(b)); r != utf8.RuneError && !slices.Contains(e.Codes(r), string([]byte{byte(b)})) {
				t.Errorf("%v: %02X is missing from the codes of %U", e, b, r)
			}
		}
		for _, s := range []string{"\xE9", "\uFFFD", "😀"} {
			if stored, ok := e.Encode(s); ok {
				t.Errorf("%v stores %q as %q", e, s, stored)
			}
		}
	}
}

func TestEitherMappingOfASignEncodes(t *testing.T) {
	const standard, microsoft = "〜−‖¢£¬—", "～－∥￠￡￢―"
	for label, want := range map[string]string{
		"shift_jis":   "\x81\x60\x81\x7C\x81\x61\x81\x91\x81\x92\x81\xCA\x81\x5C",
		"euc-jp":      "\xA1\xC1\xA1\xDD\xA1\xC2\xA1\xF1\xA1\xF2\xA2\xCC\xA1\xBD",
		"iso-2022-jp": "\x1B$B!A!]!B!q!r\"L!=\x1B(B",
	} {
		e := mustLookup(t, label)
		for _, s := range []string{standard, microsoft} {
			if got, _ := e.Encode(s); string(got) != want || e.Normalize(s) != microsoft {
				t.Errorf("%s: %s is stored as %q, and normalized to %s", label, s, got, e.Normalize(s))
			}
		}
		for _, v := range e.Variants() {
			if e.Normalize(string(v.Typed)) != string(v.Decoded) || !slices.Equal(e.Codes(v.Typed), e.Codes(v.Decoded)) {
				t.Errorf("%s: %c and %c differ", label, v.Typed, v.Decoded)
			}
		}
	}
	if got := mustLookup(t, "gbk").Normalize(standard); got != standard {
		t.Errorf("GBK has both characters of each pair, but gives %s", got)
	}
}

func TestVietnameseIsComposed(t *testing.T) {
	e := mustLookup(t, "windows-1258")
	for _, typed := range []string{vowels, norm.NFD.String(vowels)} {
		stored, _ := e.Encode(typed)
		if got := e.AppendUTF8(nil, stored); string(got) != vowels || e.Normalize(typed) != vowels {
			t.Errorf("%+q comes back as %s", typed, got)
		}
	}
	if got := e.Codes('á'); !slices.Equal(got, []string{"\xE1", "a\xEC"}) {
		t.Errorf("the codes of á are %q", got)
	}
	const loose = "\u0301x\u0301 n\u0303 á\u0301"
	if got := e.AppendUTF8(nil, []byte("\xECx\xEC n\xDE a\xEC\xEC")); string(got) != loose || e.Normalize(loose) != loose {
		t.Errorf("marks on no vowel give %+q and %+q", got, e.Normalize(loose))
	}
	if got := e.UTF16Len([]byte("Vi\xEA\xF2t")); got != 4 {
		t.Errorf("Việt has %d units", got)
	}
}

// mixedBytes returns runs of ASCII, of likely codes and of any bytes.
func mixedBytes(random *rand.Rand, size int) []byte {
	var text []byte
	for len(text) < size {
		span := [][2]int{{0x20, 0x7F}, {0xB0, 0xD0}, {0, 0x100}}[random.IntN(3)]
		for range random.IntN(1 << random.IntN(8)) {
			text = append(text, byte(span[0]+random.IntN(span[1]-span[0])))
		}
	}
	return text[:size]
}

func TestTablesAgreeWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	// The library gives U+FFFD for private codes and for the C1 controls.
	blur := func(text []byte) []byte {
		return bytes.Map(func(r rune) rune {
			if unicode.Is(unicode.Co, r) || 0x80 <= r && r < 0xA0 {
				return utf8.RuneError
			}
			return r
		}, text)
	}
	for _, e := range CodePages() {
		page := e.page()
		if page.chars != "" || e == windows1258 || !e.ExtendsASCII() {
			continue
		}
		for size := range 16 {
			text := mixedBytes(random, size*size*size*size/2)
			var want []byte
			if page.multi != nil {
				want, _ = (*page.multi).NewDecoder().Bytes(text)
			} else {
				want, _ = (*page.single).NewDecoder().Bytes(text)
			}
			if got := e.AppendUTF8(nil, text); !bytes.Equal(blur(got), blur(want)) {
				t.Errorf("%v differs on %d bytes", e, len(text))
			}
		}
	}
}

func TestDecodingInPiecesChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, e := range CodePages() {
		text := mixedBytes(random, 20000)
		var got []byte
		decoder := e.NewDecoder()
		for read, end := 0, 0; read < len(text); {
			end = min(max(end, read+random.IntN(1<<random.IntN(9))), len(text))
			room := make([]byte, random.IntN(1<<random.IntN(10)))
			n, m, err := decoder.Transform(room, text[read:end], end == len(text))
			got, read = append(got, room[:n]...), read+m
			if (err == nil) != (read == end) || errors.Is(err, transform.ErrShortSrc) && end == len(text) {
				t.Fatalf("%v stops at %d of %d with %v", e, read, end, err)
			}
		}
		if !bytes.Equal(got, e.AppendUTF8(nil, text)) {
			t.Errorf("%v differs", e)
		}
	}
}

func TestConversionSetsLittleAside(t *testing.T) {
	for label, phrase := range map[string]string{"1251": "не удалось ", "1252": "a café in the town ", "gbk": "订单已经发货"} {
		e, text := mustLookup(t, label), strings.Repeat(phrase, 20000)
		stored, _ := e.Encode(text)
		if got := e.AppendUTF8(nil, stored); string(got) != text || cap(got) > len(text)*5/4 {
			t.Errorf("%s: %d bytes take %d", label, len(text), cap(got))
		}
	}
}

func TestBig5IsWrittenInTheCodesThatAllReadersKnow(t *testing.T) {
	big5, _ := Lookup("big5")
	if got, _ := big5.Encode("a包"); string(got) != "a\xA5\x5D" || len(big5.Codes('包')) != 2 {
		t.Errorf("got % X, and the codes %q", got, big5.Codes('包'))
	}
}

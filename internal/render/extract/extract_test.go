package extract

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/legible"
)

func stored(e charset.Encoding, s string) string {
	b, _ := e.Encode(s)
	return string(b)
}

func le(s string) string { return stored(charset.UTF16LE, s) }
func be(s string) string { return stored(charset.UTF16BE, s) }

func alphabetOf(named string) *legible.Alphabet {
	a := legible.NewAlphabet()
	for _, r := range named {
		a.Name(r, r)
	}
	return a
}

// split feeds data to a Splitter in chunks of the sizes that next returns.
func split(t testing.TB, a *legible.Alphabet, data []byte, next func() int) []String {
	t.Helper()
	var all []String
	s := NewSplitter(a, nil, 0)
	for at, end := 0, 0; end < len(data); {
		end = min(end+next(), len(data))
		var n int
		all, n = s.Split(all, data[at:end], end == len(data))
		at += n
		if end-at > Lookahead || end == len(data) && at != end {
			t.Fatalf("%d bytes are left unread at %d", end-at, at)
		}
	}
	return all
}

func TestStrings(t *testing.T) {
	for _, c := range []struct{ data, named, want string }{
		{"\x7FELF\x00\x00\x01\x02first one\x00\xFF\x01" + le("the secret") + "\x00\x00\xFF\x01ab\x00\x01last\tone", "",
			"8 utf-8 first one|20 utf-16le the secret|48 utf-8 last\tone"},
		{"one line\r\nnext\nabc\n", "", "0 utf-8 one line|10 utf-8 next"},
		{"\x00Größe\xFFошибка\x00上海市\x00上海密码", "", "1 utf-8 Größe|9 utf-8 ошибка|32 utf-8 上海密码"},
		{"\x00\x00\x00" + le("odd place") + "\x00\x00", "", "3 utf-16le odd place"},
		{"\x00\x00" + le("WORKGROUP") + "\xE7\x03\x00\x00", "", "2 utf-16le WORKGROUP"},
		{"\x00\x00" + le("WORKGROUP") + "\x01\x01\x00\x00", "", "2 utf-16le WORKGROUP"},
		{"\x00\x01\x05\x00" + le("hello") + "\x00\x00", "", "4 utf-16le hello"},
		{"\x00\x00\x01\x01" + le("token=1") + "\x00\x00", "", "4 utf-16le token=1"},
		{"\x00\x00" + le("āboli") + "\x00\x00", "ā", "2 utf-16le āboli"},
		{"\x00\x00" + le("ārstēt") + "\x00\x00", "", "2 utf-16le ārstēt"},
		{"\xFF\x07\x00\x00\x00" + le("a record") + "f\xFF", "", "5 utf-16le a record"},
		{"\xFF\x10\x00" + le("a record") + "$\xDB\x1E", "", "3 utf-16le a record"},
		{"\x00\x07" + be("big end") + "\xFF\xFF", "", "2 utf-16be big end"},
		{"\xFF\xFF" + be("big end") + "\xFF\xFF", "", "2 utf-16be big end"},
		{"\x00" + le("wide") + "narrow\x00" + le("again"), "", "1 utf-16le wide|9 utf-8 narrow|16 utf-16le again"},
		{"\x00\x00" + le("пароль пользователя") + "\x00\x00", "", "2 utf-16le пароль пользователя"},
		{"\x00\x00\x00" + be("пароль пользователя") + "\x00\x00", "", "3 utf-16be пароль пользователя"},
		{"\x00\x00" + be("пароль") + "\x00\x00", "", "2 utf-16be пароль"},
		{"\x00\x00" + le("Příliš žluťoučký") + "\x00\x00", "", "2 utf-16le Příliš žluťoučký"},
		{"\x00\x00" + le("保存密码失败") + "\x00\x00plain words stay plain", "密码", "2 utf-16le 保存密码失败|16 utf-8 plain words stay plain"},
	} {
		var got []string
		for _, s := range split(t, alphabetOf(c.named), []byte(c.data), func() int { return 5 }) {
			text := s.Encoding.AppendUTF8(nil, []byte(c.data[s.Offset:][:s.Len]))
			got = append(got, fmt.Sprintf("%d %v %s", s.Offset, s.Encoding, text))
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%q:\n got %q\nwant %q", c.data, strings.Join(got, "|"), c.want)
		}
	}
}

// Every planted string comes out whole, and alike however the input is cut.
func TestChunksDoNotMatter(t *testing.T) {
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var data []byte
		var planted []string
		for range 60 {
			for range rng.IntN(500) {
				data = append(data, byte(rng.Uint32())&[]byte{0, 7, 0xFF}[rng.IntN(3)])
			}
			word := []string{"some words ", "ещё слова ", "Größe😀 "}[rng.IntN(3)]
			text := strings.Repeat(word, 1+rng.IntN(2)*rng.IntN(2)*rng.IntN(900))
			planted = append(planted, text)
			data = append(data, "\xFF\xFF\x00\x00"+stored(charset.UTF8+charset.Encoding(rng.IntN(3)), text)+"\x00\x00\xFF\xFF"...)
		}
		alphabet := alphabetOf("😀")
		want := split(t, alphabet, data, func() int { return len(data) })
		if got := split(t, alphabet, data, func() int { return 1 + rng.IntN(1<<rng.IntN(15)) }); !slices.Equal(got, want) {
			t.Fatalf("seed %d: the strings depend on the chunks", seed)
		}
		var line []byte
		end := int64(0)
		for _, s := range want {
			if s.Offset < end || len(line) > 0 && s.Offset != end || s.Len == 0 || s.Len > Lookahead {
				t.Fatalf("seed %d: %+v after offset %d", seed, s, end)
			}
			end = s.Offset + int64(s.Len)
			line = s.Encoding.AppendUTF8(line, data[s.Offset:end])
			if !s.Unfinished {
				if len(planted) > 0 && string(line) == planted[0] {
					planted = planted[1:]
				}
				line = line[:0]
			}
		}
		if len(planted) > 0 {
			t.Fatalf("seed %d: %.40q is lost", seed, planted[0])
		}
	}
}

func BenchmarkSplit(b *testing.B) {
	path, _ := os.Executable()
	program, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	noise := make([]byte, 4<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for name, data := range map[string][]byte{"program": program, "noise": noise, "zeros": make([]byte, len(noise))} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			alphabet := legible.NewAlphabet()
			var found []String
			for b.Loop() {
				found, _ = NewSplitter(alphabet, nil, 0).Split(found[:0], data, true)
			}
		})
	}
}

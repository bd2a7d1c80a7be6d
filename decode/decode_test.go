package decode_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/u16find/u16find/decode"
)

const (
	english  = "The backup finished without errors.\r\n"
	russian  = "Не удалось открыть файл настроек.\r\n"
	japanese = "設定ファイルを開けませんでした。\r\n"
	bom      = "\uFEFF"
)

func stored(tb testing.TB, label, text string) []byte {
	tb.Helper()
	e, err := decode.Lookup(label)
	if err != nil {
		tb.Fatal(err)
	}
	data, ok := e.Encode(text)
	if !ok {
		tb.Fatalf("%s cannot express %.40q", label, text)
	}
	return data
}

func TestDetect(t *testing.T) {
	for label, text := range map[string]string{
		"utf-8": russian, "utf-16le": english, "utf-16be": japanese, "utf-32le": russian, "utf-32be": bom + english,
		"windows-1251": english + russian, "shift_jis": japanese, "iso-2022-jp": japanese,
	} {
		data := stored(t, label, strings.Repeat(text, 3000))
		for _, head := range [][]byte{data, data[:1001], append(make([]byte, 200_000), data...)} {
			if got := decode.Detect(head); got.String() != label {
				t.Errorf("%d bytes of %s: got %v", len(head), label, got)
			}
		}
	}
	for data, want := range map[string]decode.Encoding{
		"": decode.UTF8, "plain": decode.UTF8, "\xFF\xFE": decode.UTF16LE, "a\x00\x00\x01\x02\xFF": decode.Binary, "un caf\xE9": decode.Windows1252,
	} {
		if got := decode.Detect([]byte(data)); got != want {
			t.Errorf("%q: got %v, want %v", data, got, want)
		}
	}
}

func TestReader(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, 5000) }
	oneLine := "x" + many(strings.Repeat(strings.TrimSpace(japanese), 3)) + "\n"
	wide := func(text string) []byte { return stored(t, "utf-16le", text) }
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"empty":               {nil, ""},
		"only a BOM":          {wide(bom), ""},
		"UTF-8":               {[]byte(bom + many(russian)), many(russian)},
		"UTF-32":              {stored(t, "utf-32be", many(japanese)), many(japanese)},
		"a BOM on each":       {wide(many(bom + english)), many(english)},
		"a change on each":    {append(wide(bom), bytes.Repeat(append(wide(russian), english...), 5000)...), many(russian + english)},
		"a late code page":    {stored(t, "windows-1251", many(english)+many(russian)), many(english) + many(russian)},
		"ISO-2022-JP":         {stored(t, "iso-2022-jp", english+japanese), english + japanese},
		"a long wide line":    {wide(bom + oneLine), oneLine},
		"a long paged line":   {stored(t, "shift_jis", oneLine), oneLine},
		"a long shifted line": {stored(t, "iso-2022-jp", oneLine), oneLine},
		"one byte on":         {stored(t, "iso-2022-jp", "x"+oneLine), "x" + oneLine},
		"holes":               {slices.Concat(make([]byte, 300_001), wide(english), make([]byte, 300_001), wide(russian)), english + russian},
		"CR before LF":        {bytes.ReplaceAll(wide(bom+many(russian)), []byte("\n"), []byte("\r\n")), many(russian)},
		"CR endings":          {[]byte(many("one line of eight words and no more\r")), many("one line of eight words and no more\n")},
		"a lone surrogate":    {append(wide(bom+"a"), 0, 0xD8, '\n', 0), "a\uFFFD\n"},
		"binary":              {[]byte("\x7FELF\x00\x00\xFF\x01"), "\x7FELF\x00\x00\uFFFD\x01"},
	} {
		for _, source := range []io.Reader{bytes.NewReader(c.data), iotest.DataErrReader(iotest.HalfReader(bytes.NewReader(c.data)))} {
			got, err := io.ReadAll(decode.NewReader(source))
			if string(got) != c.want || err != nil {
				t.Errorf("%s: got %d bytes, %.80q, %v; want %d bytes, %.80q", name, len(got), got, err, len(c.want), c.want)
			}
		}
	}
	if err := iotest.TestReader(decode.NewReader(bytes.NewReader(wide(russian))), []byte(russian)); err != nil {
		t.Error(err)
	}
}

func TestReaderGivesTextBeforeError(t *testing.T) {
	for _, failure := range []error{errors.New("disk on fire"), io.ErrUnexpectedEOF} {
		source := io.MultiReader(bytes.NewReader(stored(t, "utf-16le", russian)), iotest.ErrReader(failure))
		if got, err := io.ReadAll(decode.NewReader(source)); string(got) != russian || !errors.Is(err, failure) {
			t.Errorf("got %q, %v; want %q, %v", got, err, russian, failure)
		}
	}
}

// repeater yields its bytes again and again.
type repeater struct {
	data []byte
	at   int
}

func (r *repeater) Read(p []byte) (int, error) {
	n := copy(p, r.data[r.at:])
	r.at = (r.at + n) % len(r.data)
	return n, nil
}

func TestReaderMemoryIsBounded(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads many megabytes")
	}
	const size, allowed = 32 << 20, 4 << 20
	for name, unit := range map[string]string{"one line": "word ", "a BOM on each line": bom + english} {
		source := io.LimitReader(&repeater{data: stored(t, "utf-16le", strings.Repeat(unit, 1000))}, size)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		n, err := io.Copy(io.Discard, decode.NewReader(source))
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err != nil || n < size/3 || used > allowed {
			t.Errorf("%s: read %d bytes with %d allocated, %v", name, n, used, err)
		}
	}
}

func FuzzReader(f *testing.F) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, label := range []string{"utf-8", "utf-16le", "utf-16be", "utf-32le", "shift_jis"} {
		data := stored(f, label, english+japanese+russian)
		f.Add(data, uint8(0))
		f.Add(slices.Insert(data, rng.IntN(len(data)), 0, 0, '\r', 0xFE), uint8(200))
	}
	f.Fuzz(func(t *testing.T, data []byte, copies uint8) {
		data = bytes.Repeat(data, 1+int(copies)*1000/(len(data)+1))
		got, err := io.ReadAll(decode.NewReader(bytes.NewReader(data)))
		if err != nil || !utf8.Valid(got) || decode.Detect(data) == decode.Auto {
			t.Errorf("got %.200q, %v", got, err)
		}
	})
}

package scan_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

// mixedSink keeps each result as a string.
type mixedSink struct {
	got      []string
	numbered bool
}

func (s *mixedSink) Line(l *scan.Line) error {
	s.got = append(s.got, mixedLine(l.Number, l.Offset, string(l.AppendText(nil))))
	return nil
}

func (s *mixedSink) Match(m *scan.Match) error {
	if !s.numbered {
		m.Line, m.Index = 0, 0
	}
	s.got = append(s.got, mixedMatch(m.Line, m.Offset, m.Index, m.Length))
	return nil
}

func (s *mixedSink) Skipped(err error) { s.got = append(s.got, err.Error()) }
func (s *mixedSink) Flush() error      { return nil }

func mixedLine(number, offset int64, text string) string {
	return fmt.Sprintf("line %d at %d: %s", number, offset, text)
}

func mixedMatch(line, offset, index int64, length int) string {
	return fmt.Sprintf("line %d, byte %d, unit %d, %d bytes", line, offset, index, length)
}

// mixedCheck searches data in memory and as a stream, in several block sizes and on several threads.
func mixedCheck(t *testing.T, opts scan.Options, data []byte, want []string) {
	t.Helper()
	for i, size := range []int{0, 257, 4096, 1000} {
		opts.BlockSize = size
		searcher, err := scan.New(opts)
		if err != nil {
			t.Fatal(err)
		}
		in := scan.Input{Data: data, Threads: 1 + i}
		if i == 3 {
			in.Data, in.Reader = nil, bytes.NewReader(data)
		}
		sink := mixedSink{numbered: opts.LineNumbers}
		if _, err := searcher.Search(in, &sink); err != nil {
			t.Fatal(err)
		}
		if got := sink.got; !slices.Equal(got, want) {
			n := 0
			for n < min(len(got), len(want)) && got[n] == want[n] {
				n++
			}
			t.Fatalf("%q in blocks of %d: result %d is %.200q, want %.200q",
				opts.Patterns, size, n, got[n:min(n+1, len(got))], want[n:min(n+1, len(want))])
		}
	}
}

// A mixedFile is built line by line, with the results that its needle should give.
type mixedFile struct {
	needle         string
	data           []byte
	number, units  int64
	lines, matches []string
}

func mixedStored(e decode.Encoding, text string) []byte {
	stored, _ := e.Encode(text)
	return stored
}

func mixedUnits(text string) int64 { return int64(len(utf16.Encode([]rune(text)))) }

func (f *mixedFile) bom(e decode.Encoding) {
	if len(f.data) > 0 {
		f.units++
	}
	f.data = append(f.data, mixedStored(e, "\uFEFF")...)
}

func (f *mixedFile) line(e decode.Encoding, text string) {
	f.number++
	offset := int64(len(f.data))
	if before, _, found := strings.Cut(text, f.needle); found {
		f.lines = append(f.lines, mixedLine(f.number, offset, text))
		f.matches = append(f.matches, mixedMatch(f.number, offset+int64(len(mixedStored(e, before))),
			f.units+mixedUnits(before), len(mixedStored(e, f.needle))))
	}
	f.data, f.units = append(f.data, mixedStored(e, text)...), f.units+mixedUnits(text)
}

func (f *mixedFile) check(t *testing.T, opts scan.Options) {
	t.Helper()
	if opts.Patterns == nil {
		opts.Patterns = []string{f.needle}
	}
	opts.LineNumbers = true
	mixedCheck(t, opts, f.data, f.lines)
	opts.Mode, opts.Indexes = scan.Offsets, true
	mixedCheck(t, opts, f.data, f.matches)
}

var mixedScripts = []string{
	"the backup of disk 3 finished without errors", "die Größe der Datei überschreitet das Limit",
	"не удалось открыть файл настроек на диске", "το αρχείο δεν βρέθηκε στον δίσκο", "تعذر فتح الملف المطلوب الآن",
	"फ़ाइल खोली नहीं जा सकी ऊपर देखें", "ਅੱਜ ਮੌਸਮ ਬਹੁਤ ਵਧੀਆ ਹੈ", "ไม่สามารถเปิดแฟ้ม ที่ต้องการได้", "我们明天早上坐火车去上海， 请稍后再试。",
	"設定ファイルを 開けませんでした。", "설정 파일을 열 수 없습니다", "build passed 🎉 ship it 😊 today",
}

func TestMixedStretches(t *testing.T) {
	seeds := 90
	if testing.Short() {
		seeds = 15
	}
	encodings := []decode.Encoding{
		decode.UTF8, decode.UTF8, decode.UTF16LE, decode.UTF16LE, decode.UTF16BE, decode.UTF32LE, decode.UTF32BE,
	}
	for seed := range seeds {
		rng := rand.New(rand.NewPCG(1, uint64(seed)))
		f := mixedFile{needle: "ERROR"}
		for range 1 + rng.IntN(6) {
			e, script := encodings[rng.IntN(len(encodings))], mixedScripts[rng.IntN(len(mixedScripts))]
			ending, boms := []string{"\n", "\r\n"}[rng.IntN(2)], []int{0, 0, 1, 1000}[rng.IntN(4)]
			for i := range []int{1, 1, 4, 400}[rng.IntN(4)] {
				if i < boms {
					f.bom(e)
				}
				text := script
				if rng.IntN(200) == 0 {
					text = strings.Repeat(script+" ", 1200)
				}
				f.line(e, text+[]string{" ERROR", " ERROR.", "", "."}[rng.IntN(4)]+ending)
			}
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { f.check(t, scan.Options{}) })
	}
}

func TestMixedCodePages(t *testing.T) {
	for _, c := range []struct{ label, needle, hit, decoy string }{
		{"shift_jis", `\`, `表示 C:\ソ`, "表ソ能"}, // whose trail bytes are 0x5C
		{"shift_jis", "A", "アア A", "アア"},
		{"big5", `\`, `許 \ 功`, "許功蓋"},
		{"gbk", "心", "中文心", "中文"}, // D6 D0 CE C4
		{"gbk", "形", "中文形", "中文"},
		{"gb18030", "0", "😀 0", "😀À"},
		{"euc-kr", "일", "파일 열기", "설정"},
		{"euc-jp", "本", "日本語", "日語"},
		{"iso-2022-jp", "F", "日本 F", "日本"},
		{"iso-2022-jp", "本", "日本語", "日語"},
		{"windows-1251", "файл", "нет файла", "нет папки"},
		{"utf-32be", "Ā", "😀 Ā", "\U00010000\x01"},
	} {
		e, err := decode.Lookup(c.label)
		if err != nil {
			t.Fatal(err)
		}
		f := mixedFile{needle: c.needle}
		for range 60 {
			f.line(e, c.decoy+"\n")
			f.line(e, c.hit+"\r\n")
		}
		t.Run(c.label, func(t *testing.T) {
			if c.label == "iso-2022-jp" { // where a match starts and ends among escapes is arbitrary
				mixedCheck(t, scan.Options{Patterns: []string{c.needle}, Encoding: e, LineNumbers: true}, f.data, f.lines)
				return
			}
			f.check(t, scan.Options{Encoding: e})
			f.check(t, scan.Options{Encoding: e, IgnoreCase: true})
			f.check(t, scan.Options{Encoding: e, Syntax: scan.Perl, Patterns: []string{`\Q` + c.needle + `\E{1,2}`}})
		})
	}
}

// A character with two codes is found in both, though the encoder knows only one.
func TestMixedTwinCodes(t *testing.T) {
	for _, c := range []struct{ label, needle, data string }{
		{"shift_jis", "≒", "\x81\xE0\n\x87\x90\n"},
		{"shift_jis", "纊", "\xED\x40\n\xFA\x5C\n"},
		{"big5", "十", "\xA2\xCC\n\xA4\x51\n"},
		{"gbk", "€", "\x80\n\xA2\xE3\n"},
		{"euc-jp", "№", "\xAD\xE2\n\x8F\xA2\xF1\n"},
	} {
		e, _ := decode.Lookup(c.label)
		second := int64(strings.IndexByte(c.data, '\n') + 1)
		mixedCheck(t, scan.Options{Patterns: []string{c.needle}, Encoding: e, LineNumbers: true}, []byte(c.data),
			[]string{mixedLine(1, 0, c.needle+"\n"), mixedLine(2, second, c.needle+"\n")})
	}
}

func TestMixedFallback(t *testing.T) {
	f := mixedFile{needle: "größe"}
	for range 60 {
		f.line(decode.UTF8, "die größe in UTF-8\n")
		f.line(decode.Windows1252, "für die größe der Datei\n")
		f.line(decode.Windows1252, "für nichts\n")
	}
	f.check(t, scan.Options{Readable: true})
	f.check(t, scan.Options{Readable: true, IgnoreCase: true, Patterns: []string{"GRÖßE"}})
	f.check(t, scan.Options{Readable: true, Syntax: scan.Extended, Patterns: []string{"gr[öo]ß+e"}})
	// These are the bytes of "ö" in UTF-8, which valid lines are never read again for.
	mixedCheck(t, scan.Options{Patterns: []string{"Ã¶"}}, f.data, nil)
	mixedCheck(t, scan.Options{Patterns: []string{"für"}, Fallback: decode.Raw}, f.data, nil)
}

func TestMixedRunnerUp(t *testing.T) {
	for _, c := range []struct {
		data, needle string
		want         decode.Encoding
	}{
		{"\x0A\x4E\x77\x6D", "上海", decode.UTF16LE},
		{"\x4E\x0A\x6D\x77", "上海", decode.UTF16BE},
		{"\x0A\x4E\x77\x6D", "北京", decode.Auto},
		{"\xFF\xFE\x0A\x4E\x77\x6D", "Nwm", decode.Auto},
		{"\xFF\xFEo\x00k\x00appended in mid-line\n\x00", "appended", decode.UTF8},
		{"plain words in a line\n", "汰楡", decode.Auto},
	} {
		searcher, err := scan.New(scan.Options{Patterns: []string{c.needle}})
		if err != nil {
			t.Fatal(err)
		}
		got, err := searcher.Search(scan.Input{Data: []byte(c.data)}, new(mixedSink))
		if err != nil || got.Selected != 0 || got.RunnerUp != c.want {
			t.Errorf("%q in %q: got %+v, %v, want the runner-up %v", c.needle, c.data, got, err, c.want)
		}
	}
}

package cli_test

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/cli"
	"github.com/u16find/u16find/internal/encoding/charset"
)

var (
	netTrials = flag.Int("net-trials", 400, "inputs that each property test of the net draws")
	netText   = flag.String("net-text", "../encoding/detect/testdata/text", "folder of ordinary UTF-8 text for the tests of the net")
)

var unicodeForms = []charset.Encoding{charset.UTF8, charset.UTF16LE, charset.UTF16BE}

// A netVerdict is all that a search tells its user.
type netVerdict struct {
	stdout, stderr string
	status         int
}

// A netRoute is a way for an input to reach the search.
type netRoute struct {
	flags     []string
	blockSize int
	piped     bool
}

// netSearch searches data, which it calls "input", with the program's name and
// the arguments in args.
func netSearch(t *testing.T, folder string, data []byte, route netRoute, args ...string) netVerdict {
	t.Helper()
	path := filepath.Join(folder, "input")
	var stdin *os.File
	var err error
	if route.piped {
		var feed *os.File
		if stdin, feed, err = os.Pipe(); err == nil {
			_, err = feed.Write(data) // the caller keeps it within a pipe's buffer, so there is no stall
			_ = feed.Close()
			defer func() { _ = stdin.Close() }()
		}
		path = "-"
	} else {
		err = os.WriteFile(path, data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	var stdout, stderr strings.Builder
	status := cli.Run(cli.Process{
		Args:  slices.Concat(args[:1], []string{"--no-decompress", "--label", "input"}, route.flags, args[1:], []string{path}),
		Stdin: stdin, Stdout: &stdout, Stderr: &stderr, BlockSize: route.blockSize,
		LookupEnv: func(string) (string, bool) { return "", false },
	})
	return netVerdict{stdout.String(), strings.ReplaceAll(stderr.String(), folder+string(filepath.Separator), ""), status}
}

// ordinaryTexts returns the lines of each sample of a language.
func ordinaryTexts(t *testing.T) [][]string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(*netText, "*.txt"))
	if len(paths) == 0 {
		t.Fatalf("no text in %s", *netText)
	}
	var texts [][]string
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' }))
	}
	return texts
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func drawLines(rng *rand.Rand, lines []string, ending string, size int) string {
	var b strings.Builder
	for b.Len() < size {
		b.WriteString(pick(rng, lines...) + ending)
	}
	return b.String()
}

func storedAs(e charset.Encoding, s string) []byte {
	stored, _ := e.Encode(s)
	return stored
}

// drawBackground returns about size bytes of text, noise or a table.
func drawBackground(rng *rand.Rand, texts [][]string, size int) []byte {
	data := make([]byte, size)
	switch rng.IntN(12) {
	case 0:
		return data
	case 1:
		for i := range data {
			data[i] = byte(rng.Uint32())
		}
		copy(data, pick(rng, "", "\xFF\xFE"))
		return data
	case 2:
		for i := 0; i+4 <= size; i += 4 {
			binary.LittleEndian.PutUint32(data[i:], rng.Uint32N(5000))
		}
		return data
	case 3:
		return append(drawBackground(rng, texts, size/2+4), drawBackground(rng, texts, size/2+4)...)
	}
	lines := pick(rng, pick(rng, texts...), pick(rng, texts...), []string{"10:02:17 INFO service started", "10:02:19 WARN slow reply"})
	e := pick(rng, charset.UTF8, charset.UTF8, charset.UTF16LE, charset.UTF16LE, charset.UTF16BE, charset.UTF32LE)
	stored := storedAs(e, pick(rng, "", "\uFEFF")+drawLines(rng, lines, pick(rng, "\n", "\r\n", "\r\n", " "), size))
	return stored[:min(len(stored), size)]
}

// A planting is a text, a way to store it, and searches that match it.
type planting struct {
	text, regexp string
	pages        []string
}

var plantings = []planting{
	{text: "Zq7 marker", regexp: "Zq7 mar[a-z]e"},
	{text: "Переполнение", regexp: "Перепол[н-п]е", pages: []string{"windows-1251", "koi8-r", "ibm866"}},
	{text: "磁盘阵列故障", regexp: "磁盘阵列.障", pages: []string{"gbk"}},
	{text: "Straßenführung", regexp: "Straßenf.hr", pages: []string{"windows-1252", "cp850"}},
	{text: "ごちそうさまでしたとさ、おしまい", regexp: "ごちそうさまでしたとさ、お.ま", pages: []string{"shift_jis", "euc-jp"}},
}

func (p planting) draw(t *testing.T, rng *rand.Rand) (stored []byte, args []string) {
	t.Helper()
	e := pick(rng, unicodeForms...)
	if len(p.pages) > 0 && rng.IntN(4) == 0 {
		var err error
		if e, err = charset.Lookup(pick(rng, p.pages...)); err != nil {
			t.Fatal(err)
		}
	}
	return storedAs(e, p.text), pick(rng,
		[]string{p.text},
		[]string{"-i", strings.ToLower(p.text)},
		[]string{"-e", "no such words", "-e", p.text},
		[]string{"-e", "absent one", "-e", "absent two", "-e", "нет такого", "-e", "absent four", "-e", p.text},
		[]string{"-E", p.regexp})
}

// A needle written at any byte of any input is selected or reported, and alike
// however the input is read.
func TestNetMissesNothing(t *testing.T) {
	const pipeBuffer = 4096 // the least that any system gives
	texts, folder, failures := ordinaryTexts(t), t.TempDir(), 0
	for seed := 0; seed < trialsOfNet() && failures < 10; seed++ {
		rng := rand.New(rand.NewPCG(uint64(seed), 12))
		ground := drawBackground(rng, texts, pick(rng, 40, 300, 3000, 3000, 3000, 150_000))
		stored, args := pick(rng, plantings...).draw(t, rng)
		blockSize := pick(rng, 64, 1000, 40_000)
		at := 4 + rng.IntN(len(ground)-3)
		if cut := at/blockSize*blockSize - rng.IntN(len(stored)); cut >= 4 && rng.IntN(2) == 0 {
			at = cut
		}
		data := slices.Concat(ground[:at], stored, ground[at:])
		args = append([]string{"u16find", "-c"}, args...)
		fail := func(format string, values ...any) {
			failures++
			t.Errorf("seed %d, %q in %d bytes at %d of %q: %s", seed, args, len(data), at,
				data[max(at-12, 0):min(at+len(stored)+12, len(data))], fmt.Sprintf(format, values...))
		}
		want := netSearch(t, folder, data, netRoute{flags: []string{"--mmap", "--threads", "1"}}, args...)
		if want.status != 0 || want.stdout == "0\n" && !strings.Contains(want.stderr, "input: ") {
			fail("missed in silence: %+v", want)
			continue
		}
		if _, advice, advised := strings.Cut(want.stderr, "; try "); advised {
			again := append(slices.Clone(args), strings.Fields(advice)...)
			if options, instead := strings.CutSuffix(advice, " in place of the needle\n"); instead {
				again = append([]string{"u16find", "-c"}, strings.Fields(options)...)
			}
			if got := netSearch(t, folder, data, netRoute{}, again...); got.status != 0 {
				fail("%q leads to %+v", advice, got)
			}
		}
		for _, route := range []netRoute{
			{flags: []string{"--mmap", "--threads", "3"}, blockSize: blockSize},
			{flags: []string{"--no-mmap", "--threads", pick(rng, "1", "2", "7")}, blockSize: blockSize, piped: len(data) < pipeBuffer && seed%2 == 0},
		} {
			if got := netSearch(t, folder, data, route, args...); got != want {
				fail("%+v gives %+v, want %+v", route, got, want)
			}
		}
	}
}

// Where scraps of several encodings make hits at every turn, short ones and twins among
// them, the verdict is still the same however the input is read.
func TestNetVerdictIgnoresCuts(t *testing.T) {
	words := []string{"ab", "abab", "secret", "как", "ка:", "пароль", "上海", "上海密码", "Müller", "é", " ", " ", "\n", "\r\n", "\x00", "\uFEFF"}
	cp1251, _ := charset.Lookup("windows-1251")
	encodings := append([]charset.Encoding{cp1251, charset.Windows1252}, unicodeForms...)
	folder, failures := t.TempDir(), 0
	for seed := 0; seed < trialsOfNet() && failures < 10; seed++ {
		rng := rand.New(rand.NewPCG(uint64(seed), 14))
		main, scraps := pick(rng, unicodeForms...), words[:len(words)-rng.IntN(3)]
		data := storedAs(main, "\uFEFF"+strings.Repeat("all is well\n", pick(rng, 0, 5, 3000)))
		for range pick(rng, 20, 200, 2000) {
			e := main
			if rng.IntN(30) == 0 {
				e = pick(rng, encodings...)
			}
			data = append(data, storedAs(e, pick(rng, scraps...))...)
		}
		args := []string{"u16find", "-c", pick(rng, "-F", "-F", "-i", "-w", "-x", "-z")}
		for range pick(rng, 1, 1, 3) {
			args = append(args, "-e", pick(rng, words[:10]...)+pick(rng, "", "", words[rng.IntN(11)]))
		}
		want := netSearch(t, folder, data, netRoute{flags: []string{"--mmap", "--threads", "1"}}, args...)
		route := netRoute{flags: []string{pick(rng, "--mmap", "--no-mmap"), "--threads", "2"}, blockSize: pick(rng, 16, 300, 5000)}
		if got := netSearch(t, folder, data, route, args...); got != want {
			failures++
			t.Errorf("seed %d, %q in %d bytes: %+v gives %+v, want %+v", seed, args, len(data), route, got, want)
		}
	}
}

// Ordinary text raises no alarm for needles from any text, its own included.
func TestNetIsQuietOnOrdinaryText(t *testing.T) {
	texts, folder, failures := ordinaryTexts(t), t.TempDir(), 0
	for seed := 0; seed < trialsOfNet() && failures < 20; seed++ {
		rng := rand.New(rand.NewPCG(uint64(seed), 13))
		lines, e := pick(rng, texts...), pick(rng, unicodeForms...)
		text := drawLines(rng, lines, pick(rng, "\n", "\r\n"), max(2000, 20*len(lines)))
		args := []string{"u16find", "-c", pick(rng, "-F", "-F", "-i", "-w")}
		for range pick(rng, 1, 1, 4, 20) {
			chars := []rune(pick(rng, pick(rng, lines, pick(rng, texts...))...))
			start := rng.IntN(len(chars))
			args = append(args, "-e", string(chars[start:min(start+1+rng.IntN(8), len(chars))]))
		}
		data := storedAs(e, "\uFEFF"+text)
		got := netSearch(t, folder, data, netRoute{}, args...)
		if want := netSearch(t, folder, data, netRoute{flags: []string{"--encoding", e.String()}}, args...); got != want {
			failures++
			t.Errorf("seed %d, %q in %v text like %q: got %+v, want %+v", seed, args, e, lines[0], got, want)
		}
	}
}

func TestNetEdges(t *testing.T) {
	in := func(label, s string) []byte {
		e, err := charset.Lookup(label)
		if err != nil {
			t.Fatal(err)
		}
		return storedAs(e, s)
	}
	wide := func(s string) []byte { return in("utf-16le", "\uFEFF"+strings.Repeat(s+"\r\n", 20)) }
	inWideLine := func(stored []byte) []byte {
		return slices.Concat(wide("all is well"), in("utf-16le", "all is well, "), stored, in("utf-16le", " and so on\r\nall is well\r\n"))
	}
	inBinary := func(stored []byte) []byte {
		return slices.Concat([]byte("\x7FELF\x00\x00\x01\x02"), stored, []byte{0, 0, 1})
	}
	russian := strings.Repeat("Последний поезд отправляется в восемь утра.\n", 20)
	for _, c := range []struct {
		name  string
		data  []byte
		args  []string
		alarm string // the encoding that is named, or "" for silence
	}{
		{"a twin of punctuation", wide("Ошибка: нет доступа"), []string{"как"}, ""},
		{"a twin of a mark", slices.Concat(in("utf-16be", "\uFEFFδοκιμάστ"), []byte{3}, in("utf-16le", "Zq7 marker"), []byte{0xB5}), []string{"Zq7 marker"}, "utf-16"},
		{"a twin of a letter", wide("Mai multe informaţii"), []string{"informac"}, ""},
		{"ideographic spaces", wide("　　　　設定"), []string{"000"}, ""},
		{"a frame", wide("┌────────────┐"), []string{"%%%%%%%%"}, ""},
		{"kana as digits", wide("あいうえお"), []string{"B0D0F0"}, ""},
		{"digits as Devanagari", bytes.Repeat([]byte("8\t0\t2\t5\n"), 20), []string{"सरल"}, ""},
		{"Russian as GBK", []byte("миллион\n"), []string{"谢谢"}, ""},
		{"Russian as French", in("windows-1251", russian), []string{"é"}, ""},
		{"clean text as mojibake", []byte("Die Größe stimmt\n"), []string{"GrÃ¶ÃŸe"}, ""},
		{"records of one letter", []byte("a\x00b\x00c\x00"), []string{"-z", "abc"}, ""},
		{"GBK that is valid UTF-8", in("gbk", "name=模式\n"), []string{"模式"}, "gb"},
		{"a short word among others", inWideLine([]byte("Login failed for root ")), []string{"Login"}, "utf-8"},
		{"a short word alone", inWideLine([]byte("root")), []string{"root"}, ""},
		{"one hit of two", append(inWideLine([]byte("secret")), in("utf-16le", "secret\r\n")...), []string{"secret"}, "utf-8"},
		{"a line that is selected anyway", inWideLine(append(in("utf-16le", "secret"), "secret"...)), []string{"secret"}, ""},
		{"a word", inWideLine([]byte(" secret ")), []string{"-w", "secret"}, "utf-8"},
		{"part of a word", inWideLine([]byte(" secrets")), []string{"-w", "secret"}, ""},
		{"only the literal", inWideLine([]byte("secret=abc")), []string{"-E", "secret=[0-9]"}, ""},
		{"a forced encoding", inWideLine([]byte("secret")), []string{"--encoding", "utf-16le", "secret"}, ""},
		{"Latin in binary data", inBinary(in("windows-1252", "Müller")), []string{"Müller"}, "windows-125"},
		{"capitals in binary data", inBinary(in("windows-1251", "ОСТАТОК")), []string{"-i", "остаток"}, "windows-1251"},
		{"a short word in binary data", inBinary(in("koi8-r", "и вот что случилось")), []string{"что"}, "koi8"},
		{"no code pages", inBinary(in("windows-1252", "Müller")), []string{"--fallback-encoding", "none", "Müller"}, ""},
	} {
		got := netSearch(t, t.TempDir(), c.data, netRoute{}, append([]string{"u16find", "-c"}, c.args...)...)
		if (got.stderr == "") != (c.alarm == "") || !strings.Contains(got.stderr, c.alarm) || c.alarm != "" && got.status != 0 {
			t.Errorf("%s: got %+v, want an alarm for %q", c.name, got, c.alarm)
		}
	}
	got := netSearch(t, t.TempDir(), inBinary(in("windows-1252", "Müller")), netRoute{}, "grep", "-c", "Müller")
	if want := (netVerdict{stdout: "0\n", status: 1}); got != want {
		t.Errorf("named grep: got %+v, want %+v", got, want)
	}
}

// A wide string in binary data ends where it stops being plausible text.
func TestWideStringsEnd(t *testing.T) {
	little := func(s string) string { return string(storedAs(charset.UTF16LE, s)) }
	for _, c := range []struct {
		data string
		args []string
		want string // offsets and matches
	}{
		{little("WORKGROUP") + "\xE7\x03", []string{"-w", "WORKGROUP"}, "8:WORKGROUP"},
		{little("WORKGROUP") + "\x01\x01", []string{"-x", "WORKGROUP"}, "8:WORKGROUP"},
		{little("Workgroup") + "\x4A\x04", []string{"-E", `group\b`}, "16:group"},
		{"\x4A\x04" + little("Workgroup"), []string{"-E", `^Work`}, "10:Work"},
		{little("пароль") + "x\x00", []string{"-w", "пароль"}, "8:пароль"},
		{little("上海密码") + "\xAB\x9F", []string{"-w", "上海密码"}, "8:上海密码"},
		{little("Cистема"), []string{"-w", "Cистема"}, "8:Cистема"},
		{"\x01\x05\x00" + little("hello"), []string{"-E", `\w{5,}`}, "11:hello"},
		{string(storedAs(charset.UTF16BE, "пароль")), []string{"-E", `[?а-я]{6}`}, "8:пароль"},
		{little("café"), []string{"-w", "caf"}, ""},
		{little("WORKGROUPS"), []string{"-w", "WORKGROUP"}, ""},
		{little("Windowsсистема"), []string{"-w", "Windows"}, ""},
	} {
		data := []byte("\x7FELF\x02\x02\x00\x00" + c.data + "\x00\x00\x00\x00")
		got := netSearch(t, t.TempDir(), data, netRoute{}, append([]string{"u16find", "--encoding", "binary", "-aob"}, c.args...)...)
		if strings.TrimSpace(got.stdout) != c.want {
			t.Errorf("%q in %q: got %+v, want %q", c.args, c.data, got, c.want)
		}
	}
}

// So many caseless needles are not spelled in each page, and the net must catch the same.
func TestNetCoversLongCaselessLists(t *testing.T) {
	args := []string{"u16find", "-ci", "-e", "забытый пароль"}
	for i := range 600 {
		args = append(args, "-e", fmt.Sprint("ошибка номер ", i))
	}
	for _, label := range []string{"1251", "866", "gbk", "shift_jis", "iso-2022-jp"} {
		wide := stored(t, "utf-16le", "\uFEFF", strings.Repeat("обычная строка журнала ", 4))
		hidden := stored(t, label, "Забытый ПАРОЛЬ  ")
		data := slices.Concat(wide, hidden[:len(hidden)&^1], wide[2:], []byte("\n\x00"))
		if label == "iso-2022-jp" {
			data = slices.Concat(wide, stored(t, label, "забытый пароль"), []byte(" "))
		}
		if got := searchFile(t, data, args...); got.stdout != "1\n" && !strings.Contains(got.stderr, "--encoding") {
			t.Errorf("%s: %+v", label, got)
		}
	}
}

// trialsOfNet returns fewer under -short, which is for emulators and the race detector.
func trialsOfNet() int {
	if testing.Short() {
		return *netTrials / 4
	}
	return *netTrials
}

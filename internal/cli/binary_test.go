package cli_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/cli"
	"github.com/u16find/u16find/internal/encoding/charset"
)

func inPage(t *testing.T, label, s string) []byte {
	t.Helper()
	e, err := charset.Lookup(label)
	if err != nil {
		t.Fatal(err)
	}
	return storedAs(e, s)
}

// inNoise returns the strings with zeros and noise around each, as in a program.
func inNoise(stored ...[]byte) []byte {
	noise := make([]byte, 3000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	data := append([]byte{1, 0, 0}, noise...)
	for _, s := range stored {
		data = slices.Concat(data, make([]byte, 5), s, make([]byte, 4), noise)
	}
	return data
}

// onEveryRoute returns what a search prints, which must be the same however its input is cut.
func onEveryRoute(t *testing.T, data []byte, args ...string) string {
	t.Helper()
	folder, args := t.TempDir(), append([]string{"u16find"}, args...)
	want := netSearch(t, folder, data, netRoute{}, args...)
	if want.stderr != "" {
		t.Errorf("%q: %s", args, want.stderr)
	}
	matches := func(v netVerdict) string {
		printed, _, _ := strings.Cut(v.stdout, `{"type":"end"`)
		return printed
	}
	for _, route := range []netRoute{
		{flags: []string{"--mmap", "--threads", "3"}, blockSize: 5000}, {flags: []string{"--no-mmap"}, blockSize: 7001},
	} {
		if got := netSearch(t, folder, data, route, args...); matches(got) != matches(want) || got.stderr != want.stderr {
			t.Errorf("%q, %+v: got %.200q, want %.200q", args, route, got.stdout+got.stderr, want.stdout)
		}
	}
	return strings.ReplaceAll(matches(want), folder, "")
}

func TestBinaryData(t *testing.T) {
	le := func(s string) []byte { return storedAs(charset.UTF16LE, s) }
	logins := inNoise(le("user admin from 10.0.0.7, admin"), le("admin from 10.0.0.8"), le("guest from 10.0.0.7"), []byte("admin 10.0.0.7"))
	long := "start " + strings.Repeat("abcdefg ", 20_000) + "start finish"
	longOnes := inNoise(make([]byte, 600_000), le(long), le(long))
	table := inNoise([]byte("\xE9\x00\x00\x00\x0A\x4E\x01\x00"), le("æçèéêë"), []byte("Usage: add\nNo more"), []byte("\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"))
	words := inNoise(le("café"), le("上海"), le("Моя папка"))
	const japanese, russian = "ファイルを開くことができませんでした", "Не удалось открыть файл настроек"
	pages := inNoise(inPage(t, "shift_jis", japanese), inPage(t, "1251", russian), le("wide one"))
	for _, c := range []struct {
		data       []byte
		args, want string
	}{
		{logins, "-c admin --and 10.0.0.7", "2\n"},
		{logins, "-c admin --not 10.0.0.7", "1\n"},
		{logins, "-c 10.0.0 --and admin --not user", "2\n"},
		{logins, "-cv admin --and 10.0.0.7", "1\n"},
		{logins, "-cE ^guest --and 7$", "1\n"},
		{longOnes, "-a start", long + "\n" + long + "\n"},
		{longOnes, "-c start", "2\n"},
		{longOnes, "-ac start", "2\n"},
		{longOnes, "-cE ^start.a.*finish$", "2\n"},
		{longOnes, "-c finish --and t.a -E", "2\n"},
		{table, "-c é", "0\n"},
		{table, "-c 上", "0\n"},
		{table, "-ci Я", "0\n"},
		{words, "-a é", "café\n"},
		{words, "-a 上", "上海\n"},
		{words, "-ai Я", "Моя папка\n"},
		{inPage(t, "1251", strings.Repeat(russian+"\n", 9)+"я\n"+russian+"\x00\n"), "-c я", "1\n"},
		{pages, "--strings -b 開く", "3008:" + japanese + "\n"},
		{pages, "--strings -ob 開く", "3018:開く\n"},
		{pages, "--strings -ob файл", "6072:файл\n"},
		{pages, "--strings -E ^Не.*к$", russian + "\n"},
		{pages, "--strings --encoding shift_jis 開く", japanese + "\n"},
		{pages, "--strings --encoding utf-16le wide", "wide one\n"},
		{inPage(t, "866", "да\nнет\n"), "--strings --encoding 866 да", "да\n"},
	} {
		if got := onEveryRoute(t, c.data, strings.Fields(c.args)...); got != c.want {
			t.Errorf("%s: got %.80q, want %.80q", c.args, got, c.want)
		}
	}
}

type jsonMatch struct {
	Lines      struct{ Text string }
	Offset     int `json:"absolute_offset"`
	Encoding   string
	Submatches []struct {
		Start  int
		Offset int `json:"byte_offset"`
		Length int `json:"byte_length"`
	}
}

func jsonMatches(t *testing.T, data []byte, args ...string) (matches []jsonMatch) {
	t.Helper()
	for line := range strings.Lines(netSearch(t, t.TempDir(), data, netRoute{}, append([]string{"u16find", "--json"}, args...)...).stdout) {
		var message struct {
			Type string
			Data jsonMatch
		}
		if err := json.Unmarshal([]byte(line), &message); err != nil {
			t.Fatal(err)
		}
		if message.Type == "match" {
			matches = append(matches, message.Data)
		}
	}
	return matches
}

func TestJSONPlacesMatchesInBinaryData(t *testing.T) {
	const row = "客户已经确认订单，明天上午发货"
	table := inPage(t, "gbk", strings.Repeat(row+"\n", 20)+row+"\x00\x00"+row+" ID7\x00\x01\n")
	for _, c := range []struct {
		data       []byte
		args, want string
	}{
		{table, "ID7", "{{" + row + " ID7} 652 gb18030 [{46 683 3}]}"},
		{table, "--strings ID7", "{{" + row + " ID7\n} 652 gb18030 [{46 683 3}]}"},
		{table, "--strings -E 发货.ID", "{{" + row + " ID7\n} 652 gb18030 [{39 678 7}]}"},
		{table, "--strings -P 发货(?=.ID)", "{{" + row + " ID7\n} 652 gb18030 [{39 678 4}]}"},
		{inNoise(storedAs(charset.UTF16LE, "the secret")), "--strings secret", "{{the secret\n} 3008 utf-16le [{4 3016 12}]}"},
	} {
		got := fmt.Sprint(jsonMatches(t, c.data, strings.Fields(c.args)...))
		if strings.Replace(got, "gbk", "gb18030", 1) != "["+c.want+"]" {
			t.Errorf("%s:\n got %q\nwant %q", c.args, got, c.want)
		}
	}
}

// A record of the Recycle Bin has a version, a size, a time and a length before its path.
func TestWideStringAfterASmallNumberIsLittleEndian(t *testing.T) {
	const path = `C:\Users\bob\secret.txt`
	rng := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		var record []byte
		for _, field := range []uint64{2, rng.Uint64N(1 << rng.IntN(24)), 0x01D9<<48 + rng.Uint64N(1<<50)} {
			record = binary.LittleEndian.AppendUint64(record, field)
		}
		record = append(binary.LittleEndian.AppendUint32(record, uint32(len(path)+1)), storedAs(charset.UTF16LE, path+"\x00")...)
		got := jsonMatches(t, record, pick(rng, "-F", "--strings"), "secret")
		if len(got) != 1 || got[0].Encoding != "utf-16le" || got[0].Submatches[0].Offset != 54 {
			t.Errorf("%q: got %+v", record, got)
		}
	}
}

// TestNULHidesItsBuffer checks that grep and rg print the lines that end before the buffer with
// the NUL, however the input is cut, and that the NULs of wide text hide nothing.
func TestNULHidesItsBuffer(t *testing.T) {
	const line = "a line of plain text\n"
	path := filepath.Join(t.TempDir(), "input")
	check := func(command string, lines int, tail []byte, want int) {
		if err := os.WriteFile(path, append([]byte(strings.Repeat(line, lines)), tail...), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, blockSize := range []int{0, 5000, 70_001} {
			var printed strings.Builder
			cli.Run(cli.Process{
				Args: append(strings.Fields(command), "plain", path), Stdout: &printed, Stderr: io.Discard, BlockSize: blockSize,
				LookupEnv: func(string) (string, bool) { return "", false },
			})
			if got := strings.Count(printed.String(), line); got != want {
				t.Errorf("%s, NUL after %d lines, blocks of %d: %d lines, want %d", command, lines, blockSize, got, want)
			}
		}
	}
	for command, buffer := range map[string]int{"grep --mmap": 96 << 10, "grep --no-mmap": 96 << 10, "rg --no-mmap": 64 << 10} {
		for _, at := range []int{buffer - 100, buffer + 100, 3*buffer - 100, 3*buffer + 40_000} {
			lines := at / len(line)
			check(command, lines, inNoise([]byte(line)), at/buffer*buffer/len(line))
			check(command, lines, storedAs(charset.UTF16LE, strings.Repeat(line, 3)), lines+3)
		}
	}
}

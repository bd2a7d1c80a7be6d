package detect_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
)

var wideDamage = []detect.Damage{detect.CRBeforeLF, detect.NarrowCRLF, detect.NarrowLF}

func stored(e charset.Encoding, text string) []byte { return document{}.add(e, text).data }

// damage returns text as it is stored in e with the damage d.
func damage(text string, e charset.Encoding, d detect.Damage) []byte {
	if d == detect.CRBeforeLF {
		return bytes.ReplaceAll(stored(e, text), []byte("\n"), []byte("\r\n"))
	}
	var data []byte
	for line := range strings.Lines(text) {
		data = append(data, stored(e, strings.TrimRight(line, "\r\n"))...)
		if strings.HasSuffix(line, "\n") {
			data = append(data, map[detect.Damage]string{detect.NarrowCRLF: "\r\n", detect.NarrowLF: "\n"}[d]...)
		}
	}
	return data
}

// readWith returns the text of data, with binary runs in brackets.
func readWith(s detect.Splitter, data []byte) string {
	var text []byte
	var m detect.Mended
	for _, run := range splitWith(s, data) {
		m.Mend(run, data[run.Offset:][:run.Len])
		if run.Encoding == charset.Binary {
			text = fmt.Appendf(text, "[%d binary]", run.Len)
			continue
		}
		text = run.Encoding.AppendUTF8(text, m.Text)
	}
	return string(text)
}

func read(data []byte) string { return readWith(detect.Splitter{Mends: true}, data) }

func le(text string) []byte { return stored(charset.UTF16LE, text) }
func be(text string) []byte { return stored(charset.UTF16BE, text) }
func zeros(n int) []byte    { return make([]byte, n) }

// share counts how many of some trials go wrong, and fails if more than percent do.
type share struct{ tried, wrong int }

func (s *share) add(t *testing.T, name, got, want string) {
	t.Helper()
	s.tried++
	if got == want {
		return
	}
	s.wrong++
	if s.wrong <= *shown {
		t.Logf("%s: got %.150q, want %.150q", name, got, want)
	}
}

func (s *share) check(t *testing.T, name string, percent int) {
	t.Helper()
	t.Logf("%s: %.1f%% of %d read rightly", name, 100-100*float64(s.wrong)/float64(s.tried), s.tried)
	if s.wrong*100 > s.tried*percent {
		t.Errorf("%s: more than %d%% misread", name, percent)
	}
}

func TestDamageIsMended(t *testing.T) {
	// The bytes of Gurmukhi, Gujarati and Malayalam mimic the damage, which is a stated limit.
	all := slices.DeleteFunc(languages(t), func(l language) bool {
		return strings.ContainsFunc(strings.Join(l, ""), func(r rune) bool { return r>>8 == '\n' || r>>8 == '\r' })
	})
	for _, d := range wideDamage {
		for _, mark := range []string{bom, ""} {
			rng := rand.New(rand.NewPCG(12, 12))
			var results share
			for range *trials {
				for _, l := range all {
					e, want := utf16Order(rng), l.lines(rng, 20)
					if d != detect.CRBeforeLF {
						ending := map[detect.Damage]string{detect.NarrowCRLF: "\r\n", detect.NarrowLF: "\n"}[d]
						want = strings.NewReplacer("\r\n", ending, "\n", ending).Replace(want)
					}
					results.add(t, e.String(), read(damage(mark+want, e, d)), want)
				}
			}
			results.check(t, fmt.Sprintf("%v, BOM %v", d, mark != ""), map[bool]int{false: 2, true: 15}[d == detect.NarrowLF])
		}
	}
}

func TestHolesAreSkipped(t *testing.T) {
	all := languages(t)
	for _, lead := range []int{0, 5} {
		rng := rand.New(rand.NewPCG(13, 13))
		var results share
		for range *trials {
			for _, l := range all {
				e := pick(rng, charset.UTF8, charset.UTF16LE, charset.UTF16BE, charset.UTF32LE, charset.UTF32BE)
				before, after, hole := l.lines(rng, lead), l.lines(rng, 20), pick(rng, 1, 2, 3, 4, 7, 100, 4097, 8192, 40_000, 100_001)
				data := slices.Concat(stored(e, before), zeros(hole), stored(e, pick(rng, "", bom)+after))
				results.add(t, fmt.Sprint(e, hole), read(data), before+after)
			}
		}
		results.check(t, fmt.Sprintf("a hole after %d lines", lead), 4)
	}
}

func TestWhatIsRead(t *testing.T) {
	const login, failure = "Login failed 1\r\nLogin failed 2\r\n", "Сбой сервера\r\n"
	japanese := strings.Repeat("設定ファイルを開けませんでした。電車は朝八時に上野を出ます。", 100) + "\r\n"
	const garbled = "\uFE3A\uE154\uE4C7\u30A2\uE00A\u2537\u70E9\r\n"
	long := strings.Repeat("word ", 20_000)
	table := bytes.Repeat([]byte{0, 0x10, 0, 0}, 16)
	mends, grep := detect.Splitter{Mends: true}, detect.Splitter{Mends: true, KeepCR: true, KeepHoles: true, PreferBinary: true}
	grepInC := detect.Splitter{Mends: true, KeepCR: true, KeepHoles: true, PreferBinary: true, Bytes: true}
	const anyBytes = "ébab1 \xC9\nab_\né\x85\xC9\n\n.\nb\n1\n--aéa \rɠ\n\n\rÉ\xC9\nb\n\n\xE9\xFFBa1ab -b\xC9B\x85"
	for _, c := range []struct {
		name string
		s    detect.Splitter
		data []byte
		want string // empty for all binary
	}{
		{"odd hole", mends, slices.Concat(le(bom+failure), zeros(4097), le(failure)), failure + failure},
		{"hole, then another encoding", mends, slices.Concat(le(bom+login), zeros(101), []byte(login), zeros(64), le(failure)), login + login + failure},
		{"hole, then a code page", mends, append(zeros(5000), strings.Repeat("\xD1\xE1\xEE\xE9\r\n", 500)...), strings.Repeat("\xD1\xE1\xEE\xE9\r\n", 500)},
		{"cut by head -n", mends, le(login)[:2*len(login)-1], login},
		{"cut by head -n, with a BOM", mends, bytes.TrimSuffix(le(bom+failure+failure), []byte{0}), failure + failure},
		{"hole at the end", mends, slices.Concat([]byte(login), zeros(70_000)), login},
		{"hole, then damage", mends, slices.Concat(zeros(100), damage(login, charset.UTF16LE, detect.CRBeforeLF)), login},
		{"hole under grep's name", grep, slices.Concat(zeros(100), []byte(login)), ""},
		{"hole that is kept", detect.Splitter{KeepHoles: true}, slices.Concat(zeros(100), []byte(login)), ""},
		{"zeros, then binary data", mends, slices.Concat(zeros(100), []byte("\x01\x02name\x00\n")), ""},
		{"zeros inside a line", mends, []byte("one\ntwo\x00\x00\x00\x00three\n"), ""},
		{"a hole inside a line", mends, slices.Concat([]byte(login+"cut sho"), zeros(700), []byte(login)), login + "cut sho\n" + login},
		{"a long hole inside a line", mends, slices.Concat([]byte(login+"cut sho"), zeros(70_000), []byte(login)), login + "cut sho\n" + login},
		{"a hole inside a line under grep's name", grep, slices.Concat([]byte(login+"cut sho"), zeros(700), []byte(login)), ""},
		{"a padded name", mends, slices.Concat([]byte("name"), zeros(96), []byte(login)), ""},
		{"an odd hole inside a wide line", mends, slices.Concat(le(bom+login+"cut sho"), zeros(101), le(failure)), login + "cut sho\n" + failure},
		{"an odd hole inside a big-endian line", mends, slices.Concat(be(bom+login+"cut sho"), zeros(7), be(login)), login + "cut sho\n" + login},
		{"UTF-16 after no ending", mends, append([]byte("*.log\n*.tmp"), le(login)...), "*.log\n*.tmp\n" + login},
		{"UTF-16 after one line with no ending", mends, append([]byte("node_modules"), le("dist\r\n")...), "node_modules\ndist\r\n"},
		{"Russian UTF-16 after no ending", mends, append([]byte(login+"done"), le("Запуск\r\n")...), login + "done\nЗапуск\r\n"},
		{"a BOM after no ending", mends, append([]byte(login+"1"), le(bom+japanese[:42]+"\r\n")...), login + "1\n" + japanese[:42] + "\r\n"},
		{"8-bit text after no wide ending", mends, append(le(bom+failure+"Готово"), login...), failure + "Готово\n" + login},
		{"a short last line", mends, append(le(bom+login), "OK\n"...), login + "OK\n"},
		{"short lines", mends, slices.Concat(le(bom+login), []byte("OK\nOK\n"), le(login), []byte("yes\n"), le(failure)), login + "OK\nOK\n" + login + "yes\n" + failure},
		{"a line that ends with N", mends, slices.Concat(le(bom+login), []byte("RUN\n"), le(login)), login + "RUN\n" + login},
		{"a word in a code page", mends, slices.Concat(le(bom+login), []byte("Gr\x94\xE1e\n"), le(login)), login + "Gr\x94\xE1e\n" + login},
		{"bytes of a BOM before a table", mends, append([]byte("\xFF\xFE"), catalogue()...), ""},
		{"bytes of a BOM before noise", mends, append([]byte("\xFF\xFE"), noise(5000)...), ""},
		{"a last NUL", mends, []byte("one line\n\x00"), ""},
		{"only zeros", mends, zeros(1000), ""},
		{"empty first field", mends, le(bom + "a\x00b\n\x00name\x00value\n"), "a\x00b\n\x00name\x00value\n"},
		{"BOM after a header", mends, append([]byte("Content-Type: text/plain\r\n\r\n"), le(bom+japanese)...), "Content-Type: text/plain\r\n\r\n" + japanese},
		{"BOM of UTF-8 after UTF-16", mends, append(le(bom+login), bom+"ok\n"...), login + "ok\n"},
		{"BOM of UTF-8 inside UTF-16", mends, slices.Concat(le(bom+login), []byte(bom+"no\n"), le(login)), login + "no\n" + login},
		{"bytes of a BOM in 8-bit text", mends, []byte("one\n\xFF\xFE bad\n\xFE\xFF\nlast\n"), "one\n\xFF\xFE bad\n\xFE\xFF\nlast\n"},
		{"a garbled wide line", mends, be(bom + login + garbled + login), login + garbled + login},
		{"table of integers", mends, slices.Concat(table, []byte("config.ini\x00\x00"), table), ""},
		{"message catalogue", mends, catalogue(), ""},
		{"NUL LF", mends, []byte("\x00\n"), ""},
		{"NUL LF under grep's name", grep, []byte("\x00\n"), ""},
		{"NUL LF after text", grep, []byte("abc\n\x00\n"), ""},
		{"letters and NULs under grep's name", grep, []byte("a\x00b\x00"), ""},
		{"one short wide line", mends, le("a\n"), "a\n"},
		{"wide text under grep's name", grep, le("foo\n"), "foo\n"},
		{"bytes like damaged text in the C locale", grepInC, []byte(anyBytes), anyBytes},
		{"wide lines after bytes in the C locale", grepInC, append([]byte(login), le(failure)...), login + failure},
		{"a BOM after bytes in the C locale", grepInC, append([]byte(login), le(bom+"設定ファイル")...), login + "設定ファイル"},
		{"CR endings", mends, []byte("one\rtwo\rthree"), "one\ntwo\nthree"},
		{"CR endings, wide", mends, be(bom + "один\rдва\r"), "один\nдва\n"},
		{"CR endings, then others", mends, []byte(strings.Repeat("one\r", 9000) + "two\r\nthree\nfour\r"), strings.Repeat("one\n", 9000) + "two\r\nthree\nfour\n"},
		{"CR endings, then UTF-16", mends, append([]byte(strings.Repeat("one\r", 9000)), le(bom+failure+login)...), strings.Repeat("one\n", 9000) + failure + login},
		{"wide CR endings, then 8-bit text", mends, append(le(bom+strings.Repeat("10%\r", 9000)), login...), strings.Repeat("10%\n", 9000) + login},
		{"CR endings, a long line", mends, []byte("one\r" + long + "\rtwo\r"), "one\n" + long + "\ntwo\n"},
		{"CR endings in a named code page", detect.Splitter{Mends: true, Encoding: charset.Windows1252}, []byte("caf\xE9\rth\xE9\r"), "café\nthé\n"},
		{"CR inside a line", mends, []byte("10%\r20%\rdone\n"), "10%\r20%\rdone\n"},
		{"CR under grep's name", grep, []byte("one\rtwo\r"), "one\rtwo\r"},
		{"CR that is kept", detect.Splitter{Mends: true, KeepCR: true}, []byte("one\rtwo\r"), "one\rtwo\r"},
		{"CR among NUL-ended lines", detect.Splitter{Mends: true, NullData: true}, []byte("one\rtwo\r"), "one\rtwo\r"},
		{"damage, then 8-bit lines", mends, append(damage(bom+login, charset.UTF16LE, detect.NarrowCRLF), login...), login + login},
		{"damage, then sound text", mends, append(damage(bom+login, charset.UTF16LE, detect.CRBeforeLF), le(login)...), login + login},
		{"damage and a long line", mends, damage(bom+login+long+"上"+long+"\r\n"+login, charset.UTF16LE, detect.CRBeforeLF), login + long + "上" + long + "\r\n" + login},
		{"a BOM and an 8-bit LF on each line", mends, bytes.Repeat(append(le(bom+"Login failed"), '\n'), 5), strings.Repeat("Login failed\n", 5)},
	} {
		if c.want == "" {
			c.want = fmt.Sprintf("[%d binary]", len(c.data))
		}
		if got := readWith(c.s, c.data); got != c.want {
			t.Errorf("%s: got %.200q, want %.200q", c.name, got, c.want)
		}
	}
}

func noise(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

// catalogue returns the like of a gettext catalogue: lengths and offsets, then strings.
func catalogue() []byte {
	rng := rand.New(rand.NewPCG(14, 14))
	var data []byte
	for _, n := range []uint32{0x950412DE, 0, 5000, 28, 40_028, 6673, 80_028} {
		data = binary.LittleEndian.AppendUint32(data, n)
	}
	for offset := uint32(106_720); len(data) < 40_000; {
		n := 5 + rng.Uint32N(80)
		data = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(data, n), offset)
		offset += n + 1
	}
	return append(data, "commit\x00"...)
}

func TestTiesGoLittleEndian(t *testing.T) {
	for lead := 1; lead < 10; lead++ {
		for trail := range 4 {
			data := slices.Concat(zeros(lead), le("WORKGROUP"), zeros(trail))
			run := splitAll(data)[0]
			if run.Encoding != charset.Binary && (run.Encoding != charset.UTF16LE || (int(run.Offset)-lead)%2 != 0) {
				t.Errorf("%q: got %+v", data, run)
			}
		}
	}
}

func TestStoredOffsets(t *testing.T) {
	const text = "Login failed 1\r\n早上好, Login\r\nLogin failed 3\r\nLogin"
	for _, d := range wideDamage {
		for _, e := range []charset.Encoding{charset.UTF16LE, charset.UTF16BE} {
			data, word := damage(text, e, d), stored(e, "Login")
			var m detect.Mended
			m.Mend(detect.Run{Encoding: e, Damage: d}, data)
			found := 0
			for at := 0; at < len(m.Text); at += 2 {
				if bytes.HasPrefix(m.Text[at:], word) && bytes.Equal(data[m.Stored(at):m.Stored(at+len(word))], word) {
					found++
				}
			}
			if end := m.Stored(len(m.Text)); found != 4 || end != len(data) {
				t.Errorf("%v, %v: %d words map back, and the end to %d; want 4 and %d", d, e, found, end, len(data))
			}
		}
	}
}

func TestRunsOfOneCallAreBounded(t *testing.T) {
	data := bytes.Repeat(le(bom+"ok 1\r\n"), 20_000)
	runs, st := new(detect.Splitter).Split(nil, data, detect.State{}, len(data), detect.EOF)
	if len(runs) > 5000 || st.Offset() == 0 {
		t.Errorf("got %d runs up to offset %d", len(runs), st.Offset())
	}
	if got := len(splitAll(data)); got != 20_000 {
		t.Errorf("got %d runs in all, want 20000", got)
	}
}

// A guess from the head of the input must agree with a whole pass, or a range
// would not be part of the whole and a file would be searched on one core.
func TestGuessIsRightInMixedText(t *testing.T) {
	all, s := someLanguages(t), detect.Splitter{Mends: true}
	for name, stretch := range map[string]func(*rand.Rand, language) []byte{
		"a BOM on each line": func(rng *rand.Rand, l language) []byte { return le(bom + l.lines(rng, 1)) },
		"a change on each line": func(rng *rand.Rand, l language) []byte {
			return append(le(l.lines(rng, 1)), logLines.lines(rng, 1)...)
		},
		"long stretches": func(rng *rand.Rand, l language) []byte {
			return append(le(l.lines(rng, rng.IntN(500))), l.lines(rng, rng.IntN(500))...)
		},
		"holes": func(rng *rand.Rand, l language) []byte {
			return append(le(l.lines(rng, 1+rng.IntN(500))), zeros(rng.IntN(70_000))...)
		},
		"damage": func(rng *rand.Rand, l language) []byte {
			return damage(l.lines(rng, 100), charset.UTF16LE, detect.CRBeforeLF)
		},
	} {
		rng := rand.New(rand.NewPCG(15, 15))
		var results share
		for _, l := range all {
			data := le(bom)
			for len(data) < 200_000 {
				data = append(data, stretch(rng, l)...)
			}
			_, head := s.Split(nil, data, detect.State{}, 1, detect.EOF)
			st := head
			for goal := 20_000; goal < len(data); goal += 20_000 {
				for st.Offset() < int64(goal) {
					_, st = s.Split(nil, data[st.Offset():], st, goal-int(st.Offset()), detect.EOF)
				}
				results.add(t, l[0], fmt.Sprintf("%+v", s.Guess(data, goal, head)), fmt.Sprintf("%+v", st))
			}
		}
		results.check(t, name, 5)
	}
}

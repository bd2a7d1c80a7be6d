package edit

import (
	"flag"
	"io"
	"math/rand/v2"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/u16find/u16find/internal/match"
)

var trials = flag.Int("edit-trials", 8, "how many files each property is tried on, in each encoding")

// A form is a way to store a file, with words that it can hold. The last is in no file.
type form struct {
	label    string
	encoding encoding.Encoding
	bom      bool
	forced   bool // it is not detected
	words    string
}

const (
	russian   = "отчёт месяц готов сервер работает ошибка пользователь соединение база"
	anyScript = "отчёт сервер Grüße 顧客 一覧 😀 café naïve 東京é"
	nihongo   = "顧客の一覧 を表示できません でした 接続が ソフト 構成されて います 東京の能力"
)

var forms = []form{
	{"utf-8", unicode.UTF8, false, false, anyScript}, {"utf-8", unicode.UTF8, true, false, anyScript},
	{"utf-16le", le, true, false, anyScript}, {"utf-16le", le, false, false, anyScript},
	{"utf-16be", be, true, false, anyScript}, {"utf-16be", be, false, false, russian},
	{"utf-32le", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), true, false, anyScript},
	{"utf-32be", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), false, false, anyScript},
	{"windows-1251", charmap.Windows1251, false, false, russian}, {"koi8-r", charmap.KOI8R, false, false, russian},
	{"cp866", charmap.CodePage866, false, false, russian},
	{"windows-1252", charmap.Windows1252, false, false, "été après forêt français déjà réponse très fenêtre élève"},
	{"windows-1250", charmap.Windows1250, false, false, "błąd połączenie użytkownik został wartość można hasło się więcej"},
	{"windows-1253", charmap.Windows1253, false, false, "αναφορά μήνα είναι έτοιμη σφάλμα σύνδεση χρήστης αρχείο βάση"},
	{"shift_jis", japanese.ShiftJIS, false, false, nihongo}, {"euc-jp", japanese.EUCJP, false, false, nihongo},
	{"iso-2022-jp", japanese.ISO2022JP, false, false, nihongo},
	{"gbk", simplifiedchinese.GBK, false, false, "无法显示 客户列表 连接失败 服务器错误 用户名称 正在启动 上海数据"},
	{"big5", traditionalchinese.Big5, false, false, "無法顯示 客戶列表 連線失敗 成功許可 使用者名稱 正在啟動 資料庫"},
	{"euc-kr", korean.EUCKR, false, false, "고객 목록을 표시할 없습니다 연결이 사용자 서버에서 오류가 서울"},
	{"ibm037", charmap.CodePage037, false, true, "été après forêt élève"},
	{"macintosh", charmap.Macintosh, false, true, "été après forêt élève"},
}

var asciiWords = strings.Fields("server sql01 sql012 port=1433 user=admin the login failed for")

// A line is some text, its ending, and how they are stored.
type line struct {
	text, ending string
	form         *form
	bom          bool
}

func storeLines(lines []line) string {
	var data strings.Builder
	for _, l := range lines {
		if l.bom {
			l.text = "\ufeff" + l.text
		}
		data.WriteString(in(l.form.encoding, l.text+l.ending))
	}
	return data.String()
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// drawLines returns lines of ASCII, of the form's own words, and of both. One may be long.
func drawLines(r *rand.Rand, f *form) []line {
	words := strings.Fields(f.words)
	words = words[:len(words)-1]
	endings := pick(r, []string{"\n"}, []string{"\r\n"}, []string{"\n", "\r\n"})
	lines := make([]line, 12+r.IntN(40))
	long := r.IntN(6 * len(lines))
	for i := range lines {
		text, share := make([]string, 5+r.IntN(6)), pick(r, 0, 7, 10)
		if i == long && f.label != "iso-2022-jp" {
			text = make([]string, 7000)
		}
		if i == len(lines)/2 {
			share = 10
		}
		for j := range text {
			if text[j] = pick(r, asciiWords...); r.IntN(10) < share {
				text[j] = pick(r, words...)
			}
		}
		lines[i] = line{strings.Join(text, " "), pick(r, endings...), f, f.bom && i == 0}
	}
	return lines
}

// A request is a query, and Go's regular expression for the same.
type request struct {
	opts             Options
	oracle           *regexp.Regexp
	template         string
	needle, newWords string // set if swapping them undoes the change
}

func drawRequest(t *testing.T, r *rand.Rand, f *form) request {
	words := strings.Fields(f.words)
	word, fresh := pick(r, words[:len(words)-1]...), words[len(words)-1]
	var q request
	set := func(syntax match.Syntax, pattern, oracle, template string) {
		q.opts.Query, q.oracle, q.template = query(syntax, pattern, template), regexp.MustCompile(oracle), template
	}
	switch r.IntN(9) {
	case 0, 1, 2:
		q.needle, q.newWords = pick(r, word, "sql01"), pick(r, fresh, "db7", "<"+fresh+">")
		set(match.Fixed, q.needle, q.needle, q.newWords)
	case 3:
		set(match.Fixed, "SQL01", `\bsql01\b`, pick(r, "", fresh, "[$0]"))
		q.opts.Query.Fold, q.opts.Query.Word = true, true
	case 4:
		set(match.Fixed, word, word, "a\n"+fresh)
	case 5:
		set(match.Extended, "([^ ]+) ([^ ]+)", "([^ ]+) ([^ ]+)", "${2} "+fresh+" ${1}")
	case 6:
		set(match.Perl, `(?P<key>[a-z]+)=([0-9]*)`, `(?P<key>[a-z]+)=([0-9]*)`, "${2}:${key}")
	case 7:
		anchor := pick(r, "^", "$")
		set(match.Extended, anchor, anchor, pick(r, "#", fresh))
	default:
		set(match.Extended, "^(.).*(.)$", "^(.).*(.)$", "${2}${0}${1}")
	}
	q.opts.Threads, q.opts.Query.BlockSize = 1+r.IntN(3), pick(r, 64, 1000, 0)
	if f.forced || r.IntN(6) == 0 && !f.bom {
		q.opts.Query.Forced = named(t, f.label)
	}
	return q
}

// apply is the oracle.
func (q *request) apply(lines []line) (edited []line, count int64) {
	for i, l := range lines {
		ending := l.ending
		if ending == "" {
			ending = lines[i-1].ending
		}
		count += int64(len(q.oracle.FindAllString(l.text, -1)))
		l.text = q.oracle.ReplaceAllString(l.text, strings.ReplaceAll(q.template, "\n", ending))
		edited = append(edited, l)
	}
	return edited, count
}

func (q *request) check(t *testing.T, seed int, lines []line) {
	t.Helper()
	edited, wantCount := q.apply(lines)
	old, want := storeLines(lines), storeLines(edited)
	got, count, err := rewrite(t, q.opts, old)
	if got != want || count != wantCount || err != nil {
		at := 0
		for at < min(len(got), len(want)) && got[at] == want[at] {
			at++
		}
		t.Errorf("seed %d, %v to %q: %d matches, want %d; %v; from byte %d:\n got %.40q\nwant %.40q",
			seed, q.oracle, q.template, count, wantCount, err, at, got[at:], want[at:])
		return
	}
	if q.needle != "" {
		back := q.opts
		back.Query.Patterns, back.Query.Replacement = []string{q.newWords}, &q.needle
		if restored, _, err := rewrite(t, back, got); restored != old || err != nil {
			t.Errorf("seed %d: replacing %q back does not restore the file: %v", seed, q.newWords, err)
		}
	}
	if patched := applyDiff(t, showLines(lines), diff(t, q.opts, old)); patched != showLines(edited) {
		t.Errorf("seed %d, %v to %q: the diff does not lead to the new text", seed, q.oracle, q.template)
	}
}

// showLines returns the text that a diff is of.
func showLines(lines []line) string {
	var text strings.Builder
	for _, l := range lines {
		if l.bom && l.form.label == "utf-8" {
			text.WriteString("\ufeff")
		}
		text.WriteString(l.text + l.ending)
	}
	return text.String()
}

func TestEveryEncodingAgainstOracle(t *testing.T) {
	for i := range forms {
		f := &forms[i]
		t.Run(f.label, func(t *testing.T) {
			for seed := range *trials {
				r := rand.New(rand.NewPCG(uint64(seed), uint64(i)))
				lines, q := drawLines(r, f), drawRequest(t, r, f)
				if r.IntN(2) == 0 {
					lines[len(lines)-1].ending = ""
				}
				q.check(t, seed, lines)
			}
		})
	}
}

// Programs append to one log, each in its own form of Unicode.
func TestMixedEncodingsAgainstOracle(t *testing.T) {
	for seed := range 3 * *trials {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		var lines []line
		for range 3 {
			lines = append(lines, drawLines(r, &forms[r.IntN(5)])...)
		}
		q := drawRequest(t, r, &forms[1])
		q.check(t, seed, lines)
	}
}

// repeated is a file that holds the same text again and again.
type repeated string

func (r repeated) ReadAt(p []byte, offset int64) (int, error) {
	for n := 0; n < len(p); {
		n += copy(p[n:], r[(offset+int64(n))%int64(len(r)):])
	}
	return len(p), nil
}

// A heapWatch discards what it is given, and now and then notes the size of the live heap.
type heapWatch struct{ written, peak uint64 }

func (w *heapWatch) Write(p []byte) (int, error) {
	const step = 8 << 20
	if w.written += uint64(len(p)); w.written%step < uint64(len(p)) {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		w.peak = max(w.peak, stats.HeapAlloc)
	}
	return len(p), nil
}

func TestMemoryDoesNotGrow(t *testing.T) {
	const size, most = 36 << 20, 16 << 20
	text := "sql01" + strings.Repeat(" and so on", 50)
	for name, c := range map[string]struct {
		text string
		diff bool
	}{"lines": {in(le, text+"\r\n"), false}, "one line": {text, false}, "one hunk": {text + "\n", true}} {
		e, w := newEditor(t, Options{Query: query(match.Fixed, "sql01", "база"), Diff: c.diff, Context: 3}), new(heapWatch)
		copies := int64(size / len(c.text))
		file := io.NewSectionReader(repeated(c.text), 0, copies*int64(len(c.text)))
		var count int64
		var err error
		if c.diff {
			count, err = e.Diff(file, "f", func(p []byte) error { _, err := w.Write(p); return err })
		} else {
			count, err = e.Rewrite(file, func() (io.Writer, error) { return w, nil })
		}
		if err != nil || count != copies || w.peak == 0 || w.peak > most {
			t.Errorf("%s: %d of %d matches in %d bytes of heap: %v", name, count, copies, w.peak, err)
		}
	}
}

package edit

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/render"
)

func query(syntax match.Syntax, pattern, template string) pipeline.Options {
	return pipeline.Options{Spec: match.Spec{Patterns: []string{pattern}, Syntax: syntax}, Replacement: &template}
}

func section(data string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(data), 0, int64(len(data)))
}

func newEditor(t *testing.T, opts Options) *Editor {
	t.Helper()
	e, err := New(opts)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// rewrite returns what becomes of data.
func rewrite(t *testing.T, opts Options, data string) (string, int64, error) {
	t.Helper()
	var out *bytes.Buffer
	count, err := newEditor(t, opts).Rewrite(section(data), func() (io.Writer, error) {
		out = new(bytes.Buffer)
		return out, nil
	})
	if out == nil || err != nil {
		return data, count, err
	}
	return out.String(), count, nil
}

func in(e encoding.Encoding, text string) string {
	data, err := e.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return data
}

func named(t *testing.T, label string) charset.Encoding {
	t.Helper()
	e, err := charset.Lookup(label)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

var (
	le = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	be = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

func TestRewrite(t *testing.T) {
	const perl, program = match.Perl, "\x7fELF\x02\x01\x01\x00\x00\x00a\x00b\x00\x00\x00\xff\x03"
	multiline := func(q *pipeline.Options) { q.Multiline = true }
	nullData := func(q *pipeline.Options) { q.NullData = true }
	forced := func(label string) func(*pipeline.Options) {
		return func(q *pipeline.Options) { q.Forced = named(t, label) }
	}
	wide := func(text string) string { return "\xff\xfe" + in(le, text) }
	russian := in(charmap.Windows1251, "Отчёт за месяц готов\n")
	german := in(charmap.Windows1252, "Grüße aus München\n")
	sjis := in(japanese.ShiftJIS, "顧客の一覧を表示できませんでした ")
	gbk := in(simplifiedchinese.GBK, "无法显示客户列表\n")
	big5 := in(traditionalchinese.Big5, "無法顯示客戶列表\n")
	jis := func(text string) string { return in(japanese.ISO2022JP, text) }
	filler := strings.Repeat("x\n", 200_000)
	for _, c := range []struct {
		name              string
		syntax            match.Syntax
		pattern, template string
		option            func(*pipeline.Options)
		old, want         string
		refusal           string
	}{
		{name: "empty matches", pattern: "", template: "-", old: wide("é😀\r\nb"), want: wide("-é-😀-\r\n-b-")},
		{name: "empty matches in UTF-8", syntax: perl, pattern: "x*", template: "-", old: "é😀\n", want: "-é-😀-\n"},
		{name: "empty matches in Shift_JIS", pattern: "", template: "-", option: forced("sjis"), old: "\x95\x5c\n", want: "-\x95\x5c-\n"},
		{name: "all of a file", pattern: "a", old: "a", want: ""},
		{name: "each line's own ending", pattern: "a", template: "1\n2", old: "a\r\na\na\r\na", want: "1\r\n2\r\n1\n2\n1\r\n2\r\n1\r\n2"},
		{name: "a CRLF that is typed", pattern: "a", template: "1\r\n2", old: "a\r\na\n", want: "1\r\n2\r\n1\r\n2\n"},
		{name: "no ending at all", pattern: "a", template: "1\n2", old: wide("a"), want: wide("1\n2")},
		{name: "a CR that is text", pattern: "a", template: "1\n2", option: func(q *pipeline.Options) { q.KeepCR = true }, old: "a\r\n", want: "1\n2\r\n"},
		{name: "a CR that is named", syntax: perl, pattern: `\r\n`, template: "\n", option: multiline, old: wide("a\r\nb\r\n"), want: wide("a\nb\n")},
		{name: "joined lines", syntax: perl, pattern: `,\n`, template: ", ", option: multiline, old: wide("a,\r\nb\r\n"), want: wide("a, b\r\n")},
		{name: "EBCDIC's NL", pattern: "a", template: "b\nc", option: forced("ibm037"), old: "\x81\x15\x81\x25", want: "\x82\x15\x83\x15\x82\x25\x83\x25"},
		{name: "a limit", pattern: "a", template: "b", option: func(q *pipeline.Options) { q.MaxCount = 2 }, old: "a a\na\na\n", want: "b b\nb\na\n"},
		{name: "a further needle", pattern: "a", template: "b", option: func(q *pipeline.Options) { q.Not = []string{"x"} }, old: "a x\na y\n", want: "a x\nb y\n"},
		{name: "records", pattern: "a", template: "b", option: func(q *pipeline.Options) { q.And, q.Record = []string{"y"}, new("^#") },
			old: "#\na\nx\n#\na\ny\n", want: "#\na\nx\n#\nb\ny\n"},
		{name: "a hole and a stray byte", pattern: "two", template: "два", old: wide("one two\n") + strings.Repeat("\x00", 64) + in(le, "two three\n") + "x",
			want: wide("one два\n") + strings.Repeat("\x00", 64) + in(le, "два three\n") + "x"},

		{name: "a group keeps lone surrogates", syntax: perl, pattern: "(.+)=(.+)", template: "$2=$1",
			old: wide("k") + "\x00\xdc\x00\xdc" + in(le, "=v😀\n"), want: wide("v😀=k") + "\x00\xdc\x00\xdc\n\x00"},
		{name: "a group keeps second codes", syntax: perl, pattern: `(\S+)=(\S+)`, template: "$2=$1", old: sjis + "a\xed\x40=b\xfa\x5c\n", want: sjis + "b\xfa\x5c=a\xed\x40\n"},
		{name: "groups outside the match", syntax: perl, pattern: `(é)=\K.(?=(😀))`, template: "$1$2", old: wide("é=a😀\n"), want: wide("é=é😀😀\n")},
		{name: "groups outside it in a page", syntax: perl, pattern: `(一覧)\Kを`, template: "$1", old: sjis, want: in(japanese.ShiftJIS, "顧客の一覧一覧表示できませんでした ")},
		{name: "a look at another line", syntax: perl, pattern: `(a)(?=\nb)`, template: "$1$1", option: multiline, old: "a\nb\n", want: "aa\nb\n"},
		{name: "a group on another line", syntax: perl, pattern: `a(?=\n(b))`, template: "$1", option: multiline, old: "a\nb\n", refusal: "line 1: a group"},

		{name: "ASCII alone", pattern: "a", template: "я", old: "a\n", want: "я\n"},
		{name: "a page that shows late", pattern: "a", template: "я", old: "a\n" + filler + russian, want: "\xff\n" + filler + russian},
		{name: "a page that showed early", pattern: "a", template: "я", old: russian + filler + "a", want: russian + filler + "\xff"},
		{name: "a page after wide lines", pattern: "@", template: "я", old: "so far @\r\n" + wide(strings.Repeat("a wide line: 顧客の一覧\r\n", 2000)) + strings.Repeat(russian, 4),
			want: "so far \xff\r\n" + wide(strings.Repeat("a wide line: 顧客の一覧\r\n", 2000)) + strings.Repeat(russian, 4)},
		{name: "a BOM outranks a page", pattern: "a", template: "я", old: "\uFEFFa\n" + russian + "\xcf\xf0\xe8\xe2\xe5\xf2 a\n", want: "\uFEFFя\n" + russian + "\xcf\xf0\xe8\xe2\xe5\xf2 \xff\n"},
		{name: "a declared page", pattern: "@", template: "я", old: "# coding: cp1251\n@\n", want: "# coding: cp1251\n\xff\n"},
		{name: "a page that is only mentioned", pattern: "@", template: "я", old: "@\ncharset = cp1251\n", refusal: "may be utf-8 or windows-1251"},
		{name: "a wrong declaration", pattern: "@", template: "я", old: "# coding: cp1251\n@\nпривет\n", want: "# coding: cp1251\nя\nпривет\n"},
		{name: "close pages that agree", pattern: "@", template: "ö", old: german + "@\n", want: german + "\xf6\n"},
		{name: "close pages that differ", pattern: "@", template: "€", old: german + "@\n", refusal: "line 2: it may be windows-1252 or iso-8859-15"},
		{name: "the same on the line itself", pattern: "aus", template: "€", old: strings.Repeat(german, 9), refusal: "or iso-8859-15"},
		{name: "a page that is named", pattern: "@", template: "€", option: forced("iso-8859-15"), old: german + "@\n", want: german + "\xa4\n"},
		{name: "a missing character", pattern: "@", template: "я上", old: russian + "@\n", refusal: "windows-1251 has no '上'"},
		{name: "GBK has no emoji", pattern: "@", template: "😀", old: gbk + "@\n", refusal: "has no '😀'"},
		{name: "GB18030 has", pattern: "@", template: "😀", option: forced("gb18030"), old: gbk + "@\n", want: gbk + "\x94\x39\xfc\x36\n"},
		{name: "Big5's usual code", pattern: "@", template: "包", old: big5 + "@\n", want: big5 + "\xa5\x5d\n"},
		{name: "a match that only doubt allows", pattern: "ł", template: "l", old: "5 m\xb3\n", refusal: "--encoding"},
		{name: "a needle that starts on a trail byte", pattern: `\Users`, template: "/", old: sjis + "\x95\\Users\n", refusal: "inside a character"},
		{name: "a template that is not UTF-8", pattern: "a", template: "\xff", old: wide("a"), refusal: "not valid UTF-8"},

		{name: "JIS within a shift", pattern: "の", template: "と", old: jis("a顧客の一覧b\n"), want: jis("a顧客と一覧b\n")},
		{name: "JIS out of a shift", pattern: "の", template: "-", old: jis("a顧客の一覧b\n"), want: jis("a顧客-一覧b\n")},
		{name: "JIS with all of a shift", pattern: "顧客", old: jis("a顧客b\n一覧\n"), want: jis("ab\n一覧\n")},
		{name: "JIS side by side", syntax: perl, pattern: "[a顧客]", template: "東", old: jis("a顧客bの\n"), want: jis("東東東bの\n")},
		{name: "JIS in pieces", pattern: "の", template: "と", old: jis(strings.Repeat("顧客の一覧", 9000)), refusal: "--encoding"},
		{name: "JIS on a long line", pattern: "の", template: "-", option: forced("iso-2022-jp"),
			old: jis(strings.Repeat("顧客の一覧", 9000)), want: jis(strings.Repeat("顧客-一覧", 9000))},
		{name: "JIS on a line of ASCII", pattern: "a", template: "東", old: jis("a\n一覧\n"), want: jis("東\n一覧\n")},

		{name: "binary data after text", pattern: "a", template: "b", old: "a\n" + filler + "\x01\x00\x02\x00\x00\xff\x03", refusal: "binary"},
		{name: "a program in a forced page", pattern: "a", option: forced("cp1251"), old: filler + program, refusal: "binary"},
		{name: "a program as wide text", pattern: "a", option: forced("utf-16le"), old: program, refusal: "binary"},
		{name: "a BOM and a forced page", pattern: "a", template: "я", option: forced("cp1251"), old: wide("a\n"), want: wide("я\n")},
		{name: "a program under -z", pattern: "a", option: nullData, old: program, refusal: "binary"},
		{name: "wide text under -z", pattern: "a", option: nullData, old: in(le, "a line of text\r\nand another\r\n"), refusal: "wide text"},
		{name: "names under -z", syntax: perl, pattern: "[ab]", template: "c", option: nullData, old: "./x\x00./a b\x00./y\x00", want: "./x\x00./c c\x00./y\x00"},
		{name: "a PDF", pattern: "a", template: "b", old: "%PDF-1.4\na\n", refusal: "PDF"},
		{name: "CR alone", pattern: "two", template: "2", old: "line one\rline two\rline three\r", refusal: "CR alone"},
		{name: "damaged endings", pattern: "two", template: "2", old: strings.ReplaceAll(wide("line one\r\nline two\r\nline three\r\n"), "\n", "\r\n"), refusal: "damaged"},
		{name: "a match that only the net sees", pattern: "needle", template: "pin", old: wide("a needle\r\nand ") + "needle" + in(le, " in a line\r\n"), refusal: "read as utf-8"},
		{name: "a match across a BOM", pattern: "a\nb", option: multiline, old: "a\n\ufeffb\n", refusal: "byte order mark"},
		{name: "a line past the limit", syntax: perl, pattern: "a+", option: func(q *pipeline.Options) { q.MaxLine = 8 }, old: "a\n0123456789 a\n", refusal: "8 bytes"},
	} {
		t.Run(c.name, func(t *testing.T) {
			opts := Options{Query: query(c.syntax, c.pattern, c.template)}
			if c.option != nil {
				c.option(&opts.Query)
			}
			got, _, err := rewrite(t, opts, c.old)
			if c.refusal == "" && (err != nil || got != c.want) {
				t.Errorf("got %.200q, %v; want %.200q", got, err, c.want)
			}
			if c.refusal == "" {
				return
			}
			opts.Diff = true
			_, diffErr := newEditor(t, opts).Diff(section(c.old), "f", func(text []byte) error {
				t.Errorf("printed %q", text)
				return nil
			})
			for _, err := range []error{err, diffErr} {
				if err == nil || !strings.Contains(err.Error(), c.refusal) {
					t.Errorf("got %.200q, %v; want an error with %q", got, err, c.refusal)
				}
			}
		})
	}
}

func TestNoChangeMakesNoFile(t *testing.T) {
	count, err := newEditor(t, Options{Query: query(match.Extended, "(a)(b)", "$1$2")}).Rewrite(section("ab\n"), func() (io.Writer, error) {
		return nil, io.ErrClosedPipe
	})
	if count != 0 || err != nil {
		t.Errorf("got %d, %v", count, err)
	}
}

func TestMissingGroup(t *testing.T) {
	if _, err := New(Options{Query: query(match.Extended, "(a)", "$1$2")}); err == nil || !strings.Contains(err.Error(), "group 2") {
		t.Errorf("got %v", err)
	}
}

func TestRenderedInputIsRefused(t *testing.T) {
	if err := Check(&pipeline.Result{Format: &render.Format{Holds: "events"}}); err == nil || !strings.Contains(err.Error(), "events") {
		t.Errorf("got %v", err)
	}
}

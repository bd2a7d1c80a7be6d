package disguise

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"mime/quotedprintable"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/regex"
	"github.com/u16find/u16find/internal/text"
)

var compiled = map[string]*regex.Matcher{}

// spelledAs returns the name of the first spelling of needle that s holds, or "".
func spelledAs(needle string, fold bool, s string) string {
	key := fmt.Sprint(needle, fold)
	spellings := Spell(needle, Options{Set: All, Fold: fold})
	for _, spelling := range spellings {
		m := compiled[key+spelling.Name]
		if m == nil {
			re, err := regex.Compile([]string{spelling.Pattern}, regex.Options{Syntax: regex.Perl, Multiline: true})
			if err != nil {
				return err.Error()
			}
			m = re.NewMatcher(text.UTF8, true)
			compiled[key+spelling.Name] = m
		}
		m.Reset()
		if start, _, _ := m.Find([]byte(s), 0); start >= 0 {
			return spelling.Name
		}
	}
	return ""
}

func TestEncodedTextIsFoundAndOtherTextIsNot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, needle := range []string{"Invoke-WebRequest", "отчёт?>", "服务器 😀 ok"} {
		for round := range 24 {
			fold, stored, want := round&1 != 0, needle, true
			switch round & 6 {
			case 2:
				stored, want = strings.ToUpper(needle), fold
			case 4:
				stored, want = needle[:len(needle)-1]+"#", false
			}
			noise := make([]byte, round%3+random.IntN(3)*3+4)
			for i := range noise {
				noise[i] = byte(random.Uint32())
			}
			inner, _ := [...]charset.Encoding{charset.UTF8, charset.UTF16LE}[random.IntN(2)].Encode(stored)
			data := append(append(noise[4:len(noise):len(noise)], inner...), noise[:random.IntN(4)]...)
			for _, c := range [][2]string{
				{"base64", base64.StdEncoding.EncodeToString(data)}, {"base64", base64.RawURLEncoding.EncodeToString(data)},
				{"hex", hex.EncodeToString(data)}, {"hex", strings.ToUpper(hex.EncodeToString(data))},
			} {
				if got := spelledAs(needle, fold, c[1]); (got == c[0]) != want {
					t.Errorf("%q, fold %v, in the %s of %q: found as %q", needle, fold, c[0], data, got)
				}
			}
		}
	}
}

func TestEscapesAndAccents(t *testing.T) {
	const needle = `C:\a b<"é😀">`
	quoted, err := json.Marshal(needle)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		needle: "plain", strings.ReplaceAll(needle, "é", "e\u0301"): "nfd", string(quoted): "escapes",
		`C:\\a b<\"\u00E9\ud83d\uDE00\">`: "escapes", url.QueryEscape(needle): "escapes", url.PathEscape(needle): "escapes",
		html.EscapeString(needle): "escapes", `C:\a b&lt;&quot;&#xE9;&#128512;&quot;&gt;`: "escapes",
		"43,3a,5c,61,20,62,\\\r\n  3c,22,c3,a9,f0,9f,98,80,22,3e": "hex", `C:\a b<"e😀">`: "", `c:\a b<"é😀">`: "",
	} {
		if got := spelledAs(needle, false, text); got != want {
			t.Errorf("%q is found as %q, want %q", text, got, want)
		}
	}
}

func TestEscapedBytesAndAddresses(t *testing.T) {
	for _, c := range []struct{ needle, text, want string }{
		{"отчёт", `GET /\xD0\xBE\xD1\x82\xD1\x87\xD1\x91\xD1\x82`, "escapes"},
		{"отчёт", `{\f1 \'ee\'f2\'f7\'b8\'f2}`, "escapes"},
		{"отчёт", "=CF=D4=DE=\r\n=A3=D4", "escapes"},
		{"отчёт", `\u1086?\u1090\'3f\u1095 \u1105 ?\u1090`, "escapes"},
		{"отчёт", `\u1086?\u1090?\u1095?\u1105?\u10901?`, ""},
		{"отчёт", `\'ee\'f2\'de\'a3\'f2`, ""},
		{"Łódź {1}", `\u321?\'f3d\u378\'7a \{1\}`, "escapes"},
		{"Łódź {1}", `b'\xc5\x81\xc3\xb3d\xc5\xba {1}'`, "escapes"},
		{"Łódź {1}", "=?iso-8859-2?Q?=A3=F3d=BC_=7B1=7D?=", "escapes"},
		{"テスト😀", `\u12486\'83\'65\u12473\'83\'58\u12488?\u-10179?\u56832?`, "escapes"},
		{"テスト", `\'83e\'83X\'83\'67`, "escapes"},
		{"id=a b", "id=3Da=20=\nb", "escapes"},
		{"id=a b", `\x69\x64\x3d\x61\x20\x62`, "escapes"},
		{"id=a b", "id=3Da_b", ""},
		{"http://a.example:80", "hXXp[://]a[dot]example[:]80", "defanged"},
		{"http://a.example:80", "hxxp[:]//a(.)example:80", "defanged"},
		{"http://a.example:80", "hxxp://a[.]examples:80", ""},
		{"hxxps://b[.]example", "https://b.example", "defanged"},
		{"hxxps://b[.]example", "https://b{.}example", "defanged"},
		{"hxxps://b[.]example", "aHR0cHM6Ly9iLmV4YW1wbGU=", "base64"},
		{"me[at]c.example", "me@c[.]example", "defanged"},
	} {
		if got := spelledAs(c.needle, false, c.text); got != c.want {
			t.Errorf("%q in %q is found as %q, want %q", c.needle, c.text, got, c.want)
		}
	}
}

func inQuotedPrintable(data []byte) string {
	var encoded strings.Builder
	w := quotedprintable.NewWriter(&encoded)
	_, _ = w.Write(data) // a Builder does not fail
	_ = w.Close()
	return encoded.String()
}

func inWrappedBase64(data []byte, width int, lineEnd string) string {
	return string(bytes.Join(slices.Collect(slices.Chunk([]byte(base64.StdEncoding.EncodeToString(data)), width)), []byte(lineEnd)))
}

func TestLinesMayBeWrappedAnywhere(t *testing.T) {
	for _, needle := range []string{"admin", "zur Überprüfung", strings.Repeat("a long phrase, ", 8) + "服务器"} {
		for before := 0; before < 80; before += 1 + len(needle)/50 {
			fold, stored := before%2 == 1 && len(needle) < 50, needle
			if fold {
				stored = strings.ToUpper(needle)
			}
			data := []byte(strings.Repeat("x", before) + stored + strings.Repeat("y", 20))
			for _, s := range []string{inQuotedPrintable(data), inWrappedBase64(data, 76, "\r\n"), inWrappedBase64(data, 61, "\n  ")} {
				if spelledAs(needle, fold, s) == "" {
					t.Errorf("%q is not found in %q", needle, s)
				}
			}
		}
	}
	if got := spelledAs("admin", false, "the code is YWRt\naW4="); got != "" {
		t.Errorf("a line that ends with a short word goes on as %s", got)
	}
}

func TestWarnings(t *testing.T) {
	for needle, want := range map[string]string{"cmd": "too short", "ⰀⰁⰂⰃⰄⰅⰆⰇⰈⰉ": "too many", "powershell": ""} {
		warnings := Warnings(needle, Options{Set: Base64, Fold: true})
		if got := strings.Join(warnings, "\n"); !strings.Contains(got, want) || (got == "") != (want == "") || len(warnings) > 1 {
			t.Errorf("%q draws %q, want %q", needle, got, want)
		}
	}
}

func TestParse(t *testing.T) {
	for list, want := range map[string]Set{"hex": Hex, "Base64, nfd": Base64 | NFD, "all": 31, "": 0, "hex,": 0, "rot13": 0} {
		if got, err := Parse(list); got != want || (err != nil) != (want == 0) {
			t.Errorf("Parse(%q) = %v, %v; want %v", list, got, err, want)
		}
	}
}

package disguise

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"html"
	"math/rand/v2"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
)

var compiled = map[string]*regexp.Regexp{}

// spelledAs returns the name of the first spelling of needle that text holds, or "".
func spelledAs(needle string, fold bool, text string) string {
	for _, s := range Spell(needle, Options{Set: NFD | Escapes | Hex | Base64, Fold: fold}) {
		if compiled[s.Pattern] == nil {
			compiled[s.Pattern] = regexp.MustCompile(s.Pattern)
		}
		if compiled[s.Pattern].MatchString(text) {
			return s.Name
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

func TestWarnings(t *testing.T) {
	for needle, want := range map[string]string{"cmd": "too short", "ⰀⰁⰂⰃⰄⰅⰆⰇⰈⰉ": "too many", "powershell": ""} {
		warnings := Warnings(needle, Options{Set: Base64, Fold: true})
		if got := strings.Join(warnings, "\n"); !strings.Contains(got, want) || (got == "") != (want == "") || len(warnings) > 1 {
			t.Errorf("%q draws %q, want %q", needle, got, want)
		}
	}
}

func TestParse(t *testing.T) {
	for list, want := range map[string]Set{"hex": Hex, "Base64, nfd": Base64 | NFD, "all": 15, "": 0, "hex,": 0, "rot13": 0} {
		if got, err := Parse(list); got != want || (err != nil) != (want == 0) {
			t.Errorf("Parse(%q) = %v, %v; want %v", list, got, err, want)
		}
	}
}

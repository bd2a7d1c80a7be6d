package disguise

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/regex"
)

var listed = []string{
	`C:\temp\new é.exe`, "http://a.example/x%20y?q=1+2&r", "Invoke-WebRequest", "服务器 😀 ok", "example.com", "example.co", "отчёт?>", "5d41402a", "K",
	"hxxps://b[.]example", "テスト_1",
}

// hide returns a needle in a drawn case and disguise, after a few other bytes.
func hide(random *rand.Rand, needle string) string {
	if random.IntN(3) == 0 {
		needle = strings.ToUpper(needle)
	}
	stored, _ := hiddenEncodings[random.IntN(2)].Encode(needle)
	stored = append([]byte("xyz")[:random.IntN(4)], stored...)
	quoted, _ := json.Marshal(needle)
	var reg, numbered strings.Builder
	for i, b := range stored {
		fmt.Fprintf(&reg, "%02x,%s", b, [...]string{"", "\\\r\n  "}[i%7/6])
	}
	for _, r := range needle {
		fmt.Fprintf(&numbered, "&#x%04X;", r)
	}
	page := escapedPages()[random.IntN(len(escapedPages()))]
	inPage, ok := page.Encode(needle)
	if !ok {
		inPage = []byte(needle)
	}
	var inRTF, inUnicode strings.Builder
	for _, b := range inPage {
		if b < utf8.RuneSelf && b != '\\' {
			inRTF.WriteByte(b)
		} else {
			fmt.Fprintf(&inRTF, `\'%02x`, b)
		}
	}
	for _, unit := range utf16.Encode([]rune(needle)) {
		if unit < utf8.RuneSelf && unit != '\\' {
			inUnicode.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&inUnicode, `\u%d%s`, int16(unit), [...]string{"?", " ", `\'3f`}[random.IntN(3)])
		}
	}
	lead := []byte(strings.Repeat("x", 40+random.IntN(40)))
	ways := []string{
		inRTF.String(), strings.ReplaceAll(inRTF.String(), `\'`, `\x`), inUnicode.String(),
		inQuotedPrintable(append(lead, inPage...)), inWrappedBase64(append(lead, stored...), 64, "\r\n "),
		strings.NewReplacer("http", "hxxp", ".", "[.]").Replace(needle), refanging.applyTo(needle),
		needle, strings.ReplaceAll(needle, "é", "e\u0301"), needle[1:], string(quoted), url.QueryEscape(needle), url.PathEscape(needle),
		html.EscapeString(needle), numbered.String(), reg.String(), hex.EncodeToString(stored),
		base64.StdEncoding.EncodeToString(stored), base64.RawURLEncoding.EncodeToString(stored),
	}
	return ways[random.IntN(len(ways))]
}

// The list must match exactly where its patterns do when they are compiled in advance.
func TestListAgreesWithItsPatterns(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	opts := regex.Options{Syntax: regex.Perl, Multiline: true}
	for round, how := range []Options{{Set: All}, {Set: All, Fold: true}, {Set: All, Word: true}, {Set: Escapes | NFD, Line: true}, {Set: Hex}, {Set: Base64}} {
		list := NewList(listed, how)
		patterns := make([]string, len(listed)*len(Kinds))
		for i := range patterns {
			patterns[i] = list.Pattern(i)
		}
		compiled, err := regex.Compile(patterns, opts)
		if err != nil {
			t.Fatal(err)
		}
		var drawn strings.Builder
		for drawn.Len() < 3*stretch/2 {
			drawn.WriteString(hide(random, listed[random.IntN(len(listed))]) + [...]string{" ", "\n", "\r\n", "_ and some more words\n"}[random.IntN(4)])
		}
		e := [...]charset.Encoding{charset.UTF8, charset.UTF16BE}[round%2]
		data, _ := e.Encode(strings.ToValidUTF8(drawn.String(), "?"))
		want := allMatches(t, compiled.NewMatcher(e.Form(), true), data)
		got := allMatches(t, regex.CompileList(list, opts).NewMatcher(e.Form(), true), data)
		if len(want) < 100 {
			t.Errorf("%+v: only %d matches", how, len(want))
		}
		for i, match := range want {
			if i >= len(got) || got[i] != match {
				t.Fatalf("%+v in %v: match %d is %v, want %v, %q", how, e, i, got[i:min(i+1, len(got))], match, data[match[0]:match[1]])
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+v in %v: %d matches, want %d", how, e, len(got), len(want))
		}
	}
}

// allMatches returns the start, the end and the pattern of each.
func allMatches(t *testing.T, m *regex.Matcher, data []byte) (matches [][3]int) {
	m.Reset()
	for from := 0; ; {
		start, end, err := m.Find(data, from)
		if start < 0 {
			return matches
		}
		pattern, failed := m.Pattern(data)
		if err != nil || failed != nil {
			t.Fatal(err, failed)
		}
		matches, from = append(matches, [3]int{start, end, pattern}), end
	}
}

package regex

import (
	"strings"
	"testing"
)

// The expected matches are those of PCRE2.
func TestPerlExtensions(t *testing.T) {
	for _, c := range [][3]string{
		{`\p{Katakana}+`, "コーヒー", "コーヒー"},
		{`\p{sc=Kana}+`, "コーヒー", "コ,ヒ"},
		{`\p{ Script_Extensions : hira }+`, "らーめん", "らーめん"},
		{`\p{Cyrl}+|\p{Emoji_Presentation}`, "Жук ☕😀©", "Жук,☕,😀"},
		{`\p{Uppercase}|\p{ExtPict}`, "aⒶB©", "Ⓐ,B,©"},
		{`\p{Alphabetic}+`, "aⅧ1ш", "aⅧ,ш"},
		{`[\p{AHex}\p{space}]+`, "fg\u00a01", "f,\u00a01"},
		{`\p{bc=AL}+|\p{Bidi_Class:R}|\p{bidiEN}`, "aسلام א٣3", "سلام,א,3"},
		{`\p{Bidi_M}|\p{Xuc}`, "(a$", "(,$"},
		{`\p{Cn}\p{Unknown}\P{L&}`, "\u0378\u0379-", "\u0378\u0379-"},
		{`\X`, "e\u0301🇩🇪🇫👩\u200d💻\u1100\u1161\u11a8\u0600a\x01\u0301", "e\u0301,🇩🇪,🇫,👩\u200d💻,\u1100\u1161\u11a8,\u0600a,\x01,\u0301"},
		{`(?x)a+ ?`, "aab", "a,a"},
		{`(?x)a+ +a|b(?#c)+(?#d)?`, "aabb", "b,b"},
		{`^(x(y|(?1){2})z)`, "xxyzxxyzxyzzz-", "xxyzxxyzxyzzz"},
		{`<(?:(?(R)[^<>]++|a)|(?R))*>`, "<a<b>> <b<a>>", "<a<b>>,<a>"},
		{`((?(R1)b|a)(?1)?)`, "abb ba", "abb,a"},
		{`(?<n>(?(R&n)b|a))(?&n)(?(R)c|d)`, "aad abd", "abd"},
		{`"[^"]*"(*SKIP)(*F)|\w+`, `a "b c" d "e`, "a,d,e"},
		{`(['"]).*?\1(*SKIP)(*FAIL)|b`, `'b' b "b`, "b,b"},
		{`a*(*SKIP)(?!)|b`, "aab", ""},
		{`(*LIMIT_MATCH=9)(*UTF)(*plb:a)(*atomic:b+)(?C1)(*nla:c)`, "abbc abb", "bb"},
	} {
		for _, form := range forms {
			m := mustCompile(t, perl, c[0]).NewMatcher(form, false)
			if got := strings.Join(onlyMatching(t, m, c[1]), ","); got != c[2] {
				t.Errorf("%s in form %d: %q, want %q", c[0], form, got, c[2])
			}
			if got := selected(t, m, c[1]); (got != nil) != (c[2] != "") {
				t.Errorf("%s in form %d: lines %v", c[0], form, got)
			}
		}
	}
}

func TestSkippedTextNeedNotBeAWord(t *testing.T) {
	m := mustCompile(t, Options{Syntax: Perl, Word: true}, `<b .(*SKIP)(*F)|b`).NewMatcher(forms[0], false)
	if got := spans(t, m, "<b cd b"); len(got) != 1 || got[0][0] != 6 {
		t.Errorf("spans %v", got)
	}
}

func TestPerlRefusals(t *testing.T) {
	for _, pattern := range strings.Fields(`(a(*SKIP)(*F))|b a(*SKIP)(*F)b a(*SKIP)(*F)|b(?R)? a(*ACCEPT) (*COMMIT)a (*MARK:m)a (*PRUNE)a (*THEN)a
		(*sr:a) (*napla:a) (*scs:(1)a) (?(VERSION>=10)a) (*CRLF)a (*NOTEMPTY)a (?C"s")a \C ((.)\2)(?1) (?J)(?<n>a)(?<n>b)\k<n>
		\p{sc=Emoji} \p{bc=Latin} \p{scx=} \p{ahex,asciihexdigit} (?(R2)a)`) {
		if _, err := Compile([]string{pattern}, perl); err == nil {
			t.Errorf("%s is accepted", pattern)
		}
	}
	if _, err := Compile([]string{`\Ga`}, Options{Syntax: Perl, Multiline: true}); err == nil {
		t.Error(`\G is accepted across lines`)
	}
}

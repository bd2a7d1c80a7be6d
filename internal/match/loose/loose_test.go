package loose

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/u16find/u16find/internal/encoding/charset"
)

var encodings = [...]charset.Encoding{charset.UTF8, charset.UTF16LE, charset.UTF16BE}

// findAll returns the matches in s as it is stored in e, as offsets into s.
func findAll(t *testing.T, needles []string, opts Options, s string, e charset.Encoding) (spans [][2]int) {
	t.Helper()
	finder, err := Compile(needles, '\n', opts)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := e.Encode(s)
	scanner := finder.NewScanner(e.Framing(), true)
	scanner.Reset(data)
	var cursor charset.Cursor
	cursor.Reset(e, data)
	for start, end := scanner.Find(0); start >= 0; start, end = scanner.Find(end) {
		scanner.patience = min(scanner.patience, len(spans)-1+len(s)%9) // so that plans change on the way
		spans = append(spans, [2]int{cursor.Converted(start), cursor.Converted(end)})
	}
	return spans
}

func TestWhatReadsTheSame(t *testing.T) {
	for _, c := range []struct{ same, other string }{
		{"smorrebrod|SMØRREBRØD", "smarrebrod"}, {"oeuvre|Œuvre", "euvre"}, {"Dorde|Đorđe", "Torde"}, {"isik|IŞIK|ışık|İşik", "esik"},
		{"masse|MAẞE|Maße", "mase"}, {"οδος|ΟΔΟΣ|ὁδός", "οδοι"}, {"еж|Ёж|е\u0308\u0301ж", "эж"}, {"мой|МОЙ|мои\u0306", "мои"},
		{"احمد|أَحْمَد|ﺃﺣﻤﺪ|احـمد", "احمر"}, {"שלום|שָׁלוֹם|\uFB2Aלום", "שלם"}, {"한글|\u1112\u1161\u11AB\u1100\u1173\u11AF", "한그"},
		{"ぱんだ|パンダ|ﾊﾟﾝﾀﾞ|は\u309Aんた\u3099|ハ゜ンタ゛", "ぱんた"}, {"কোন|ক\u09C7\u09BEন", "কেন"}, {"กิน", "กน"}, {"ㅋㅠ|\uFFBB\uFFD7", "큐"},
		{`"a" - 'b'|„a“ — ‚b‘|«a»\u00A0−\u3000‹b›`, `"a"-'b'`}, {"x2...|𝐱²…", "x2.."}, {"1~2|１～２|1〜2", "1-2"},
		{"❤x|❤\uFE0F\u200D\u2060x", "❤ x"}, {"a b", "a´b"}, {"of", "oﬀ"},
	} {
		same := strings.Split(strings.NewReplacer(`\u00A0`, "\u00A0", `\u3000`, "\u3000").Replace(c.same), "|")
		for _, a := range same {
			for i, b := range same {
				e := encodings[i%len(encodings)]
				if got := findAll(t, []string{a}, Options{}, "("+b+")", e); !slices.Equal(got, [][2]int{{1, 1 + len(b)}}) {
					t.Errorf("%+q in %+q, as %v: %v", a, b, e, got)
				}
			}
			if findAll(t, []string{a}, Options{}, c.other, charset.UTF8) != nil || findAll(t, []string{c.other}, Options{Line: true}, a, charset.UTF8) != nil {
				t.Errorf("%+q is taken for %+q", a, c.other)
			}
		}
	}
}

// The literal engine stands in for the table wherever characters are regular, and keys are
// sought as text.
func TestTableAgreesWithUnicode(t *testing.T) {
	table := loadTable()
	for r := range rune(0x30000) {
		if !unicode.IsGraphic(r) {
			continue
		}
		s := string(r)
		keys := keysOf(s)
		same := []string{string(keys), norm.NFD.String(s), norm.NFC.String(s)}
		if table.entry(r)&ignorable == 0 && table.entry(unicode.SimpleFold(r))&ignorable == 0 {
			same = append(same, string(unicode.SimpleFold(r)))
		}
		for _, other := range same {
			if other != s && !unicode.Is(unicode.Sk, r) && !slices.Equal(keysOf(other), keys) {
				t.Errorf("%U has the keys %U, but %+q has %U", r, keys, other, keysOf(other))
			}
		}
	}
}

func TestNeedlesThatAreNotText(t *testing.T) {
	if _, err := Compile([]string{"a", "\u200B\u0301"}, '\n', Options{}); err == nil {
		t.Error("a needle of nothing visible is taken")
	}
	if got := findAll(t, []string{"caf\xE9", "a\nb", ""}, Options{}, "a\nb CAF\xE9 çaf\xE9 caf\xC9", charset.UTF8); !slices.Equal(got, [][2]int{{4, 8}, {9, 14}}) {
		t.Errorf("got %v", got)
	}
}

// pieces are what the drawn text is made of. The oracle knows no more than these need.
var pieces = strings.Split("a|a|A|á|e|É|s|S|ß|f|i|ﬁ|İ|ａ|𝐚|m|1|²|[|и|й|Й|ё|е|か|が|カ|ｶ|ﾞ|\u3099|한|하|\u1112|\u1161|\u11AB|क|ा|中|😀| | |\u00A0|-|‑|\n|\r\n|"+
	"\u0301|\u0306|\u200B|\u00AD|\U000E0041|\x1b[31m|\x1b[m|\x1b", "|")

var (
	colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")
	simplify   = strings.NewReplacer("カ", "か", "‐", "-", "\u0301", "", "\u0307", "", "\u0308", "", "\u200B", "", "\u00AD", "", "\U000E0041", "", "\x00", "")
)

// normalize folds text in which NULs stand for the colour codes.
func normalize(s string) string {
	var decomposed strings.Builder
	for _, r := range s { // one by one, which keeps marks in their order
		decomposed.WriteString(norm.NFKD.String(string(r)))
	}
	s = simplify.Replace(cases.Fold().String(decomposed.String()))
	return strings.ReplaceAll(norm.NFC.String(strings.ReplaceAll(regexpShortI.ReplaceAllString(s, "\x01"), "\u0306", "")), "\x01", "й")
}

var regexpShortI = regexp.MustCompile("и\u0306")

func blankCodes(s string) string {
	return colourCode.ReplaceAllStringFunc(s, func(code string) string { return strings.Repeat("\x00", len(code)) })
}

func isMark(r rune) bool { return unicode.IsMark(r) || r == 'ﾞ' }

// An oracle holds a line cut into letters, each with what is ignored after it.
type oracle struct {
	line   string
	starts []int // and the end of the line
}

func newOracle(line string) oracle {
	o := oracle{line: blankCodes(line)}
	for at, r := range o.line {
		own := normalize(string(r))
		if last := len(o.starts) - 1; own == "" || last >= 0 && normalize(o.line[o.starts[last]:at])+own != normalize(o.line[o.starts[last]:at]+string(r)) {
			continue
		}
		o.starts = append(o.starts, at)
	}
	o.starts = append(o.starts, len(line))
	return o
}

func (o oracle) allows(opts Options, letter int) bool {
	if letter < 0 || letter == len(o.starts)-1 || !opts.Word && !opts.Line {
		return true
	}
	r, _ := utf8.DecodeRuneInString(o.line[o.starts[letter]:])
	return !opts.Line && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !isMark(r)
}

// end returns that of a match whose last letter is given.
func (o oracle) end(letter int) int {
	start, whole := o.starts[letter], o.line[o.starts[letter]:o.starts[letter+1]]
	for at := range o.line[start:] {
		r, _ := utf8.DecodeRuneInString(o.line[start+at:])
		if at > 0 && !isMark(r) && (at >= len(whole) || normalize(whole[:at]) == normalize(whole)) {
			return start + at
		}
	}
	return len(o.line)
}

func (o oracle) findAll(needles []string, opts Options, base int) (spans [][2]int) {
	var keys []string
	for i := range len(o.starts) - 1 {
		keys = append(keys, normalize(o.line[o.starts[i]:o.starts[i+1]]))
	}
	for first, from := 0, 0; first < len(keys); first++ {
		for last := min(first+8, len(keys)-1); last >= first && o.starts[first] >= from; last-- {
			if slices.Contains(needles, strings.Join(keys[first:last+1], "")) && o.allows(opts, first-1) && o.allows(opts, last+1) {
				from = o.end(last)
				spans = append(spans, [2]int{base + o.starts[first], base + from})
			}
		}
	}
	return spans
}

func draw(random *rand.Rand, from []string, n int) string {
	var s strings.Builder
	for range n {
		s.WriteString(from[random.IntN(len(from))])
	}
	return s.String()
}

func TestAgainstNormalizing(t *testing.T) {
	random, matches := rand.New(rand.NewPCG(1, 2)), 0
	for round := range 700 {
		// A few neighbours in the list, which are often alike, and a few others.
		at := random.IntN(len(pieces) - 6)
		few := slices.Concat(pieces[at:at+6], []string{draw(random, pieces, 1), draw(random, pieces[len(pieces)-10:], 1)})
		s := draw(random, few, 40)
		var needles, normal []string
		for range 1 + random.IntN(3) {
			needle := draw(random, few, 1+random.IntN(3))
			keys := normalize(blankCodes(needle))
			// One that starts with what composes may match the second half of a letter.
			if first, _ := utf8.DecodeRuneInString(keys); keys != "" && !strings.ContainsAny(keys, "\r\n") && !strings.ContainsRune("\u3099\u1161\u11AB", first) {
				needles, normal = append(needles, needle), append(normal, keys)
			}
		}
		opts := Options{Word: round%4 == 1, Line: round%8 == 2}
		var want [][2]int
		base := 0
		for line := range strings.Lines(s) {
			want = append(want, newOracle(strings.TrimRight(line, "\r\n")).findAll(normal, opts, base)...)
			base += len(line)
		}
		matches += len(want)
		for _, e := range encodings {
			if got := findAll(t, needles, opts, s, e); !slices.Equal(got, want) {
				t.Fatalf("%+q in %+q, as %v with %+v:\n got %v\nwant %v", needles, s, e, opts, got, want)
			}
		}
	}
	if matches < 500 {
		t.Errorf("only %d matches were compared", matches)
	}
}

// However the prefilter has adapted to a text, it must pass every character that it seeks.
func TestPrefilterMissesNothing(t *testing.T) {
	chars := slices.Sorted(slices.Values(loadTable().irregular))
	for _, e := range encodings {
		all, _ := e.Encode(string(chars))
		for _, usual := range []string{"", "the quick fox\r\n", "съешь ещё этих булок\r\n", "订单已经发货，请“注意”查收\n"} {
			sample, _ := e.Encode(strings.Repeat(usual, 9))
			for _, step := range []int{1, 97} {
				var some []rune
				for part := range slices.Chunk(chars, step) {
					some = append(some, part[0])
				}
				prefilter := newPrefilter(some, e.Form(), sample)
				for i, at := 0, 0; at < len(all); i++ {
					r, size := e.Form().Decode(all[at:])
					if i%step == 0 && prefilter.Next(all, at, at+size, false) != at {
						t.Fatalf("in %v, %U is missed after %q", e, r, usual)
					}
					at += size
				}
			}
		}
	}
}

// Text that is full of accents is searched otherwise in UTF-16, and must give what UTF-8 does.
// Some forms come only after the sample, and some take two units or two characters.
func TestTextFullOfAccents(t *testing.T) {
	random, matches := rand.New(rand.NewPCG(3, 4)), 0
	usual := strings.Split("t|T|p|n| |a|ậ|ấ|à|Ă|i|ị|đ|カ", "|")
	rare := slices.Concat(usual, strings.Split("ṭ|Ｐ|ñ|ẵ|a\u0323|𝐭|\u200d|ﬅ|ｶ|𠀋|\x1b[0m|\n", "|"))
	for round := range 24 {
		s := draw(random, usual, sampleUnits) + draw(random, rare, 1000)
		var needles []string
		for range 1 + round%4 {
			needles = append(needles, draw(random, strings.Split("t|p|n| |a|i|d|か|𠀋", "|"), 1+random.IntN(5)))
		}
		want := findAll(t, needles, Options{Word: round%5 == 0}, s, charset.UTF8)
		matches += len(want)
		for _, e := range encodings[1:] {
			if got := findAll(t, needles, Options{Word: round%5 == 0}, s, e); !slices.Equal(got, want) {
				t.Fatalf("round %d: %q has %d matches in %v, and %d in UTF-8", round, needles, len(got), e, len(want))
			}
		}
	}
	if matches < 500 {
		t.Errorf("only %d matches were compared", matches)
	}
}

package reading_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/match/reading"
	"github.com/u16find/u16find/internal/text/window"
)

// These lines are model-written.
var pageTexts = []struct {
	pages    string
	lines    []string
	patterns []string
}{
	{
		"1251 866 koi8-r",
		[]string{"Не удалось сохранить настройки принтера", "ошибка: файл не найден", "Новый заказ ещё не оплачен", "да", "ERROR Иван timed out"},
		[]string{"не", "настройки", "é", "й", "ERROR.*timed", "^.{20}$", "[а-я]{8}", `\w+`, "ошибка|заказ"},
	},
	{
		"1252 850",
		[]string{"La tâche a été annulée après trois échecs", "ERROR José Müller timed out", "Le délai est dépassé, réessayez plus tard"},
		[]string{"été", "Müller", "ller", "ERROR.*timed", "^.{27}$", "[àâéè]", "й"},
	},
	{
		"shift_jis euc-jp iso-2022-jp",
		[]string{"請求書の一覧を表示できません", "ソースファイルが見つかりません", `保存先は C:\data です`, "アクセスが拒否されました"},
		[]string{"一覧", `\\`, "A", "B", "ません$", "^.{12}$", "data です"},
	},
	{
		"gbk",
		[]string{"订单已经发货，请注意查收", "我们明天再联系你", "什么?", "这是什么问题", "服务器没有响应 timed out"},
		[]string{"什么", "服务器", "^.{3}$", "timed", "[Ѐ-ӿ]", "é"},
	},
}

// variants returns how many of a test's three variants to run.
func variants() int {
	if testing.Short() {
		return 1
	}
	return 3
}

func compileForPages(t *testing.T, pattern string, fold, word bool) *match.Pattern {
	t.Helper()
	p, err := match.Compile(match.Spec{Patterns: []string{pattern}, Syntax: match.Extended, Fold: fold, Word: word})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// inBlocks calls visit with pieces of data that end at the given offsets, with margins
// where a line is cut.
func inBlocks(p *match.Pattern, data []byte, cuts []int, visit func(t match.Text, base int)) {
	origin := &window.Origin{Head: &window.Head{Bytes: data[:min(len(data), window.HeadLen)]}, Window: data}
	origin.Head.Lend(data, true)
	margin := func(at int) int {
		if at == 0 || data[at-1] == '\n' {
			return 0
		}
		return p.Margin(charset.UTF8, false)
	}
	lo := 0
	for _, hi := range append(cuts, len(data)) {
		start, end := max(lo-margin(lo), 0), min(hi+margin(hi), len(data))
		visit(match.Text{Data: data[start:end], Lo: lo - start, Hi: hi - start, Origin: origin, At: start}, start)
		lo = hi
	}
}

// matchesIn returns the text of each match, after the number of its line.
func matchesIn(p *match.Pattern, data []byte, cuts []int) (found []string) {
	m, line, counted := p.NewMatchers(reading.NewChooser(p)).For(charset.UTF8), 0, 0
	inBlocks(p, data, cuts, func(t match.Text, base int) {
		it := p.Iterate(m, t, charset.UTF8)
		for hit, _ := it.Next(); hit.Start >= 0; hit, _ = it.Next() {
			text := hit.Encoding.AppendUTF8(nil, t.Data[hit.Start:hit.End])
			if hit.Encoding.Modal() || bytes.Contains(data, []byte(codepage.Shift)) {
				text = nil // it cannot be read without what comes before
			}
			line, counted = line+bytes.Count(data[counted:base+hit.Start], []byte{'\n'}), base+hit.Start
			found = append(found, fmt.Sprintf("%d:%s", line, text))
		}
	})
	return found
}

func linesIn(p *match.Pattern, data []byte, cuts []int) (found []int) {
	m, f := p.NewMatchers(reading.NewChooser(p)).For(charset.UTF8), p.Framing(charset.UTF8)
	inBlocks(p, data, cuts, func(t match.Text, base int) {
		m.Reset(t)
		for from := t.Lo; from < t.Hi; {
			at, _ := m.FindLine(from)
			if at < 0 {
				break
			}
			found, from = append(found, f.Count(data[:base+at])), f.End(t.Data, at)
		}
	})
	return found
}

func randomLineEnds(rng *rand.Rand, data []byte) (cuts []int) {
	for at, b := range data[:len(data)-1] {
		if b == '\n' && rng.IntN(12) == 0 {
			cuts = append(cuts, at+1)
		}
	}
	return cuts
}

func stored(t *testing.T, label, text string) []byte {
	t.Helper()
	page, err := charset.Lookup(label)
	data, ok := page.Encode(text)
	if err != nil || !ok {
		t.Fatalf("%s cannot hold %q", label, text)
	}
	return data
}

func TestCodePagesMatchAsTheirUTF8Does(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, c := range pageTexts {
		lines := slices.Concat(c.lines, []string{"", "plain ASCII, and more of it"})
		text := strings.Join(lines, "\n") + "\n"
		for range 30 {
			text += lines[rng.IntN(len(lines))] + []string{"\n", "\r\n"}[rng.IntN(2)]
		}
		for label := range strings.FieldsSeq(c.pages) {
			data := stored(t, label, text)
			for _, pattern := range c.patterns {
				for flags := range variants() {
					p := compileForPages(t, pattern, flags == 1, flags == 2)
					wantLines, wantMatches := linesIn(p, []byte(text), nil), matchesIn(p, []byte(text), nil)
					for _, cuts := range [][]int{nil, randomLineEnds(rng, data)} {
						if got := linesIn(p, data, cuts); !slices.Equal(got, wantLines) {
							t.Errorf("%s, %q, flags %d: lines %v, want %v", label, pattern, flags, got, wantLines)
						}
						got := matchesIn(p, data, cuts)
						if len(got) != len(wantMatches) || label != "iso-2022-jp" && !slices.Equal(got, wantMatches) {
							t.Errorf("%s, %q, flags %d: matches %q, want %q", label, pattern, flags, got, wantMatches)
						}
					}
				}
			}
		}
	}
}

func TestMixedPagesDoNotDependOnBlocks(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for round := range variants() {
		data := bytes.Repeat([]byte("an ASCII line of the head, of some length\n"), round/2*800)
		for end := len(data) + 10000; len(data) < end; {
			c := pageTexts[rng.IntN(len(pageTexts))]
			labels := strings.Fields(c.pages + " utf-8")
			label := labels[rng.IntN(len(labels))]
			for range 1 + rng.IntN(40) {
				line := stored(t, label, c.lines[rng.IntN(len(c.lines))])
				data = append(append(data, line[:len(line)-rng.IntN(8)/7]...), '\n')
			}
		}
		for _, c := range pageTexts {
			for _, pattern := range c.patterns {
				p, cuts := compileForPages(t, pattern, round == 1, false), randomLineEnds(rng, data)
				if !slices.Equal(linesIn(p, data, nil), linesIn(p, data, cuts)) {
					t.Errorf("round %d, %q: the lines differ", round, pattern)
				}
				if !slices.Equal(matchesIn(p, data, nil), matchesIn(p, data, cuts)) {
					t.Errorf("round %d, %q: the matches differ", round, pattern)
				}
			}
		}
	}
}

func TestLongLineInPieces(t *testing.T) {
	for _, c := range []struct{ label, piece, needle string }{
		{"1251", "Не удалось сохранить настройки принтера. ", "настройки"},
		{"utf-8", "Не удалось сохранить настройки принтера. ", "настройки"},
		{"gbk", "订单已经发货，请注意查收。我们明天再联系你。", "发货"},
		{"shift_jis", `ソースの保存先は C:\data です。`, `\\`},
	} {
		const pieces = 3000
		data, p := stored(t, c.label, strings.Repeat(c.piece, pieces)), compileForPages(t, c.needle, false, false)
		for _, cuts := range [][]int{nil, {window.HeadLen + 1, window.HeadLen + 5000}} {
			if got := len(matchesIn(p, data, cuts)); got != pieces {
				t.Errorf("%s, cut at %v: %d matches, want %d", c.label, cuts, got, pieces)
			}
		}
	}
}

func TestLineThatMixesUTF8WithAPage(t *testing.T) {
	line := []byte("Ошибка доступа: caf\xE9 and café\n")
	for needle, want := range map[string]int{"café": 1, "доступа": 1} {
		if got := matchesIn(compileForPages(t, needle, false, false), line, nil); len(got) != want {
			t.Errorf("%s: got %q, want %d matches", needle, got, want)
		}
	}
}

func TestAccentsThatAreNoLanguage(t *testing.T) {
	if got := matchesIn(compileForPages(t, "äöü", false, false), stored(t, "1252", "ÄÖÜ äöü ß\n"), nil); len(got) != 1 {
		t.Errorf("got %q", got)
	}
}

// unasked fails a test if it is asked for a reading.
type unasked struct {
	match.Readings
	t *testing.T
}

func (u unasked) At(t *match.Text, e charset.Encoding, _ int, _ bool) match.Reading {
	u.t.Error("a reading was asked for")
	return match.Reading{End: len(t.Data), Encoding: e}
}

func TestASCIINeedleTakesNoDetection(t *testing.T) {
	data := stored(t, "1251", strings.Repeat("ERROR Не удалось сохранить настройки\n", 20))
	for needle, want := range map[string]int{"ERROR": 20, "RR": 20, "absent": 0} {
		p, found := compileForPages(t, needle, false, false), 0
		it := p.Iterate(p.NewMatchers(unasked{t: t}).For(charset.UTF8), match.Whole(data), charset.UTF8)
		for hit, _ := it.Next(); hit.Start >= 0; hit, _ = it.Next() {
			found++
		}
		if found != want {
			t.Errorf("%s: %d matches, want %d", needle, found, want)
		}
	}
}

func TestNeedleThatSpansLines(t *testing.T) {
	p, err := match.Compile(match.Spec{Patterns: []string{"принтера\nошибка"}, Multiline: true})
	if err != nil {
		t.Fatal(err)
	}
	data := stored(t, "866", strings.Join(pageTexts[0].lines, "\n"))
	if got := matchesIn(p, data, nil); !slices.Equal(got, []string{"0:принтера\nошибка"}) {
		t.Errorf("got %q", got)
	}
}

package match

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/match/disguise"
)

var storedForms = []charset.Encoding{charset.UTF8, charset.UTF16LE, charset.UTF16BE, charset.UTF32LE}

func mustCompile(t *testing.T, spec Spec) *Pattern {
	t.Helper()
	p, err := Compile(spec)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func storedText(e charset.Encoding, text string) Text {
	data, _ := e.Encode(text)
	return Whole(data)
}

func hitText(t Text, hit Hit) string {
	return string(hit.Encoding.AppendUTF8(nil, t.Data[hit.Start:hit.End]))
}

func TestRulesInEveryForm(t *testing.T) {
	const text = "ab abc\r\r\nAB\r\nжab ab_ Жук\nab"
	for _, c := range []struct {
		spec  Spec
		reach Reach
		want  string
	}{
		{Spec{Patterns: []string{"ab", "abc"}}, Short, "ab|abc|ab|ab|ab"},
		{Spec{Patterns: []string{"ab", "жук"}, Fold: true, Word: true}, Short, "ab|AB|Жук|ab"},
		{Spec{Patterns: []string{"ab", "ab abc"}, Line: true}, Short, "ab abc|ab"},
		{Spec{Patterns: []string{"ab", "ab abc"}, Line: true, KeepCR: true}, Short, "ab"},
		{Spec{Patterns: []string{"ab|Жук"}, Syntax: Extended, Word: true}, Short, "ab|Жук|ab"},
		{Spec{Patterns: []string{`\w.$`}, Syntax: Extended}, OneLine, "bc|AB|ук|ab"},
		{Spec{Patterns: []string{"c\nAB\nж"}, Multiline: true}, ManyLines, "c\r\r\nAB\r\nж"},
		{Spec{Patterns: []string{"B\nж", "к\na"}, Multiline: true, Ordinal: true}, Short, "к\na"},
		{Spec{Patterns: []string{"ЖУК"}, Fold: true, Also: disguise.Base64}, ManyLines, "Жук"},
	} {
		p := mustCompile(t, c.spec)
		for _, e := range storedForms {
			stored := storedText(e, text)
			it := p.Iterate(p.NewMatchers(nil).For(e), stored, e)
			var found []string
			for hit, _ := it.Next(); hit.Start >= 0; hit, _ = it.Next() {
				found = append(found, hitText(stored, hit))
			}
			if got := strings.Join(found, "|"); got != c.want || p.Reach() != c.reach {
				t.Errorf("%+v in %v: found %q with reach %d; want %q, %d", c.spec, e, got, p.Reach(), c.want, c.reach)
			}
		}
	}
}

func TestSettleKeepsOnlyWhatMoreLinesCouldChange(t *testing.T) {
	const text = "BEGIN\nEND\nx\nBEGIN\ny\n"
	for _, c := range []struct {
		pattern string
		follow  detect.End
		hits    int
		pending string
	}{
		{`(?s)BEGIN.*?END`, detect.More, 1, "BEGIN\ny\n"},
		{`(?s)BEGIN.*?END`, detect.EOF, 1, ""},
		{`BEGIN\n.`, detect.More, 2, "y\n"},
		{`BEGIN\n.`, detect.Stalled, 2, ""},
	} {
		p := mustCompile(t, Spec{Patterns: []string{c.pattern}, Syntax: Perl, Multiline: true})
		for _, e := range storedForms {
			stored := storedText(e, text)
			hits, pending, failure := p.NewMatchers(nil).Decided(stored, e, c.follow, nil)
			if rest := string(e.AppendUTF8(nil, stored.Data[pending:])); len(hits) != c.hits || rest != c.pending || failure != nil {
				t.Errorf("%+v in %v: %d hits, %q pending, %v", c, e, len(hits), rest, failure)
			}
		}
	}
}

func TestEachNeedleCountsEachNeedleAlone(t *testing.T) {
	needles := []string{"aб", "Aб-c", "б", "aб-", "aб"}
	for _, c := range []struct {
		word bool
		want string
	}{{false, "0:aб 0:aб 1:aб-c 2:б 2:б 3:aб- 4:aб 4:aб"}, {true, "0:aб 1:aб-c 4:aб"}} {
		for _, overlap := range []bool{true, false} {
			p := mustCompile(t, Spec{Patterns: needles, Fold: true, Word: c.word, Overlap: overlap})
			for _, e := range storedForms {
				var found []string
				stored := storedText(e, "aб-c xaб\n")
				err := p.NewEachNeedle(nil).Each(stored, e, func(needle int, hit Hit) bool {
					found = append(found, fmt.Sprint(needle, ":", hitText(stored, hit)))
					return true
				})
				slices.Sort(found)
				if got := strings.Join(found, " "); got != c.want || err != nil {
					t.Errorf("word %v, overlap %v, %v: %q, %v; want %q", c.word, overlap, e, got, err, c.want)
				}
			}
		}
	}
}

func TestInspectorNamesNeedlesAndGroups(t *testing.T) {
	p := mustCompile(t, Spec{Patterns: []string{`(?<key>\w+)=(\d+)`, `id \K(\w)(x)?`}, Syntax: Perl})
	template, err := p.CompileTemplate("${key}/$1/$2/$9$ $$0")
	if err != nil {
		t.Fatal(err)
	}
	in := p.NewInspector()
	in.Reset([]byte("ж=12 id z\r\n"), charset.UTF16LE)
	for _, c := range []struct {
		start, end, needle int
		want               string
	}{{0, 5, 0, "ж/ж/12/$ $0"}, {9, 10, 1, "/z//$ $0"}} {
		needle, _ := in.Needle(c.start, c.end)
		if got := string(in.Replace(nil, template, c.start, c.end)); got != c.want || needle != c.needle {
			t.Errorf("%+v: needle %d, replaced by %q", c, needle, got)
		}
	}
	for _, bad := range []string{"$name", "${1", "${}"} {
		if _, err := p.CompileTemplate(bad); err == nil {
			t.Errorf("%q is taken for a template", bad)
		}
	}
}

package print

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/records"
)

// printed searches data as the input called name, and returns the output.
func printed(t *testing.T, opts Options, search pipeline.Options, name string, data []byte) string {
	t.Helper()
	search.LineNumbers, search.Indexes, search.Invert, search.Detail = true, true, opts.Invert, opts.Detail()
	searcher, err := pipeline.New(search)
	if err != nil {
		t.Fatal(err)
	}
	var stdout strings.Builder
	out := output.NewStreams(&stdout, &stdout, false)
	p := New(&opts, error.Error)
	p.Begin(out, name, name != "", int64(len(data)))
	result, err := searcher.Search(pipeline.Input{Data: data}, p)
	_, ending := p.End(result.Result, result.Searched, 1500*time.Millisecond)
	if err := errors.Join(err, ending, out.Flush()); err != nil {
		t.Fatal(err)
	}
	return stdout.String()
}

func searchFor(needle string, rules records.Rules) pipeline.Options {
	return pipeline.Options{Spec: match.Spec{Patterns: []string{needle}}, Rules: rules}
}

func stored(e charset.Encoding, text string) []byte {
	data, _ := e.Encode("\uFEFF" + text)
	return data
}

func TestText(t *testing.T) {
	const text = "é😀 ab ab\r\nnone\nnone\nab"
	colors, _ := ParseColors("", "ne:mt=1:fn=:ln=:se=")
	for name, c := range map[string]struct {
		opts  Options
		after int
		want  string
	}{
		"columns count characters": {Options{Column: true}, 0, "f:4:é😀 ab ab\r\nf:1:ab\n"},
		"context has no column": {
			Options{LineNumber: true, Column: true, Groups: true, GroupSeparator: "--"}, 1, "f:1:4:é😀 ab ab\r\nf-2-none\n--\nf:4:1:ab\n",
		},
		"inverted lines start at column 1": {Options{Column: true, Invert: true}, 0, "f:1:none\nf:1:none\n"},
		"only matches":                     {Options{Column: true, OnlyMatching: true}, 0, "f:4:ab\nf:7:ab\nf:1:ab\n"},
		"vimgrep counts bytes": {
			Options{LineNumber: true, Column: true, EachMatch: true}, 0, "f:1:8:é😀 ab ab\r\nf:1:11:é😀 ab ab\r\nf:4:1:ab\n",
		},
		"vimgrep colours one match a line": {
			Options{Column: true, EachMatch: true, Colors: colors}, 0,
			"f:8:é😀 \x1b[1mab\x1b[m ab\r\nf:11:é😀 ab \x1b[1mab\x1b[m\r\nf:1:\x1b[1mab\x1b[m\n",
		},
		"NUL after names": {Options{NullName: true, OnlyMatching: true}, 0, "f\x00ab\nf\x00ab\nf\x00ab\n"},
	} {
		for _, e := range []charset.Encoding{charset.UTF8, charset.UTF16LE, charset.UTF16BE, charset.UTF32LE} {
			if got := printed(t, c.opts, searchFor("ab", records.Rules{After: c.after}), "f", stored(e, text)); got != c.want {
				t.Errorf("%s, %v:\n got %q\nwant %q", name, e, got, c.want)
			}
		}
	}
}

func TestOffsets(t *testing.T) {
	search, data := searchFor("ab", records.Rules{Mode: records.Offsets}), stored(charset.UTF16BE, "😀ab\nab")
	if got := printed(t, Options{}, search, "", data); got != "2\n5\n" {
		t.Errorf("indexes are %q", got)
	}
	if got := printed(t, Options{LineNumber: true, ByteOffset: true}, search, "f", data); got != "f:1:6\nf:2:12\n" {
		t.Errorf("byte offsets are %q", got)
	}
}

func TestEscape(t *testing.T) {
	for name, want := range map[string]string{
		`C:\né😀`: `C:\né😀`, "a\tb\n\r": `a\tb\n\r`, "\x1b[2J\x7f": `\x1b[2J\x7f`, "\u009b": `\xc2\x9b`,
		"\x9b": `\x9b`, "caf\xe9": "caf\xe9", "\uFFFD": "\uFFFD",
	} {
		if got := Escape(name); got != want {
			t.Errorf("Escape(%q) is %q, want %q", name, got, want)
		}
	}
	for escape, want := range map[bool]string{false: "a\nb:x\n", true: `a\nb:x` + "\n"} {
		if got := printed(t, Options{EscapeNames: escape}, searchFor("x", records.Rules{}), "a\nb", []byte("x")); got != want {
			t.Errorf("with EscapeNames %v, got %q", escape, got)
		}
	}
}

func TestBinaryOnTerminal(t *testing.T) {
	search := searchFor("hit\x1b", records.Rules{Binary: records.BinaryText})
	data := []byte("\x00\thit\x1b]0;title\a\r\n")
	for want, opts := range map[string]Options{
		`\x00` + "\t" + `hit\x1b]0;title\x07` + "\r\n": {EscapeBinary: true},
		`hit\x1b` + "\n": {EscapeBinary: true, OnlyMatching: true},
		string(data):     {},
	} {
		if got := printed(t, opts, search, "", data); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := printed(t, Options{EscapeBinary: true}, search, "", []byte("hit\x1b[m\n")); got != "hit\x1b[m\n" {
		t.Errorf("the colours of a log became %q", got)
	}
}

func TestMatchedLinesOfJoinedLines(t *testing.T) {
	search := searchFor("a\nb", records.Rules{})
	search.Multiline = true
	if got := printed(t, Options{JSON: true, Multiline: true}, search, "f", []byte("a\nb\nc\na\nb\n")); !strings.Contains(got, `"matched_lines":4,"matches":2`) {
		t.Errorf("got %s", got)
	}
}

func TestMatchColors(t *testing.T) {
	for _, c := range []struct {
		legacy, spec, selected, context string
		used                            bool
	}{
		{"4", "", "4", "4", true}, {"4", "ms=5", "5", "4", true}, {"4", "mt=5", "5", "5", false},
		{"", "ms=5:mt", "5", "5", false}, {"red", "", "01;31", "01;31", false}, {"", "ms=5:sl=bad:mc=6", "5", "01;31", false},
	} {
		if got, used := ParseColors(c.legacy, c.spec); got.selectedMatch != c.selected || got.contextMatch != c.context || used != c.used {
			t.Errorf("%+v: got %+v, %v", c, got, used)
		}
	}
}

func TestDecimal(t *testing.T) {
	for base := int64(1); base <= 1e18; base *= 10 {
		for _, n := range []int64{base - 1, base, base + 1, 9 * base, base/7*6 + 3, -base} {
			if got, want := string(appendDecimal([]byte("x"), n)), "x"+strconv.FormatInt(n, 10); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}
	for n := int64(0); n < 1e8; n += 9973 {
		if got := string(appendDecimal(nil, n)); got != strconv.FormatInt(n, 10) {
			t.Fatalf("%d gives %s", n, got)
		}
	}
}

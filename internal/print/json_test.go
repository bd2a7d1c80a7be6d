package print

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/records"
)

func printedJSON(t *testing.T, opts Options, after int, name string, data []byte) []string {
	t.Helper()
	opts.JSON = true
	search := searchFor("café", records.Rules{After: after, Binary: records.BinaryMatches})
	messages := strings.Split(strings.TrimSuffix(printed(t, opts, search, name, data), "\n"), "\n")
	for _, message := range messages {
		if message != "" && !json.Valid([]byte(message)) {
			t.Errorf("not JSON: %s", message)
		}
	}
	return messages
}

// But for encoding, byte_offset, byte_length, utf16_index and needle, this is ripgrep's format.
func TestJSONMessages(t *testing.T) {
	got := printedJSON(t, Options{}, 1, "f", stored(charset.UTF16LE, "x\n😀 café café\r\nlast"))
	want := []string{
		`{"type":"begin","data":{"path":{"text":"f"}}}`,
		`{"type":"match","data":{"path":{"text":"f"},"lines":{"text":"😀 café café\r\n"},"line_number":2,"absolute_offset":6,` +
			`"encoding":"utf-16le","submatches":[` +
			`{"match":{"text":"café"},"start":5,"end":10,"byte_offset":12,"byte_length":8,"utf16_index":5,"needle":0},` +
			`{"match":{"text":"café"},"start":11,"end":16,"byte_offset":22,"byte_length":8,"utf16_index":10,"needle":0}]}}`,
		`{"type":"context","data":{"path":{"text":"f"},"lines":{"text":"last"},"line_number":3,"absolute_offset":34,` +
			`"encoding":"utf-16le","submatches":[]}}`,
	}
	want = append(want, fmt.Sprintf(`{"type":"end","data":{"path":{"text":"f"},"binary_offset":null,"stats":{`+
		`"elapsed":{"secs":1,"nanos":500000000,"human":"1.500000s"},"searches":1,"searches_with_match":1,"bytes_searched":42,`+
		`"bytes_printed":%d,"matched_lines":1,"matches":2}}}`, len(strings.Join(want, "\n"))+1))
	if got, want := strings.Join(got, "\n"), strings.Join(want, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := printedJSON(t, Options{}, 0, "f", []byte("tea\n")); got[0] != "" {
		t.Errorf("an input with no match gives %q", got)
	}
}

func TestJSONCorners(t *testing.T) {
	wide, _ := charset.UTF16LE.Encode("the café is open")
	binary := "\x7fELF\x02\x01\x01\x00\x00\x00\x03\x04\x05\x06\x07\x00\x00\x00"
	for name, c := range map[string]struct {
		opts             Options
		name, data, want string
	}{
		"path that is not UTF-8": {Options{}, "\xff", "café", `"path":{"bytes":"/w=="}`},
		"path on a terminal":     {Options{EscapeNames: true}, "a\nb", "café", `"path":{"text":"a\nb"}`},
		"fallback encoding": {
			Options{}, "f", "\xe0 caf\xe9\n", `"submatches":[{"match":{"text":"café"},"start":3,"end":8,"byte_offset":2,"byte_length":4,`,
		},
		"inverted": {Options{Invert: true}, "f", "tea\n", `"absolute_offset":0,"encoding":"utf-8","submatches":[]`},
		"narrow string in binary data": {
			Options{}, "f", binary + "a café\x01", `"lines":{"text":"a café"},"line_number":1,"absolute_offset":18,"encoding":"utf-8"`,
		},
		"wide string in binary data": {
			Options{}, "f", binary + string(wide) + "\x00\x00" + binary,
			`"lines":{"text":"the café is open"},"line_number":1,"absolute_offset":18,"encoding":"utf-16le",` +
				`"submatches":[{"match":{"text":"café"},"start":4,"end":9,"byte_offset":26,"byte_length":8,`,
		},
	} {
		if got := strings.Join(printedJSON(t, c.opts, 0, c.name, []byte(c.data)), "\n"); !strings.Contains(got, c.want) {
			t.Errorf("%s: got\n%s\nwithout %s", name, got, c.want)
		}
	}
}

func TestJSONStringsRoundTrip(t *testing.T) {
	var text []byte
	for r := range rune(0x200) {
		text = append(text, string(r)...)
	}
	var got struct{ Text string }
	if err := json.Unmarshal(appendData(nil, text), &got); err != nil || got.Text != string(text) {
		t.Errorf("got %q, %v", got.Text, err)
	}
}

func TestSummary(t *testing.T) {
	var total Tally
	for range 2 {
		total.Add(Tally{Elapsed: time.Millisecond, Searches: 1, WithMatch: 2, Searched: 3, Printed: 4, MatchedLines: 5, Matches: 6})
	}
	const want = `{"type":"summary","data":{"elapsed_total":{"secs":2,"nanos":0,"human":"2.000000s"},"stats":{` +
		`"elapsed":{"secs":0,"nanos":2000000,"human":"0.002000s"},"searches":2,"searches_with_match":4,"bytes_searched":6,` +
		`"bytes_printed":8,"matched_lines":10,"matches":12}}}` + "\n"
	if got := string(Summary(total, 2*time.Second)); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

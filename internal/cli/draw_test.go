package cli_test

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf16"
)

// dice draws the searches of TestAgainstGNUGrep. Whatever it avoids is a
// difference listed in docs/grep.md.
type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

// A query is a command line and its inputs, in UTF-8 unless the locale is C.
type query struct {
	args   []string
	locale string
	colors string
	texts  []string
	stdin  int // which text is standard input, or -1
	pipe   bool

	syntax   string
	patterns []string
	letters  []string // what texts and needles are made of
	eol      string
	large    bool
	nuls     bool // texts are binary
	invalid  bool // texts are not UTF-8
	crs      bool
}

func (q *query) has(option string) bool { return slices.Contains(q.args, option) }

func (q *query) drop(option string) {
	q.args = slices.DeleteFunc(q.args, func(arg string) bool { return arg == option })
}

// showsMatches reports whether the output tells where in a line the matches are.
func (q *query) showsMatches() bool { return q.has("-o") || q.has("--color=always") }

func (d dice) query(locale string) *query {
	q := &query{locale: locale, stdin: -1, eol: "\n", syntax: d.pick("-F", "-F", "-F", "-G", "-E", "-P"), large: d.oneIn(64)}
	q.args = []string{q.syntax}
	q.letters = []string{"a", "a", "b", "b", "ab", "A", "B", " ", " ", "-", "_", "1", "."}
	switch {
	case locale == "C":
		q.letters = append(q.letters, "\xe9", "\xc9", "\xa0", "\x85", "\xff", "é", "É", "\r")
	case d.oneIn(2):
	case q.syntax == "-P": // GNU's \w, \b and -w know only ASCII here
		q.letters = append(q.letters, "→", "😀")
	default:
		q.letters = append(q.letters, "é", "É", "ш", "Ш", "上", "😀", "𐐀", "𐐨")
	}
	switch d.IntN(16) {
	case 0, 1:
		q.args, q.eol, q.letters = append(q.args, "-z"), "\x00", append(q.letters, "\n")
	case 2, 3:
		q.nuls = true
	case 4:
		q.crs, q.letters = true, append(q.letters, "\r")
	case 5:
		q.invalid = q.syntax == "-F"
		if q.invalid {
			q.args = append(q.args, "-a")
		}
	}
	d.options(q)
	d.patterns(q)
	d.inputs(q)
	return q
}

func (d dice) options(q *query) {
	for _, o := range []struct {
		odds    int
		choices string
	}{
		{4, "-v"}, {5, "-w"}, {10, "-x"}, {4, "-i"}, {40, "--no-ignore-case"}, {4, "-o"}, {3, "-n"}, {6, "-b"},
		{10, "-c"}, {20, "-l"}, {20, "-L"}, {40, "-q"}, {10, "-s"}, {6, "-H -h"}, {10, "-Z"}, {10, "-T"}, {20, "-U"},
		{5, "-m0 -m1 -m1 -m2 -m2 -m3 -m7 -m500 -m-1"}, {6, "-A0 -A1 -A2 -A9"}, {6, "-B0 -B1 -B2 -B9"}, {8, "-C0 -C1 -2 -C300"},
		{10, "--group-separator=== --group-separator= --no-group-separator"}, {20, "--label=in"}, {30, "--line-buffered"},
		{4, "--color=always --color=always --color=always --color=never --color"},
	} {
		if d.oneIn(o.odds) {
			q.args = append(q.args, d.pick(strings.Fields(o.choices)...))
		}
	}
	if q.has("-v") { // GNU then takes a negative count for 0
		q.drop("-m-1")
	}
	if q.has("-x") && q.showsMatches() { // with both, GNU's match can take in the line ending
		q.drop("-w")
	}
	if q.has("-v") && q.showsMatches() && q.syntax != "-F" && slices.ContainsFunc(q.args, isMaxCount) {
		q.drop("-x") // which GNU forgets in the context after the last line
	}
	if !q.invalid && (d.oneIn(20) || q.nuls && d.oneIn(2)) {
		q.args = append(q.args, d.pick("-a", "-a", "-I", "--binary-files=binary"))
	}
	d.Shuffle(len(q.args), func(i, j int) { q.args[i], q.args[j] = q.args[j], q.args[i] })
	for q.has("--color=always") && !d.oneIn(3) {
		q.colors += d.pick("sl=1", "cx=2", "sl=1:cx=2", "rv", "ne", "mt=4", "mt=", "ms=5;6", "ms=", "mc=7", "mc=", "fn=", "ln=33", "bn=",
			"se=", "se=34", "mt", "xx=1", "sl=x", "=1", "") + ":"
	}
}

func isMaxCount(arg string) bool { return strings.HasPrefix(arg, "-m") }

func (d dice) inputs(q *query) {
	count := 1
	if d.oneIn(4) {
		count += 1 + d.IntN(2)
	}
	if d.oneIn(3) {
		q.stdin, q.pipe = d.IntN(count), !d.oneIn(3)
	}
	for i := range count {
		q.texts = append(q.texts, d.text(q))
		switch {
		case i != q.stdin:
			q.args = append(q.args, textName(i))
		case count > 1 || d.oneIn(2):
			q.args = append(q.args, "-")
		}
		if d.oneIn(60) && q.stdin < 0 {
			q.args = append(q.args, "missing")
		}
	}
}

func (d dice) word(letters []string, length int) string {
	var word strings.Builder
	for range length {
		word.WriteString(d.pick(letters...))
	}
	return word.String()
}

// prose lets an encoding be detected, which random letters may not.
const prose = "The service was started at noon, and it has been running since then without an error."

func (d dice) text(q *query) string {
	var text strings.Builder
	letters := q.letters
	switch {
	case q.nuls:
		// The first NUL comes early, as a late one takes effect where grep's buffer
		// starts, and among bytes that cannot pass for wide text.
		text.WriteString(d.word(letters, d.IntN(9)) + "\x7fELF\x02\x01\x01\x00\x00\x03\x04\x05 some binary data")
		letters = append(slices.Clone(letters), "\x00\x00")
	case q.invalid && !q.has("-w"):
		letters = append(slices.Clone(letters), "\xff", "\xc0")
	case d.oneIn(3):
		text.WriteString(prose + q.eol)
	}
	lines := func(count int) {
		for range count {
			if q.syntax == "-F" && d.oneIn(8) {
				text.WriteString(d.pick(append(q.patterns, "")...))
			} else {
				text.WriteString(d.word(letters, d.IntN(1+d.IntN(16))))
			}
			text.WriteString(q.eol)
		}
	}
	lines(d.IntN(1 + d.IntN(30)))
	// Only beyond 32 KiB is a line cut, and only beyond 40 KiB an input.
	for q.large && text.Len() < 45<<10 || q.large && d.oneIn(3) {
		switch d.IntN(3) {
		case 0:
			lines(d.IntN(2000))
		case 1:
			text.WriteString(strings.Repeat("some filler"+q.eol, d.IntN(2000)))
		default:
			for end := text.Len() + 33<<10 + d.IntN(20<<10); text.Len() < end; {
				text.WriteString(d.word(letters, d.IntN(30)) + strings.Repeat("xyz, ", d.IntN(1+d.IntN(400))))
			}
		}
		lines(d.IntN(5))
	}
	if d.oneIn(4) {
		return strings.TrimSuffix(text.String(), q.eol)
	}
	return text.String()
}

// A storedForm is an encoding. The zero value is plain UTF-8.
type storedForm struct {
	name string
	bom  bool
}

func (f storedForm) encode(text string) []byte {
	if f.bom {
		text = "\uFEFF" + text
	}
	var order binary.AppendByteOrder = binary.LittleEndian
	if strings.HasSuffix(f.name, "be") {
		order = binary.BigEndian
	}
	var data []byte
	switch {
	case strings.HasPrefix(f.name, "utf-16"):
		for _, unit := range utf16.Encode([]rune(text)) {
			data = order.AppendUint16(data, unit)
		}
	case strings.HasPrefix(f.name, "utf-32"):
		for _, r := range text {
			data = order.AppendUint32(data, uint32(r))
		}
	default:
		data = []byte(text)
	}
	return data
}

// storage is all that must make no difference to the answer to a query.
type storage struct {
	program     string
	args        []string
	forms       []storedForm
	blockSize   int
	noShortcuts bool
}

func (d dice) storage(q *query) storage {
	s := storage{program: "u16find", forms: make([]storedForm, len(q.texts))}
	s.args = []string{fmt.Sprint("--threads=", 1+d.IntN(4))}
	s.blockSize = []int{0, 1, 2, 3, 7, 16, 61, 256}[d.IntN(8)]
	if q.large {
		s.blockSize = []int{0, 509, 1024, 4096, 10007, 40000}[d.IntN(6)]
	}
	if !d.oneIn(3) {
		s.args = append(s.args, d.pick("--mmap", "--no-mmap"))
	}
	if q.syntax == "-F" && d.oneIn(6) {
		s.args = append(s.args, "--algo="+d.pick("naive", "kmp", "bmh"))
	}
	if q.locale == "C" {
		s.program = d.pick("grep", "u16find")
		if s.program != "grep" {
			s.args = append(s.args, "--bytes")
		}
		return s
	}
	// -b counts stored bytes, and -T pads line numbers to the width of a file's size.
	plain := q.nuls || q.invalid || q.has("-b") || q.has("-T") && q.has("-n") && (!q.pipe || len(q.texts) > 1)
	switch {
	case q.crs && plain && d.oneIn(2):
		s.program = "grep"
	case q.crs:
		s.args = append(s.args, "-U")
	case q.invalid:
		s.args = append(s.args, "--fallback-encoding=none")
	case q.nuls && (q.syntax != "-F" || slices.ContainsFunc(q.patterns, mayMatchWide) || d.oneIn(4)):
		s.args = append(s.args, "--encoding=utf-8")
	}
	if plain {
		return s
	}
	draw := func() string {
		return d.pick("utf-8", "utf-16le", "utf-16le", "utf-16be", "utf-16be", "utf-32le", "utf-32be")
	}
	forced := ""
	if d.oneIn(5) {
		forced = draw()
		s.args = append(s.args, "--encoding="+forced)
	}
	for i, text := range q.texts {
		f := storedForm{forced, d.oneIn(2)}
		if forced == "" {
			f.name = draw()
			f.bom = f.bom || f.name != "utf-8" && !strings.HasPrefix(text, prose+"\n")
		}
		// This BOM and a NUL are the BOM of UTF-32.
		if f.name == "utf-16le" && forced == "" && strings.HasPrefix(text, "\x00") {
			f.name = "utf-16be"
		}
		s.forms[i] = f
	}
	return s
}

// mayMatchWide reports whether a needle's UTF-16 can occur in 8-bit text whose NULs come in pairs.
func mayMatchWide(needle string) bool {
	return len(needle) < 2 || strings.ContainsFunc(needle, func(r rune) bool { return r > 0x7F })
}

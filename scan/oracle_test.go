package scan_test

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

// store returns text as e stores it.
func store(e decode.Encoding, text string) []byte {
	if e == decode.UTF8 {
		return []byte(text)
	}
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if e == decode.UTF16BE {
			unit = unit<<8 | unit>>8
		}
		data = append(data, byte(unit), byte(unit>>8))
	}
	return data
}

// A transcript is what a Sink was told, and how the search ended.
type transcript struct {
	events   []string
	selected int64
	skipped  int // lines that were too long
}

func lineEvent(number, offset int64, context, gap bool, text string) string {
	return fmt.Sprintf("line %d at %d, context %v, gap %v: %s", number, offset, context, gap, text)
}

func matchEvent(line, offset, index int64, length int) string {
	return fmt.Sprintf("match on line %d at %d, index %d, %d bytes", line, offset, index, length)
}

// An oracle works out a transcript in the plainest way, from the whole text in UTF-8.
type oracle struct {
	transcript
	opts   scan.Options
	text   string
	regexp *regexp.Regexp // nil for fixed patterns
	// For each offset in text that starts a character:
	offset, index, line []int64
}

// expect returns the transcript for text stored in e, after a BOM of bom bytes.
func expect(opts scan.Options, text string, e decode.Encoding, bom int) transcript {
	n := len(text) + 1
	o := &oracle{opts: opts, text: text, offset: make([]int64, n), index: make([]int64, n), line: make([]int64, n)}
	o.offset[0], o.line[0] = int64(bom), 1
	for at, r := range text {
		next, units := at+utf8.RuneLen(r), int64(utf16.RuneLen(r))
		o.offset[next], o.index[next], o.line[next] = o.offset[at]+2*units, o.index[at]+units, o.line[at]
		if e == decode.UTF8 {
			o.offset[next] = int64(bom + next)
		}
		if r == '\n' {
			o.line[next]++
		}
	}
	if opts.Syntax != scan.Fixed {
		o.regexp = regexp.MustCompilePOSIX(strings.Join(opts.Patterns, "|"))
	}
	o.opts.MaxCount, o.opts.MaxLine = cmp.Or(opts.MaxCount, 1<<62), cmp.Or(opts.MaxLine, scan.DefaultMaxLine)
	switch opts.Mode {
	case scan.Offsets, scan.CountOffsets:
		o.selectMatches()
	case scan.AnyLine:
		o.opts.MaxCount = 1
		fallthrough
	default:
		o.selectLines()
	}
	return o.transcript
}

type span struct{ start, end int }

func (o *oracle) lines() (lines []span) {
	at := 0
	for line := range strings.Lines(o.text) {
		lines, at = append(lines, span{at, at + len(line)}), at+len(line)
	}
	return lines
}

func (o *oracle) tooLong(line span) bool {
	return o.offset[line.end]-o.offset[line.start] > int64(o.opts.MaxLine)
}

// matches returns those of a line or, under Multiline, of the whole text.
func (o *oracle) matches(in span) (found []span) {
	text, ended := o.text[in.start:in.end], false
	if !o.opts.Multiline {
		text, ended = strings.CutSuffix(text, "\n")
	}
	if ended && !o.opts.KeepCR && !strings.Contains(strings.Join(o.opts.Patterns, ""), "\r") {
		text = strings.TrimSuffix(text, "\r")
	}
	if o.regexp != nil {
		for _, m := range o.regexp.FindAllStringIndex(text, -1) {
			found = append(found, span{in.start + m[0], in.start + m[1]})
		}
		return found
	}
	lastEnd := -1
	for at := range text + "." {
		end := -1
		for _, needle := range o.opts.Patterns {
			candidate := text[at:min(at+len(needle), len(text))]
			if (candidate == needle || o.opts.IgnoreCase && strings.EqualFold(candidate, needle)) && o.allows(text[:at], text[at+len(candidate):]) {
				end = max(end, at+len(candidate))
			}
		}
		if end >= 0 && (o.opts.Overlap || at >= lastEnd && end > lastEnd) {
			found, lastEnd = append(found, span{in.start + at, in.start + end}), end
		}
	}
	return found
}

// allows applies Word and WholeLine to a match between two texts.
func (o *oracle) allows(before, after string) bool {
	if o.opts.WholeLine {
		return (before == "" || strings.HasSuffix(before, "\n")) && (after == "" || after[0] == '\n')
	}
	isWord := func(r rune, _ int) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	return !o.opts.Word || !isWord(utf8.DecodeLastRuneInString(before)) && !isWord(utf8.DecodeRuneInString(after))
}

func (o *oracle) report(m span) {
	o.events = append(o.events, matchEvent(o.line[m.start], o.offset[m.start], o.index[m.start], int(o.offset[m.end]-o.offset[m.start])))
}

func (o *oracle) selectMatches() {
	units := o.lines()
	if o.opts.Multiline || o.text == "" && o.regexp == nil {
		units = []span{{0, len(o.text)}}
	}
	for _, in := range units {
		if o.regexp != nil && o.tooLong(in) {
			o.skipped++
			continue
		}
		for _, m := range o.matches(in) {
			if o.opts.Mode == scan.Offsets {
				o.report(m)
			}
			o.selected++
			if o.selected == o.opts.MaxCount {
				return
			}
		}
	}
}

func (o *oracle) selectLines() {
	lines := o.lines()
	selected, shown := make([]bool, len(lines)), make([]bool, len(lines))
	unsearchable := func(i int) bool { return o.regexp != nil && o.tooLong(lines[i]) }
	read := len(lines)
	for i := 0; i < len(lines) && o.selected < o.opts.MaxCount; i++ {
		selected[i] = !unsearchable(i) && (len(o.matches(lines[i])) > 0) != o.opts.Invert
		if !selected[i] {
			continue
		}
		for near := max(i-o.opts.Before, 0); near <= min(i+o.opts.After, len(lines)-1); near++ {
			shown[near] = o.opts.Mode == scan.Lines
		}
		o.selected++
		if o.selected == o.opts.MaxCount {
			read = min(read, i+1+o.opts.After)
		}
	}
	needsText := !o.opts.OnlyMatches || o.opts.Before+o.opts.After > 0
	last := -2
	for i, line := range lines[:read] {
		switch {
		case unsearchable(i), shown[i] && needsText && o.tooLong(line):
			o.skipped++
		case shown[i]:
			if !o.opts.OnlyMatches {
				o.events = append(o.events, lineEvent(int64(i+1), o.offset[line.start], !selected[i], last != i-1, o.text[line.start:line.end]))
			}
			for _, m := range o.matches(line) {
				o.report(m)
				o.events = append(o.events, o.text[m.start:m.end])
			}
			last = i
		}
	}
}

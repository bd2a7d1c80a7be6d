package match

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/text"
)

// A Source says which of the user's needles a pattern stands for, and in which
// spelling if it is not the one typed.
type Source struct {
	Needle   int
	Spelling string
}

func (s *Spec) source(pattern int) Source {
	if s.Sources == nil {
		return Source{Needle: pattern}
	}
	return s.Sources[pattern]
}

// HasAlternatives reports whether it takes an Inspector to tell which needle has matched.
func (p *Pattern) HasAlternatives() bool { return len(p.spec.Patterns) > 1 || p.spec.Sources != nil }

// A needleIndex leads from the text of a match to the patterns that it is.
type needleIndex map[string][]int

func (p *Pattern) newNeedleIndex() needleIndex {
	index := needleIndex{}
	needles := p.spec.Patterns
	if p.parsed != nil {
		needles, _ = p.parsed.Literals()
	}
	for i, needle := range needles {
		if p.parsed != nil {
			i = p.parsed.LiteralPattern(i)
		}
		key := string(p.appendFolded(nil, []byte(needle)))
		index[key] = append(index[key], i)
	}
	return index
}

// appendFolded appends text in the form in which a needleIndex has it.
func (p *Pattern) appendFolded(key, match []byte) []byte {
	for p.Fold && len(match) > 0 {
		r, size := utf8.DecodeRune(match)
		if size == 1 && r == utf8.RuneError {
			key = append(key, match[0])
		} else {
			key = utf8.AppendRune(key, text.Fold(r))
		}
		match = match[size:]
	}
	return append(key, match...)
}

// An Inspector takes a second look at matches, in their text as it is shown. So
// the engines need not keep what only some output asks for. It is for one goroutine.
type Inspector struct {
	pattern  *Pattern
	matchers [2]*regexpMatcher // for text that was 8-bit, and wide
	matcher  *regexpMatcher    // nil until the text needs one
	text     []byte
	encoding charset.Encoding
	last     Hit
	recalled *Capture
	key      []byte
	groups   []int
	loose    looseNeedles

	fragments []Fragment
}

// NewInspector returns an Inspector for p.
func (p *Pattern) NewInspector() *Inspector { return &Inspector{pattern: p} }

// Reset points the Inspector at some lines, converted from encoding e. Their
// matches must then be asked about from left to right.
func (in *Inspector) Reset(shown []byte, e charset.Encoding) {
	in.text, in.encoding, in.matcher, in.last = shown, e, nil, noHit
}

// Recall gives the Inspector the Capture of the match that is asked about next, or nil.
func (in *Inspector) Recall(c *Capture) { in.recalled = c }

// recalls reports whether the Capture is that of the match from start to end, rather than of
// a longer one that has been cut at the end of a line.
func (in *Inspector) recalls(start, end int) bool {
	return in.recalled != nil && in.recalled.groups[0].text == string(in.text[start:end])
}

// refind makes the match at start the regular expression's latest, and reports
// whether it is found there.
func (in *Inspector) refind(start int) bool {
	if in.matcher == nil {
		p, wide := in.pattern.forEncoding(in.encoding), min(in.encoding.UnitSize()-1, 1)
		if in.matchers[wide] == nil {
			in.matchers[wide] = p.newRegexpMatcher(charset.UTF8, p.Framing(charset.UTF8), p.CRLF(in.encoding))
		}
		in.matcher = in.matchers[wide]
		in.matcher.Reset(Whole(in.text))
	}
	for in.last.Start < start {
		from := max(in.last.End, in.last.Start+1)
		if from > len(in.text) {
			return false
		}
		hit, err := in.matcher.Find(from)
		if hit.Start < 0 || err != nil {
			return false
		}
		in.last = hit
	}
	return in.last.Start == start
}

// which returns the index of the pattern that made the match from start to end.
func (in *Inspector) which(start, end int) int {
	p := in.pattern.forEncoding(in.encoding)
	switch {
	case len(p.spec.Patterns) == 1:
	case in.recalled != nil:
		return in.recalled.pattern
	case p.loose != nil && in.loose.isWhole(p, in.text[start:end]):
		return in.loose.which(p, in.text[start:end])
	case p.regexp == nil:
		in.key = p.appendFolded(in.key[:0], in.text[start:end])
		if patterns := p.index()[string(in.key)]; patterns != nil {
			return patterns[0]
		}
	case in.refind(start):
		pattern, _ := in.matcher.Pattern() // it has matched already, within its limits
		return max(pattern, 0)
	}
	return 0
}

// Needle returns which needle made the match from start to end, and in which spelling.
func (in *Inspector) Needle(start, end int) (needle int, spelling string) {
	source := in.pattern.spec.source(in.which(start, end))
	return source.Needle, source.Spelling
}

// Replace appends to dst what t makes of the match from start to end.
func (in *Inspector) Replace(dst []byte, t *Template, start, end int) []byte {
	in.fragments, _ = in.Fragments(in.fragments[:0], t, start, end)
	for _, f := range in.fragments {
		dst = append(append(dst, f.Text...), in.text[f.Start:f.End]...)
	}
	return dst
}

// A Fragment is some of a template's own text, and then a group: the inspected text from
// Start to End, which may be none.
type Fragment struct {
	Text       string
	Start, End int
}

// Fragments appends to dst the parts of what t makes of the match from start to end. It
// reports false if the match's groups could not be found, and are left empty, or if one is
// not in the inspected text, and is given as Text.
func (in *Inspector) Fragments(dst []Fragment, t *Template, start, end int) (_ []Fragment, ok bool) {
	if t.usesGroups && in.recalls(start, end) {
		return in.recalledFragments(dst, t, start)
	}
	in.groups = append(in.groups[:0], start, end)
	pattern, ok := 0, !t.usesGroups
	if t.usesGroups && in.refind(start) {
		pattern = in.which(start, end)
		if groups, err := in.matcher.Groups(in.groups[:0]); err == nil {
			in.groups, ok = groups, in.last.End == end
		}
	}
	for _, piece := range t.pieces {
		next, group := Fragment{Text: piece.text}, in.groupOf(piece, pattern)
		if group >= 0 && 2*group < len(in.groups) && in.groups[2*group] >= 0 {
			next.Start, next.End = in.groups[2*group], in.groups[2*group+1]
		}
		dst = append(dst, next)
	}
	return dst, ok
}

func (in *Inspector) recalledFragments(dst []Fragment, t *Template, start int) (_ []Fragment, ok bool) {
	ok = true
	for _, piece := range t.pieces {
		next := Fragment{Text: piece.text}
		if i := in.groupOf(piece, in.recalled.pattern); i >= 0 && i < len(in.recalled.groups) {
			g := in.recalled.groups[i]
			if from, to := start+g.at, start+g.at+len(g.text); from >= 0 && to <= len(in.text) && string(in.text[from:to]) == g.text {
				next.Start, next.End = from, to
			} else {
				next.Text, ok = next.Text+g.text, false
			}
		}
		dst = append(dst, next)
	}
	return dst, ok
}

// groupOf returns the number of the group that a piece stands for in a pattern, or -1.
func (in *Inspector) groupOf(piece piece, pattern int) int {
	if piece.name != "" {
		return in.pattern.parsed.GroupIndex(pattern, piece.name)
	}
	return piece.group
}

package literal

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/u16find/u16find/internal/simd"
)

// Describe returns one line, for people, about how f searches: the engine, its
// anchors with their positions in units, and how st, which may be nil, has had
// to adapt.
func (f *Finder) Describe(st *State) string {
	if st == nil {
		st = new(State)
	}
	caseless := ""
	if f.opts.Fold {
		caseless = ", caseless"
	}
	l := f.one
	switch {
	case f.set != nil:
		return f.set.Describe(&st.set)
	case len(f.each) > 0:
		return fmt.Sprintf("%v for each of %d needles%s", f.opts.Algorithm, len(f.each), caseless)
	case l == nil:
		return "no needle can match"
	case len(l.shape.Value) == 0:
		return "the empty needle matches everywhere"
	case !l.algorithm.filters():
		return l.algorithm.String() + caseless
	}

	line := simd.Name() + " anchor filter" + caseless + ", on " + l.describeProbes(&l.probes)
	if st.owner != l {
		return line
	}
	if n := st.tuning.reanchors; n > 0 {
		line += "; re-anchored " + times(n) + ", now on " + l.describeProbes(&st.probes)
	}
	if n := st.tuning.fallbacks; n > 0 {
		line += "; fell back to kmp " + times(n)
	}
	return line
}

func times(n int64) string {
	if n == 1 {
		return "once"
	}
	return strconv.FormatInt(n, 10) + " times"
}

func (l *literal) describeProbes(p *simd.Probes) string {
	var anchors []string
	for _, offset := range p.Offsets() {
		anchors = append(anchors, fmt.Sprintf("%s at %d", l.describeUnit(offset), offset/l.form.Size()))
	}
	return strings.Join(anchors, ", ")
}

// describeUnit names the character that the unit at the given offset is, or is
// part of.
func (l *literal) describeUnit(offset int) string {
	needle := l.shape.Value
	if f := l.folded; f != nil {
		needle = []byte(f.head)
		for _, r := range f.runes {
			all := spell(l.form, r)
			needle = append(needle, all.at(0)...)
		}
		needle = append(needle, f.tail...)
	}
	r, size := l.form.Decode(needle)
	for end := size; end <= offset; end += size {
		r, size = l.form.Decode(needle[end:])
	}
	switch {
	case r < 0:
		return fmt.Sprintf("byte %02X", -r)
	case size > l.form.Size():
		return "part of " + strconv.QuoteRune(r)
	}
	return strconv.QuoteRune(r)
}

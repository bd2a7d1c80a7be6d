package match

import (
	"sort"

	"github.com/u16find/u16find/internal/text"
)

// A List is a Matcher for matches that have been found already. One that
// crosses an edge of the Text is cut there, unless it is wide text in binary data, which
// belongs to the line that it starts in.
type List struct {
	Hits    []Hit // in order, and not overlapping
	Framing text.Framing
	text    Text
}

// Reset implements Matcher.
func (l *List) Reset(t Text) { l.text = t }

// FindLine implements Matcher.
func (l *List) FindLine(from int) (int, error) {
	hit, err := l.Find(from)
	return hit.Start, err
}

// Find implements Matcher.
func (l *List) Find(from int) (Hit, error) {
	i := sort.Search(len(l.Hits), func(i int) bool { return l.Hits[i].End > from || l.Hits[i].Start >= from })
	if i < len(l.Hits) && l.Hits[i].Start < from && l.Hits[i].WiderThan(l.Framing) {
		i++
	}
	if i == len(l.Hits) {
		return noHit, nil
	}
	hit := l.Hits[i]
	if !hit.WiderThan(l.Framing) {
		hit.Start, hit.End = max(hit.Start, from), min(hit.End, l.text.Hi)
	}
	if !l.text.Owns(hit.Start, l.Framing) {
		return noHit, nil
	}
	return hit, nil
}

// Explain implements Matcher.
func (l *List) Explain(*Report) {}

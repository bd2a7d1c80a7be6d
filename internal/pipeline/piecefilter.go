package pipeline

import (
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/render"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/text"
)

// A pieceFilter tells from its stored bytes that a piece has no line with a match.
type pieceFilter struct{ narrow, wide *literal.Finder }

// filterFor returns the filter for a format's pieces, or nil if there is none.
func (s *Searcher) filterFor(format *render.Format) *pieceFilter {
	if format.Verbatim == nil || !shortcut.On("unwanted-pieces") {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	filter, built := s.filters[format]
	if !built {
		filter = s.newPieceFilter(format)
		s.filters[format] = filter
	}
	return filter
}

func (s *Searcher) newPieceFilter(format *render.Format) *pieceFilter {
	q, p := s.query, s.query.Pattern
	// In each of these cases it matters what a line without a match holds.
	if q.Invert || q.Contiguous || q.Before > 0 || q.After > 0 || q.Record != nil || q.Indexes || q.MaxLine < DefaultMaxLine ||
		p.Reach() == match.ManyLines || p.MayFail() || len(p.List) == 0 {
		return nil
	}
	parts := make([]string, len(p.List))
	for i, needle := range p.List {
		if parts[i] = format.Verbatim(needle); parts[i] == "" {
			return nil
		}
	}
	return &pieceFilter{narrow: p.Filter(parts, text.UTF8), wide: p.Filter(parts, text.UTF16LE)}
}

// rulesOut may be called on nil.
func (f *pieceFilter) rulesOut(stored []byte) bool {
	lacks := func(finder *literal.Finder, data []byte) bool {
		start, _ := finder.Find(new(literal.State), data, 0)
		return start < 0
	}
	wide := func(data []byte) []byte { return data[:len(data)&^1] }
	return f != nil && len(stored) > 0 && lacks(f.wide, wide(stored)) && lacks(f.wide, wide(stored[1:])) && lacks(f.narrow, stored)
}

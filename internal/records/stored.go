package records

import "github.com/u16find/u16find/internal/match"

// Stored returns the text that the page's lines were taken from, before any conversion.
// Unless Result.Mended is set in the end, its bytes are those of the input.
func (p *Page) Stored() *match.Text { return &p.part.Text }

// Position returns where the Data of Stored has an input offset, of one of the page's lines
// or spans.
func (p *Page) Position(offset int64) int {
	if p.part.Offsets != nil {
		return p.part.position(offset)
	}
	return p.part.Text.Lo + int(offset-p.part.Offset)
}

// IsPiece reports whether the page has only a piece of a long line.
func (p *Page) IsPiece() bool { return p.part.Continues || p.part.Unfinished }

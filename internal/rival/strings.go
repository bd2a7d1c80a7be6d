package rival

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/render/extract"
	"github.com/u16find/u16find/internal/text"
)

// listsStrings reports whether a run of encoding e is searched as the list of its strings.
func (p *Plan) listsStrings(e charset.Encoding) bool { return e == charset.Binary && p.Spec().Strings }

// countsBesideStrings judges a hit in binary data of which only the strings are searched.
// They never overlap, so a neighbour or the other byte order may take a letter of the hit.
func (n *Net) countsBesideStrings(h match.Hit, run *detect.Run) bool {
	s := n.candidate(h, run)
	if h.End-h.Start < beyondChance || h.Start < s.floor {
		return false
	}
	n.convert(&s, h.Start, h.End)
	return utf8.RuneCount(n.converted) >= extract.MinChars && !n.isListed(&s) && n.confirms(&s)
}

// isListed reports whether the strings that a hit touches hold a needle.
func (n *Net) isListed(s *candidate) bool {
	base := n.stretch.Base
	pager := n.plan.Pager(n.selection.Readings(), n.stretch.Head, true)
	found, _ := extract.NewSplitter(n.plan.Alphabet(), pager, base+int64(s.floor)).Split(nil, s.data[s.floor:], true)
	n.converted = n.converted[:0]
	for _, one := range found {
		start := int(one.Offset - base)
		if start >= s.End || start+one.Len <= s.Start {
			continue
		}
		n.converted = one.Encoding.AppendUTF8(n.converted, s.data[start:start+one.Len])
		if !one.Unfinished {
			n.converted = append(n.converted, '\n')
		}
	}
	if n.listed == nil {
		n.listed = n.plan.finders[text.UTF8]().NewScanner(false)
	}
	n.listed.Reset(n.converted)
	at, _ := n.listed.Find(0)
	return at >= 0
}

package print

import (
	"unicode/utf8"
)

// ellipsis marks where a long line has been cut.
const ellipsis = "…"

// owesEllipsis is lineState.owed after a match that has been cut itself. Whatever
// comes next marks the cut, so that it is marked only once.
const owesEllipsis = -1

// appendExcerpt prints a match of a long line, after as much of the text since
// the last one as makes an excerpt of Options.MaxColumns characters around each.
func (f *formatter) appendExcerpt(between, match []byte, endsLine bool) {
	state, limit := &f.line, f.opts.MaxColumns
	kept := match[:afterChars(match, limit)]
	room := limit - utf8.RuneCount(kept)
	after := 0
	if state.hasSpan {
		after = afterChars(between, state.owed)
	}
	if before := beforeChars(between, room/2); before > after || state.owed == owesEllipsis {
		f.appendText(between[:after], &ink{})
		f.buffer, between = append(f.buffer, ellipsis...), between[before:]
	}
	f.appendText(between, &ink{})
	f.appendText(kept, &f.style.match[state.head.kind])
	state.owed, state.hasSpan = room-room/2, true
	switch {
	case len(kept) == len(match):
	case endsLine:
		f.buffer = append(f.buffer, ellipsis...)
	default:
		state.owed = owesEllipsis
	}
}

// beforeChars returns the offset of the last n characters of text, or 0.
func beforeChars(text []byte, n int) int {
	for ; n > 0 && len(text) > 0; n-- {
		_, size := utf8.DecodeLastRune(text)
		text = text[:len(text)-size]
	}
	return len(text)
}

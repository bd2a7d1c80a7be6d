package pipeline

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/match"
)

// split is Splitter.Split, but does not end the runs inside a long wide string of binary data.
// It goes on to that string's end or, if that is yet to come, stops before its start.
func (j *job) split(runs []detect.Run, data []byte, from detect.State, goal int, end detect.End) ([]detect.Run, detect.State) {
	// What a pipe holds at a time is chance, and waiting for a whole buffer would hold its lines up.
	buffers := detect.Buffers{Size: j.query.BinaryBuffer, OnlyFirst: j.in.Live || j.query.BinaryHead > 0}
	for reached, retreats := 0, false; ; {
		found, to := buffers.Split(&j.splitter, runs, data, from, goal, end)
		cut := int(to.Offset() - from.Offset())
		if to.Encoding() != charset.Binary || cut == 0 || cut == len(data) || cut > match.LongestString {
			return found, to
		}
		lo, hi := j.query.Pattern.LongString(data[:min(len(data), cut+match.LongestString)], cut)
		switch margin := j.query.Margin(charset.Binary, false); {
		case lo >= cut || hi <= cut || hi-lo >= match.LongestString:
			return found, to
		case !retreats && cut > reached && (end != detect.More || hi+2*margin <= len(data)):
			goal, reached = hi, cut
		case end == detect.More && lo+margin <= len(data):
			data, retreats = data[:lo+margin-1], true
		default:
			return found, to
		}
	}
}

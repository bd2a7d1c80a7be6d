package detect

// SplitPlain is a short cut through Split for a caller who has read data, which
// starts at st.Offset, and found it plain: no byte outside 1 to 0xEE in UTF-8, no
// unit outside 1 to 0x8FF in UTF-16. It returns a run of as many lines as that
// settles, which may be none, and the state after them.
func (s *Splitter) SplitPlain(data []byte, st State) (Run, State) {
	run := Run{Offset: st.offset, Encoding: st.encoding, Plain: true}
	if st != (State{offset: st.offset, encoding: st.encoding}) || st.encoding != UTF8 && st.encoding.UnitSize() != 2 {
		return run, st
	}
	n, f := len(data)-2, s.framing(st.encoding)
	if st.encoding == UTF8 {
		n -= horizon
	}
	text := data[:f.Whole(max(n, 0))]
	if run.Len = f.FirstLong(text, 0, longLine); run.Len < 0 {
		run.Len = f.Start(text, 0, len(text))
	}
	st.offset += int64(run.Len)
	return run, st
}

// Encoding returns the encoding of the last run, or Auto at the start.
func (st State) Encoding() Encoding { return st.encoding }

package detect

// GuessReach is more than Guess looks at on either side of its target.
const GuessReach = 2*replaySpan + 4*longLine

// GuessIn is Guess for a window of the input that starts at offset base, after
// like and at least GuessReach before at.
func (s *Splitter) GuessIn(window []byte, base, at int64, like State) State {
	return s.Guess(window, int(at-base), like.shifted(-base)).shifted(base)
}

// shifted returns st as it would be with n more bytes before it.
func (st State) shifted(n int64) State {
	st.offset += n
	if st.settled != 0 {
		st.settled += n
	}
	if st.formerUntil != 0 {
		st.formerUntil += n
	}
	return st
}

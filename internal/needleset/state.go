package needleset

// State is what one goroutine has learnt about the text. The zero value is ready.
// It steers speed only and holds no positions, so it may go from text to text.
type State struct {
	Candidates      int64 // places that passed the filter
	FalseCandidates int64 // those among them where no needle matched

	level     int // steps taken from the cheapest filter to the most selective
	debt      int // bytes that must pass to pay for recent false candidates
	age       int // bytes passed at this level
	handovers int64

	lanes laneBuffer // scratch
}

const (
	// A false candidate costs about as much as one more probe over probePrice
	// bytes, or as the hashed filter over hashPrice bytes.
	probePrice, hashPrice = 2048, 64

	// burst is how many false candidates in a row are put down to chance.
	burst = 32

	// retry is the number of bytes after which the cheapest filter is tried
	// again. Climbing back takes a few bursts, under 1% of the time for these.
	retry = 16 << 20
)

// probes returns how many Teddy probes to use. Above maxProbes it asks for the
// hashed filter.
func (st *State) probes() int { return minProbes + st.level }

func (st *State) advance(bytes int) {
	st.debt = max(0, st.debt-bytes)
	if st.age += min(bytes, retry); st.age >= retry {
		st.level, st.debt, st.age = 0, 0, 0
	}
}

func (st *State) falseCandidate() {
	st.FalseCandidates++
	price := probePrice
	switch probes := st.probes(); {
	case probes > maxProbes:
		return
	case probes == maxProbes:
		price = hashPrice
	}
	if st.debt += price; st.debt > burst*price {
		st.level, st.debt, st.age = st.level+1, 0, 0
	}
}

package prefilter

const (
	// Burst is how many false candidates in a row are put down to chance: enough
	// that an odd line does not condemn a filter, and about a microsecond of waste.
	Burst = 32

	// Level 0 is tried again after a rest, in case the text has changed. Each
	// rest is twice the last, so text that stays hard wastes under 1% on trials.
	firstRest, restDoublings = 512 << 10, 5
)

// A Backoff judges a filter by the text that it meets. The zero value is ready.
//
// An engine orders its ways to search by levels, from 0, which is the fastest
// while its filter seldom fires, to those that firing harms less. Waste runs up a
// debt, which the bytes searched pay off. Too much debt moves up one level.
type Backoff struct {
	level int
	debt  int64
	age   int64 // bytes searched at this level
	rests uint8 // that have ended since level 0 last did well
}

// Level returns how many steps back the engine should take. It has no upper limit.
func (b *Backoff) Level() int { return b.level }

// Advance notes that some bytes were searched, at whatever level. It reports
// whether that has ended a rest, so that the level is 0 again.
func (b *Backoff) Advance(bytes int) bool {
	b.debt = max(0, b.debt-int64(bytes))
	b.age += int64(bytes)
	if b.age < firstRest<<b.rests {
		return false
	}
	rested := b.level > 0
	if rested {
		*b = Backoff{rests: min(b.rests+1, restDoublings)}
	} else {
		b.age, b.rests = 0, 0
	}
	return rested
}

// Miss notes a false candidate, and reports whether the level has risen. The
// price is the mean distance between them, in bytes, below which the next level
// is the faster.
func (b *Backoff) Miss(price int) bool { return b.Spend(price, Burst*price) }

// Spend is Miss for waste of any size. The level rises if the debt exceeds credit.
func (b *Backoff) Spend(cost, credit int) bool {
	b.debt += int64(cost)
	if b.debt <= int64(credit) {
		return false
	}
	b.level, b.debt, b.age = b.level+1, 0, 0
	return true
}

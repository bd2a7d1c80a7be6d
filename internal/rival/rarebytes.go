package rival

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

const (
	sampleLen = 2 << 10 // bytes that are counted to choose rareBytes

	// A byte is scarce if it turns up less than once in scarceGap bytes, where the
	// searches around it cost as much as one more pass. Its cost is then below common.
	scarceGap = 32 << 10
	common    = 256

	// crowding is the cost of a byte that makes the set slower to seek.
	crowding = 32

	// maxSingles is the most spellings that are faster sought one by one than together.
	maxSingles = 3

	// Rare bytes are chosen again if together they are not scarce. Each time, twice as
	// much input must pass before the next.
	firstReview = 64 << 10
	lastReview  = 16 << 20
)

// rareBytes is a set that holds a byte of every rival spelling of every needle, so
// that text with none of them hides nothing. They are chosen to be scarce in the text
// at hand: Russian in UTF-8 has no byte 0x04, and Chinese in UTF-16 no high byte 0xC4.
// A spelling with no scarce byte is left loose, to be sought everywhere.
type rareBytes struct {
	// highOnly makes them rare bytes among the high bytes of wide text. They then cover
	// neither twins nor hits in plain units.
	highOnly bool
	content  content // of the text, which may rule some spellings out

	set   simd.ByteSet
	least byte // no rare byte is smaller, nor is one that a loose spelling would have had

	// What is loose is sought as bytes, by these scanners. The forms of Unicode are among
	// those for several exact needles in 8-bit text, or else are sought for all needles at once.
	loose                  []*literal.Scanner
	looseForms             map[string][]charset.Encoding
	looseNarrow, looseWide bool

	costs          [256]int // of adding each byte to the set
	learned        [256]int // the part of that which comes from its time as a rare byte
	met            [256]int // how often it has been met since the last review
	review         int      // bytes until the choice is looked at again; 0 before the first
	passed, recent int      // bytes, and rare bytes among them, since the last review
}

// index returns the offset of the first rare byte from an offset on, or -1.
func (w *rareBytes) index(data []byte, from int) int {
	var i int
	if w.highOnly {
		i = w.set.IndexEven(data[from:])
	} else {
		i = w.set.Index(data[from:])
	}
	if i >= 0 {
		w.met[data[from+i]]++
		w.recent++
	}
	return offsetFrom(from, i)
}

// adapt prepares the set for data, which for highOnly starts with a high byte.
func (w *rareBytes) adapt(p *Plan, data []byte) {
	if w.passed >= w.review {
		if w.review == 0 || w.recent*scarceGap > w.passed {
			// A choice costs time for each needle, which the input must pay for.
			w.review = max(min(2*w.review, lastReview), firstReview, len(p.needles)<<10)
			w.price(data)
			w.choose(p)
		}
		w.passed, w.recent, w.met = 0, 0, [256]int{}
	}
	w.passed += len(data)
}

// price sets the costs from what has been met, from a sample of data and, for what that
// is too small to show, from what such text can hold.
func (w *rareBytes) price(data []byte) {
	const parts = 8
	for b := range w.costs {
		w.learned[b] = max(w.learned[b]*3/4, int(int64(w.met[b])*scarceGap*common/int64(w.passed+1)))
		w.costs[b] = w.learned[b] + w.likelihood(byte(b))
	}
	step := 1
	if w.highOnly {
		step = 2
	}
	for part := range parts {
		start := len(data) * part / parts &^ 1
		for at := start; at < min(start+sampleLen/parts, len(data)*(part+1)/parts); at += step {
			w.costs[data[at]] += common
		}
	}
}

// likelihood ranks a byte from 1 to 8 by how many texts have it.
func (w *rareBytes) likelihood(b byte) int {
	switch {
	case w.highOnly && (b <= 0x26 || b == 0x30 || b == 0xFF): // alphabets, symbols and kana
		return 8
	case w.highOnly && b >= 0x4E && b < 0xA0: // Han
		return 4
	case w.highOnly:
		return 1
	case b == '\t', b == '\n', b == '\r', b >= ' ' && b < utf8.RuneSelf:
		return 8
	case b >= utf8.RuneSelf && b < 0xC0, b == 0xC2, b == 0xC3, b == 0xE2:
		return 4
	case b > 0xC3 && b <= 0xF0:
		return 2
	}
	return 1
}

func (w *rareBytes) choose(p *Plan) {
	costs := w.costs
	loose := w.coverAll(p, common)
	together := 1
	if len(loose) > maxSingles {
		// A pass for many is due anyway, and takes the others for less than rare bytes do.
		w.costs = costs
		loose = w.coverAll(p, 0)
		together = len(loose)
	}
	w.loose = nil
	for group := range slices.Chunk(loose, together) {
		w.loose = append(w.loose, p.Filter(group, text.UTF8).NewScanner(false))
	}
}

// coverAll makes the set anew, and returns the spellings that are to be sought as bytes.
// Those have no rare byte that costs less than limit.
func (w *rareBytes) coverAll(p *Plan, limit int) (loose []string) {
	w.set, w.least, w.looseNarrow, w.looseWide, w.looseForms = simd.ByteSet{}, 0xFF, false, false, nil
	loose = w.coverUnicode(p, limit)
	var places []choice
	if p.converts {
		w.least = 0
		return loose
	}
	spellings := p.spellings()
	var key []byte
	for _, spelling := range spellings.all {
		if key = p.appendKey(key[:0], []byte(spelling)); w.content != anyBytes && spellings.pages[string(key)].Modal() {
			continue // plain text has no shift
		}
		places = p.bytePlaces(places[:0], spelling)
		if w.content.allows(places) && !w.coverNarrow(places, limit) {
			loose = append(loose, spelling)
		}
	}
	return loose
}

func (w *rareBytes) coverUnicode(p *Plan, limit int) (loose []string) {
	// In wide text the bytes would also be found in the run's own reading.
	asBytes := !w.highOnly && !p.Fold && len(p.needles) > 1
	if asBytes {
		w.looseForms = map[string][]charset.Encoding{}
	} else {
		limit = common
	}
	leave := func(needle string, e charset.Encoding, forAll *bool) {
		if !asBytes {
			*forAll = true
		} else if stored, ok := e.Encode(needle); ok {
			loose = append(loose, string(stored))
			w.looseForms[string(stored)] = append(w.looseForms[string(stored)], e)
		}
	}
	step := 1
	if w.highOnly {
		step = 2 // where it is no twin, a needle's low bytes fall on high ones
	}
	var places []choice
	for _, needle := range p.needles {
		places = p.widePlaces(places[:0], needle)
		if w.content.allowsWide(places) && !w.cover(places, 0, step, limit) {
			leave(needle, charset.UTF16LE, &w.looseWide)
			leave(needle, charset.UTF16BE, &w.looseWide)
		}
		if w.highOnly && !w.coverNarrow(p.narrowPlaces(places[:0], needle), limit) {
			leave(needle, charset.UTF8, &w.looseNarrow)
		}
	}
	return loose
}

// coverNarrow is cover for a spelling in 8-bit units, which may start at any byte.
func (w *rareBytes) coverNarrow(places []choice, limit int) bool {
	if !w.highOnly {
		return w.cover(places, 0, 1, limit)
	}
	even, odd := w.cover(places, 0, 2, limit), w.cover(places, 1, 2, limit)
	return even && odd
}

// cover adds the cheapest of the places that are step apart, from the first on. It
// reports false if none costs less than limit.
func (w *rareBytes) cover(places []choice, first, step, limit int) bool {
	if first >= len(places) {
		w.least = 0
		return false
	}
	best := places[first]
	for i := first + step; i < len(places); i += step {
		if w.cost(places[i]) < w.cost(best) {
			best = places[i]
		}
	}
	bytes := best.bytes[:best.n]
	w.least = min(w.least, slices.Min(bytes))
	if w.cost(best) >= limit {
		return false
	}
	for _, b := range bytes {
		w.set.Add(b)
		w.costs[b] = 0
	}
	return true
}

func (w *rareBytes) cost(c choice) int {
	cost := 0
	for _, b := range c.bytes[:c.n] {
		cost += w.costs[b]
		if w.set.Crowds(b) {
			cost += crowding
		}
	}
	return cost
}

package codepage

import (
	"cmp"
	"slices"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage/model"
)

const (
	// Bounds on what ASCII words count for a language, and against it. The second
	// is small because English surrounds text of every language in logs and code.
	maxHint, maxCounterHint = 14 * bit, 3 * bit
	// trial is how many bytes pick the model that is priced first.
	trial = 12
)

// A ranking holds for each page the cost of some text, handicap included.
type ranking struct {
	costs  [maxEncodings]cost
	models [maxEncodings]*model.Model // that gave each cost; nil for a page far behind
	best   charset.Encoding
	price  cost // of the evidence alone, by the best model
}

func (r *ranking) enter(m *model.Model, price, total cost) {
	if r.models[m.Page] != nil && r.costs[m.Page] <= total {
		return
	}
	if r.best == charset.Auto || total < r.costs[r.best] {
		r.best, r.price = m.Page, price
	}
	r.costs[m.Page], r.models[m.Page] = total, m
}

// rank prices the evidence by every model that comes within reach of the best.
func (c *Context) rank(r *ranking, e *evidence, w *words, reach cost) {
	all, text := models(), e.text()
	hints := hinter{words: w.text(), loneBytes: !e.hasRun}
	try := func(m *model.Model) {
		base, limit := c.handicaps[m.Page]+m.Prior, excluded
		if r.best != charset.Auto {
			limit = r.costs[r.best] + reach + hints.most(m)
		}
		if base >= limit {
			return
		}
		if price := m.Price(text, limit-base); base+price <= limit {
			r.enter(m, price, base+price-hints.hintFor(m))
		}
	}
	// A good first result lets most of the others give up early.
	if c.Decisive() {
		try(c.favourites[0])
	} else if leader := c.leader(text[:min(len(text), trial)]); leader != nil {
		try(leader)
	}
	// In a page that the context has ruled out, a line must start as that page's text would.
	// A stretch of lines may well start with an odd one.
	const look, slack = 16, 16 * bit
	var rough roughPrice
	prunes := c.Decisive() && reach < maxHandicap
	if prunes {
		rough.set(e, look)
	}
	for i := range all {
		m := &all[i]
		if !prunes || c.handicaps[m.Page] < maxHandicap ||
			c.handicaps[m.Page] < excluded && rough.within((m.Language.Typical+2*bit)*cost(max(rough.priced, look/2))+slack, i, m) {
			try(m)
		}
	}
}

func (c *Context) leader(text []byte) *model.Model {
	var leader *model.Model
	all, least := models(), excluded
	for i := range all {
		m := &all[i]
		if base := c.handicaps[m.Page] + m.Prior; base < least {
			if total := base + m.Price(text, least-base); total < least {
				leader, least = m, total
			}
		}
	}
	return leader
}

// A hinter says how much better than English a language explains some ASCII words.
type hinter struct {
	words     []byte
	english   cost
	loneBytes bool // the bytes beyond ASCII stand alone, as accents do

	language *model.Language // the last one asked about
	hint     cost
}

// most returns a bound on the hint for m that takes no pricing.
func (h *hinter) most(m *model.Model) cost {
	if !m.Language.Latin {
		return 0
	}
	return h.bound()
}

func (h *hinter) bound() cost { return min(cost(len(h.words))*bit, maxHint) }

func (h *hinter) hintFor(m *model.Model) cost {
	switch {
	case !m.Language.Latin && h.loneBytes:
		return -min(cost(len(h.words))*bit/2, maxHint)
	case !m.Language.Latin:
		return -min(cost(len(h.words))*bit/8, maxCounterHint)
	}
	if h.language == nil {
		h.english = models()[0].Price(h.words, excluded)
	}
	if m.Language != h.language {
		gain := (h.english - m.Price(h.words, excluded)) * 3 / 4
		h.language, h.hint = m.Language, min(max(gain, -maxCounterHint), h.bound())
	}
	return h.hint
}

// fits reports whether the evidence fits the best model.
func (r *ranking) fits(e *evidence) bool {
	return r.best != charset.Auto && fits(r.models[r.best], r.price, e.priced())
}

// fits reports whether m's price for some bytes is about that of its own text.
func fits(m *model.Model, price cost, bytes int) bool {
	// With this much slack, a page with the full handicap could hardly come close.
	const slack = maxHandicap - closeBy - 4*bit
	return price <= allowance(m)*cost(bytes)+slack
}

// allowance returns what each byte of m's own text may cost.
func allowance(m *model.Model) cost { return m.Language.Typical + bit*3/2 }

// doubt returns how much less being behind the best says than usual: the best may
// itself read poorly, or rest on one letter.
func (r *ranking) doubt(e *evidence) cost {
	if r.best == charset.Auto {
		return 0
	}
	doubt := max(r.price-r.models[r.best].Language.Typical*cost(e.priced()), 0)
	if e.priced() <= 2 {
		doubt += closeBy
	}
	return doubt
}

// behind returns how much more a page costs than the best, up to maxHandicap.
func (r *ranking) behind(page charset.Encoding) cost {
	if r.models[page] == nil {
		return maxHandicap
	}
	return min(r.costs[page]-r.costs[r.best], maxHandicap)
}

// appendClose appends the best page and those within margin of it, in order.
func (r *ranking) appendClose(pages []charset.Encoding, margin cost) []charset.Encoding {
	first := len(pages)
	for page, m := range &r.models {
		if m != nil && r.costs[page] <= r.costs[r.best]+margin {
			pages = append(pages, m.Page)
		}
	}
	slices.SortStableFunc(pages[first:], func(a, b charset.Encoding) int { return cmp.Compare(r.costs[a], r.costs[b]) })
	return pages
}

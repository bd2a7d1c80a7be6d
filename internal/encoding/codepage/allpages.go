package codepage

import (
	"sync/atomic"

	"github.com/u16find/u16find/internal/encoding/codepage/model"
)

// To rank some text takes every model through it, and most are soon far behind. So all
// single-byte models first price its start at once, side by side in the lanes of a few words.

const (
	lanes     = 8
	laneWords = 20 // room for all models
	lowLanes  = 0x00FF_00FF_00FF_00FF
)

// pairPrices holds each model's price for a byte after another.
type pairPrices [laneWords]uint64

// pricesByPair is filled in as pairs are met.
var pricesByPair [1 << 16]atomic.Pointer[pairPrices]

func pricesOf(a, b byte) *pairPrices {
	slot := &pricesByPair[int(a)<<8|int(b)]
	prices := slot.Load()
	if prices == nil {
		prices = new(pairPrices)
		for i, all := 0, models(); i < len(all); i++ {
			price, _ := all[i].PricePair(a, b)
			prices[i/lanes] |= uint64(min(max(price, 0), model.Impossible)) << (i % lanes * 8)
		}
		slot.Store(prices)
	}
	return prices
}

// A roughPrice is what every model makes of the start of some evidence, with no regard to
// the case of letters before the last.
type roughPrice struct {
	sums   [2]pairPrices // of the even and the odd lanes, in 16 bits
	text   []byte
	priced int
}

func (r *roughPrice) set(e *evidence, most int) {
	r.text = e.text()
	for i := 1; i < len(r.text); i++ {
		if r.priced == most {
			r.text = r.text[:i]
		} else if r.text[i-1] != gap && r.text[i] != gap {
			r.priced++
			for w, word := range pricesOf(r.text[i-1], r.text[i]) {
				r.sums[0][w] += word & lowLanes
				r.sums[1][w] += word >> 8 & lowLanes
			}
		}
	}
}

// within reports whether the price in m, which is the ith model, is at most limit.
func (r *roughPrice) within(limit cost, i int, m *model.Model) bool {
	if m.Pairs != nil {
		return m.Price(r.text, limit) <= limit
	}
	return cost(uint16(r.sums[i&1][uint(i)/lanes]>>(uint(i)%lanes/2*16))) <= limit
}

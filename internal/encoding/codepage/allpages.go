package codepage

import (
	"sync/atomic"

	"github.com/u16find/u16find/internal/encoding/codepage/model"
)

// A program has some hundred thousand strings that might be phrases, and to rank one takes
// every model through it. So all single-byte models first price it at once, side by side in
// the lanes of a few words.

const (
	lanes     = 8
	laneWords = 20 // room for all models
	lowLanes  = 0x00FF_00FF_00FF_00FF

	// roughLook is how many bytes are priced in that way, and roughSlack how much more they
	// may cost than a phrase does.
	roughLook, roughSlack = 16, 8 * bit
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

// mayBePhrase reports whether the start of some evidence reads well enough in any page.
func (c *Context) mayBePhrase(e *evidence) bool {
	var sums [2]pairPrices // of the even and the odd lanes, in 16 bits
	text, priced := e.text(), 0
	for i := 1; i < len(text); i++ {
		if priced == roughLook {
			text = text[:i]
		} else if text[i-1] != gap && text[i] != gap {
			priced++
			for w, word := range pricesOf(text[i-1], text[i]) {
				sums[0][w] += word & lowLanes
				sums[1][w] += word >> 8 & lowLanes
			}
		}
	}
	for i, all := 0, models(); i < len(all); i++ {
		m := &all[i]
		if c.handicaps[m.Page] == excluded {
			continue
		}
		limit := phraseLimit(m, priced) + roughSlack
		price := cost(uint16(sums[i&1][uint(i)/lanes] >> (uint(i) % lanes / 2 * 16)))
		if m.Pairs != nil {
			price = m.Price(text, limit)
		}
		if price <= limit {
			return true
		}
	}
	return false
}

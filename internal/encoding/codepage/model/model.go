// Package model is the statistics by which code pages are told apart, and the
// file that stores them.
//
// A language sorts characters into classes, and knows what it costs for one class
// to follow another. A Model applies a language to the bytes of one code page.
package model

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// A Cost is a negative logarithm of probability.
type Cost int32

// Bit is the cost of halving a probability.
const Bit Cost = 8

// The classes that are the same in every language.
const (
	Gap  = iota // stands for text left out, and costs nothing on either side
	Wide        // the lead byte of a code in Model.Pairs
)

// A Language holds the statistics of a language, whatever its code page.
type Language struct {
	Classes int
	Follows []byte // the cost of class b after class a is at a*Classes+b
	Typical Cost   // for each byte of its own text
	Latin   bool   // it has a class for each ASCII letter
}

// The trail bytes that Pairs covers.
const (
	FirstTrail = 0x30
	Trails     = 0x100 - FirstTrail
)

// Pairs holds the cost of each two-byte code, by lead byte from 0x80 and trail byte.
type Pairs [0x80 * Trails]byte

// Impossible is the cost of a code that the page does not have. It is finite,
// since real text gets cut and damaged.
const Impossible Cost = 255

// A Model prices bytes as text of one language in one code page.
type Model struct {
	Page     charset.Encoding
	Language *Language
	Prior    Cost       // of meeting this pairing at all
	Class    *[256]byte // of each byte
	Detail   *[256]byte // see Detail
	Pairs    *Pairs     // nil for a single-byte page
}

// Detail packs a character's case with the cost of picking it from its class.
func Detail(letterCase int, cost Cost) byte { return byte(min(cost, Impossible))&^3 | byte(letterCase) }

// Price returns the cost of text, in which a zero byte is a Gap. It may stop as
// soon as the cost is above limit.
func (m *Model) Price(text []byte, limit Cost) Cost {
	classes, follows, classOf, detailOf := m.Language.Classes, m.Language.Follows, m.Class, m.Detail
	var total Cost
	row, state := 0, betweenWords
	for i := 0; i < len(text) && total <= limit; i++ {
		b := text[i]
		class, detail := int(classOf[b]), detailOf[b]
		step := state.step(detail)
		if row != Gap {
			total += Cost(follows[row+class]) + Cost(detail&^3) + Cost(step.cost)
		}
		row, state = class*classes, step.next
		if class == Wide && i+1 < len(text) {
			i++
			total += m.Pairs.cost(b, text[i])
		}
	}
	return total
}

// PriceStart prices the start of a line as it is: the bytes beyond ASCII and the byte
// after each run of them, until most bytes have been counted. From least on it stops as
// soon as they cost no more than the language's own text does.
func (m *Model) PriceStart(line []byte, least, most int) (total Cost, counted int) {
	classes, follows, classOf, detailOf := m.Language.Classes, m.Language.Follows, m.Class, m.Detail
	last, row, state, typical := byte(' '), 0, betweenWords, m.Language.Typical
	for i := 0; i < len(line); i++ {
		b := line[i]
		if last < utf8.RuneSelf {
			if b < utf8.RuneSelf {
				last = b
				continue
			}
			row, state = int(classOf[last])*classes, state.step(Caseless).next.step(detailOf[last]).next
		}
		class, detail := int(classOf[b]), detailOf[b]
		step := state.step(detail)
		total += Cost(follows[row+class]) + Cost(detail&^3) + Cost(step.cost)
		last, row, state, counted = b, class*classes, step.next, counted+1
		if class == Wide && i+1 < len(line) {
			i, counted = i+1, counted+1
			total += m.Pairs.cost(b, line[i])
		}
		if counted >= least && (counted >= most || total <= typical*Cost(counted)) {
			break
		}
	}
	return total, counted
}

// PricePair prices two bytes with nothing known of what comes before: a code of two bytes,
// or else b after a. It returns how many bytes that counts, as PriceStart does.
func (m *Model) PricePair(a, b byte) (price Cost, counted int) {
	follows := func(a, b byte) Cost { return Cost(m.Language.Follows[int(a)*m.Language.Classes+int(b)]) }
	switch first, second := m.Class[a], m.Class[b]; {
	case a|b < utf8.RuneSelf:
		return 0, 0
	case first == Wide:
		return follows(Wide, Wide) + Cost(m.Detail[a]&^3) + m.Pairs.cost(a, b), 2
	case second == Wide: // whose own cost comes with its trail byte
		return follows(first, Wide) - follows(Wide, Wide), 0
	default:
		step := betweenWords.step(m.Detail[a]).next.step(m.Detail[b])
		return follows(first, second) + Cost(m.Detail[b]&^3) + Cost(step.cost), 1
	}
}

func (p *Pairs) cost(lead, trail byte) Cost {
	if trail < FirstTrail {
		return Impossible
	}
	return Cost(p[int(lead&0x7F)*Trails+int(trail-FirstTrail)])
}

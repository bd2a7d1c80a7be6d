package model

// The cases of a character.
const (
	Caseless = iota
	Lower
	Upper
)

// A caseState is what the case of the letters so far says of the next one. Text in
// capitals pays for that once, not for each letter. It would otherwise lose to a page
// that reads its bytes as small letters, as KOI8-R and windows-1251 do each other's.
type caseState uint8

const (
	betweenWords caseState = iota
	inSmall
	afterInitial
	inCapitals
	betweenCapitals // after a word in capitals
	afterNextInitial
)

type caseStep struct {
	next caseState
	cost uint8 // a Cost
}

// caseSteps holds what follows from a character of each case, in each state.
var caseSteps = [8][4]caseStep{
	betweenWords:     {Caseless: {betweenWords, 0}, Lower: {inSmall, 2}, Upper: {afterInitial, 16}},
	inSmall:          {Caseless: {betweenWords, 0}, Lower: {inSmall, 0}, Upper: {afterInitial, 72}},
	afterInitial:     {Caseless: {betweenWords, 0}, Lower: {inSmall, 5}, Upper: {inCapitals, 6}},
	inCapitals:       {Caseless: {betweenCapitals, 0}, Lower: {inSmall, 40}, Upper: {inCapitals, 0}},
	betweenCapitals:  {Caseless: {betweenCapitals, 0}, Lower: {inSmall, 12}, Upper: {afterNextInitial, 4}},
	afterNextInitial: {Caseless: {betweenCapitals, 0}, Lower: {inSmall, 16}, Upper: {inCapitals, 1}},
}

// step takes a character by its Detail.
func (s caseState) step(detail byte) caseStep { return caseSteps[s&7][detail&3] }

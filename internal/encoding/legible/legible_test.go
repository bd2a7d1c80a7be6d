package legible

import (
	"math/rand/v2"
	"testing"

	"github.com/u16find/u16find/internal/text"
)

func stored(form text.Form, s string) []byte {
	var data []byte
	for _, r := range s {
		data = form.AppendRune(data, r)
	}
	return data
}

func TestFaults(t *testing.T) {
	for s, want := range map[string]int{
		"Größe: 5 €\t😀\r\n": 0, "Windows系统を": 0, "Ошибка (error)": 0, "नमस्ते।": 0,
		"∀∂∃": 1, "Cистема": 1, "ģʽ": 1, "markeѲ": 2, "a\x01": 2, "\uE000": 2,
	} {
		for _, form := range []text.Form{text.UTF8, text.UTF16LE, text.UTF16BE} {
			if got := Faults(form, stored(form, s)); got != want {
				t.Errorf("%q in form %d has %d faults, want %d", s, form, got, want)
			}
		}
	}
}

func TestFluent(t *testing.T) {
	for _, form := range []text.Form{text.UTF8, text.UTF16LE, text.UTF16BE} {
		size := func(s string) int { return len(stored(form, s)) }
		data := stored(form, "\x01\x02😀 the word isя")
		start, end := Fluent(form, data, size("\x01\x02😀 the "), size("\x01\x02😀 the word"))
		if start != size("\x01\x02") || end != size("\x01\x02😀 the word is") {
			t.Errorf("form %d: got %d to %d", form, start, end)
		}
	}
}

// The marks may be too many, but must hold every unit of the alphabet, across blocks too.
func TestPrefilterFindsEveryUnit(t *testing.T) {
	rng, a := rand.New(rand.NewPCG(1, 1)), NewAlphabet()
	a.Name('海', '海')
	data := make([]byte, 3*blockBytes+17)
	for i := range data {
		data[i] = byte(rng.Uint32() >> rng.IntN(32))
	}
	for _, form := range []text.Form{text.UTF16LE, text.UTF16BE} {
		prefilter := Prefilter{Mark: func(starts *Marks, block []byte) {
			if form.BigEndian() {
				a.MarkUnits(new(Marks), starts, block)
			} else {
				a.MarkUnits(starts, new(Marks), block)
			}
		}}
		prefilter.Reset(data)
		for at := range data {
			if unit := unitAt(form, data, at); a.Has(unit) && prefilter.Next(at) != at {
				t.Fatalf("form %d: %U at %d is not marked", form, unit, at)
			}
		}
	}
}

func TestClassify(t *testing.T) {
	for r, want := range map[rune]Class{
		'a': {Latin, Everyday, 11}, '\n': {Neutral, Everyday, 8}, 0x1B: {Neutral, Rare, UnusualCost}, 1: {Neutral, Invalid, ControlCost},
		'的': {Eastern, Everyday, 22}, '龘': {Eastern, Rare, RareCost}, '😀': {Neutral, Everyday, EverydayCost},
		0xE000: {Neutral, Invalid, InvalidCost}, 0x0A0D: {Unsorted, Invalid, InvalidCost}, -1: {Unsorted, Invalid, InvalidCost},
	} {
		if got := Classify(r); got != want {
			t.Errorf("%U is %+v, want %+v", r, got, want)
		}
	}
	letters := []rune("aαяաאبაकকਕકகกཀሀក")
	for i, r := range letters {
		for j, other := range letters {
			if got := Classify(r).Script.Clashes(Classify(other).Script); got != (i != j) {
				t.Errorf("%c clashes with %c: %v", r, other, got)
			}
		}
	}
}

package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// The layout of simd.Probes, which a test there checks.
const (
	maxProbes   = 4
	offsetField = 0
	valueField  = 32
	maskField   = 48
	countField  = 64
	wideField   = 65
	maskedField = 66
)

// filter is the generator's state: the registers that every loop shares.
type filter struct {
	probes, text, pos, until reg.Register
}

// variant is one loop, with the registers that hold its anchors.
type variant struct {
	filter
	wide, masked bool
	count        int
	base         []reg.Register // the text, shifted by each anchor's offset
	value, mask  []reg.VecVirtual
}

// collect emits the kernel of simd.Probes. It has a loop for each unit size, each number of
// anchors, and with and without masks, so that a search pays only for what its needle needs.
func collect() {
	TEXT("collect", NOSPLIT, "func(p *byte, text *byte, from, until int, found *int, room int) (left int)")
	f := filter{
		probes: Load(Param("p"), GP64()),
		text:   Load(Param("text"), GP64()),
		pos:    Load(Param("from"), GP64()),
		until:  Load(Param("until"), GP64()),
	}
	Store(Load(Param("room"), GP64()), ReturnIndex(0))
	f.branch(wideField, 0, "wide", func(wide bool) {
		f.branch(maskedField, 0, variant{wide: wide, masked: true}.label("any"), func(masked bool) {
			for count := 1; count <= maxProbes; count++ {
				v := variant{filter: f, wide: wide, masked: masked, count: count}
				if count == maxProbes {
					v.emit()
					break
				}
				f.branch(countField, count, v.label("more"), func(more bool) {
					if !more {
						v.emit()
					}
				})
			}
		})
	})
	Label("done")
	finish()
}

// branch emits arm(false) for when a byte of the probes has the given value, and
// then arm(true) under the label for when it has not. An arm never falls through.
func (f filter) branch(field, value int, label string, arm func(differs bool)) {
	CMPB(f.field(field), U8(value))
	JNE(LabelRef(label))
	arm(false)
	Label(label)
	arm(true)
}

func (f filter) field(offset int) Mem { return Mem{Base: f.probes, Disp: offset} }

func (v variant) size() int {
	if v.wide {
		return 2
	}
	return 1
}

func (v variant) label(name string) string {
	kind := "exact"
	if v.masked {
		kind = "masked"
	}
	return fmt.Sprintf("%s%d_%d_%s", kind, 8*v.size(), v.count, name)
}

func (v variant) ref(name string) LabelRef { return LabelRef(v.label(name)) }

func (v variant) emit() {
	for i := range v.count {
		base, value := GP64(), YMM()
		MOVQ(v.field(offsetField+8*i), base)
		ADDQ(v.text, base)
		VPBROADCASTD(v.field(valueField+4*i), value)
		v.base, v.value = append(v.base, base), append(v.value, value)
		if v.masked {
			mask := YMM()
			VPBROADCASTD(v.field(maskField+4*i), mask)
			v.mask = append(v.mask, mask)
		}
	}
	v.blocks()
	v.windows()
}

// passing returns all ones in the lanes of the positions that pass every anchor.
func (v variant) passing(pos reg.Register, disp int) reg.VecVirtual {
	equal := VPCMPEQB
	if v.wide {
		equal = VPCMPEQW
	}
	var all reg.VecVirtual
	for i := range v.count {
		one := YMM()
		var units Op = Mem{Base: v.base[i], Index: pos, Scale: 1, Disp: disp}
		if v.masked {
			VPOR(units, v.mask[i], one)
			units = one
		}
		equal(units, v.value[i], one)
		if i == 0 {
			all = one
		} else {
			VPAND(one, all, all)
		}
	}
	return all
}

// blocks emits the main loop, which runs while a whole block is left. A block's results fit in
// two 64-bit masks, so a hit is located without another branch.
func (v variant) blocks() {
	const cacheLine = 64
	last, next := GP64(), GP64()
	LEAQ(Mem{Base: v.until, Disp: -stride}, last)
	CMPQ(v.pos, last)
	JGT(v.ref("windows"))

	Comment("Step back once, by whole units, to align the first anchor's loads.")
	skew := GP64()
	LEAQ(Mem{Base: v.base[0], Index: v.pos, Scale: 1}, skew)
	ANDQ(U8(cacheLine-v.size()), skew)
	LEAQ(Mem{Base: v.pos, Disp: stride}, next)
	SUBQ(skew, next)

	Label(v.label("block"))
	Comment("The text is in cache and memory idle, so fetch the start of what is searched next.")
	ahead := GP64()
	MOVQ(v.pos, ahead)
	SHRQ(U8(2), ahead)
	ADDQ(v.until, ahead)
	PREFETCHT1(Mem{Base: v.text, Index: ahead, Scale: 1})
	var passed [stride / vector]reg.VecVirtual
	for i := range passed {
		passed[i] = v.passing(v.pos, i*vector)
	}
	testMask(reduce(VPOR, passed))
	JNZ(v.ref("locate"))
	Label(v.label("advance"))
	MOVQ(next, v.pos)
	ADDQ(U32(stride), next)
	CMPQ(v.pos, last)
	JLE(v.ref("block"))
	JMP(v.ref("windows"))

	Label(v.label("locate"))
	Comment("No stepping back now, or a candidate would be listed twice.")
	LEAQ(Mem{Base: v.pos, Disp: stride}, next)
	v.listAll(bitsOf(passed[0], passed[1]), bitsOf(passed[2], passed[3]))
}

// listAll emits the loop that lists a block's candidates, whose bits are in low and high.
func (v variant) listAll(low, high reg.Register) {
	Label(v.label("candidate"))
	at, scratch := GP64(), GP64()
	TZCNTQ(high, scratch)
	ADDQ(U8(2*vector), scratch)
	TZCNTQ(low, at)
	CMOVQCS(scratch, at)
	ADDQ(v.pos, at)
	listPosition(at, scratch)

	Comment("Clear the candidate, which has a bit for each of its bytes.")
	MOVQ(high, scratch)
	for range v.size() {
		BLSRQ(scratch, scratch)
	}
	TESTQ(low, low)
	CMOVQEQ(scratch, high)
	for range v.size() {
		BLSRQ(low, low)
	}
	MOVQ(low, scratch)
	ORQ(high, scratch)
	JNZ(v.ref("candidate"))
	JMP(v.ref("advance"))
}

// windows emits the loop for the rest, a vector at a time. The last window is
// moved back to end at until, and the positions before pos are shifted out.
func (v variant) windows() {
	Label(v.label("windows"))
	CMPQ(v.pos, v.until)
	JGE(LabelRef("done"))
	start, early, hits := GP64(), GP64(), GP64()
	LEAQ(Mem{Base: v.until, Disp: -vector}, start)
	CMPQ(v.pos, start)
	CMOVQLT(v.pos, start)
	VPMOVMSKB(v.passing(start, 0), hits.As32())
	MOVQ(v.pos, early)
	SUBQ(start, early)
	ADDQ(U8(vector), v.pos)
	SHRXQ(early, hits, hits)
	TZCNTQ(hits, hits)
	JCS(v.ref("windows"))
	LEAQ(Mem{Base: v.pos, Index: hits, Scale: 1, Disp: -vector}, hits)
	listPosition(hits, early)
	LEAQ(Mem{Base: hits, Disp: v.size()}, v.pos)
	JMP(v.ref("windows"))
}

// listPosition appends a position to found, and returns to Go if that fills it.
func listPosition(pos, scratch reg.Register) {
	const wordSize = 8
	Load(Param("found"), scratch)
	MOVQ(pos, Mem{Base: scratch})
	ADDQ(U8(wordSize), slot(Param("found")))
	DECQ(slot(ReturnIndex(0)))
	JZ(LabelRef("done"))
}

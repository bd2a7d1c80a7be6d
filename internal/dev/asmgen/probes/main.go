// Command probes generates the AVX2 kernel of simd.Probes.
//
// One function holds a loop for each unit size, each number of anchors, and
// with and without masks, so that a search pays only for what its needle needs.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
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

const (
	vector = 32
	// A block is the vectors that share one branch. Their results fit in two
	// 64-bit masks, so a hit is located without another branch.
	blockVectors = 4
	block        = blockVectors * vector
	cacheLine    = 64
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

func main() {
	build.ConstraintExpr("!purego")
	build.TEXT("collect", build.NOSPLIT, "func(p *byte, text *byte, from, until int, found *int, room int) (left int)")
	f := filter{
		probes: build.Load(build.Param("p"), build.GP64()),
		text:   build.Load(build.Param("text"), build.GP64()),
		pos:    build.Load(build.Param("from"), build.GP64()),
		until:  build.Load(build.Param("until"), build.GP64()),
	}
	build.Store(build.Load(build.Param("room"), build.GP64()), build.ReturnIndex(0))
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
	build.Label("done")
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

// branch emits arm(false) for when a byte of the probes has the given value, and
// then arm(true) under the label for when it has not. An arm never falls through.
func (f filter) branch(field, value int, label string, arm func(differs bool)) {
	build.CMPB(f.field(field), operand.U8(value))
	build.JNE(operand.LabelRef(label))
	arm(false)
	build.Label(label)
	arm(true)
}

func (f filter) field(offset int) operand.Mem { return operand.Mem{Base: f.probes, Disp: offset} }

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

func (v variant) ref(name string) operand.LabelRef { return operand.LabelRef(v.label(name)) }

func (v variant) emit() {
	for i := range v.count {
		base, value := build.GP64(), build.YMM()
		build.MOVQ(v.field(offsetField+8*i), base)
		build.ADDQ(v.text, base)
		build.VPBROADCASTD(v.field(valueField+4*i), value)
		v.base, v.value = append(v.base, base), append(v.value, value)
		if v.masked {
			mask := build.YMM()
			build.VPBROADCASTD(v.field(maskField+4*i), mask)
			v.mask = append(v.mask, mask)
		}
	}
	v.blocks()
	v.windows()
}

// passing returns all ones in the lanes of the positions that pass every anchor.
func (v variant) passing(pos reg.Register, disp int) reg.VecVirtual {
	equal := build.VPCMPEQB
	if v.wide {
		equal = build.VPCMPEQW
	}
	var all reg.VecVirtual
	for i := range v.count {
		one := build.YMM()
		var units operand.Op = operand.Mem{Base: v.base[i], Index: pos, Scale: 1, Disp: disp}
		if v.masked {
			build.VPOR(units, v.mask[i], one)
			units = one
		}
		equal(units, v.value[i], one)
		if i == 0 {
			all = one
		} else {
			build.VPAND(one, all, all)
		}
	}
	return all
}

// blocks emits the main loop, which runs while a whole block is left.
func (v variant) blocks() {
	last, next := build.GP64(), build.GP64()
	build.LEAQ(operand.Mem{Base: v.until, Disp: -block}, last)
	build.CMPQ(v.pos, last)
	build.JGT(v.ref("windows"))

	build.Comment("Step back once, by whole units, to align the first anchor's loads.")
	skew := build.GP64()
	build.LEAQ(operand.Mem{Base: v.base[0], Index: v.pos, Scale: 1}, skew)
	build.ANDQ(operand.U8(cacheLine-v.size()), skew)
	build.LEAQ(operand.Mem{Base: v.pos, Disp: block}, next)
	build.SUBQ(skew, next)

	build.Label(v.label("block"))
	var passed [blockVectors]reg.VecVirtual
	for i := range passed {
		passed[i] = v.passing(v.pos, i*vector)
	}
	low, high, hits := build.YMM(), build.YMM(), build.GP32()
	build.VPOR(passed[0], passed[1], low)
	build.VPOR(passed[2], passed[3], high)
	build.VPOR(low, high, low)
	build.VPMOVMSKB(low, hits)
	build.TESTL(hits, hits)
	build.JNZ(v.ref("locate"))
	build.Label(v.label("advance"))
	build.MOVQ(next, v.pos)
	build.ADDQ(operand.U32(block), next)
	build.CMPQ(v.pos, last)
	build.JLE(v.ref("block"))
	build.JMP(v.ref("windows"))

	build.Label(v.label("locate"))
	build.Comment("No stepping back now, or a candidate would be listed twice.")
	build.LEAQ(operand.Mem{Base: v.pos, Disp: block}, next)
	v.listAll(bitsOf(passed[0], passed[1]), bitsOf(passed[2], passed[3]))
}

// listAll emits the loop that lists a block's candidates, whose bits are in low and high.
func (v variant) listAll(low, high reg.Register) {
	build.Label(v.label("candidate"))
	at, scratch := build.GP64(), build.GP64()
	build.TZCNTQ(high, scratch)
	build.ADDQ(operand.U8(2*vector), scratch)
	build.TZCNTQ(low, at)
	build.CMOVQCS(scratch, at)
	build.ADDQ(v.pos, at)
	list(at, scratch)

	build.Comment("Clear the candidate, which has a bit for each of its bytes.")
	build.MOVQ(high, scratch)
	for range v.size() {
		build.BLSRQ(scratch, scratch)
	}
	build.TESTQ(low, low)
	build.CMOVQEQ(scratch, high)
	for range v.size() {
		build.BLSRQ(low, low)
	}
	build.MOVQ(low, scratch)
	build.ORQ(high, scratch)
	build.JNZ(v.ref("candidate"))
	build.JMP(v.ref("advance"))
}

func address(c gotypes.Component) operand.Mem {
	b, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return b.Addr
}

// bitsOf returns a bit for each byte of two vectors.
func bitsOf(a, b reg.VecVirtual) reg.GPVirtual {
	low, high := build.GP64(), build.GP64()
	build.VPMOVMSKB(a, low.As32())
	build.VPMOVMSKB(b, high.As32())
	build.SHLQ(operand.U8(vector), high)
	build.ORQ(high, low)
	return low
}

// windows emits the loop for the rest, a vector at a time. The last window is
// moved back to end at until, and the positions before pos are shifted out.
func (v variant) windows() {
	build.Label(v.label("windows"))
	build.CMPQ(v.pos, v.until)
	build.JGE(operand.LabelRef("done"))
	start, early, hits := build.GP64(), build.GP64(), build.GP64()
	build.LEAQ(operand.Mem{Base: v.until, Disp: -vector}, start)
	build.CMPQ(v.pos, start)
	build.CMOVQLT(v.pos, start)
	build.VPMOVMSKB(v.passing(start, 0), hits.As32())
	build.MOVQ(v.pos, early)
	build.SUBQ(start, early)
	build.ADDQ(operand.U8(vector), v.pos)
	build.SHRXQ(early, hits, hits)
	build.TZCNTQ(hits, hits)
	build.JCS(v.ref("windows"))
	build.LEAQ(operand.Mem{Base: v.pos, Index: hits, Scale: 1, Disp: -vector}, hits)
	list(hits, early)
	build.LEAQ(operand.Mem{Base: hits, Disp: v.size()}, v.pos)
	build.JMP(v.ref("windows"))
}

// list appends a position to found, and returns to Go if that fills it.
func list(pos, scratch reg.Register) {
	const wordSize = 8
	build.Load(build.Param("found"), scratch)
	build.MOVQ(pos, operand.Mem{Base: scratch})
	build.ADDQ(operand.U8(wordSize), address(build.Param("found")))
	build.DECQ(address(build.ReturnIndex(0)))
	build.JZ(operand.LabelRef("done"))
}

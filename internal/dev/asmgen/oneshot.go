package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// An anchor is one unit of the needle, and the text shifted by its offset.
type anchor struct {
	base  reg.Register
	value reg.VecVirtual
}

func oneShot() {
	TEXT("oneShot", NOSPLIT, "func(text *byte, until int, needle *byte, last, size int) (pos int, match bool)")
	CMPQ(Load(Param("size"), GP64()), U8(1))
	JEQ(LabelRef("narrow"))
	oneShotLoops(2, VPBROADCASTW, VPCMPEQW)
	Label("narrow")
	oneShotLoops(1, VPBROADCASTB, VPCMPEQB)
}

// oneShotLoops emits two loops. One tests a vector at a time and can locate a hit. The
// other only skips blocks, on the needle's ends alone for as long as they suffice.
func oneShotLoops(size int, broadcast, equal func(...Op)) {
	// The processor's own prefetching from its second-level cache cannot keep up. Asking for
	// every other line is enough, and leaves more room for the loads.
	const ahead = 512
	label := func(name string) string { return fmt.Sprint(name, 8*size) }
	anchors := loadAnchors(size, broadcast)
	until := Load(Param("until"), GP64())
	pos, careful, lastWindow, lastBlock, hits := GP64(), GP64(), GP64(), GP64(), GP64()
	XORL(pos.As32(), pos.As32())
	XORL(careful.As32(), careful.As32())
	LEAQ(Mem{Base: until, Disp: -vector}, lastWindow)
	LEAQ(Mem{Base: until, Disp: -stride}, lastBlock)

	// narrow returns the lanes of passed, which may be nil, that pass some more anchors.
	narrow := func(passed reg.VecVirtual, anchors []anchor, disp int) reg.VecVirtual {
		for _, a := range anchors {
			one := YMM()
			equal(Mem{Base: a.base, Index: pos, Scale: 1, Disp: disp}, a.value, one)
			if passed != nil {
				VPAND(passed, one, one)
			}
			passed = one
		}
		return passed
	}

	Comment("The last window is moved back, over positions that have already failed.")
	Label(label("window"))
	CMPQ(pos, lastWindow)
	CMOVQGT(lastWindow, pos)
	VPMOVMSKB(narrow(nil, anchors, 0), hits.As32())
	TESTL(hits.As32(), hits.As32())
	JNZ(LabelRef(label("found")))
	ADDQ(U8(vector), pos)
	CMPQ(pos, careful)
	JLT(LabelRef(label("window")))
	JMP(LabelRef(label("test")))

	Label(label("block"))
	PREFETCHT0(Mem{Base: anchors[0].base, Index: pos, Scale: 1, Disp: ahead})
	var passed [stride / vector]reg.VecVirtual
	for _, pair := range [][]anchor{anchors[:2], anchors[2:]} {
		for i := range passed {
			passed[i] = narrow(passed[i], pair, i*vector)
		}
		testMask(reduce(VPOR, passed))
		JZ(LabelRef(label("advance")))
	}
	LEAQ(Mem{Base: pos, Disp: stride}, careful)
	JMP(LabelRef(label("window")))

	Label(label("advance"))
	ADDQ(U32(stride), pos)
	Label(label("test"))
	CMPQ(pos, lastBlock)
	JLE(LabelRef(label("block")))
	CMPQ(pos, until)
	JLT(LabelRef(label("window")))
	result(until, 0)

	Label(label("found"))
	TZCNTL(hits.As32(), hits.As32())
	ADDQ(hits, pos)
	compare(anchors[0].base, pos, size, label)
}

// loadAnchors returns the needle's first unit, its last, the one halfway between,
// and the one halfway from that to the last.
func loadAnchors(size int, broadcast func(...Op)) []anchor {
	text := Load(Param("text"), GP64())
	needle := Load(Param("needle"), GP64())
	last := Load(Param("last"), GP64())
	middle, later := GP64(), GP64()
	half := func(r reg.Register) {
		SHRQ(U8(1), r)
		if size > 1 {
			ANDQ(I8(-size), r)
		}
	}
	MOVQ(last, middle)
	half(middle)
	LEAQ(Mem{Base: middle, Index: last, Scale: 1}, later)
	half(later)

	anchors := []anchor{{text, YMM()}}
	broadcast(Mem{Base: needle}, anchors[0].value)
	for _, offset := range []reg.Register{last, middle, later} {
		a := anchor{offset, YMM()}
		broadcast(Mem{Base: needle, Index: offset, Scale: 1}, a.value)
		ADDQ(text, a.base)
		anchors = append(anchors, a)
	}
	return anchors
}

// compare returns pos, and whether the whole needle is there. It goes from the end
// to the start in pieces, of which the last may overlap the one before.
func compare(text, pos reg.Register, size int, label func(string) string) {
	const long, short = 16, 4
	needle, left := Load(Param("needle"), GP64()), Load(Param("last"), GP64())
	ref := func(name string) LabelRef { return LabelRef(label(name)) }
	ADDQ(pos, text)
	ADDQ(U8(size), left)
	CMPQ(left, U8(long))
	JLT(ref("brief"))

	pieces := func(name string, piece int, differ func(a, b Mem)) {
		Label(label(name))
		differ(Mem{Base: text, Index: left, Scale: 1, Disp: -piece}, Mem{Base: needle, Index: left, Scale: 1, Disp: -piece})
		JNE(ref("differs"))
		SUBQ(U8(piece), left)
		CMPQ(left, U8(piece))
		JGT(ref(name))
		differ(Mem{Base: text}, Mem{Base: needle})
		JNE(ref("differs"))
	}
	pieces("long", long, func(a, b Mem) {
		x := XMM()
		VMOVDQU(a, x)
		VPXOR(b, x, x)
		VPTEST(x, x)
	})
	result(pos, 1)

	Label(label("brief"))
	Comment("The anchors cover a needle of up to four units.")
	CMPQ(left, U8(4*size))
	JLE(ref("whole"))
	pieces("short", short, func(a, b Mem) {
		x := GP32()
		MOVL(a, x)
		CMPL(x, b)
	})
	Label(label("whole"))
	result(pos, 1)
	Label(label("differs"))
	result(pos, 0)
}

func result(pos reg.Register, match uint8) {
	MOVB(U8(match), slot(ReturnIndex(1)))
	finish(pos)
}

//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The anchor filter on NEON. It tests a window of 64 bytes at a time, and moves
// the last window back so that it ends at until.
//
//	R0 p      R1 text   R2 pos    R3 until
//	R6 the last window's start    R7 this window's start    R19 found    R20 room
//	R8-R11 the text, shifted by each anchor's offset    R12 the number of anchors
//	V0-V3 the lanes that pass     V4-V7 one anchor's lanes
//	V16-V19 the anchors' values   V20-V23 their masks

// EXACT and MASKED set a to d to the lanes of the window that pass one anchor.
// T is the arrangement of the units.
#define EQUAL(T, value, a, b, c, d) \
	VCMEQ value.T, a.T, a.T \
	VCMEQ value.T, b.T, b.T \
	VCMEQ value.T, c.T, c.T \
	VCMEQ value.T, d.T, d.T

#define LOAD(base, a, b, c, d) \
	ADD  R7, base, R13 \
	VLD1 (R13), [a.B16, b.B16, c.B16, d.B16]

#define EXACT(T, base, value, mask, a, b, c, d) \
	LOAD(base, a, b, c, d) \
	EQUAL(T, value, a, b, c, d)

#define MASKED(T, base, value, mask, a, b, c, d) \
	LOAD(base, a, b, c, d)       \
	VORR mask.B16, a.B16, a.B16 \
	VORR mask.B16, b.B16, b.B16 \
	VORR mask.B16, c.B16, c.B16 \
	VORR mask.B16, d.B16, d.B16 \
	EQUAL(T, value, a, b, c, d)

// FURTHER narrows V0-V3 by anchor i, or leaves for done if there is none.
#define FURTHER(ANCHOR, T, i, base, value, mask, done) \
	CMP  i, R12                                  \
	BEQ  done                                    \
	ANCHOR(T, base, value, mask, V4, V5, V6, V7) \
	VAND V4.B16, V0.B16, V0.B16                  \
	VAND V5.B16, V1.B16, V1.B16                  \
	VAND V6.B16, V2.B16, V2.B16                  \
	VAND V7.B16, V3.B16, V3.B16

// SCAN runs until a window has a lane that passes, or the text ends. Adding the
// two halves of V4 cannot carry to zero, as each byte is 00 or FF.
#define SCAN(ANCHOR, T, window, test) \
window:                                          \
	CMP   R6, R2                                 \
	CSEL  LT, R2, R6, R7                         \
	ANCHOR(T, R8, V16, V20, V0, V1, V2, V3)      \
	FURTHER(ANCHOR, T, $1, R9, V17, V21, test)   \
	FURTHER(ANCHOR, T, $2, R10, V18, V22, test)  \
	FURTHER(ANCHOR, T, $3, R11, V19, V23, test)  \
test:                                            \
	VORR  V0.B16, V1.B16, V4.B16                 \
	VORR  V2.B16, V3.B16, V5.B16                 \
	VORR  V4.B16, V5.B16, V4.B16                 \
	VADDP V4.D2, V4.D2, V4.D2                    \
	VMOV  V4.D[0], R13                           \
	CBNZ  R13, locate                            \
	ADD   $64, R2                                \
	CMP   R3, R2                                 \
	BLT   window                                 \
	B     none

// func collect(p *Probes, text *byte, from, until int, found *int, room int) (left int)
TEXT ·collect(SB), NOSPLIT, $0-56
	MOVD p+0(FP), R0
	MOVD text+8(FP), R1
	MOVD from+16(FP), R2
	MOVD until+24(FP), R3
	MOVD found+32(FP), R19
	MOVD room+40(FP), R20
	SUB  $64, R3, R6

	LDP   Probes_offset(R0), (R8, R9)
	LDP   (Probes_offset+16)(R0), (R10, R11)
	ADD   R1, R8
	ADD   R1, R9
	ADD   R1, R10
	ADD   R1, R11
	ADD   $Probes_value, R0, R13
	VLD4R (R13), [V16.S4, V17.S4, V18.S4, V19.S4]
	ADD   $Probes_mask, R0, R13
	VLD4R (R13), [V20.S4, V21.S4, V22.S4, V23.S4]
	MOVBU Probes_count(R0), R12
	MOVBU Probes_wide(R0), R15
	MOVBU Probes_masked(R0), R16

resume:
	CBNZ R15, wide
	CBNZ R16, masked8
	SCAN(EXACT, B16, exact8, exact8Test)
	SCAN(MASKED, B16, masked8, masked8Test)

wide:
	CBNZ R16, masked16
	SCAN(EXACT, H8, exact16, exact16Test)
	SCAN(MASKED, H8, masked16, masked16Test)

locate:
	// Give each byte its own bit within a group of eight, then sum the groups.
	MOVD  $0x8040201008040201, R13
	VDUP  R13, V4.D2
	VAND  V4.B16, V0.B16, V0.B16
	VAND  V4.B16, V1.B16, V1.B16
	VAND  V4.B16, V2.B16, V2.B16
	VAND  V4.B16, V3.B16, V3.B16
	VADDP V1.B16, V0.B16, V0.B16
	VADDP V3.B16, V2.B16, V2.B16
	VADDP V2.B16, V0.B16, V0.B16
	VADDP V0.B16, V0.B16, V0.B16
	VMOV  V0.D[0], R13

	// Only the last window has positions before pos, which are shifted out.
	SUB  R7, R2, R14
	LSR  R14, R13
	CBZ  R13, none
	RBIT R13, R13
	CLZ  R13, R13
	ADD  R13, R2

	MOVD.P R2, 8(R19)
	SUB    $1, R20
	CBZ    R20, none

	ADD $1, R2
	ADD R15, R2
	CMP R3, R2
	BLT resume

none:
	MOVD R20, left+48(FP)
	RET

//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// MARK leaves in out a byte for each of 16 states: its own bit within a group of
// eight if the state is above the floor, which makes the difference negative.
#define MARK(out) \
	VLD1.P 32(R1), [V4.H8, V5.H8]     \
	VSUB   V4.H8, V16.H8, V4.H8       \
	VSUB   V5.H8, V16.H8, V5.H8       \
	VUZP2  V5.B16, V4.B16, out.B16    \
	VCMTST V17.B16, out.B16, out.B16  \
	VAND   V18.B16, out.B16, out.B16

// func markAbove(marks *[16]uint64, states *[1024]uint16, floor uint16)
TEXT ·markAbove(SB), NOSPLIT, $0-18
	MOVD  marks+0(FP), R0
	MOVD  states+8(FP), R1
	MOVHU floor+16(FP), R2
	VDUP  R2, V16.H8
	VMOVI $0x80, V17.B16
	MOVD  $0x8040201008040201, R2
	VDUP  R2, V18.D2
	MOVD  $const_WalkUnits, R3

loop:
	MARK(V0)
	MARK(V1)
	MARK(V2)
	MARK(V3)
	VADDP  V1.B16, V0.B16, V0.B16
	VADDP  V3.B16, V2.B16, V2.B16
	VADDP  V2.B16, V0.B16, V0.B16
	VADDP  V0.B16, V0.B16, V0.B16
	VST1.P [V0.D1], 8(R0)
	SUBS   $64, R3
	BNE    loop
	RET

//go:build !purego

#include "textflag.h"

// FOLD moves a lane one block on, and adds the bytes that are there.
#define FOLD(lane, next) \
	VPMULL  V8.D1, lane.D1, V9.Q1      \
	VPMULL2 V8.D2, lane.D2, lane.Q1    \
	VEOR    next.B16, V9.B16, V9.B16   \
	VEOR    V9.B16, lane.B16, lane.B16

// func foldCRC64(sum *[64]byte, factors *[2]uint64, p []byte)
TEXT ·foldCRC64(SB), NOSPLIT, $0-40
	MOVD sum+0(FP), R0
	MOVD factors+8(FP), R1
	MOVD p_base+16(FP), R2
	MOVD p_len+24(FP), R3
	VLD1 (R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1 (R1), [V8.D2]

block:
	VLD1.P 64(R2), [V4.B16, V5.B16, V6.B16, V7.B16]
	FOLD(V0, V4)
	FOLD(V1, V5)
	FOLD(V2, V6)
	FOLD(V3, V7)
	SUBS   $64, R3
	BNE    block

	VST1 [V0.B16, V1.B16, V2.B16, V3.B16], (R0)
	RET

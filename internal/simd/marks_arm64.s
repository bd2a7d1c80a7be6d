//go:build !purego

#include "textflag.h"

// MARK compares 64 bytes at a time in the given arrangement. Each byte of a
// comparison keeps its bit of weights, and pairwise sums gather those in a word.
#define MARK(weights, unit0, a, b, c, d) \
	MOVD   marks_base+0(FP), R0;                     \
	MOVD   marks_len+8(FP), R1;                      \
	MOVD   text_base+24(FP), R2;                     \
	MOVHU  unit+48(FP), R3;                          \
	VDUP   R3, unit0;                                \
	MOVD   $weights, R4;                             \
	VDUP   R4, V7.D2;                                \
word:                                                    \
	VLD1.P 64(R2), [V1.B16, V2.B16, V3.B16, V4.B16]; \
	VCMEQ  unit0, a, a;                              \
	VCMEQ  unit0, b, b;                              \
	VCMEQ  unit0, c, c;                              \
	VCMEQ  unit0, d, d;                              \
	VAND   V7.B16, V1.B16, V1.B16;                   \
	VAND   V7.B16, V2.B16, V2.B16;                   \
	VAND   V7.B16, V3.B16, V3.B16;                   \
	VAND   V7.B16, V4.B16, V4.B16;                   \
	VADDP  V2.B16, V1.B16, V1.B16;                   \
	VADDP  V4.B16, V3.B16, V3.B16;                   \
	VADDP  V3.B16, V1.B16, V1.B16;                   \
	VADDP  V1.B16, V1.B16, V1.B16;                   \
	VMOV   V1.D[0], R5;                              \
	MOVD.P R5, 8(R0);                                \
	SUBS   $1, R1;                                   \
	BNE    word;                                     \
	RET

// func markUnits8(marks []uint64, text []byte, unit uint16)
TEXT ·markUnits8(SB), NOSPLIT, $0-50
	MARK(0x8040201008040201, V0.B16, V1.B16, V2.B16, V3.B16, V4.B16)

// func markUnits16(marks []uint64, text []byte, unit uint16)
TEXT ·markUnits16(SB), NOSPLIT, $0-50
	MARK(0x0040001000040001, V0.H8, V1.H8, V2.H8, V3.H8, V4.H8)

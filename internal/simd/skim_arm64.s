//go:build !purego

#include "textflag.h"

// The loop tests 64 bytes at a time, and rounds the answer down to a block.
//
//	R1 n   R4 pos   R8-R10 the text, shifted by each anchor's offset
//	V16-V18 the anchors' values   V19-V21 their masks   V22 the ceiling   V23 the shift
//	V0-V3 the lanes that pass     V4-V7 one anchor's lanes
//	V24 the least unit            V25 the greatest bytes

#define LOAD(base, a, b, c, d) \
	ADD  R4, base, R6 \
	VLD1 (R6), [a.B16, b.B16, c.B16, d.B16]

#define PASS(T, value, mask, v) \
	VORR  mask.B16, v.B16, v.B16 \
	VCMEQ value.T, v.T, v.T

#define ANCHOR(T, value, mask, a, b, c, d) \
	PASS(T, value, mask, a) \
	PASS(T, value, mask, b) \
	PASS(T, value, mask, c) \
	PASS(T, value, mask, d)

#define FURTHER(T, base, value, mask) \
	LOAD(base, V4, V5, V6, V7)             \
	ANCHOR(T, value, mask, V4, V5, V6, V7) \
	VAND V4.B16, V0.B16, V0.B16            \
	VAND V5.B16, V1.B16, V1.B16            \
	VAND V6.B16, V2.B16, V2.B16            \
	VAND V7.B16, V3.B16, V3.B16

// COMBINE folds V0-V3 into one vector.
#define COMBINE(OP, T, into) \
	OP V0.T, V1.T, V4.T \
	OP V2.T, V3.T, V5.T \
	OP V4.T, V5.T, into.T

// LOWERED leaves in out the lesser of each byte of v and of that less the shift.
#define LOWERED(v, out) \
	VSUB  V23.B16, v.B16, out.B16 \
	VUMIN v.B16, out.B16, out.B16

#define SKIM(T) \
	LDP     (R2), (R8, R9)                           \
	MOVD    16(R2), R10                              \
	ADD     R0, R8                                   \
	ADD     R0, R9                                   \
	ADD     R0, R10                                  \
	VLD4R.P 16(R3), [V16.S4, V17.S4, V18.S4, V19.S4] \
	VLD4R   (R3), [V20.S4, V21.S4, V22.S4, V23.S4]   \
	VEOR    V26.B16, V26.B16, V26.B16                \
	MOVD    ZR, R4                                   \
	B       test                                     \
loop:                                                    \
	LOAD(R8, V0, V1, V2, V3)                         \
	COMBINE(VUMIN, T, V24)                           \
	LOWERED(V0, V4)                                  \
	LOWERED(V1, V5)                                  \
	LOWERED(V2, V6)                                  \
	LOWERED(V3, V7)                                  \
	VUMAX   V4.B16, V5.B16, V4.B16                   \
	VUMAX   V6.B16, V7.B16, V6.B16                   \
	VUMAX   V4.B16, V6.B16, V25.B16                  \
	ANCHOR(T, V16, V19, V0, V1, V2, V3)              \
	FURTHER(T, R9, V17, V20)                         \
	FURTHER(T, R10, V18, V21)                        \
	COMBINE(VORR, B16, V0)                           \
	VCMEQ   V26.T, V24.T, V24.T                      \
	VUMAX   V22.B16, V25.B16, V25.B16                \
	VEOR    V22.B16, V25.B16, V25.B16                \
	VORR    V24.B16, V0.B16, V0.B16                  \
	VORR    V25.B16, V0.B16, V0.B16                  \
	VMOV    V0.D[0], R6                              \
	VMOV    V0.D[1], R7                              \
	ORR     R7, R6                                   \
	CBNZ    R6, done                                 \
	ADD     $64, R4                                  \
test:                                                    \
	CMP     R1, R4                                   \
	BLT     loop                                     \
done:                                                    \
	BIC     $127, R4

// func skim8(text *byte, n int, offsets *[3]int, lanes *skimLanes, masked bool) int
TEXT ·skim8(SB), NOSPLIT, $0-48
	MOVD text+0(FP), R0
	MOVD n+8(FP), R1
	MOVD offsets+16(FP), R2
	MOVD lanes+24(FP), R3
	SKIM(B16)
	MOVD R4, ret+40(FP)
	RET

// func skim16(text *byte, n int, offsets *[3]int, lanes *skimLanes, masked bool) int
TEXT ·skim16(SB), NOSPLIT, $0-48
	MOVD text+0(FP), R0
	MOVD n+8(FP), R1
	MOVD offsets+16(FP), R2
	MOVD lanes+24(FP), R3
	SKIM(H8)
	MOVD R4, ret+40(FP)
	RET

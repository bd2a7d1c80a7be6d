//go:build !purego

#include "textflag.h"

// BLOCKS takes a slice in R0 and R1. It leaves the end of its whole blocks in R1
// and the current one in R3.
#define BLOCKS \
	AND  $-64, R1; \
	ADD  R0, R1;   \
	MOVD R0, R3

// ANY sets R9 to nonzero if any bit of V0 is set.
#define ANY \
	VMOV V0.D[0], R9;  \
	VMOV V0.D[1], R10; \
	ORR  R10, R9

// SET loads the set at R2 to V20 and V21, and the constants of MEMBERS.
#define SET \
	VLD1  (R2), [V20.B16, V21.B16]; \
	MOVD  $0x8040201008040201, R4;  \
	VDUP  R4, V22.D2;               \
	VMOVI $0x0F, V23.B16

// MEMBERS turns each byte of v into all ones if it is in the set, and else zero.
#define MEMBERS(v) \
	VUSHR  $3, v.B16, V4.B16;                  \
	VBIT   V23.B16, v.B16, V4.B16;             \
	VTBL   V4.B16, [V20.B16, V21.B16], V4.B16; \
	VUSHR  $4, v.B16, v.B16;                   \
	VTBL   v.B16, [V22.B16], v.B16;            \
	VCMTST V4.B16, v.B16, v.B16

// func skipAtMost(p []byte, ceilings uint64) int
TEXT ·skipAtMost(SB), NOSPLIT, $0-40
	MOVD p_base+0(FP), R0
	MOVD p_len+8(FP), R1
	MOVD ceilings+24(FP), R2
	VDUP R2, V20.D2
	BLOCKS
	B    test

block:
	VLD1  (R3), [V0.B16, V1.B16, V2.B16, V3.B16]
	VUMAX V0.B16, V1.B16, V0.B16
	VUMAX V2.B16, V3.B16, V2.B16
	VUMAX V0.B16, V2.B16, V0.B16
	VUMAX V0.B16, V20.B16, V0.B16
	VEOR  V0.B16, V20.B16, V0.B16
	ANY
	CBNZ  R9, done
	ADD   $64, R3

test:
	CMP R1, R3
	BLO block

done:
	SUB  R0, R3
	MOVD R3, ret+32(FP)
	RET

// func skipOutside(p []byte, set *[32]byte, lanes uint64) int
TEXT ·skipOutside(SB), NOSPLIT, $0-48
	MOVD p_base+0(FP), R0
	MOVD p_len+8(FP), R1
	MOVD set+24(FP), R2
	MOVD lanes+32(FP), R5
	SET
	BLOCKS
	B    test

block:
	VLD1 (R3), [V0.B16, V1.B16, V2.B16, V3.B16]
	MEMBERS(V0)
	MEMBERS(V1)
	MEMBERS(V2)
	MEMBERS(V3)
	VORR V0.B16, V1.B16, V0.B16
	VORR V2.B16, V3.B16, V2.B16
	VORR V0.B16, V2.B16, V0.B16
	ANY
	AND  R5, R9
	CBNZ R9, done
	ADD  $64, R3

test:
	CMP R1, R3
	BLO block

done:
	SUB  R0, R3
	MOVD R3, ret+40(FP)
	RET

// SPARSE is MEMBERS for the table in V20.
#define SPARSE(v) \
	VAND  V23.B16, v.B16, V4.B16;    \
	VTBL  V4.B16, [V20.B16], V4.B16; \
	VCMEQ V4.B16, v.B16, v.B16

// func skipOutsideSparse(p []byte, byNibble *[16]byte, lanes uint64) int
TEXT ·skipOutsideSparse(SB), NOSPLIT, $0-48
	MOVD  p_base+0(FP), R0
	MOVD  p_len+8(FP), R1
	MOVD  byNibble+24(FP), R2
	MOVD  lanes+32(FP), R5
	VLD1  (R2), [V20.B16]
	VMOVI $0x0F, V23.B16
	BLOCKS
	B     test

block:
	VLD1 (R3), [V0.B16, V1.B16, V2.B16, V3.B16]
	SPARSE(V0)
	SPARSE(V1)
	SPARSE(V2)
	SPARSE(V3)
	VORR V0.B16, V1.B16, V0.B16
	VORR V2.B16, V3.B16, V2.B16
	VORR V0.B16, V2.B16, V0.B16
	ANY
	AND  R5, R9
	CBNZ R9, done
	ADD  $64, R3

test:
	CMP R1, R3
	BLO block

done:
	SUB  R0, R3
	MOVD R3, ret+40(FP)
	RET

// func maskMembers(dst []uint64, p []byte, set *[32]byte) int
TEXT ·maskMembers(SB), NOSPLIT, $0-64
	MOVD dst_base+0(FP), R5
	MOVD p_base+24(FP), R0
	MOVD p_len+32(FP), R1
	MOVD set+48(FP), R2
	SET
	BLOCKS
	B    test

block:
	VLD1.P 64(R3), [V0.B16, V1.B16, V2.B16, V3.B16]
	MEMBERS(V0)
	MEMBERS(V1)
	MEMBERS(V2)
	MEMBERS(V3)

	// Each byte keeps its own bit, and pairwise sums gather eight into one.
	VAND   V22.B16, V0.B16, V0.B16
	VAND   V22.B16, V1.B16, V1.B16
	VAND   V22.B16, V2.B16, V2.B16
	VAND   V22.B16, V3.B16, V3.B16
	VADDP  V1.B16, V0.B16, V0.B16
	VADDP  V3.B16, V2.B16, V2.B16
	VADDP  V2.B16, V0.B16, V0.B16
	VADDP  V0.B16, V0.B16, V0.B16
	VMOV   V0.D[0], R9
	MOVD.P R9, 8(R5)

test:
	CMP  R1, R3
	BLO  block
	SUB  R0, R3
	MOVD R3, ret+56(FP)
	RET

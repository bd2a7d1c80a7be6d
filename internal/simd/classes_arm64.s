//go:build !purego

#include "textflag.h"

// Each LOAD puts the 16 units at addr in V0, with every one above 0xFF made
// 0xFF, and moves addr past them. It may overwrite V1.
#define LOAD8(addr) \
	VLD1.P 16(addr), [V0.B16]

#define LOAD16LE(addr) \
	VLD2.P 32(addr), [V0.B16, V1.B16]; \
	VCMTST V1.B16, V1.B16, V1.B16;     \
	VORR   V1.B16, V0.B16, V0.B16

#define LOAD16BE(addr) \
	VLD2.P 32(addr), [V0.B16, V1.B16]; \
	VCMTST V0.B16, V0.B16, V0.B16;     \
	VORR   V1.B16, V0.B16, V0.B16

// CONSTANTS sets V28 to the top bit, V29 to the weight of each lane in a mask, V30 to what keeps a
// byte's top bit and low nibble, and V31 to zero.
#define CONSTANTS \
	MOVD  $0x8040201008040201, R9; \
	VDUP  R9, V29.D2;              \
	VMOVI $0x80, V28.B16;          \
	VMOVI $0x8F, V30.B16;          \
	VMOVI $0, V31.B16

// REJECT16 sets bits in each lane of V4 whose unit in V0 is outside the set with
// the given halves of its table. It overwrites V1 and V2.
#define REJECT16(members, required) \
	VAND  V30.B16, V0.B16, V1.B16;        \
	VTBL  V1.B16, [members.B16], V1.B16;  \
	VUSHR $4, V0.B16, V2.B16;             \
	VTBL  V2.B16, [required.B16], V2.B16; \
	VBIT  V1.B16, V31.B16, V2.B16;        \
	VORR  V2.B16, V4.B16, V4.B16

// REJECT8 is REJECT16 for the table of 8-bit text.
#define REJECT8(lower, upper) \
	VAND  V30.B16, V0.B16, V1.B16;     \
	VEOR  V28.B16, V1.B16, V2.B16;     \
	VTBL  V1.B16, [lower.B16], V1.B16; \
	VTBL  V2.B16, [upper.B16], V2.B16; \
	VORR  V2.B16, V1.B16, V1.B16;      \
	VUSHR $4, V0.B16, V2.B16;          \
	VTBL  V2.B16, [V29.B16], V2.B16;   \
	VBIT  V1.B16, V31.B16, V2.B16;     \
	VORR  V2.B16, V4.B16, V4.B16

// MASK sets R9 to a bit for each lane of v that is all ones. It overwrites v.
#define MASK(v) \
	VAND  V29.B16, v.B16, v.B16; \
	VADDP v.B16, v.B16, v.B16;   \
	VADDP v.B16, v.B16, v.B16;   \
	VADDP v.B16, v.B16, v.B16;   \
	VMOV  v.H[0], R9

// FIRST_PROBES loads the first two of the R1 tests at R0, and points R4 and R5 at
// their probes of the text at R2. It leaves the other tests from R0 to R1.
#define FIRST_PROBES \
	CONSTANTS;                     \
	MOVD $40, R9;                  \
	MUL  R9, R1;                   \
	ADD  R0, R1;                   \
	VLD1 (R0), [V16.B16, V17.B16]; \
	MOVD 32(R0), R4;               \
	ADD  $40, R0;                  \
	VLD1 (R0), [V18.B16, V19.B16]; \
	MOVD 32(R0), R5;               \
	ADD  $40, R0;                  \
	ADD  R2, R4;                   \
	ADD  R2, R5;                   \
	MOVD $0, R8

// SKIP_CLASSES leaves in R8 the offset of the first position that passes, or R3. A unit
// takes 1<<shift bytes.
#define SKIP_CLASSES(LOAD, REJECT, shift) \
	FIRST_PROBES;                       \
loop:                                \
	VMOVI $0, V4.B16;               \
	LOAD(R4);                       \
	REJECT(V16, V17);               \
	LOAD(R5);                       \
	REJECT(V18, V19);               \
	VCMEQ V31.B16, V4.B16, V3.B16;  \
	MASK(V3);                       \
	MOVD  R0, R6;                   \
	CBNZ  R9, more;                 \
next:                                \
	ADD   $(16<<shift), R8;         \
	CMP   R3, R8;                   \
	BLT   loop;                     \
	B     done;                     \
probe:                               \
	VLD1  (R6), [V20.B16, V21.B16]; \
	MOVD  32(R6), R7;               \
	ADD   $40, R6;                  \
	ADD   R2, R7;                   \
	ADD   R8, R7;                   \
	LOAD(R7);                       \
	REJECT(V20, V21);               \
more:                                \
	CMP   R1, R6;                   \
	BLO   probe;                    \
	VCMEQ V31.B16, V4.B16, V4.B16;  \
	MASK(V4);                       \
	CBZ   R9, next;                 \
	RBIT  R9, R9;                   \
	CLZ   R9, R9;                   \
	ADD   R9<<shift, R8;            \
done:

// func skipClasses8(tests *classTest, count int, text *byte, n int) int
TEXT ·skipClasses8(SB), NOSPLIT, $0-40
	MOVD tests+0(FP), R0
	MOVD count+8(FP), R1
	MOVD text+16(FP), R2
	MOVD n+24(FP), R3
	SKIP_CLASSES(LOAD8, REJECT8, 0)
	MOVD R8, ret+32(FP)
	RET

// func skipClasses16LE(tests *classTest, count int, text *byte, n int) int
TEXT ·skipClasses16LE(SB), NOSPLIT, $0-40
	MOVD tests+0(FP), R0
	MOVD count+8(FP), R1
	MOVD text+16(FP), R2
	MOVD n+24(FP), R3
	SKIP_CLASSES(LOAD16LE, REJECT16, 1)
	MOVD R8, ret+32(FP)
	RET

// func skipClasses16BE(tests *classTest, count int, text *byte, n int) int
TEXT ·skipClasses16BE(SB), NOSPLIT, $0-40
	MOVD tests+0(FP), R0
	MOVD count+8(FP), R1
	MOVD text+16(FP), R2
	MOVD n+24(FP), R3
	SKIP_CLASSES(LOAD16BE, REJECT16, 1)
	MOVD R8, ret+32(FP)
	RET

// CLASSIFY_START loads the table at R1, and makes R3 the end of the text at R2.
#define CLASSIFY_START \
	CONSTANTS;                     \
	VLD1 (R1), [V16.B16, V17.B16]; \
	ADD  R2, R3

// MEMBERS appends to the masks at R0 the members among the units in V0.
#define MEMBERS(REJECT) \
	VMOVI  $0, V4.B16;              \
	REJECT(V16, V17);               \
	VCMEQ  V31.B16, V4.B16, V4.B16; \
	MASK(V4);                       \
	MOVH.P R9, 2(R0)

// func classify8(masks *unitMasks, table *[32]byte, text *byte, n int)
TEXT ·classify8(SB), NOSPLIT, $0-32
	MOVD  masks+0(FP), R0
	MOVD  table+8(FP), R1
	MOVD  text+16(FP), R2
	MOVD  n+24(FP), R3
	CLASSIFY_START
	VMOVI $2, V18.B16

loop:
	LOAD8(R2)
	VUSHR $6, V0.B16, V3.B16
	VCMEQ V18.B16, V3.B16, V3.B16
	MASK(V3)
	MOVH  R9, 64(R0)              // unitMasks.trailing
	MEMBERS(REJECT8)
	CMP   R3, R2
	BLO   loop
	RET

// func classify16LE(masks *unitMasks, table *[32]byte, text *byte, n int)
TEXT ·classify16LE(SB), NOSPLIT, $0-32
	MOVD masks+0(FP), R0
	MOVD table+8(FP), R1
	MOVD text+16(FP), R2
	MOVD n+24(FP), R3
	CLASSIFY_START

loop:
	LOAD16LE(R2)
	MEMBERS(REJECT16)
	CMP R3, R2
	BLO loop
	RET

// func classify16BE(masks *unitMasks, table *[32]byte, text *byte, n int)
TEXT ·classify16BE(SB), NOSPLIT, $0-32
	MOVD masks+0(FP), R0
	MOVD table+8(FP), R1
	MOVD text+16(FP), R2
	MOVD n+24(FP), R3
	CLASSIFY_START

loop:
	LOAD16BE(R2)
	MEMBERS(REJECT16)
	CMP R3, R2
	BLO loop
	RET

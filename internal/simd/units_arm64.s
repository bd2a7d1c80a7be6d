//go:build !purego

#include "textflag.h"

// Each kernel is a macro over the unit's size in bytes, the vector arrangement
// and the scalar load of that size. Vectors skip 32 bytes at a time; single
// units finish the tail.

#define ARGUMENTS(unit0) \
	MOVD  text_base+0(FP), R0; \
	MOVD  text_len+8(FP), R1;  \
	MOVHU unit+24(FP), R2;     \
	VDUP  R2, unit0

// MASK sets R5 to two bits for each byte of the comparisons in V1 and V2.
// V7 holds the bytes 0x03, 0x0C, 0x30, 0xC0 repeated.
#define MASK \
	VAND  V7.B16, V1.B16, V1.B16; \
	VAND  V7.B16, V2.B16, V2.B16; \
	VADDP V2.B16, V1.B16, V1.B16; \
	VADDP V1.B16, V1.B16, V1.B16; \
	VMOV  V1.D[0], R5

#define WEIGHTS \
	MOVW $0xC0300C03, R5; \
	VDUP R5, V7.S4

// COUNT sums the bytes of the units that match into the 16-bit lanes of V3. Each
// lane gains at most 4 for 32 bytes, so unitsPerCall cannot overflow it.
#define COUNT(size, shift, load, unit0, a, b) \
	ARGUMENTS(unit0);                 \
	VEOR    V3.B16, V3.B16, V3.B16;   \
	VEOR    V4.B16, V4.B16, V4.B16;   \
vectors:                                  \
	CMP     $32, R1;                  \
	BLT     sum;                      \
	VLD1.P  32(R0), [V1.B16, V2.B16]; \
	VCMEQ   unit0, a, a;              \
	VCMEQ   unit0, b, b;              \
	VADDP   V2.B16, V1.B16, V1.B16;   \
	VSUB    V1.B16, V4.B16, V1.B16;   \
	VUADDW  V1.B8, V3.H8, V3.H8;      \
	VUADDW2 V1.B16, V3.H8, V3.H8;     \
	SUB     $32, R1;                  \
	B       vectors;                  \
sum:                                      \
	VUADDLV V3.H8, V3;                \
	VMOV    V3.S[0], R3;              \
	LSR     $shift, R3;               \
units:                                    \
	CBZ     R1, done;                 \
	SUB     $size, R1;                \
	load    (R0)(R1), R4;             \
	CMP     R2, R4;                   \
	CINC    EQ, R3, R3;               \
	B       units;                    \
done:                                     \
	MOVD    R3, ret+32(FP);           \
	RET

#define INDEX(size, load, unit0, a, b) \
	ARGUMENTS(unit0);                \
	WEIGHTS;                         \
	MOVD   R0, R6;                   \
	MOVD   $0, R3;                   \
vectors:                                 \
	ADD    $32, R3, R4;              \
	CMP    R1, R4;                   \
	BGT    units;                    \
	VLD1.P 32(R6), [V1.B16, V2.B16]; \
	VCMEQ  unit0, a, a;              \
	VCMEQ  unit0, b, b;              \
	MASK;                            \
	CBNZ   R5, inMask;               \
	MOVD   R4, R3;                   \
	B      vectors;                  \
inMask:                                  \
	RBIT   R5, R5;                   \
	CLZ    R5, R5;                   \
	ADD    R5>>1, R3;                \
	B      done;                     \
units:                                   \
	CMP    R1, R3;                   \
	BEQ    miss;                     \
	load   (R0)(R3), R4;             \
	CMP    R2, R4;                   \
	BEQ    done;                     \
	ADD    $size, R3;                \
	B      units;                    \
miss:                                    \
	MOVD   $-1, R3;                  \
done:                                    \
	MOVD   R3, ret+32(FP);           \
	RET

#define LAST_INDEX(size, load, unit0, a, b) \
	ARGUMENTS(unit0);             \
	WEIGHTS;                      \
vectors:                              \
	SUBS  $32, R1, R4;            \
	BLT   units;                  \
	ADD   R0, R4, R6;             \
	VLD1  (R6), [V1.B16, V2.B16]; \
	VCMEQ unit0, a, a;            \
	VCMEQ unit0, b, b;            \
	MASK;                         \
	CBNZ  R5, inMask;             \
	MOVD  R4, R1;                 \
	B     vectors;                \
inMask:                               \
	CLZ   R5, R5;                 \
	SUB   R5>>1, R1;              \
units:                                \
	SUBS  $size, R1;              \
	BLT   miss;                   \
	load  (R0)(R1), R4;           \
	CMP   R2, R4;                 \
	BNE   units;                  \
	B     done;                   \
miss:                                 \
	MOVD  $-1, R1;                \
done:                                 \
	MOVD  R1, ret+32(FP);         \
	RET

// func unitsCount8(text []byte, unit uint16) int
TEXT ·unitsCount8(SB), NOSPLIT, $0-40
	COUNT(1, 0, MOVBU, V0.B16, V1.B16, V2.B16)

// func unitsCount16(text []byte, unit uint16) int
TEXT ·unitsCount16(SB), NOSPLIT, $0-40
	COUNT(2, 1, MOVHU, V0.H8, V1.H8, V2.H8)

// func unitsIndex8(text []byte, unit uint16) int
TEXT ·unitsIndex8(SB), NOSPLIT, $0-40
	INDEX(1, MOVBU, V0.B16, V1.B16, V2.B16)

// func unitsIndex16(text []byte, unit uint16) int
TEXT ·unitsIndex16(SB), NOSPLIT, $0-40
	INDEX(2, MOVHU, V0.H8, V1.H8, V2.H8)

// func unitsLastIndex8(text []byte, unit uint16) int
TEXT ·unitsLastIndex8(SB), NOSPLIT, $0-40
	LAST_INDEX(1, MOVBU, V0.B16, V1.B16, V2.B16)

// func unitsLastIndex16(text []byte, unit uint16) int
TEXT ·unitsLastIndex16(SB), NOSPLIT, $0-40
	LAST_INDEX(2, MOVHU, V0.H8, V1.H8, V2.H8)

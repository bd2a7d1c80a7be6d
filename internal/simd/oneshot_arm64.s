//go:build !purego

#include "textflag.h"

//	R1 until   R2 needle   R3 last   R4 this window's start   R5 the last window's
//	R0, R8-R10 the text, shifted by each anchor's offset   V16-V19 the anchors

// ANCHOR fills value with the needle's unit at offset, and shifts base by that.
#define ANCHOR(T, offset, base, value) \
	ADD   offset, R2, R6 \
	VLD1R (R6), [value.T] \
	ADD   offset, R0, base

// EQUAL sets a and b to the lanes of the window that pass one anchor.
#define EQUAL(T, base, value, a, b) \
	ADD   R4, base, R6         \
	VLD1  (R6), [a.B16, b.B16] \
	VCMEQ value.T, a.T, a.T    \
	VCMEQ value.T, b.T, b.T

#define FURTHER(T, base, value) \
	EQUAL(T, base, value, V2, V3) \
	VAND V2.B16, V0.B16, V0.B16   \
	VAND V3.B16, V1.B16, V1.B16

// ONE_SHOT tests 32 bytes at a time and leaves the result in R4. V20 gives each
// byte its own bit within a group of eight, and three sums gather the groups.
#define ONE_SHOT(T, odd, window, found) \
	VLD1R (R2), [V16.T]           \
	ANCHOR(T, R3, R8, V17)        \
	LSR   $1, R3, R7              \
	BIC   odd, R7                 \
	ANCHOR(T, R7, R9, V18)        \
	ADD   R3, R7                  \
	LSR   $1, R7                  \
	BIC   odd, R7                 \
	ANCHOR(T, R7, R10, V19)       \
	MOVD  $0x8040201008040201, R6 \
	VDUP  R6, V20.D2              \
	MOVD  ZR, R4                  \
	SUB   $32, R1, R5             \
window:                               \
	CMP   R5, R4                  \
	CSEL  LT, R4, R5, R4          \
	EQUAL(T, R0, V16, V0, V1)     \
	FURTHER(T, R8, V17)           \
	FURTHER(T, R9, V18)           \
	FURTHER(T, R10, V19)          \
	VAND  V20.B16, V0.B16, V0.B16 \
	VAND  V20.B16, V1.B16, V1.B16 \
	VADDP V1.B16, V0.B16, V0.B16  \
	VADDP V0.B16, V0.B16, V0.B16  \
	VADDP V0.B16, V0.B16, V0.B16  \
	VMOV  V0.S[0], R6             \
	CBNZ  R6, found               \
	ADD   $32, R4                 \
	CMP   R1, R4                  \
	BLT   window                  \
	B     done                    \
found:                                \
	RBIT  R6, R6                  \
	CLZ   R6, R6                  \
	ADD   R6, R4                  \
	B     compare

// func oneShot(text *byte, until int, needle *byte, last, size int) (pos int, match bool)
TEXT ·oneShot(SB), NOSPLIT, $0-49
	MOVD text+0(FP), R0
	MOVD until+8(FP), R1
	MOVD needle+16(FP), R2
	MOVD last+24(FP), R3
	MOVD size+32(FP), R6
	TBNZ $1, R6, wide
	ONE_SHOT(B16, ZR, window8, found8)

wide:
	ONE_SHOT(H8, $1, window16, found16)

compare:
	MOVD size+32(FP), R5
	ADD  R5, R3
	ADD  R4, R0

	// Compare a word at a time while eight bytes are left, and then a byte.
words:
	CMP    $8, R3
	BLT    bytes
	MOVD.P 8(R0), R6
	MOVD.P 8(R2), R7
	SUB    $8, R3
	CMP    R6, R7
	BEQ    words
	B      done

bytes:
	CBZ     R3, whole
	MOVBU.P 1(R0), R6
	MOVBU.P 1(R2), R7
	SUB     $1, R3
	CMP     R6, R7
	BEQ     bytes

done:
	MOVD R4, pos+40(FP)
	MOVB ZR, match+48(FP)
	RET

whole:
	MOVD $1, R6
	MOVD R4, pos+40(FP)
	MOVB R6, match+48(FP)
	RET

//go:build !purego

#include "textflag.h"

// func copyLines(dst, text *byte, end int, head []byte, counter, most int, terminator byte) (read, written, lines int)
TEXT ·copyLines(SB), NOSPLIT, $0-96
	MOVD  dst+0(FP), R0
	MOVD  text+8(FP), R1
	MOVD  end+16(FP), R2
	MOVD  head_base+24(FP), R3
	MOVD  head_len+32(FP), R4
	MOVD  counter+48(FP), R5
	MOVD  most+56(FP), R6
	MOVBU terminator+64(FP), R7
	VDUP  R7, V1.B16
	MOVD  $0, R7                   // read
	MOVD  $0, R8                   // written
	MOVD  $0, R9                   // lines

line:
	ADD  R8, R0, R10
	MOVD $0, R11

head:
	ADD   R11, R3, R12
	VLD1  (R12), [V0.B16]
	ADD   R11, R10, R12
	VST1  [V0.B16], (R12)
	ADD   $16, R11
	CMP   R4, R11
	BLO   head
	MOVBU (R3)(R5), R12
	ADD   R9, R12
	MOVB  R12, (R10)(R5)

	// From here on, the text at an offset goes to the same offset from R10.
	ADD R4, R10
	SUB R7, R10
	SUB $16, R7, R11

text:
	ADD   $16, R11
	CMP   R2, R11
	BHS   done
	ADD   R11, R1, R12
	VLD1  (R12), [V0.B16]
	ADD   R11, R10, R12
	VST1  [V0.B16], (R12)
	VCMEQ V1.B16, V0.B16, V0.B16
	VMOV  V0.D[0], R12
	VMOV  V0.D[1], R13
	CBNZ  R12, found
	CBZ   R13, text
	MOVD  R13, R12
	ADD   $8, R11

found:
	RBIT R12, R12
	CLZ  R12, R12
	ADD  R12>>3, R11
	ADD  $1, R11
	CMP  R2, R11
	BHI  done
	MOVD R11, R7
	ADD  R11, R10, R8
	SUB  R0, R8
	ADD  $1, R9
	CMP  R6, R9
	BLO  line

done:
	MOVD R7, read+72(FP)
	MOVD R8, written+80(FP)
	MOVD R9, lines+88(FP)
	RET

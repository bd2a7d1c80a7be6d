//go:build !purego

#include "textflag.h"

// JUMP_IF_ANY branches if any bit of v is set. It overwrites V31 and R9.
#define JUMP_IF_ANY(v, label) \
	VCMTST v.B16, v.B16, V31.B16;     \
	VADDP  V31.B16, V31.B16, V31.B16; \
	VMOV   V31.D[0], R9;              \
	CBNZ   R9, label

// SPLIT loads the 16 units at addr, their low bytes to lo and their high bytes
// to hi. V30 is all ones for big-endian text. It overwrites V28 and V29.
#define SPLIT(addr, lo, hi) \
	VLD2 (addr), [V28.B16, V29.B16]; \
	VMOV V28.B16, lo.B16;            \
	VBIT V30.B16, V29.B16, lo.B16;   \
	VMOV V29.B16, hi.B16;            \
	VBIT V30.B16, V28.B16, hi.B16

// ORDER sets V30 for SPLIT from the bool in R2.
#define ORDER \
	NEG  R2, R2; \
	VDUP R2, V30.B16

// AT_MOST sets each byte of dst to all ones where v is no greater than limit.
#define AT_MOST(limit, v, dst) \
	VUMAX limit.B16, v.B16, dst.B16; \
	VCMEQ limit.B16, dst.B16, dst.B16

// func skipUnitsWithin(p []byte, ceiling uint16) int
TEXT ·skipUnitsWithin(SB), NOSPLIT, $0-40
	MOVD  p_base+0(FP), R0
	MOVD  p_len+8(FP), R1
	MOVHU ceiling+24(FP), R4
	ADD   R0, R1
	SUB   $32, R1
	MOVD  R0, R3
	VDUP  R4, V20.H8
	VMOVI $0, V21.B16

loop:
	VLD1  (R3), [V0.B16, V1.B16]
	VUMAX V0.B16, V1.B16, V2.B16
	VUMAX V20.B16, V2.B16, V2.B16
	VEOR  V20.B16, V2.B16, V2.B16
	VUMIN V0.H8, V1.H8, V3.H8
	VCMEQ V21.H8, V3.H8, V3.H8
	VORR  V2.B16, V3.B16, V3.B16
	JUMP_IF_ANY(V3, done)
	ADD   $32, R3
	CMP   R1, R3
	BLS   loop

done:
	SUB  R0, R3
	MOVD R3, ret+32(FP)
	RET

// SUSPECT8 turns the bytes v into all ones where they are suspect, given the
// bytes one and two places on. It overwrites those too, and V6.
#define SUSPECT8(v, first, second) \
	VUMIN first.B16, second.B16, V6.B16;    \
	VCMEQ V24.B16, V6.B16, V6.B16;          \
	VCMEQ V22.B16, first.B16, first.B16;    \
	VCMEQ V23.B16, second.B16, second.B16;  \
	VAND  first.B16, second.B16, first.B16; \
	VORR  first.B16, V6.B16, V6.B16;        \
	VCMEQ V21.B16, v.B16, first.B16;        \
	VAND  first.B16, V6.B16, V6.B16;        \
	VCMEQ V20.B16, v.B16, v.B16;            \
	VORR  V6.B16, v.B16, v.B16

// func skipUnsuspected8(p []byte) int
TEXT ·skipUnsuspected8(SB), NOSPLIT, $0-32
	MOVD  p_base+0(FP), R0
	MOVD  p_len+8(FP), R1
	ADD   R0, R1
	SUB   $34, R1
	MOVD  R0, R3
	VMOVI $0, V20.B16
	VMOVI $0x0A, V21.B16
	VMOVI $0xEF, V22.B16
	VMOVI $0xBB, V23.B16
	VMOVI $0xFE, V24.B16

loop:
	ADD  $1, R3, R4
	ADD  $2, R3, R5
	VLD1 (R3), [V0.B16, V1.B16]
	VLD1 (R4), [V2.B16, V3.B16]
	VLD1 (R5), [V4.B16, V5.B16]
	SUSPECT8(V0, V2, V4)
	SUSPECT8(V1, V3, V5)
	VORR V0.B16, V1.B16, V0.B16
	JUMP_IF_ANY(V0, done)
	ADD  $32, R3
	CMP  R1, R3
	BLS  loop

done:
	SUB  R0, R3
	MOVD R3, ret+24(FP)
	RET

// START_PLAIN opens a loop in which V1 holds 16 bytes, V0 the bytes before those, and V2
// all ones for each that is below a tab or completes ISO-2022-JP's shift.
#define START_PLAIN \
	MOVD  p_base+0(FP), R0;        \
	MOVD  p_len+8(FP), R1;         \
	ADD   R0, R1;                  \
	SUB   $16, R1;                 \
	ADD   $1, R0, R3;              \
	VMOVI $0x08, V20.B16;          \
	VMOVI $0x1B, V21.B16;          \
	VMOVI $0x24, V22.B16;          \
loop:                                  \
	SUB   $1, R3, R4;              \
	VLD1  (R4), [V0.B16];          \
	VLD1  (R3), [V1.B16];          \
	AT_MOST(V20, V1, V2);          \
	VCMEQ V21.B16, V0.B16, V3.B16; \
	VCMEQ V22.B16, V1.B16, V4.B16; \
	VAND  V3.B16, V4.B16, V3.B16;  \
	VORR  V3.B16, V2.B16, V2.B16

// END_PLAIN closes it, and stops at a bit in V2 or V3. It leaves the result in R3.
#define END_PLAIN \
	VORR V3.B16, V2.B16, V2.B16; \
	JUMP_IF_ANY(V2, done);       \
	ADD  $16, R3;                \
	CMP  R1, R3;                 \
	BLS  loop;                   \
done:                                \
	SUB  R0, R3

// func skipPlainASCII(p []byte) int
TEXT ·skipPlainASCII(SB), NOSPLIT, $0-32
	START_PLAIN
	VUSHR $7, V1.B16, V3.B16
	END_PLAIN
	MOVD  R3, ret+24(FP)
	RET

// func skipPlainBytes(p []byte) int
TEXT ·skipPlainBytes(SB), NOSPLIT, $0-32
	VMOVI $0xEF, V23.B16
	VMOVI $0xBB, V24.B16
	VMOVI $2, V25.B16
	VMOVI $3, V26.B16
	START_PLAIN
	VCMEQ V23.B16, V0.B16, V3.B16
	VCMEQ V24.B16, V1.B16, V4.B16
	VAND  V3.B16, V4.B16, V3.B16
	VORR  V3.B16, V2.B16, V2.B16
	VUSHR $6, V0.B16, V0.B16
	VUSHR $6, V1.B16, V1.B16
	VCMEQ V25.B16, V1.B16, V1.B16 // a continuation
	VCMEQ V26.B16, V0.B16, V3.B16 // after a lead
	VCMEQ V25.B16, V0.B16, V4.B16 // after a continuation, where anything may come
	VEOR  V1.B16, V3.B16, V3.B16
	VORR  V4.B16, V3.B16, V3.B16
	VEOR  V4.B16, V3.B16, V3.B16
	END_PLAIN
	MOVD  R3, ret+24(FP)
	RET

// func listSuspects16(found []uint16, p []byte, bigEndian bool) (n, read int)
//
// It lists nothing: it stops before the first 16 units that hold a suspect.
TEXT ·listSuspects16(SB), NOSPLIT, $0-72
	MOVD  p_base+24(FP), R0
	MOVD  p_len+32(FP), R1
	MOVBU bigEndian+48(FP), R2
	ORDER
	ADD   R0, R1
	SUB   $32, R1
	ADD   $2, R0, R3
	VMOVI $0, V20.B16
	VMOVI $0x08, V21.B16
	VMOVI $0x0A, V22.B16
	VMOVI $0x0D, V23.B16
	VMOVI $0xFF, V24.B16
	VMOVI $0xFE, V25.B16
	VMOVI $0x4E, V26.B16

loop:
	SUB   $2, R3, R4
	SPLIT(R3, V0, V1)
	SPLIT(R4, V2, V3)
	VCMEQ V22.B16, V1.B16, V4.B16      // the high byte is 0x0A
	VCMEQ V22.B16, V2.B16, V2.B16      // the low byte before is
	VCMEQ V20.B16, V0.B16, V5.B16      // the low byte is zero
	VCMEQ V20.B16, V1.B16, V6.B16      // the high byte is
	VCMEQ V24.B16, V0.B16, V8.B16
	VCMEQ V25.B16, V1.B16, V7.B16
	VAND  V7.B16, V8.B16, V8.B16
	VAND  V5.B16, V6.B16, V7.B16
	VORR  V7.B16, V8.B16, V8.B16
	VCMEQ V20.B16, V3.B16, V7.B16
	VAND  V2.B16, V7.B16, V7.B16
	VAND  V7.B16, V8.B16, V8.B16       // zero or a byte order mark, after a newline
	VCMEQ V23.B16, V0.B16, V7.B16
	VORR  V5.B16, V7.B16, V7.B16
	VAND  V4.B16, V7.B16, V7.B16
	VORR  V7.B16, V8.B16, V8.B16       // or 0x0A00 or 0x0A0D
	VCMEQ V22.B16, V0.B16, V7.B16
	VAND  V30.B16, V7.B16, V7.B16
	VCMEQ V26.B16, V1.B16, V5.B16
	VORR  V5.B16, V6.B16, V6.B16
	VBIT  V6.B16, V20.B16, V7.B16
	VORR  V4.B16, V7.B16, V7.B16       // a stray byte 0x0A
	VCMEQ V1.B16, V3.B16, V5.B16
	VORR  V4.B16, V2.B16, V2.B16
	VAND  V2.B16, V5.B16, V5.B16
	AT_MOST(V21, V3, V6)
	VORR  V5.B16, V6.B16, V6.B16       // its excuse
	VBIT  V6.B16, V20.B16, V7.B16
	VORR  V7.B16, V8.B16, V8.B16
	JUMP_IF_ANY(V8, done)
	ADD   $32, R3
	CMP   R1, R3
	BLS   loop

done:
	SUB  R0, R3
	MOVD ZR, n+56(FP)
	MOVD R3, read+64(FP)
	RET

// The kinds of byte pair that valid UTF-8 does not hold, a bit for each, by the
// first byte's high nibble, its low nibble and the second byte's high nibble.
// internal/dev/asmgen/measure.go derives the same tables.
DATA faults<>+0(SB)/8, $0x0202020202020202
DATA faults<>+8(SB)/8, $0x6119010580808080
DATA faults<>+16(SB)/8, $0xe3e3e3c3838387af
DATA faults<>+24(SB)/8, $0xe3e3f3e3e3e3e3e3
DATA faults<>+32(SB)/8, $0x0101010101010101
DATA faults<>+40(SB)/8, $0x01010101d6d6ceae
GLOBL faults<>(SB), RODATA|NOPTR, $48

// FAULTS sets a bit in V2 where a byte of V0 cannot follow those before it, in V0 and
// V1. It overwrites V3 and V4, and needs what FAULT_TABLES loads.
#define FAULTS \
	VEXT  $15, V0.B16, V1.B16, V2.B16; \
	VUSHR $4, V2.B16, V3.B16;          \
	VAND  V20.B16, V2.B16, V2.B16;     \
	VUSHR $4, V0.B16, V4.B16;          \
	VTBL  V3.B16, [V16.B16], V3.B16;   \
	VTBL  V2.B16, [V17.B16], V2.B16;   \
	VTBL  V4.B16, [V18.B16], V4.B16;   \
	VAND  V2.B16, V3.B16, V2.B16;      \
	VAND  V2.B16, V4.B16, V2.B16;      \
	VEXT  $14, V0.B16, V1.B16, V3.B16; \
	VEXT  $13, V0.B16, V1.B16, V4.B16; \
	AT_MOST(V22, V3, V3);              \
	AT_MOST(V23, V4, V4);              \
	VAND  V3.B16, V4.B16, V3.B16;      \
	VAND  V21.B16, V3.B16, V3.B16;     \
	VEOR  V21.B16, V3.B16, V3.B16;     \
	VEOR  V3.B16, V2.B16, V2.B16

#define FAULT_TABLES \
	MOVD  $faults<>(SB), R2;                 \
	VLD1  (R2), [V16.B16, V17.B16, V18.B16]; \
	VMOVI $0x0F, V20.B16;                    \
	VMOVI $0x80, V21.B16;                    \
	VMOVI $0xDF, V22.B16;                    \
	VMOVI $0xEF, V23.B16

// func measure(p []byte) (n, units int)
TEXT ·measure(SB), NOSPLIT, $0-40
	MOVD  p_base+0(FP), R0
	MOVD  p_len+8(FP), R1
	FAULT_TABLES
	MOVD  $0, R3                       // bytes checked
	MOVD  $0, R4                       // units
	VMOVI $0, V0.B16
	VMOVI $0x02, V24.B16
	AND   $~15, R1

loop:
	CMP    R1, R3
	BEQ    done
	VMOV   V0.B16, V1.B16
	VLD1.P 16(R0), [V0.B16]
	VORR   V0.B16, V1.B16, V2.B16
	VAND   V21.B16, V2.B16, V2.B16
	JUMP_IF_ANY(V2, check)
	ADD    $16, R3
	ADD    $16, R4
	B      loop

check:
	FAULTS
	JUMP_IF_ANY(V2, done)

	// Two units a byte, less one below 0xF0, less one for a continuation.
	VUSHR   $6, V0.B16, V2.B16
	VCMEQ   V24.B16, V2.B16, V2.B16
	AT_MOST(V23, V0, V3)
	VADD    V2.B16, V3.B16, V2.B16
	VADD    V24.B16, V2.B16, V2.B16
	VUADDLV V2.B16, V2
	VMOV    V2.H[0], R5
	ADD     R5, R4
	ADD     $16, R3
	B       loop

done:
	MOVD R3, n+24(FP)
	MOVD R4, units+32(FP)
	RET

// func transcode(dst, src []byte, bigEndian bool) (read, written int)
TEXT ·transcode(SB), NOSPLIT, $0-72
	MOVD  dst_base+0(FP), R4
	MOVD  src_base+24(FP), R0
	MOVD  src_len+32(FP), R1
	MOVBU bigEndian+48(FP), R2
	ORDER
	MOVD  $0, R3
	AND   $~31, R1

	// Only ASCII is converted here.
loop:
	CMP    R1, R3
	BEQ    done
	ADD    R0, R3, R5
	SPLIT(R5, V0, V1)
	VUSHR  $7, V0.B16, V2.B16
	VORR   V2.B16, V1.B16, V1.B16
	JUMP_IF_ANY(V1, done)
	VST1.P [V0.B16], 16(R4)
	ADD    $32, R3
	B      loop

done:
	MOVD R3, read+56(FP)
	LSR  $1, R3
	MOVD R3, written+64(FP)
	RET

// func replace(dst, src []byte, old, with byte)
TEXT ·replace(SB), NOSPLIT, $0-50
	MOVD  dst_base+0(FP), R0
	MOVD  src_base+24(FP), R1
	MOVD  src_len+32(FP), R2
	MOVBU old+48(FP), R3
	MOVBU with+49(FP), R4
	VDUP  R3, V20.B16
	VDUP  R4, V21.B16

loop:
	VLD1.P 32(R1), [V0.B16, V1.B16]
	VCMEQ  V20.B16, V0.B16, V2.B16
	VCMEQ  V20.B16, V1.B16, V3.B16
	VBIT   V2.B16, V21.B16, V0.B16
	VBIT   V3.B16, V21.B16, V1.B16
	VST1.P [V0.B16, V1.B16], 32(R0)
	SUB    $32, R2
	CMP    $32, R2
	BGE    loop
	CBZ    R2, done

	// Step back, so that the last pair of vectors overlaps the one before.
	SUB  $32, R2
	ADD  R2, R0
	ADD  R2, R1
	MOVD $32, R2
	B    loop

done:
	RET

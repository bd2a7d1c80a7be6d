//go:build !purego

#include "textflag.h"

// PROBE loads the tables of the next probe, and points addr at its first lane.
#define PROBE(low, high, addr) \
	VLD1.P 32(R0), [low.B16, high.B16]; \
	MOVD.P 8(R0), addr;                 \
	ADD    R3, addr

// NARROW and WIDE load 16 lanes into V0 and advance addr.
#define NARROW(addr) VLD1.P 16(addr), [V0.B16]
#define WIDE(addr) VLD2.P 32(addr), [V0.B16, V1.B16]

// ROUGH and FULL leave in V0 the buckets that a probe allows for the lanes in V0.
#define ROUGH(low, high) \
	VAND V24.B16, V0.B16, V0.B16; \
	VTBL V0.B16, [low.B16], V0.B16

#define FULL(low, high) \
	VUSHR $4, V0.B16, V1.B16;         \
	ROUGH(low, high);                 \
	VTBL  V1.B16, [high.B16], V1.B16; \
	VAND  V0.B16, V1.B16, V0.B16

// SCAN is the loop over units of 1<<shift bytes. V25 gives each lane its own
// nibble of R6.
#define SCAN(LANES, LOOK_UP, shift, loop, advance, hit) \
loop:                                  \
	LANES(R10);                    \
	LOOK_UP(V16, V17);             \
	VMOV   V0.B16, V2.B16;         \
	LANES(R11);                    \
	LOOK_UP(V18, V19);             \
	VAND   V0.B16, V2.B16, V2.B16; \
	LANES(R12);                    \
	LOOK_UP(V20, V21);             \
	VAND   V0.B16, V2.B16, V2.B16; \
	LANES(R13);                    \
	LOOK_UP(V22, V23);             \
	VAND   V0.B16, V2.B16, V2.B16; \
	VCMTST V2.B16, V2.B16, V2.B16; \
	VAND   V25.B16, V2.B16, V2.B16; \
	VADDP  V2.B16, V2.B16, V2.B16; \
	VMOV   V2.D[0], R6;            \
	CBNZ   R6, hit;                \
advance:                               \
	ADD    $(16<<shift), R5;       \
	CMP    R4, R5;                 \
	BLT    loop;                   \
	B      done;                   \
hit:                                   \
	AND    $0x1111111111111111, R6; \
	RBIT   R6, R7;                 \
	CLZ    R7, R7;                 \
	ADD    R7>>(2-shift), R5, R7;  \
	MOVD.P R7, 8(R8);              \
	SUB    $1, R9;                 \
	CBZ    R9, done;               \
	SUB    $1, R6, R7;             \
	ANDS   R7, R6;                 \
	BNE    hit;                    \
	B      advance

// func teddyVector(probes *[4]TeddyProbe, rough, wide bool, text *byte, n int, found *int, room int) int
TEXT ·teddyVector(SB), NOSPLIT, $0-56
	MOVD  probes+0(FP), R0
	MOVBU rough+8(FP), R1
	MOVBU wide+9(FP), R2
	MOVD  text+16(FP), R3
	MOVD  n+24(FP), R4
	MOVD  found+32(FP), R8
	MOVD  room+40(FP), R9
	MOVD  $0, R5
	PROBE(V16, V17, R10)
	PROBE(V18, V19, R11)
	PROBE(V20, V21, R12)
	PROBE(V22, V23, R13)
	VMOVI $0x0F, V24.B16
	MOVD  $0xF00F, R6
	VDUP  R6, V25.H8
	CBNZ  R1, rough
	CBNZ  R2, wide
	SCAN(NARROW, FULL, 0, narrow, narrowAdvance, narrowHit)
	SCAN(WIDE, FULL, 1, wide, wideAdvance, wideHit)

rough:
	CBNZ R2, roughWide
	SCAN(NARROW, ROUGH, 0, roughNarrow, roughNarrowAdvance, roughNarrowHit)
	SCAN(WIDE, ROUGH, 1, roughWide, roughWideAdvance, roughWideHit)

done:
	MOVD R9, ret+48(FP)
	RET

// func translateVector(dst, text *byte, n int, flips *[256]byte, rows uint16, wide, bigEndian bool)
TEXT ·translateVector(SB), NOSPLIT, $0-36
	MOVD   dst+0(FP), R0
	MOVD   text+8(FP), R1
	MOVD   n+16(FP), R2
	MOVD   flips+24(FP), R3
	MOVBU  wide+34(FP), R4
	MOVBU  bigEndian+35(FP), R5
	NEG    R5, R5
	VDUP   R5, V6.B16
	VMOVI  $64, V7.B16
	VLD1.P 64(R3), [V16.B16, V17.B16, V18.B16, V19.B16]
	VLD1.P 64(R3), [V20.B16, V21.B16, V22.B16, V23.B16]
	VLD1.P 64(R3), [V24.B16, V25.B16, V26.B16, V27.B16]
	VLD1   (R3), [V28.B16, V29.B16, V30.B16, V31.B16]

loop:
	CBNZ R4, units
	NARROW(R1)
	B    flip

units:
	WIDE(R1)
	VBIT V6.B16, V1.B16, V0.B16

flip:
	VTBL   V0.B16, [V16.B16, V17.B16, V18.B16, V19.B16], V2.B16
	VSUB   V7.B16, V0.B16, V1.B16
	VTBX   V1.B16, [V20.B16, V21.B16, V22.B16, V23.B16], V2.B16
	VSUB   V7.B16, V1.B16, V1.B16
	VTBX   V1.B16, [V24.B16, V25.B16, V26.B16, V27.B16], V2.B16
	VSUB   V7.B16, V1.B16, V1.B16
	VTBX   V1.B16, [V28.B16, V29.B16, V30.B16, V31.B16], V2.B16
	VEOR   V2.B16, V0.B16, V0.B16
	VST1.P [V0.B16], 16(R0)
	SUBS   $16, R2
	BNE    loop
	RET

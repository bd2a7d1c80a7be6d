//go:build (amd64 || arm64) && !purego

package simd

//go:generate go -C ../dev/asmgen run . -out ../../simd/probes_amd64.s probes
//go:generate go -C ../dev/asmgen run . -out ../../simd/oneshot_amd64.s oneshot
//go:generate go -C ../dev/asmgen run . -out ../../simd/teddy_amd64.s teddy

// collect is the kernel of [Probes.Collect], for an until of at least
// probeWindow. It returns how much of the room in found is left.
//
//go:noescape
func collect(p *Probes, text *byte, from, until int, found *int, room int) (left int)

// oneShot is the kernel of [OneShot], for an until of at least oneShotWindow. Last is
// the offset of the needle's last unit.
//
//go:noescape
func oneShot(text *byte, until int, needle *byte, last, size int) (pos int, match bool)

// teddyVector is the kernel of Teddy.scan. It returns how much of the room in found is left.
//
//go:noescape
func teddyVector(probes *[MaxProbes]TeddyProbe, rough, wide bool, text *byte, n int, found *int, room int) int

// translateVector is the kernel of [LaneMap.Translate], for a positive multiple
// of LaneBlock lanes.
//
//go:noescape
func translateVector(dst, text *byte, n int, flips *[256]byte, rows uint16, wide, bigEndian bool)

// markAbove is the kernel of [MarkAbove].
//
//go:noescape
func markAbove(marks *[WalkUnits / 64]uint64, states *[WalkUnits]uint16, floor uint16)

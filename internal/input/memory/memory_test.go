package memory

import (
	"bytes"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"
)

func TestBuffersAreEmptyAndApartBeyondTheReserve(t *testing.T) {
	const size = reserve/5 - 1
	buffers := make([][]byte, 8)
	for i := range buffers {
		buffers[i] = Buffer(size)
		if b := buffers[i]; len(b) != size || cap(b) != size || bytes.Count(b, []byte{0}) != size {
			t.Fatalf("buffer %d has length %d and room for %d, or is not zero", i, len(b), cap(b))
		}
		copy(buffers[i], bytes.Repeat([]byte{byte(i + 1)}, size))
	}
	for i, b := range buffers {
		if bytes.Count(b, []byte{byte(i + 1)}) != size {
			t.Errorf("buffer %d was overwritten", i)
		}
	}
}

func growth() uint64 {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func TestOnlyTheFirstCollectionIsDelayed(t *testing.T) {
	const usual = 80
	defer debug.SetGCPercent(debug.SetGCPercent(usual))
	t.Setenv("GOGC", "80")
	DelayCollection()
	if got := growth(); got != usual {
		t.Fatalf("GOGC was overridden with %d", got)
	}
	t.Setenv("GOGC", "")
	runtime.GC() // so that none is under way
	DelayCollection()
	if got := growth(); got != firstGrowth {
		t.Fatalf("growth is %d before the first collection", got)
	}
	for deadline := time.Now().Add(time.Minute); growth() != usual; runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatalf("growth stays at %d", growth())
		}
	}
}

package simd

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// Short of registers, the generator takes those of AVX-512. Such a kernel passes every
// test on a processor that has them, and crashes on the others.
func TestKernelsUseOnlyTheRegistersOfAVX2(t *testing.T) {
	files, err := filepath.Glob("*_amd64.s")
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files of assembly: %v", len(files), err)
	}
	beyond := regexp.MustCompile(`\b([XY](1[6-9]|[23][0-9])|[ZK][0-9]+)\b`)
	for _, file := range files {
		source, err := os.ReadFile(file)
		if register := beyond.Find(source); err != nil || register != nil {
			t.Errorf("%s: register %q, error %v", file, register, err)
		}
	}
}

package scan_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

// Noise after a BOM stays UTF-16, but a string of another form in it is not lost.
func TestNoiseAfterABOMHasARunnerUp(t *testing.T) {
	bigEndian, _ := decode.UTF16BE.Encode("пароль")
	for seed := range byte(40) {
		noise := make([]byte, 6000)
		_, _ = rand.NewChaCha8([32]byte{seed}).Read(noise)
		data := slices.Concat([]byte("\xFF\xFE"), noise[:3000], []byte("\x00secret\x00"), bigEndian, noise[3000:])
		for needle, want := range map[string]bool{"secret": true, "пароль": true, "absent": false} {
			searcher, err := scan.New(scan.Options{Patterns: []string{needle}, Mode: scan.CountLines})
			if err != nil {
				t.Fatal(err)
			}
			result, err := searcher.Search(scan.Input{Data: data}, nil)
			if found := result.Selected > 0 || result.RunnerUp != decode.Auto; err != nil || found != want {
				t.Errorf("seed %d, %q: found = %v, %v; want %v", seed, needle, found, err, want)
			}
		}
	}
}

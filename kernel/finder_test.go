package kernel

import (
	"strings"
	"testing"
)

func TestEachAlgorithmIsTheOneNamed(t *testing.T) {
	for algorithm, want := range map[Algorithm]string{Auto: Vector() + " anchor filter", Naive: "naive", KMP: "kmp", BMH: "bmh"} {
		f, err := Compile([]string{"a"}, Options{Algorithm: algorithm})
		if err != nil || !strings.HasPrefix(f.Describe(nil), want) {
			t.Errorf("%v: error %v, or not %q", algorithm, err, want)
		}
	}
}

func TestNilStateWorks(t *testing.T) {
	for _, needles := range [][]string{{"aba"}, {"aba", "x"}} {
		f, err := Compile(needles, Options{Form: UTF16BE})
		if err != nil {
			t.Fatal(err)
		}
		text := []byte("\x00a\x00b\x00a\x00b\x00a")
		if start, end := f.Find(nil, text, 0); start != 0 || end != 6 {
			t.Errorf("%q: Find = %d, %d, want 0, 6", needles, start, end)
		}
		if start, end := f.FindOverlapping(nil, text, 0, 6); start != 4 || end != 10 {
			t.Errorf("%q: FindOverlapping = %d, %d, want 4, 10", needles, start, end)
		}
	}
}

package literal

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// searchAll returns the number of matches and the state that finding them left.
func searchAll(f *Finder, data []byte) (matches int, st *State) {
	st = new(State)
	for _, end := f.Find(st, data, 0); end >= 0; _, end = f.Find(st, data, end) {
		matches++
	}
	return matches, st
}

func TestAnchorsStraddleABrokenPeriod(t *testing.T) {
	for _, period := range []string{"a", "ab", "abc", "0 0 1 "} {
		needle := strings.Repeat(period, 8) + period[len(period)-1:] + "e"
		for _, form := range everyForm {
			_, st := searchAll(compile(t, Options{Form: form}, needle), encode(form, strings.Repeat(period, 2000)))
			if st.Candidates != 0 {
				t.Errorf("%q, form %d: %d candidates, want none", needle, form, st.Candidates)
			}
		}
	}
}

func TestReanchoringStopsNearMisses(t *testing.T) {
	for _, form := range everyForm {
		for _, fold := range []bool{false, true} {
			f := compile(t, Options{Form: form, Fold: fold}, "Quiz for Jo on the net")
			data := strings.Repeat("Quiz for Jo on the set\n", 2000) + "Quiz for Jo on the net"
			matches, st := searchAll(f, encode(form, data))
			if matches != 1 || st.FalseCandidates > 2*prefilter.Burst || st.Candidates != st.FalseCandidates+1 {
				t.Errorf("%+v: %d matches, %d candidates, %d false", f.opts, matches, st.Candidates, st.FalseCandidates)
			}
			if line := f.Describe(st); !strings.Contains(line, "re-anchored once") || !strings.Contains(line, "'N' at 19") && !strings.Contains(line, "'n' at 19") {
				t.Errorf("%+v: %s", f.opts, line)
			}
		}
	}
}

func TestAnchorsAreForgottenAfterALongRun(t *testing.T) {
	f := compile(t, Options{}, "Quiet")
	_, st := searchAll(f, []byte(strings.Repeat("Quite ", 100)))
	learnt := st.probes
	f.Find(st, make([]byte, 4<<20), 0)
	if learnt == f.one.probes || st.probes != f.one.probes {
		t.Errorf("anchors %d at first, then %d, and %d in the end", f.one.probes.Offsets(), learnt.Offsets(), st.probes.Offsets())
	}
}

// A false candidate costs up to a needle's length, so the search is linear only
// if there are fewer of them as the needle grows.
func TestHostileTextCostsLinearWork(t *testing.T) {
	const n = 1 << 18
	for _, m := range []int{256, 4096} {
		for _, opts := range []Options{{}, {Form: text.UTF16BE}, {Fold: true}, {Form: text.UTF16LE, Fold: true}} {
			needle := strings.Repeat("s", m)
			f := compile(t, opts, needle)
			// Under a 16-bit mask, w passes for s.
			matches, st := searchAll(f, encode(opts.Form, strings.Repeat(needle[1:]+"w", n/m)+needle))
			if work := st.FalseCandidates * int64(m); matches != 1 || work > 16*n {
				t.Errorf("%+v, m=%d: %d matches after comparing up to %d units", opts, m, matches, work)
			}
			if line := f.Describe(st); !strings.Contains(line, "fell back to kmp") {
				t.Errorf("%+v, m=%d: %s", opts, m, line)
			}
		}
	}
}

func TestOverlappingMatchesNeedNoFreshSearch(t *testing.T) {
	const n, m = 20000, 5000
	for _, opts := range []Options{{}, {Form: text.UTF16LE}, {Fold: true}} {
		f, data := compile(t, opts, strings.Repeat("ks", m)), encode(opts.Form, strings.Repeat("ks", n))
		var st State
		matches := 0
		for start, end := f.Find(&st, data, 0); start >= 0; start, end = f.FindOverlapping(&st, data, start, end) {
			matches++
		}
		if matches != n-m+1 || st.Candidates != 1 {
			t.Errorf("%+v: %d matches from %d candidates, want %d from 1", opts, matches, st.Candidates, n-m+1)
		}
	}
}

func TestAnswersDoNotDependOnTheState(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	var reanchors, fallbacks int64
	for round := range 24 {
		opts := Options{Form: everyForm[round%3], Fold: round%2 == 0}
		period := randomWord(rng, []string{"a", "s", "о"}, 1+rng.IntN(3))
		needle := strings.Repeat(period, 20+rng.IntN(20))
		f, o, st := compile(t, opts, needle), newOracle(opts, []string{needle}), new(State)
		for range 2 {
			var s strings.Builder
			for range 40 {
				s.WriteString(strings.Repeat(period, len(needle)/len(period)-5+rng.IntN(6)))
				s.WriteString([]string{"w", "к", recase(rng, period)}[rng.IntN(9)/4])
			}
			data := encode(opts.Form, s.String())
			if problem := disagreement(f, st, data, o.matches(data)); problem != "" {
				t.Fatalf("%+v, %q in %q: %s", opts, needle, s.String(), problem)
			}
		}
		reanchors, fallbacks = reanchors+st.tuning.reanchors, fallbacks+st.tuning.fallbacks
	}
	if reanchors == 0 || fallbacks == 0 {
		t.Errorf("the texts caused %d re-anchorings and %d fallbacks, want some of each", reanchors, fallbacks)
	}
}

func TestDescribe(t *testing.T) {
	filter := simd.Name() + " anchor filter"
	for _, c := range []struct {
		needles []string
		opts    Options
		want    string
	}{
		{[]string{"a quota", "a quota"}, Options{}, filter + ", on 'q' at 2"},
		{[]string{brokenPeriod}, Options{Form: text.UTF16BE}, filter + ", on 'a' at 63, 'b' at 61"},
		{[]string{"ещё"}, Options{Fold: true}, filter + ", caseless, on part of 'Щ' at 3, part of 'Е' at 1"},
		{[]string{"\x00\xFE"}, Options{}, filter + ", on byte FE at 1"},
		{[]string{"a"}, Options{Algorithm: BMH}, "bmh"},
		{[]string{"a", "b"}, Options{Algorithm: KMP, Fold: true}, "kmp for each of 2 needles, caseless"},
		{[]string{""}, Options{}, "the empty needle matches everywhere"},
		{nil, Options{}, "no needle can match"},
	} {
		if got := compile(t, c.opts, c.needles...).Describe(nil); got != c.want {
			t.Errorf("%q: got %q, want %q", c.needles, got, c.want)
		}
	}
}

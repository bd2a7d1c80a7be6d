package prefilter

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/dev/guard"
	"github.com/u16find/u16find/internal/text"
)

func TestSharesGrowWithWhatTheyAdmit(t *testing.T) {
	if exact, either := RuneShare('Q', false), RuneShare('Q', true); either != exact+RuneShare('q', false) {
		t.Errorf("Q has a share of %v, and %v in either case", exact, either)
	}
	if tight, loose := MaskedShare(text.UTF8, 's', 0x20), MaskedShare(text.UTF8, 's', 0x23); tight >= loose {
		t.Errorf("a mask of one bit passes %v, and one of three %v", tight, loose)
	}
	// The cases of о, with U+1C82, differ in so many bits that their mask passes other letters too.
	if o := MaskedShare(text.UTF16LE, 0x1CBE, 0x18BC); o <= RuneShare('о', true)/2 {
		t.Errorf("the mask of о passes only %v", o)
	}
	apart := float64(UnitShare('t') * UnitShare('h'))
	if got := StringShare("th", false); got <= apart || got >= StringShare("t", false) {
		t.Errorf("th has a share of %v, and its letters apart %v", got, apart)
	}
}

func TestPick(t *testing.T) {
	for name, c := range map[string]struct {
		offsets []int
		shares  []float32
		want    []int
	}{
		"the rarest first":              {[]int{0, 2, 4}, []float32{.5, .01, .1}, []int{1, 2}},
		"a neighbour tells less":        {[]int{-1, 0, 5}, []float32{.01, .02, .03}, []int{0, 2}},
		"nothing that passes all":       {[]int{0, 2}, []float32{1, .5}, []int{1}},
		"one for each row":              {[]int{0, 2, 4}, []float32{.01, 1, .02, 1, 1, .1}, []int{0, 2}},
		"no anchors from no candidates": {nil, nil, []int{}},
	} {
		if got, passing := Pick(make([]int, 2), c.offsets, c.shares); !slices.Equal(got, c.want) || passing <= 0 || passing > 1 {
			t.Errorf("%s: picked %v, passing %v, want %v", name, got, passing, c.want)
		}
	}
}

func TestBackoffBearsMissesThatPayTheirWay(t *testing.T) {
	var b Backoff
	for i := range 100_000 {
		b.Advance(100)
		if b.Miss(100) {
			t.Fatalf("gave up at miss %d", i)
		}
	}
}

func TestBackoffRestsLongerEachTime(t *testing.T) {
	var b Backoff
	for round := range restDoublings + 3 {
		for range Burst {
			b.Miss(100)
		}
		if b.Level() != 0 || !b.Miss(100) || b.Level() != 1 {
			t.Fatalf("round %d: level %d after one miss more than a burst", round, b.Level())
		}
		rest := firstRest << min(round, restDoublings)
		if b.Advance(rest-1) || !b.Advance(1) || b.Level() != 0 {
			t.Fatalf("round %d: the rest was not %d bytes", round, rest)
		}
	}
}

func TestLettersOfOneLengthNeedNoLookahead(t *testing.T) {
	if l := NewLongLetters([]rune("quéЖ夏"), 8); l != nil {
		t.Errorf("long letters: %q", l.letters)
	}
}

func TestTrustedStretchesAreClearOfLongLetters(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(1, 1)), guard.New(t, 64<<10)
	const long, others = "\u017F\u212A\u1C80", "™Ŵ\u1C81é夏"
	for range 300 {
		var s strings.Builder
		for range rng.IntN(8) {
			s.WriteString(strings.Repeat(".", rng.IntN(2<<rng.IntN(12))))
			s.WriteRune([]rune(long + others)[rng.IntN(8)])
		}
		data, reach := region.Tail([]byte(s.String())), 1+rng.IntN(2<<rng.IntN(9))
		l, doubted := NewLongLetters([]rune("skВ"), reach), 0
		var ahead Lookahead
		for at := 0; at < len(data); {
			end, trusted := l.Stretch(&ahead, data, at)
			first := strings.IndexAny(s.String()[at:], long)
			if end <= at || trusted && first >= 0 && at+first < end+reach-1 {
				t.Fatalf("reach %d: [%d, %d) trusted %v, with a long letter %d on", reach, at, end, trusted, first)
			}
			if !trusted {
				doubted++
			}
			at = end
		}
		letters := 0
		for _, r := range long {
			letters += strings.Count(s.String(), string(r))
		}
		if doubted > letters {
			t.Fatalf("%d doubted stretches for %d long letters", doubted, letters)
		}
	}
}

func TestBatchesGrowOnlyWhileTheyAreUsed(t *testing.T) {
	// Every offset is a candidate, and the search takes one in each stride.
	for stride, want := range map[int]int{1: 2 * Burst, 2: 2 * Burst, 100: 4} {
		var b Batch
		largest := 0
		for from := 0; from < 100*stride; from += stride {
			got := b.Next(from, from+1)
			if got < 0 {
				found, _ := b.Room(from, 1<<20)
				for i := range found {
					found[i] = from + i
				}
				b.Filled(len(found), from+len(found))
				got, largest = b.Next(from, from+1), max(largest, len(found))
			}
			if got != from {
				t.Fatalf("stride %d: got %d, want %d", stride, got, from)
			}
		}
		if largest != want {
			t.Errorf("stride %d: batches of up to %d, want %d", stride, largest, want)
		}
	}
}

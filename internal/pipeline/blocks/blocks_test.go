package blocks

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
)

type numbered struct{ n, mapped, commits int }

// A relay is a Job whose Finish waits for those before it, as writing output does.
type relay struct {
	length, stopAt, failAt int
	next                   int
	committed              []int

	mu       sync.Mutex
	turn     sync.Cond
	finished []int
	tickets  map[*numbered]int
}

var errFailed = errors.New("failed")

func dawdle() {
	for range rand.IntN(3) {
		runtime.Gosched()
	}
}

// repeats returns how often block n is committed.
func repeats(n int) int { return 1 + n%7/5 + n%7/6 }

func (r *relay) Next(b *numbered) bool {
	*b = numbered{n: r.next}
	r.next++
	return b.n < r.length
}

func (r *relay) Map(_ int, b *numbered) {
	dawdle()
	b.mapped++
}

func (r *relay) Commit(_ int, b *numbered) Verdict {
	r.mu.Lock()
	r.tickets[b] = len(r.committed)
	r.mu.Unlock()
	r.committed = append(r.committed, b.n*b.mapped)
	b.commits++
	switch {
	case b.commits < repeats(b.n):
		return Repeat
	case b.n == r.stopAt:
		return Stop
	}
	return Continue
}

func (r *relay) Finish(_ int, b *numbered) error {
	dawdle()
	r.mu.Lock()
	defer r.mu.Unlock()
	for len(r.finished) != r.tickets[b] {
		r.turn.Wait()
	}
	r.finished = append(r.finished, b.n)
	r.turn.Broadcast()
	if b.n == r.failAt {
		return errFailed
	}
	return nil
}

func (*relay) Interrupt() {}

func TestStepsKeepTheirOrder(t *testing.T) {
	for round := range 200 {
		r := &relay{length: round % 50, stopAt: -1, failAt: -1, tickets: map[*numbered]int{}}
		r.turn.L = &r.mu
		last := r.length - 1
		switch round / 50 {
		case 1:
			r.stopAt, last = last/2, min(last/2, last)
		case 2:
			r.failAt = last / 2
		}
		workers := make([]int, 1+round%5)
		err := Run(r, workers, make([]numbered, RingSize(len(workers))))
		var want []int
		for n := range last + 1 {
			want = append(want, slices.Repeat([]int{n}, repeats(n))...)
		}
		if r.failAt >= 0 && r.length > 0 {
			if !errors.Is(err, errFailed) || len(r.committed) > len(want) {
				t.Fatalf("round %d: error %v after %v", round, err, r.committed)
			}
			want, err = want[:len(r.committed)], nil
		}
		if err != nil || !slices.Equal(r.committed, want) || !slices.Equal(r.finished, want) {
			t.Fatalf("round %d: error %v, committed %v, finished %v; want %v", round, err, r.committed, r.finished, want)
		}
	}
}

package follow_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func all(string) bool { return true }

func TestEvents(t *testing.T) {
	for name, c := range map[string]struct {
		script  func(w *world) []func()
		fromEnd bool
		want    string
	}{
		"growth from the end": {func(w *world) []func() {
			return []func(){func() { w.add("log", "b") }, w.wait(0), func() { w.add("log", "c") }}
		}, true, "log skips a|log: b|log: c"},
		"rotation": {func(w *world) []func() {
			return []func(){func() { w.add("log", "b"); w.rename("log", "old"); w.create("log", "c") }}
		}, false, "log: a|log: b|log is replaced|log ends|log: c"},
		"a writer that is slow to reopen": {func(w *world) []func() {
			return []func(){
				func() { w.rename("log", "old"); w.create("log", "") }, w.wait(time.Hour), func() { w.add("old", "b") },
				func() { w.add("log", "c") }, func() { w.add("old", "d") }, w.wait(time.Minute), func() { w.add("old", "e") },
			}
		}, false, "log: a|log is replaced|log: b|log ends|log: c|log: d|log ends"},
		"a file that comes back": {func(w *world) []func() {
			return []func(){func() { w.rename("log", "old") }, func() { w.rename("old", "log"); w.add("log", "b") }, func() { w.add("log", "c") }}
		}, false, "log: a|log: b|log: c"},
		"truncation and growth past the old size": {func(w *world) []func() {
			return []func(){func() { w.truncateLog(); w.add("log", "bc") }, func() { w.truncateLog(); w.add("log", "de") }}
		}, true, "log skips a|log ends|log is truncated|log: bc|log ends|log is truncated|log: de"},
		"a copy and truncation": {func(w *world) []func() {
			w.create("log.2", "a, but older")
			w.add("log", "")
			return []func(){func() { w.add("log", "b"); w.create("log.1", "ab"); w.truncateLog(); w.add("log", "c") }}
		}, false, "log: a|log: b|log ends|log is truncated|log: c"},
		"a missing file": {func(w *world) []func() {
			delete(w.files, "log")
			return []func(){w.wait(time.Hour), func() { w.create("log", "b") }}
		}, true, "log is missing|log: b"},
		"a file that cannot be read at first": {func(w *world) []func() {
			w.files["log"].err = fs.ErrPermission
			return []func(){w.wait(time.Hour), func() { w.files["log"].err = nil; w.add("log", "b") }}
		}, true, "log fails: permission denied|log skips a|log: b"},
		"a lock that passes": {func(w *world) []func() {
			return []func(){func() { w.add("log", "b"); w.files["log"].err = fs.ErrPermission }, func() { w.files["log"].err = nil }}
		}, false, "log: a|log: b"},
	} {
		for _, maxHeld := range []int{0, 100} {
			w := newWorld()
			w.maxHeld = maxHeld
			w.create("log", "a")
			if got := w.run(t, c.fromEnd, c.script(w)...); got != c.want {
				t.Errorf("%s, holding %d:\n got %s\nwant %s", name, maxHeld, got, c.want)
			}
		}
	}
}

func TestNewFilesInADirectory(t *testing.T) {
	w := newWorld()
	w.listed = all
	w.create("log", "a")
	got := w.run(t, true,
		func() { w.create("other", "a") },
		func() { w.create("log.bak", "a") }, w.wait(time.Minute), // a copy, but nothing is truncated
		func() { w.add("other", "b"); delete(w.files, "other") }, w.wait(time.Minute), w.wait(0),
		func() { w.create("other", "c") },
	)
	if want := "log skips a|other: a|log.bak: a|other: b|other ends|other: c"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

// However a log is rotated, and whatever the system can tell, each line comes once and in order.
func TestNoLineIsLostOrRepeated(t *testing.T) {
	for seed := range uint64(400) {
		rng, w := rand.New(rand.NewPCG(seed, 0)), newWorld()
		w.maxHeld, w.noIDs = rng.IntN(2)*100, rng.IntN(4) == 0
		if w.noIDs {
			w.maxHeld = 0
		}
		if rng.IntN(2) == 0 {
			w.listed = all
		}
		var want strings.Builder
		write := func(least int) {
			for range least + rng.IntN(3)*rng.IntN(30) {
				line := fmt.Sprintf("at byte %d\n", want.Len())
				want.WriteString(line)
				w.add("log", line)
			}
		}
		shift := func() {
			for i := 2; i > 0; i-- {
				if from := "log." + strconv.Itoa(i); w.files[from] != nil {
					w.rename(from, "log."+strconv.Itoa(i+1))
				}
			}
		}
		w.create("log", "")
		var script []func()
		for range 12 {
			script = append(script, func() { write(1) })
			switch rng.IntN(4) {
			case 0:
				script = append(script, func() { write(0); shift(); w.rename("log", "log.1"); w.create("log", ""); write(0) })
			case 1:
				script = append(script, func() { write(0); shift(); w.create("log.1", string(w.files["log"].data)); w.truncateLog(); write(0) })
			case 2: // a copy that takes its time
				script = append(script,
					func() { shift(); w.create("log.1", string(w.files["log"].data[:5])) },
					func() { w.add("log.1", string(w.files["log"].data[5:])) },
					func() { w.truncateLog(); write(0) })
			}
		}
		w.run(t, false, append(script, w.wait(time.Minute), w.wait(0))...)
		var got strings.Builder
		for _, entry := range w.log {
			if _, data, read := strings.Cut(entry, ": "); read {
				got.WriteString(data)
			}
		}
		if got.String() != want.String() {
			t.Fatalf("seed %d, holding %d, no IDs %v, relisting %v: got %d bytes, want %d:\n%.30q", seed, w.maxHeld, w.noIDs, w.listed != nil, got.Len(), want.Len(), w.log)
		}
	}
}

// An idle file costs one call of Stat for each poll, and polls come often enough.
func TestPace(t *testing.T) {
	const latency = 300 * time.Millisecond
	for _, files := range []int{1, 300} {
		w := newWorld()
		w.listed, w.maxHeld, w.cost = all, 0, 10*time.Microsecond
		for i := range files {
			w.create(strconv.Itoa(i), "a")
		}
		w.run(t, false, slices.Repeat([]func(){w.wait(0)}, 4)...)
		busy, pause := time.Duration(files)*w.cost, slices.Max(w.pauses)
		if w.opened != files || pause+2*busy > latency || 50*busy > pause {
			t.Errorf("%d files: opened %d, with pauses of %v between polls of %v", files, w.opened, pause, busy)
		}
	}
}

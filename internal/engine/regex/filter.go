package regex

import (
	"encoding/binary"
	"fmt"

	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// filter finds candidates at vector speed, for one goroutine.
type filter interface {
	// reset points the filter at a text.
	reset(data []byte)
	// next returns the first candidate at or after from, or -1.
	next(from int) int
	describe() string
}

func (p *filterPlan) newFilter(form text.Form) filter {
	switch {
	case p.probes != nil:
		return &classFilter{classes: simd.NewClassFilter(p.probes, form.Size(), form.BigEndian()), probes: len(p.probes)}
	case p.run.least > 0:
		return &runFilter{runs: simd.NewRuns(p.run.set, p.run.least, form.Size(), form.BigEndian(), p.run.multibyte), least: p.run.least}
	}
	return &literalFilter{p.finders[form]().NewScanner(false), p.needles.strings}
}

// newLaterFilter returns nil if there are no later needles.
func (p *filterPlan) newLaterFilter(form text.Form) filter {
	if p.later.strings == nil {
		return nil
	}
	return &literalFilter{p.laterFinders[form]().NewScanner(false), p.later.strings}
}

func (n needles) compile(form text.Form) *literal.Finder {
	// Only an algorithm that is asked for by name can be refused.
	finder, _ := literal.Compile(n.strings, literal.Options{Form: form, Fold: n.fold})
	return finder
}

type literalFilter struct {
	scanner *literal.Scanner
	needles []string
}

func (f *literalFilter) reset(data []byte) { f.scanner.Reset(data) }

func (f *literalFilter) next(from int) int {
	start, _ := f.scanner.Find(from)
	return start
}

func (f *literalFilter) describe() string {
	more := ""
	if len(f.needles) > 1 {
		more = fmt.Sprintf(" and %d more", len(f.needles)-1)
	}
	return fmt.Sprintf("literal filter for %q%s (%s)", f.needles[0], more, f.scanner.Describe())
}

type classFilter struct {
	classes *simd.ClassFilter
	probes  int
	data    []byte
}

func (f *classFilter) reset(data []byte) { f.data = data }

func (f *classFilter) next(from int) int { return f.classes.Find(f.data, from) }

func (f *classFilter) describe() string {
	return fmt.Sprintf("%s character-class filter on %d of the pattern's positions", simd.Name(), f.probes)
}

type runFilter struct {
	runs  *simd.Runs
	least int
	data  []byte
}

func (f *runFilter) reset(data []byte) { f.data = data }

func (f *runFilter) next(from int) int { return f.runs.Find(f.data, from) }

func (f *runFilter) describe() string {
	return fmt.Sprintf("%s filter for runs of %d characters of one class", simd.Name(), f.least)
}

// proves reports whether the candidate at data[at] is surely in a match.
func (p *filterPlan) proves(data []byte, at int, framing text.Framing) bool {
	if p.exact {
		// A probe that falls outside the text is passed.
		margin := len(p.probes) * framing.Size()
		return margin <= at && at+margin <= len(data)
	}
	return p.run.whole && p.run.proves(data, at, framing)
}

// proves reports whether the run at data[at] is surely a match. The filter knows
// its set exactly unless that is High, but not whether a last CR ends the line.
func (r *runPlan) proves(data []byte, at int, framing text.Framing) bool {
	unit := framing.Size()
	if r.anchored && at > 0 && !framing.Terminated(data[:at]) || at+r.least*unit > len(data) {
		return false
	}
	run := data[at : at+r.least*unit]
	if framing.Unit(run[len(run)-unit:]) == '\r' {
		return false
	}
	if !r.set.High {
		return true
	}
	beyondASCII := [...]uint64{text.UTF8: 0x8080808080808080, text.UTF16LE: 0xFF80FF80FF80FF80, text.UTF16BE: 0x80FF80FF80FF80FF}[framing.Form]
	var seen uint64
	for ; len(run) >= 8; run = run[8:] {
		seen |= binary.LittleEndian.Uint64(run)
	}
	for i, b := range run {
		seen |= uint64(b) << (8 * (i & 7))
	}
	return seen&beyondASCII == 0
}

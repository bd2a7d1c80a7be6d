package pipeline_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/records"
)

// An oracle works out, in the plainest way, what a search of a text prints with
// line numbers, and with its matches marked [thus].
type oracle struct {
	opts    pipeline.Options
	lines   []string
	marked  []string // the lines, with their matches
	matches []bool   // whether a match touches each
}

// A unit is the lines from first up to end.
type unit struct{ first, end int }

func newOracle(opts pipeline.Options, text string) *oracle {
	o := &oracle{opts: opts, lines: slices.Collect(strings.Lines(text))}
	pattern := regexp.MustCompile("(?m)" + opts.Patterns[0])
	pattern.Longest()
	found := pattern.FindAllStringIndex(text, -1)
	start := 0
	for _, line := range o.lines {
		end, at, marked := start+len(line), start, ""
		for len(found) > 0 && found[0][1] <= start {
			found = found[1:]
		}
		for _, m := range found {
			if m[0] >= end {
				break
			}
			from, to := max(m[0], start), min(m[1], start+len(strings.TrimSuffix(line, "\n")))
			marked, at = marked+text[at:from]+"["+text[from:to]+"]", to
		}
		o.matches = append(o.matches, marked != "")
		o.marked, start = append(o.marked, strings.TrimSuffix(marked+text[at:end], "\n")), end
	}
	return o
}

func (o *oracle) units() (units []unit) {
	for i, line := range o.lines {
		if i == 0 || o.opts.Record == nil || strings.HasPrefix(line, strings.TrimPrefix(*o.opts.Record, "^")) {
			units = append(units, unit{first: i})
		}
		units[len(units)-1].end = i + 1
	}
	return units
}

func (o *oracle) selects(u unit) bool {
	text := strings.Join(o.lines[u.first:u.end], "")
	holds := func(needle string) bool { return strings.Contains(text, needle) }
	lacks := func(needle string) bool { return !holds(needle) }
	return slices.Contains(o.matches[u.first:u.end], true) != o.opts.Invert &&
		!slices.ContainsFunc(o.opts.And, lacks) && !slices.ContainsFunc(o.opts.Not, holds)
}

// output returns what is printed, and how many units are selected.
func (o *oracle) output() (printed string, count int64) {
	units := o.units()
	selected, shown := make([]bool, len(units)), make([]bool, len(units))
	for i := 0; i < len(units) && (o.opts.MaxCount == 0 || count < o.opts.MaxCount); i++ {
		selected[i] = o.selects(units[i])
		if !selected[i] {
			continue
		}
		count++
		for near := max(i-o.opts.Before, 0); near <= min(i+o.opts.After, len(units)-1); near++ {
			shown[near] = o.opts.Mode == records.Lines
		}
	}
	var out strings.Builder
	for i, u := range units {
		if shown[i] && out.Len() > 0 && !shown[i-1] && o.opts.Before+o.opts.After > 0 {
			out.WriteString("--\n")
		}
		for n := u.first; shown[i] && n < u.end; n++ {
			separator, text := "-", strings.TrimSuffix(o.lines[n], "\n")
			if selected[i] {
				separator = ":"
			}
			if selected[i] != o.opts.Invert {
				text = o.marked[n]
			}
			fmt.Fprintf(&out, "%d%s%s\n", n+1, separator, text)
		}
	}
	return out.String(), count
}

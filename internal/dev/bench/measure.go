package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"time"
)

// The contestants, in the order of the table's columns.
const (
	u16find = iota
	ripgrep
	ugrep
	iconvGrep
	bare
	contestants
)

var contestantNames = [contestants]string{"u16find", "ripgrep", "ugrep", "iconv \\| grep", "bare read"}

// A row is the result of one workload. A time of zero was not taken.
type row struct {
	name    string
	times   [contestants]time.Duration
	stopped [contestants]bool // its time is only a lower bound
	peak    int64             // u16find's resident bytes, or 0 if unknown
}

// command returns how a contestant runs w, or nil if it cannot. Only u16find is
// left to find out a code page or a compression for itself.
func command(contestant int, w workload, program, self string) pipeline {
	var p pipeline
	args, in, operand := w.args(), w.input, []string{w.input.name()}
	if w.piped {
		p, operand = pipeline{{"cat", in.name()}}, nil
	}
	if in.packing != "" || w.unpacks {
		args = append(args, "-z")
	}
	if in.shape == goSource { // which has programs and hidden files
		args = append(args, map[int][]string{ripgrep: {"--binary"}, ugrep: {"--hidden"}}[contestant]...)
	}
	switch {
	case contestant == u16find:
		p = append(p, slices.Concat([]string{program}, w.ownArgs(), operand))
	case w.record != "", w.unpacks && contestant != ugrep:
		return nil
	case contestant == ripgrep:
		if in.inCodePage() {
			args = append(args, "--encoding", in.encoding)
		}
		p = append(p, ripgrepCommand(slices.Concat(args, operand)))
	case contestant == ugrep && !in.inCodePage():
		p = append(p, slices.Concat([]string{"ugrep"}, args, operand))
	case contestant == iconvGrep && in.encoding == "utf-8":
		p = append(p, slices.Concat([]string{"grep"}, args, operand))
	case contestant == iconvGrep && in.shape != tree && in.packing == "":
		from := in.encoding
		if in.isUTF16() {
			from = "utf-16" // which takes the BOM off
		}
		p = append(p, append([]string{"iconv", "-f", from, "-t", "utf-8"}, operand...), append([]string{"grep"}, args...))
	case contestant == bare && w.bare:
		p = pipeline{{self, "-bare", in.name()}}
	default:
		return nil
	}
	if slices.ContainsFunc(p, func(stage []string) bool { _, err := exec.LookPath(stage[0]); return err != nil }) {
		return nil
	}
	return p
}

// selectedIn returns the number of lines or files that a grep's output reports.
func (w workload) selectedIn(output []byte) (int, error) {
	if w.has("-c") {
		return strconv.Atoi(string(bytes.TrimSpace(output)))
	}
	return bytes.Count(output, []byte{'\n'}), nil
}

// check runs p once, and returns its time if its answer is want. A limit other
// than zero stops it.
func (p pipeline) check(dir string, w workload, want int, limit time.Duration) (time.Duration, error) {
	ctx := context.Background()
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	elapsed, output, err := p.output(ctx, dir)
	if err != nil {
		return elapsed, err
	}
	got, err := w.selectedIn(output)
	if err == nil && got != want {
		err = fmt.Errorf("%s selects %d, not %d", p[len(p)-1][0], got, want)
	}
	return elapsed, err
}

// A grep that is far behind ripgrep cannot change the lead, so it gets less time.
const (
	onceBehind = 2                      // at this many times ripgrep's time, it runs only once
	stopBehind = 10                     // and at this many times u16find's too, it is stopped
	patience   = 200 * time.Millisecond // below this, neither is worth the noise
)

// qualify checks each grep's answer, and takes out of pipelines those that are
// wrong or far behind.
func (r *row) qualify(pipelines []pipeline, dir string, w workload, want int) error {
	for i, p := range pipelines[:bare] {
		if p == nil {
			continue
		}
		var behind, limit time.Duration
		if r.times[ripgrep] > 0 {
			behind = max(onceBehind*r.times[ripgrep], patience)
			limit = max(behind, stopBehind*r.times[u16find])
		}
		switch elapsed, err := p.check(dir, w, want, limit); {
		case errors.Is(err, context.DeadlineExceeded):
			r.times[i], r.stopped[i], pipelines[i] = limit, true, nil
		case err != nil && i == u16find:
			return err
		case err != nil:
			fmt.Fprintf(os.Stderr, "bench: %s: left out: %v\n", w.name, err)
			pipelines[i] = nil
		case behind > 0 && elapsed > behind:
			r.times[i], pipelines[i] = elapsed, nil
		default:
			r.times[i] = elapsed
		}
	}
	return nil
}

func measure(w workload, c config, data *inputs) (row, error) {
	r := row{name: w.name}
	want, err := data.prepare(&w)
	self, selfErr := os.Executable()
	if err = errors.Join(err, selfErr); err != nil {
		return r, err
	}
	pipelines := make([]pipeline, contestants)
	for i := range pipelines {
		pipelines[i] = command(i, w, c.program, self)
	}
	if err := r.qualify(pipelines, data.dir, w, want); err != nil {
		return r, err
	}
	if w.input.shape == smallFile {
		c.rounds *= 30
	}
	times, err := medians(pipelines, data.dir, c.rounds)
	if err != nil {
		return r, err
	}
	for i, median := range times {
		if median > 0 {
			r.times[i] = median
		}
	}
	p := pipelines[u16find]
	p[len(p)-1] = append([]string{self, "-peak", "--"}, p[len(p)-1]...)
	_, peak, err := p.run(context.Background(), data.dir)
	r.peak, _ = strconv.ParseInt(string(peak), 10, 64) // not every system can tell
	return r, err
}

// reportPeak runs a command and prints its peak resident size. A child's figure
// starts from its parent's, so this is done from a fresh, small process.
func reportPeak(args []string) error {
	child := exec.Command(args[0], args[1:]...)
	child.Stdin, child.Stdout = os.Stdin, os.Stdout
	if err := child.Run(); child.ProcessState == nil {
		return err
	}
	_, err := fmt.Fprint(os.Stderr, peakResident(child.ProcessState))
	return err
}

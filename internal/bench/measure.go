package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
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
	name  string
	times [contestants]time.Duration
	peak  int64 // u16find's resident bytes, or 0 if unknown
}

// A pipeline is some commands, each feeding the next.
type pipeline [][]string

// command returns how a contestant runs w, or nil if it cannot.
func command(contestant int, w workload, program, self string) pipeline {
	args := strings.Fields(w.flags)
	for _, needle := range w.needles {
		args = append(args, "-e", needle)
	}
	if len(w.needles) == 0 {
		args = append(args, "-f", wordsInput)
	}
	var p pipeline
	operand := []string{w.input}
	if w.piped {
		p, operand = pipeline{{"cat", w.input}}, nil
	}
	if w.packed() && contestant != u16find {
		args = append(args, "-z")
	}
	switch {
	case contestant == u16find:
		p = append(p, slices.Concat([]string{program}, args, operand))
	case contestant == ripgrep:
		args = slices.DeleteFunc(args, func(arg string) bool { return arg == "-E" || arg == "-r" })
		p = append(p, slices.Concat([]string{"rg", "--no-config", "-uu"}, args, operand))
	case contestant == ugrep:
		p = append(p, slices.Concat([]string{"ugrep"}, args, operand))
	case contestant == iconvGrep && w.encoding() == "utf-8":
		p = append(p, slices.Concat([]string{"grep"}, args, operand))
	case contestant == iconvGrep && w.encoding() != "" && !w.packed():
		p = append(p, append([]string{"iconv", "-f", "UTF-16", "-t", "UTF-8"}, operand...), append([]string{"grep"}, args...))
	case contestant == bare && w.bare:
		p = pipeline{{self, "-bare", w.input}}
	default:
		return nil
	}
	if slices.ContainsFunc(p, func(stage []string) bool { _, err := exec.LookPath(stage[0]); return err != nil }) {
		return nil
	}
	return p
}

// run returns the time that p takes, and what it prints. The output goes to a
// file, because some greps do less when it is the null device.
func (p pipeline) run(dir string) (elapsed time.Duration, stdout, stderr []byte, err error) {
	out, err := os.Create(filepath.Join(dir, "output"))
	if err != nil {
		return 0, nil, nil, err
	}
	defer func() { err = errors.Join(err, out.Close(), os.Remove(out.Name())) }()
	var messages bytes.Buffer
	stages := make([]*exec.Cmd, len(p))
	for i, args := range p {
		stages[i] = exec.Command(args[0], args[1:]...)
		stages[i].Dir, stages[i].Env = dir, append(os.Environ(), "LC_ALL=C.UTF-8")
		if i > 0 {
			if stages[i].Stdin, err = stages[i-1].StdoutPipe(); err != nil {
				return 0, nil, nil, err
			}
		}
	}
	last := stages[len(stages)-1]
	last.Stdout, last.Stderr = out, &messages
	began := time.Now()
	for _, stage := range stages {
		if err := stage.Start(); err != nil {
			return 0, nil, nil, err
		}
	}
	for _, stage := range stages {
		// Status 1 is a grep that has found nothing.
		if err := stage.Wait(); err != nil && stage.ProcessState.ExitCode() != 1 {
			return 0, nil, nil, fmt.Errorf("%v: %w: %s", stage, err, &messages)
		}
	}
	elapsed = time.Since(began)
	stdout, err = os.ReadFile(out.Name())
	return elapsed, stdout, messages.Bytes(), err
}

// check runs p once, and returns its time if its answer is want.
func (p pipeline) check(dir string, w workload, want int) (time.Duration, error) {
	elapsed, stdout, _, err := p.run(dir)
	got := bytes.Count(stdout, []byte{'\n'})
	if w.has("-c") {
		got, _ = strconv.Atoi(string(bytes.TrimSpace(stdout))) // ripgrep prints no count of zero
	}
	if err == nil && got != want {
		err = fmt.Errorf("%s selects %d, not %d", p[len(p)-1][0], got, want)
	}
	return elapsed, err
}

// slow is the time past which a contestant runs only once: noise cannot matter.
const slow = 2 * time.Second

func measure(w workload, c config, data *inputs) (row, error) {
	r := row{name: w.name}
	d, err := data.provide(w.input)
	needles := w.needles
	if err == nil && len(needles) == 0 {
		needles, err = data.writeWords()
	}
	self, selfErr := os.Executable()
	if err = errors.Join(err, selfErr); err != nil {
		return r, err
	}
	want := d.answer(w, needles)
	var pipelines [contestants]pipeline
	for i := range contestants {
		if pipelines[i] = command(i, w, c.program, self); pipelines[i] == nil || i == bare {
			continue
		}
		switch elapsed, err := pipelines[i].check(data.dir, w, want); {
		case err != nil && i == u16find:
			return r, err
		case err != nil:
			fmt.Fprintf(os.Stderr, "bench: %s: left out: %v\n", w.name, err)
			pipelines[i] = nil
		case elapsed > slow && i != u16find:
			r.times[i], pipelines[i] = elapsed, nil
		}
	}
	if w.input == smallInput {
		c.rounds *= 30
	}
	if err := r.race(&pipelines, data.dir, c.rounds); err != nil {
		return r, err
	}
	p := pipelines[u16find]
	p[len(p)-1] = append([]string{self, "-peak", "--"}, p[len(p)-1]...)
	_, _, peak, err := p.run(data.dir)
	r.peak, _ = strconv.ParseInt(string(peak), 10, 64) // not every system can tell
	return r, err
}

// race runs the pipelines in turn, and keeps the median time of each.
func (r *row) race(pipelines *[contestants]pipeline, dir string, rounds int) error {
	var times [contestants][]time.Duration
	for range rounds {
		for i, p := range pipelines {
			if p != nil {
				elapsed, _, _, err := p.run(dir)
				if err != nil {
					return err
				}
				times[i] = append(times[i], elapsed)
			}
		}
	}
	for i, taken := range times {
		if slices.Sort(taken); len(taken) > 0 {
			r.times[i] = taken[len(taken)/2]
		}
	}
	return nil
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

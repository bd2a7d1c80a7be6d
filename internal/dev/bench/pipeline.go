package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// A pipeline is some commands, each feeding the next.
type pipeline [][]string

// outputName is the file that gets a pipeline's output, because some greps do
// less when that is the null device.
const outputName = "output"

// run returns the time that p takes in dir, and its messages. If ctx ends first,
// p is stopped and the error is ctx's.
func (p pipeline) run(ctx context.Context, dir string) (elapsed time.Duration, stderr []byte, err error) {
	// Some file systems hurry a file to disk if it was truncated rather than new.
	path := filepath.Join(dir, outputName)
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, nil, err
	}
	out, err := os.Create(path)
	if err != nil {
		return 0, nil, err
	}
	defer func() { err = errors.Join(err, out.Close()) }()
	var messages bytes.Buffer
	stages := make([]*exec.Cmd, len(p))
	for i, args := range p {
		stages[i] = exec.CommandContext(ctx, args[0], args[1:]...)
		stages[i].Dir, stages[i].Env = dir, append(os.Environ(), "LC_ALL=C.UTF-8")
		if i > 0 {
			if stages[i].Stdin, err = stages[i-1].StdoutPipe(); err != nil {
				return 0, nil, err
			}
		}
	}
	last := stages[len(stages)-1]
	last.Stdout, last.Stderr = out, &messages
	began := time.Now()
	for _, stage := range stages {
		if err := stage.Start(); err != nil {
			return 0, nil, err
		}
	}
	for _, stage := range stages {
		// Status 1 is a grep that has found nothing.
		if failure := stage.Wait(); failure != nil && stage.ProcessState.ExitCode() != 1 {
			err = errors.Join(err, fmt.Errorf("%v: %w", stage, failure))
		}
	}
	elapsed = time.Since(began)
	switch {
	case ctx.Err() != nil:
		err = ctx.Err()
	case err != nil:
		err = fmt.Errorf("%w: %s", err, &messages)
	}
	return elapsed, messages.Bytes(), err
}

// output runs p, and returns its time and what it prints.
func (p pipeline) output(ctx context.Context, dir string) (time.Duration, []byte, error) {
	elapsed, _, err := p.run(ctx, dir)
	if err != nil {
		return elapsed, nil, err
	}
	printed, err := os.ReadFile(filepath.Join(dir, outputName))
	return elapsed, printed, err
}

// medians runs the pipelines in turn, and returns the median time of each: zero
// for one that is nil.
func medians(pipelines []pipeline, dir string, rounds int) ([]time.Duration, error) {
	times := make([][]time.Duration, len(pipelines))
	for range rounds {
		for i, p := range pipelines {
			if p == nil {
				continue
			}
			elapsed, _, err := p.run(context.Background(), dir)
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], elapsed)
		}
	}
	middle := make([]time.Duration, len(pipelines))
	for i, taken := range times {
		if len(taken) > 0 {
			slices.Sort(taken)
			middle[i] = taken[len(taken)/2]
		}
	}
	return middle, nil
}

// ripgrepCommand returns ripgrep's command for arguments in grep's spelling.
func ripgrepCommand(args []string) []string {
	command := []string{"rg", "--no-config", "-uu"}
	for _, arg := range args {
		switch arg {
		case "-E", "-P", "-r": // it recurses unasked, and its own engine takes every pattern used here
		case "-L":
			command = append(command, "--files-without-match")
		case "-c":
			command = append(command, "-c", "--include-zero")
		default:
			command = append(command, arg)
		}
	}
	return command
}

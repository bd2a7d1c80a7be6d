package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// worstShown is how many of the worst searches are listed for each encoding.
const worstShown = 3

// A trial is a search with its times.
type trial struct {
	search
	ours, ripgrep time.Duration
	confirmed     bool // the times are medians, not those of one run
}

func (t trial) lead() float64 { return float64(t.ripgrep) / float64(t.ours) }

func (s search) pipelines(program string) []pipeline {
	return []pipeline{{append([]string{program}, s.args()...)}, {ripgrepCommand(s.args())}}
}

// runDraws times searches drawn at random beside ripgrep, and prints a summary.
func runDraws(c config, data *inputs) error {
	if _, err := exec.LookPath("rg"); err != nil {
		return fmt.Errorf("-draws needs ripgrep: %w", err)
	}
	searches := drawSearches(c.seed, c.draws, data.pools)
	for _, s := range searches {
		if _, err := data.provide(s.input); err != nil {
			return err
		}
	}
	trials, wrong := map[string][]trial{}, 0
	for _, s := range searches {
		t, err := try(s, c.program, data.dir)
		if err != nil {
			fmt.Fprintf(os.Stderr, "bench: %q: %v\n", s.args(), err)
			wrong++
			continue
		}
		trials[s.input.encoding] = append(trials[s.input.encoding], t)
	}
	for _, encoding := range drawnEncodings {
		err := rank(trials[encoding], func(s search) ([]time.Duration, error) {
			return medians(s.pipelines(c.program), data.dir, c.rounds)
		})
		if err != nil {
			return err
		}
	}
	fmt.Printf("%d searches from seed %d, each of %d MiB.\n\n%s", c.draws, c.seed, c.size>>20, summary(trials))
	if wrong > 0 {
		return fmt.Errorf("%d searches failed or differ from ripgrep's answer, and are not counted", wrong)
	}
	return nil
}

// try runs a search once in each program, and compares their answers.
func try(s search, program, dir string) (trial, error) {
	var times [2]time.Duration
	var answers [2]digest
	for i, p := range s.pipelines(program) {
		elapsed, printed, err := p.output(context.Background(), dir)
		if err != nil {
			return trial{}, err
		}
		times[i], answers[i] = elapsed, digestOf(printed, strings.Fields(s.flags))
	}
	if answers[0] != answers[1] {
		return trial{}, fmt.Errorf("u16find's %d lines are not ripgrep's %d", answers[0].lines, answers[1].lines)
	}
	return trial{search: s, ours: times[0], ripgrep: times[1]}, nil
}

// rank sorts the trials, worst first. One run may be noise, so it times the worst
// few and the best again, until all that hold those places are confirmed.
func rank(trials []trial, timeAgain func(search) ([]time.Duration, error)) error {
	for settled := false; !settled; {
		slices.SortFunc(trials, func(a, b trial) int { return cmp.Compare(a.lead(), b.lead()) })
		settled = true
		for i, t := range trials {
			if t.confirmed || (i >= worstShown && i < len(trials)-1) {
				continue
			}
			times, err := timeAgain(t.search)
			if err != nil {
				return err
			}
			trials[i] = trial{search: t.search, ours: times[0], ripgrep: times[1], confirmed: true}
			settled = false
		}
	}
	return nil
}

// summary returns two Markdown tables of the ranked trials of each encoding.
func summary(trials map[string][]trial) string {
	leads := "| encoding | searches | geometric mean | worst | best | slower than ripgrep |\n| --- | ---: | ---: | ---: | ---: | ---: |\n"
	worst := "| encoding | worst searches | u16find | ripgrep | lead |\n| --- | --- | ---: | ---: | ---: |\n"
	for _, encoding := range drawnEncodings {
		ranked, name := trials[encoding], strings.ToUpper(encoding)
		if len(ranked) == 0 {
			continue
		}
		logSum, slower := 0.0, 0
		for _, t := range ranked {
			logSum += math.Log(t.lead())
			if t.lead() < 1 {
				slower++
			}
		}
		leads += fmt.Sprintf("| %s | %d | %.2fx | %.2fx | %.2fx | %d |\n", name, len(ranked),
			math.Exp(logSum/float64(len(ranked))), ranked[0].lead(), ranked[len(ranked)-1].lead(), slower)
		for _, t := range ranked[:min(worstShown, len(ranked))] {
			worst += fmt.Sprintf("| %s | %v | %s | %s | %.2fx |\n", name, t.search, milliseconds(t.ours), milliseconds(t.ripgrep), t.lead())
		}
	}
	return leads + "\n" + worst
}

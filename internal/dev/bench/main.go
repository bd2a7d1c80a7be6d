// Command bench times u16find beside the other greps that are installed, and
// beside a bare read, as whole processes on cached files.
//
//	go run ./internal/dev/bench [-text DIR] [-size MIB] [-chart FILE] [WORKLOAD...]
//	go run ./internal/dev/bench [-text DIR] [-size MIB] -draws COUNT [-seed NUMBER]
//
// The first form times fixed workloads. The second times searches drawn at random,
// beside ripgrep alone. Both check every answer, and print Markdown.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// config is what the flags say.
type config struct {
	program, text, data, chart string
	size                       int64 // of a large file, in bytes
	rounds, draws              int
	seed                       uint64
	names                      []string
}

func main() {
	var c config
	flag.StringVar(&c.program, "program", "", "the u16find to time (default: build it as a release is built)")
	flag.StringVar(&c.text, "text", "", "draw lines from the UTF-8 files under this `folder` (default: make them up)")
	flag.StringVar(&c.data, "data", "", "write the inputs under this `folder` (default: the temporary one)")
	flag.StringVar(&c.chart, "chart", "", "also draw the results in this SVG `file`")
	flag.Int64Var(&c.size, "size", 0, "the size of a large input, in `MiB` (default: 256, or 64 with -draws)")
	flag.IntVar(&c.rounds, "rounds", 5, "how many runs a median is taken of")
	flag.IntVar(&c.draws, "draws", 0, "time this `many` searches drawn at random, instead of the workloads")
	flag.Uint64Var(&c.seed, "seed", 1, "the `number` that decides which searches are drawn")
	bare := flag.String("bare", "", "only read this `file`, as the bare read does")
	peak := flag.Bool("peak", false, "only run the arguments, and print their peak resident bytes on standard error")
	flag.Parse()
	switch {
	case c.size == 0 && c.draws > 0:
		c.size = 64
	case c.size == 0:
		c.size = 256
	}
	c.names, c.size = flag.Args(), c.size<<20
	var err error
	switch {
	case *bare != "":
		err = bareRead(*bare)
	case *peak:
		err = reportPeak(flag.Args())
	default:
		err = run(c)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(c config) (err error) {
	if c.size < 1 || c.rounds < 1 || c.draws < 0 {
		return errors.New("-size, -rounds and -draws must be at least 1")
	}
	if c.draws > 0 && (c.chart != "" || len(c.names) > 0) {
		return errors.New("-draws takes neither -chart nor the name of a workload")
	}
	for _, name := range c.names {
		if name != eventLogs && !slices.ContainsFunc(workloads, func(w workload) bool { return w.name == name }) {
			return fmt.Errorf("no workload is called %q", name)
		}
	}
	dir, err := os.MkdirTemp(c.data, "u16find-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if c.program, err = program(c.program, dir); err != nil {
		return err
	}
	pools, err := loadPools(c.text)
	if err != nil {
		return err
	}
	data := &inputs{dir: dir, size: c.size, pools: pools, made: map[subject]contents{}}
	if c.draws > 0 {
		return runDraws(c, data)
	}
	if !slices.Equal(c.names, []string{eventLogs}) {
		err = runWorkloads(c, data)
	}
	if err == nil && (len(c.names) == 0 || slices.Contains(c.names, eventLogs)) {
		err = runEventLogs(c, dir)
	}
	return err
}

// runWorkloads prints a row for each workload, and draws the chart.
func runWorkloads(c config, data *inputs) error {
	fmt.Print(tableHead())
	var rows []row
	for _, w := range workloads {
		if len(c.names) > 0 && !slices.Contains(c.names, w.name) {
			continue
		}
		r, err := measure(w, c, data)
		if errors.Is(err, errNoCompressor) {
			fmt.Fprintf(os.Stderr, "bench: %s: skipped: %v\n", w.name, err)
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		rows = append(rows, r)
		fmt.Print(r.markdown())
	}
	if c.chart == "" {
		return nil
	}
	return os.WriteFile(c.chart, chart(rows), 0o644)
}

// program returns the full path of the u16find to time, building it if none is given.
func program(given, dir string) (string, error) {
	if given != "" {
		return filepath.Abs(given)
	}
	path := filepath.Join(dir, "u16find.exe")
	build := exec.Command("go", "build", "-tags", "urfave_cli_no_docs,urfave_cli_no_suggest", "-ldflags", "-s -w",
		"-o", path, "github.com/u16find/u16find")
	build.Stderr = os.Stderr
	return path, build.Run()
}
